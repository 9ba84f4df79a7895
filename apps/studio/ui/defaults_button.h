#pragma once

#include "model/session.h"
#include "ui/widgets.h"
#include "whorl/defaults.h"

namespace whorl::studio {

/// Writes the user's values into the code as its defaults, in one step that can be undone.
class DefaultsButton : public QPushButton {
 public:
  explicit DefaultsButton(Session& session);
  ~DefaultsButton() override { *cancel_ = true; }

 private:
  void start();
  void apply(const NewDefaults& defaults, Assignments values);

  Session& session_;
  CancelFlag cancel_ = make_cancel_flag();
  Tasks tasks_;
};

}  // namespace whorl::studio

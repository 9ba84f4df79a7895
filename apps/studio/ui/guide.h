#pragma once

#include "model/tutorials.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// One step of a tutorial, under the code that it explains.
class Guide : public QWidget {
 public:
  struct Requests {
    std::function<void(int step)> go_to;
    std::function<void(const QString& link)> show_manual;
    Callback export_picture;
  };

  Guide(const Tutorial& tutorial, int step, const Requests& requests);
};

}  // namespace whorl::studio

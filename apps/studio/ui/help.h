#pragma once

#include <QMenu>

#include "model/tutorials.h"
#include "ui/manual.h"

namespace whorl::studio {

class Window;

/// The Help menu, and where it leads: the manual and the tutorials.
class Help {
 public:
  /// `window` must outlive it.
  explicit Help(Window& window) : window_(window) {}

  void fill(QMenu& menu);
  /// `link` is a path in the project, with any `#heading`.
  void show_manual(const QString& link);
  /// Opens the user's copy of the step's file, with its text below it.
  void show_step(const Tutorial& tutorial, int step);

 private:
  Window& window_;
  Manual* manual_ = nullptr;  ///< Made when it is first needed.
};

}  // namespace whorl::studio

#include "ui/step_finder.h"

#include <utility>

namespace whorl::studio {

StepFinder::Run StepFinder::run_of(const QKeyEvent& key) {
  if (key.key() == Qt::Key_Backspace || key.key() == Qt::Key_Delete) return Run::deleting;
  const bool is_letter = !key.text().isEmpty() && key.text().front().isPrint() &&
                         !key.modifiers().testFlag(Qt::ControlModifier);
  return is_letter ? Run::typing : Run::none;
}

bool StepFinder::begins_step(const QObject& receiver, const QEvent& event) {
  switch (event.type()) {
    case QEvent::KeyPress: {
      // A key reaches its window once, and then perhaps several widgets.
      if (!receiver.isWindowType()) return false;
      const auto& key = static_cast<const QKeyEvent&>(event);
      if (key.isAutoRepeat() || key.key() == Qt::Key_Shift || key.key() == Qt::Key_AltGr) {
        return false;
      }
      return std::exchange(run_, run_of(key)) != run_of(key) || run_ == Run::none;
    }
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::Shortcut:
    case QEvent::Drop:
    // A field passes on its text as it loses the focus, within the click that takes it elsewhere.
    case QEvent::FocusIn:
      run_ = Run::none;
      return true;
    default:
      return false;
  }
}

}  // namespace whorl::studio

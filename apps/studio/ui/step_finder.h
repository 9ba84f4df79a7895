#pragma once

#include <QEvent>
#include <QKeyEvent>
#include <cstdint>

namespace whorl::studio {

/// Tells from the application's events where one step of the undo history ends and the next begins.
class StepFinder {
 public:
  /// Whether what this event changes is a new step. A drag is one step, and so is a run of typing.
  bool begins_step(const QObject& receiver, const QEvent& event);

 private:
  enum class Run : std::uint8_t { none, typing, deleting };

  static Run run_of(const QKeyEvent& key);

  Run run_ = Run::none;
};

}  // namespace whorl::studio

#pragma once

#include <deque>

#include "model/texts.h"
#include "model/tuning.h"

namespace whorl::studio {

/// All that Undo brings back.
struct Snapshot {
  Texts texts;
  Tuning tuning;

  bool operator==(const Snapshot&) const = default;
};

/// One undo history for the code, the values and the layers. A step is all that changes between two
/// calls of `end_step`, which the window makes as each click, drag or run of typing begins.
class History {
 public:
  struct Step {
    Snapshot state;  ///< What undoing it, or redoing it, leads to.
    QString name;    ///< As in "Undo add layer". Typing and tuning have none.
  };

  /// While one lives, no step ends. An action that closes a tab moves the focus, as a click would.
  class Group {
   public:
    explicit Group(History& history) : history_(history) { ++history_.groups_; }
    Group(const Group&) = delete;
    Group& operator=(const Group&) = delete;
    ~Group() { --history_.groups_; }

   private:
    History& history_;
  };

  explicit History(Snapshot first) : present_(std::move(first)) {}

  /// Hears of each change.
  void record(Snapshot state);
  /// For a change that is not the user's, and that Undo passes over.
  void amend(Snapshot state);
  /// Changes every state. A step that then changes nothing is dropped.
  void rewrite(const Rewrite& change);
  /// The next change begins a step.
  void end_step() { is_open_ = is_open_ && groups_ > 0; }
  /// Names the step of the change that has just been made.
  void name_step(const QString& name);

  /// Null if there is none.
  [[nodiscard]] const Step* to_undo() const { return past_.empty() ? nullptr : &past_.back(); }
  [[nodiscard]] const Step* to_redo() const { return future_.empty() ? nullptr : &future_.back(); }
  /// Each returns the step whose state is to be restored, if there is one.
  std::optional<Step> undo() { return move(past_, future_); }
  std::optional<Step> redo() { return move(future_, past_); }

 private:
  std::optional<Step> move(std::deque<Step>& from, std::deque<Step>& to);

  Snapshot present_;
  std::deque<Step> past_;
  std::deque<Step> future_;
  bool is_open_ = false;  ///< The last step of the past takes in further changes.
  int groups_ = 0;
};

}  // namespace whorl::studio

#include "model/history.h"

#include <utility>

namespace whorl::studio {
namespace {

/// Each step keeps a copy of the file that it changed: some 50 MB in all for a very long shader.
constexpr std::size_t most_steps = 2000;

/// The last of `steps` is next to the present, which has not been changed yet.
void rewrite_steps(std::deque<History::Step>& steps, Snapshot present, const Rewrite& change) {
  std::deque<History::Step> kept;
  Texts nearer_texts = present.texts;
  change(present.texts);
  for (; !steps.empty(); steps.pop_back()) {
    Snapshot& state = steps.back().state;
    const bool was_edit = std::exchange(nearer_texts, state.texts) != state.texts;
    change(state.texts);
    const Snapshot& nearer = kept.empty() ? present : kept.front().state;
    if (state == nearer) continue;
    // Values that moved with an edit, as with a layer's name, would not suit the text without it.
    if (was_edit && state.texts == nearer.texts) break;
    kept.push_front(std::move(steps.back()));
  }
  steps = std::move(kept);
}

}  // namespace

void History::record(Snapshot state) {
  if (state == present_) return;
  if (!std::exchange(is_open_, true)) {
    past_.push_back({present_});
    future_.clear();
    if (past_.size() > most_steps) past_.pop_front();
  }
  amend(std::move(state));
}

void History::amend(Snapshot state) {
  present_ = std::move(state);
  // A slider that is dragged back to where it was leaves nothing to undo.
  if (!is_open_ || past_.back().state != present_) return;
  past_.pop_back();
  is_open_ = false;
}

void History::rewrite(const Rewrite& change) {
  const std::size_t count = past_.size();
  rewrite_steps(past_, present_, change);
  rewrite_steps(future_, present_, change);
  change(present_.texts);
  if (past_.size() != count) is_open_ = false;
}

void History::name_step(const QString& name) {
  if (is_open_) past_.back().name = name;
}

std::optional<History::Step> History::move(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return std::nullopt;
  is_open_ = false;
  Step step = std::move(from.back());
  from.pop_back();
  to.push_back({std::exchange(present_, step.state), step.name});
  return step;
}

}  // namespace whorl::studio

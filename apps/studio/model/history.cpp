#include "model/history.h"

#include <utility>

namespace whorl::studio {
namespace {

/// Each step keeps a copy of the file that it changed: some 50 MB in all for a very long shader.
constexpr std::size_t most_steps = 2000;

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
  end_step();
}

void History::name_step(const QString& name) {
  if (is_open_) past_.back().name = name;
}

std::optional<History::Step> History::move(std::deque<Step>& from, std::deque<Step>& to) {
  if (from.empty()) return std::nullopt;
  end_step();
  Step step = std::move(from.back());
  from.pop_back();
  to.push_back({std::exchange(present_, step.state), step.name});
  return step;
}

}  // namespace whorl::studio

#include "model/input_log.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace whorl::studio {
namespace {

Point pixel_at(QPointF place, Size frame) {
  return {static_cast<int>(std::floor(place.x() * frame.width)),
          static_cast<int>(std::floor(place.y() * frame.height))};
}

}  // namespace

void InputLog::add_pointer(Event::Kind kind, QPointF place) {
  const bool follows_move =
      !entries_.empty() && entries_.back().kind == Event::Kind::move && !entries_.back().seconds;
  if (follows_move) entries_.pop_back();
  entries_.push_back({kind, place});
}

void InputLog::stamp(double seconds) {
  const auto fresh = std::ranges::find(entries_, std::optional<double>(), &Entry::seconds);
  if (fresh == entries_.end()) return;
  if (!std::exchange(is_recording_, true)) recording_.assign(entries_.begin(), fresh);
  for (auto entry = fresh; entry != entries_.end(); ++entry) entry->seconds = seconds;
  recording_.insert(recording_.end(), fresh, entries_.end());
}

void InputLog::rewind() {
  settle();
  is_recording_ = false;
}

void InputLog::settle() {
  constexpr double long_ago = -1e6;
  std::vector<Entry> kept;
  for (Entry entry : entries_) {
    if (entry.seconds) entry.seconds = long_ago;
    if (entry.place && !kept.empty() && kept.back().kind == Event::Kind::move) kept.pop_back();
    kept.push_back(entry);
  }
  entries_ = std::move(kept);
}

std::vector<Event> InputLog::events_of(const std::vector<Entry>& entries, Size frame) {
  std::vector<Event> events;
  for (const Entry& entry : entries) {
    if (!entry.seconds) break;
    events.push_back({.seconds = *entry.seconds, .kind = entry.kind, .key = entry.key});
    if (entry.place) events.back().position = pixel_at(*entry.place, frame);
  }
  return events;
}

}  // namespace whorl::studio

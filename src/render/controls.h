#pragma once

#include <optional>
#include <vector>

#include "base/memory.h"
#include "render/moment.h"
#include "whorl/events.h"

namespace whorl::render {

/// Turns events into the state of the pointer and the keys at any moment. A press shows for at
/// least one frame, however soon it is released.
class Controls {
 public:
  /// Throws Failure for an event that makes no sense, or past the limit on memory.
  void add(const Event& event);
  void clear();

  /// Overrides the events' pointer, whatever the time, from the next moment on.
  void hold(std::optional<Point> position);

  /// Fills in the pointer and the keys. Going forward in time is cheap.
  void apply(Moment& moment);

 private:
  void rewind();
  void play(const Event& event, bool in_this_frame);
  void glide(double seconds, Pointer& pointer) const;

  Reservation memory_;
  std::vector<Event> events_;  ///< In order of time.
  std::size_t played_ = 0;
  double seconds_ = 0;  ///< Of the last moment.
  Pointer pointer_;
  double pointer_seconds_ = 0;  ///< Of the pointer's last event.
  Keys keys_;

  Pointer held_;
  std::optional<std::int64_t> held_since_;  ///< The frame of its press.
};

}  // namespace whorl::render

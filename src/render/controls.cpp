#include "render/controls.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"

namespace whorl::render {
namespace {

bool is_key(const Event& event) {
  return event.kind == Event::Kind::key_down || event.kind == Event::Kind::key_up;
}

void move_to(Pointer& pointer, Position position, double seconds) {
  if (!pointer.seen || position.x != pointer.now.x || position.y != pointer.now.y) {
    pointer.before = pointer.seen ? pointer.now : position;
    pointer.move_seconds = seconds;
  }
  pointer.now = position;
  pointer.seen = true;
  if (pointer.down) pointer.drag = position;
}

void press(Pointer& pointer) {
  pointer.seen = pointer.down = true;
  pointer.click = pointer.drag = pointer.now;
  ++pointer.clicks;
}

Position position_of(Point point) {
  return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

}  // namespace

void Controls::add(const Event& event) {
  if (!std::isfinite(event.seconds))
    throw Failure(Code::invalid_option, "an event's time is not a finite number");
  if (is_key(event) && (event.key < 0 || event.key > 255)) {
    throw Failure(Code::invalid_option,
                  fmt::format("key codes are from 0 to 255, not {}", event.key));
  }
  if (events_.size() == events_.capacity()) {
    const std::size_t room = events_.size() + events_.size() / 4 + 16;
    memory_.resize(static_cast<std::int64_t>(room * sizeof(Event)), "events");
    events_.reserve(room);
  }
  const auto place = std::ranges::upper_bound(events_, event.seconds, {}, &Event::seconds);
  if (static_cast<std::size_t>(place - events_.begin()) < played_) rewind();
  events_.insert(place, event);
}

void Controls::clear() {
  events_.clear();
  rewind();
}

void Controls::hold(std::optional<Point> position) {
  if (!position) {
    if (!held_.seen) held_ = pointer_;
    held_.down = false;
    return;
  }
  move_to(held_, position_of(*position), seconds_);
  if (held_.down) return;
  press(held_);
  held_since_.reset();
}

void Controls::rewind() {
  played_ = 0;
  pointer_ = {};
  keys_ = {};
}

void Controls::play(const Event& event, bool in_this_frame) {
  if (event.kind == Event::Kind::key_down && !keys_.held[event.key]) {
    keys_.held.set(event.key);
    keys_.toggled.flip(event.key);
    if (in_this_frame) keys_.pressed.set(event.key);
  } else if (event.kind == Event::Kind::key_up) {
    keys_.held.reset(event.key);
  }
  if (is_key(event)) return;

  pointer_seconds_ = event.seconds;
  if (event.position) move_to(pointer_, position_of(*event.position), event.seconds);
  if (event.kind == Event::Kind::release) pointer_.down = false;
  if (event.kind == Event::Kind::press) {
    press(pointer_);
    pointer_.clicked = pointer_.clicked || in_this_frame;
  }
}

void Controls::glide(double seconds, Pointer& pointer) const {
  const auto next = std::find_if_not(events_.begin() + played_, events_.end(), is_key);
  if (next == events_.end() || next->kind != Event::Kind::glide) return;
  if (!next->position || !pointer.seen) return;
  const double share = (seconds - pointer_seconds_) / (next->seconds - pointer_seconds_);
  move_to(pointer,
          {std::round(std::lerp(pointer.now.x, next->position->x, share)),
           std::round(std::lerp(pointer.now.y, next->position->y, share))},
          seconds);
}

void Controls::apply(Moment& moment) {
  if (!events_.empty()) {
    if (moment.seconds < seconds_) rewind();
    if (moment.seconds != seconds_) {
      pointer_.clicked = false;
      keys_.pressed.reset();
    }
    seconds_ = moment.seconds;
    for (; played_ < events_.size() && events_[played_].seconds <= seconds_ + time_tolerance;
         ++played_) {
      play(events_[played_], events_[played_].seconds > seconds_ - 1 / moment.fps + time_tolerance);
    }
    moment.pointer = pointer_;
    glide(seconds_, moment.pointer);
    moment.pointer.down = pointer_.down || pointer_.clicked;
    moment.keys = keys_;
    moment.keys.held |= keys_.pressed;
  }
  seconds_ = moment.seconds;
  if (held_.seen) {
    if (!held_since_) held_since_ = moment.frame;
    moment.pointer = held_;
    moment.pointer.clicked = held_.down && held_since_ == moment.frame;
  }
}

}  // namespace whorl::render

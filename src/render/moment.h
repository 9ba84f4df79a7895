#pragma once

#include <bitset>
#include <cstdint>

namespace whorl::render {

/// Seconds by which two times may differ and still be the same. Something at 0.1 s belongs to frame
/// 3 of 30 a second, however the two times were rounded.
constexpr double time_tolerance = 1e-6;

struct Position {
  double x = 0;
  double y = 0;
};

/// The pointer in one frame. Positions are pixels from the frame's top left.
struct Pointer {
  Position now;
  Position before;  ///< Where it was before its last move.
  double move_seconds = 0;
  Position drag;   ///< Where it last was with the button held.
  Position click;  ///< Where the last press began.
  bool seen = false;
  bool down = false;
  bool clicked = false;  ///< Pressed in this frame.
  int clicks = 0;
};

/// The keyboard in one frame, by key code.
struct Keys {
  std::bitset<256> held;
  std::bitset<256> pressed;
  std::bitset<256> toggled;

  bool operator==(const Keys&) const = default;
};

/// How loud the soundtrack is, from 0 to 1: in all, and in three bands.
struct AudioLevels {
  double level = 0;
  double bass = 0;
  double mid = 0;
  double treble = 0;
};

/// All that changes from one frame to the next.
struct Moment {
  double seconds = 0;
  std::int64_t frame = 0;
  double fps = 30;
  double progress = 0;
  std::int64_t first_sample = 0;
  Pointer pointer;
  Keys keys;
  AudioLevels audio;
};

}  // namespace whorl::render

#pragma once

#include <vector>

#include "render/expression.h"
#include "render/moment.h"
#include "whorl/events.h"

namespace whorl::render {

/// A scope's canvas, in pixels from the frame's top left.
struct Canvas {
  Point corner;
  Size size;
  bool shown = true;  ///< Otherwise its layer is outside its time, or has shrunk to nothing.
};

/// The variables that every expression may use. UniformValue describes them.
struct Builtins {
  double time = 0, frame = 0, fps = 30, progress = 0;
  double width = 1, height = 1, canvas_width = 1, canvas_height = 1;
  double mouse_x = 0, mouse_y = 0, drag_x = 0, drag_y = 0, click_x = 0, click_y = 0;
  double last_mouse_x = 0, last_mouse_y = 0, mouse_move_time = 0;
  double mouse_seen = 0, mouse_down = 0, mouse_clicked = 0, mouse_clicks = 0;
  double year = 0, month = 0, day = 0, day_seconds = 0;
  double face = 0, first_sample = 0, high_range = 0;
  AudioLevels audio;

  /// Sets all but `face` and `high_range`. `start` is the date at time 0.
  void update(const Moment& moment, const Canvas& canvas, const Date& start);

  /// They point into this object.
  [[nodiscard]] std::vector<Variable> variables() const;
};

}  // namespace whorl::render

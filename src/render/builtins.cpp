#include "render/builtins.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

namespace whorl::render {

void Builtins::update(const Moment& moment, const Canvas& canvas, const Date& start) {
  time = moment.seconds;
  frame = static_cast<double>(moment.frame);
  fps = moment.fps;
  progress = moment.progress;
  audio = moment.audio;
  first_sample = static_cast<double>(moment.first_sample);
  width = canvas_width = canvas.size.width;
  height = canvas_height = canvas.size.height;

  const Pointer& pointer = moment.pointer;
  const auto place = [&](Position position, bool known, double& x, double& y) {
    x = known ? position.x - canvas.corner.x : 0;
    y = known ? position.y - canvas.corner.y : 0;
  };
  place(pointer.now, pointer.seen, mouse_x, mouse_y);
  place(pointer.before, pointer.seen, last_mouse_x, last_mouse_y);
  mouse_move_time = pointer.move_seconds;
  place(pointer.drag, pointer.clicks > 0, drag_x, drag_y);
  place(pointer.click, pointer.clicks > 0, click_x, click_y);
  mouse_seen = pointer.seen ? 1 : 0;
  mouse_down = pointer.down ? 1 : 0;
  mouse_clicked = pointer.clicked ? 1 : 0;
  mouse_clicks = pointer.clicks;

  constexpr double day_length = 86400;
  constexpr double most_days = 1e6;
  const double days = std::floor((start.seconds + time) / day_length);
  day_seconds = start.seconds + time - days * day_length;
  const std::chrono::year_month_day date =
      std::chrono::sys_days(std::chrono::year(start.year) / start.month / start.day) +
      std::chrono::days(static_cast<int>(std::clamp(days, -most_days, most_days)));
  year = static_cast<int>(date.year());
  month = static_cast<unsigned>(date.month());
  day = static_cast<unsigned>(date.day());
}

std::vector<Variable> Builtins::variables() const {
  std::vector<Variable> variables;
  const auto add = [&](Dependence dependence,
                       std::initializer_list<std::pair<const char*, const double*>> names) {
    for (const auto& [name, number] : names) {
      variables.push_back({name, {number, 1}, false, dependence});
    }
  };
  add({.time = true}, {{"time", &time}, {"frame", &frame}});
  add({}, {{"fps", &fps}});
  add({.progress = true}, {{"progress", &progress}});
  add({.size = true}, {{"width", &width}, {"height", &height}});
  add({.pointer = true}, {{"mouse_x", &mouse_x},
                          {"mouse_y", &mouse_y},
                          {"mouse_seen", &mouse_seen},
                          {"last_mouse_x", &last_mouse_x},
                          {"last_mouse_y", &last_mouse_y},
                          {"mouse_move_time", &mouse_move_time}});
  add({.pointer = true, .button = true}, {{"mouse_down", &mouse_down},
                                          {"mouse_clicked", &mouse_clicked},
                                          {"mouse_clicks", &mouse_clicks},
                                          {"drag_x", &drag_x},
                                          {"drag_y", &drag_y},
                                          {"click_x", &click_x},
                                          {"click_y", &click_y}});
  add({.time = true}, {{"audio_level", &audio.level},
                       {"audio_bass", &audio.bass},
                       {"audio_mid", &audio.mid},
                       {"audio_treble", &audio.treble}});
  add({.time = true},
      {{"year", &year}, {"month", &month}, {"day", &day}, {"day_seconds", &day_seconds}});
  add({.size = true}, {{"canvas_width", &canvas_width}, {"canvas_height", &canvas_height}});
  add({}, {{"face", &face}, {"first_sample", &first_sample}, {"high_range", &high_range}});
  return variables;
}

}  // namespace whorl::render

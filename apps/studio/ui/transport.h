#pragma once

#include "model/playback.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// Play, pause, step, the timeline, and how fast frames come.
class Transport : public QWidget {
 public:
  explicit Transport(Playback& playback);

  void toggle_play() { playback_.play(!playback_.is_playing()); }
  void step(int frames);

  /// How long the time line is.
  [[nodiscard]] double seconds() const { return (timeline_->maximum() + 1.0) / playback_.fps(); }
  /// Where its start and its end lie, from the left.
  [[nodiscard]] std::pair<double, double> ends() const;

  /// Each of these follows a change in the playback.
  void sync_clock();
  void count_frame(const Picture& picture, Size frame);

 private:
  void show_speed();

  Playback& playback_;
  QToolButton* play_;
  QToolButton* loop_;
  Slider* timeline_;
  QLabel* time_ = plain_label({}, "time");
  QLabel* speed_ = dim_label({}, "speed");
  bool shows_playing_ = false;
  bool resumes_ = false;  ///< It was playing when the timeline was grabbed.

  int frames_ = 0;
  double milliseconds_ = 0;
  int resolution_ = 100;  ///< In percent.
  QElapsedTimer counting_;
  Alarm tally_{500, [this] { show_speed(); }};
};

}  // namespace whorl::studio

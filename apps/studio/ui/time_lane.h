#pragma once

#include <QMenu>

#include "model/animation.h"
#include "ui/transport.h"

namespace whorl::studio {

/// Under the time line: when the chosen layer shows, and its key frames, all of which can be
/// dragged. With no layer chosen, it has those of the whole input.
class TimeLane : public QWidget {
 public:
  TimeLane(Composer& composer, const Transport& transport);

  /// Each of these follows a change in the session.
  void sync();
  void sync_clock();

  /// Where a time lies in this widget.
  [[nodiscard]] double x_of(double seconds) const;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  enum class Part : std::uint8_t { none, key_frame, start, end, bar };
  /// The key frames of one or more tracks that share a time.
  struct Keys {
    double seconds = 0;
    std::vector<std::pair<Track, KeyFrame>> all;
  };
  struct Drag {
    Part part = Part::none;
    double x = 0;
    double length = 0;  ///< Of the time line, which keeps its scale until the drag ends.
    Layer layer;
    Keys keys;
    bool has_begun = false;
  };

  [[nodiscard]] double length() const;
  [[nodiscard]] double seconds_at(double x) const;
  [[nodiscard]] Keys keys_at(double x) const;
  [[nodiscard]] Part part_at(double x) const;
  void drag_to(double x);
  void drag_times(double seconds);
  void edit_keys(const Keys& keys, const std::function<void(Track&, const KeyFrame&)>& edit);
  void add_easings(QMenu& menu, const Keys& keys);
  void fill_key_menu(QMenu& menu, const Keys& keys);
  void fill_lane_menu(QMenu& menu);
  void paint_bars(QPainter& painter) const;

  Composer& composer_;
  const Transport& transport_;
  std::vector<Track> tracks_;
  std::optional<Drag> drag_;
  int playhead_ = 0;  ///< Where it was last painted.
  double painted_length_ = 0;
};

}  // namespace whorl::studio

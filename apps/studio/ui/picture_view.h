#pragma once

#include <QSet>
#include <QWidget>
#include <functional>
#include <optional>

#include "whorl/editing.h"
#include "whorl/events.h"

namespace whorl::studio {

/// Shows the picture at any zoom, and takes the pointer and the keys for the shader.
class PictureView : public QWidget {
 public:
  /// A press is a click until the pointer has moved farther than this.
  static constexpr int click_reach = 4;

  PictureView();

  /// `image` may be smaller than the frame that it stands for.
  void set_picture(const QImage& image, Size frame);
  void set_background(QColor color) { background_ = color; }
  /// A few words over the picture, or none.
  void set_caption(const QString& caption);
  void set_marked(std::optional<Point> pixel);
  void set_interaction(Interaction reads) { reads_ = reads; }
  /// Clicks choose a pixel, whatever the shader reads.
  void set_inspecting(bool inspecting);

  /// The screen's pixels for each of the frame's. Nothing fits the picture to the view.
  void set_zoom(std::optional<double> zoom);
  void zoom_by(double factor, std::optional<QPointF> centre = {});
  [[nodiscard]] double zoom() const;

  /// A drag with the left button is the shader's, or chooses pixels, or pans.
  [[nodiscard]] bool uses_drags() const { return reads_.button || inspecting_ || zoom_; }

  /// The screen's pixels that a picture may fill.
  [[nodiscard]] Size room() const;
  /// Where the frame lies, in the widget's own units.
  [[nodiscard]] QRectF picture_rect() const;
  [[nodiscard]] const QImage& image() const { return image_; }
  [[nodiscard]] const QString& caption() const { return caption_; }

  std::function<void(Event::Kind, QPointF)> on_pointer;  ///< In fractions of the frame.
  std::function<void(Event::Kind, int)> on_key;
  std::function<void(Point)> on_pick;
  std::function<void()> on_resize;
  std::function<void()> on_zoom;
  /// Paints on top of the picture.
  std::function<void(QPainter&)> paint_over = [](QPainter&) {};
  /// After a new picture has been painted.
  std::function<void()> on_painted;

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void focusOutEvent(QFocusEvent* event) override;

 private:
  enum class Gesture : std::uint8_t { none, click, pan, pick, shader };

  [[nodiscard]] QRectF device_rect() const;
  [[nodiscard]] QPointF fraction_at(QPointF point) const;
  void pick(QPointF point);
  void pan_to(QPointF offset);
  bool pass_key(QKeyEvent& key);
  void paint_picture(QPainter& painter, const QRectF& place) const;
  void paint_pixels(QPainter& painter) const;
  void paint_overlays(QPainter& painter) const;

  QImage image_;
  Size frame_ = {1, 1};
  bool is_new_ = false;
  QColor background_ = Qt::transparent;
  QString caption_;
  std::optional<Point> marked_;
  Interaction reads_;
  bool inspecting_ = false;
  std::optional<double> zoom_;
  QPointF pan_;  ///< Of the picture's centre from the view's, in fractions of the picture.
  Gesture gesture_ = Gesture::none;
  QPointF last_;  ///< Where the pointer was in this gesture.
  QSet<int> held_keys_;
};

}  // namespace whorl::studio

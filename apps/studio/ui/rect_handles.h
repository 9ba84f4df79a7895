#pragma once

#include <QObject>

#include "model/animation.h"
#include "ui/picture_view.h"

namespace whorl::studio {

/// The chosen layer's rect on the picture, where it can be moved and resized.
class RectHandles : public QObject {
 public:
  /// It belongs to `view`.
  RectHandles(Composer& composer, PictureView& view);

  /// Follows any change in the session, and each new picture.
  void sync();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  struct Drag {
    Track track;      ///< As it was before.
    Qt::Edges edges;  ///< Those that follow the pointer.
    QPointF start;
    QRectF before;
    bool is_on_handle = false;  ///< Otherwise it may yet be a click, which is the view's.
    bool has_begun = false;
  };

  [[nodiscard]] QRectF on_screen(const QRectF& rect) const;
  [[nodiscard]] Qt::Edges handle_at(QPointF point) const;
  [[nodiscard]] QRectF dragged(QPointF point, Qt::KeyboardModifiers keys) const;
  bool press(const QMouseEvent& event);
  bool move(const QMouseEvent& event);
  bool release();
  void paint(QPainter& painter) const;

  Composer& composer_;
  PictureView& view_;
  std::optional<QRectF> rect_;  ///< In fractions of the frame.
  std::optional<Drag> drag_;
  std::optional<QCursor> own_cursor_;  ///< The view's, while a handle's is in its place.
};

}  // namespace whorl::studio

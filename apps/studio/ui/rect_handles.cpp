#include "ui/rect_handles.h"

#include <QMouseEvent>
#include <QPainter>
#include <array>
#include <cmath>

#include "ui/theme.h"

namespace whorl::studio {
namespace {

/// How near the pointer must be to a handle, or an edge to a line that it snaps to, in the view's
/// units.
constexpr double handle_reach = 6;
/// What a dragged rect is rounded to: about a pixel of a large frame.
constexpr double rect_step = 0.001;
constexpr Qt::Edges all_edges = Qt::LeftEdge | Qt::TopEdge | Qt::RightEdge | Qt::BottomEdge;

/// Where something lies along one axis, in fractions of the frame.
struct Extent {
  double low = 0;
  double high = 0;
};

/// The change, or one within `reach` of it that puts one of `marks` on an edge or the middle of the
/// frame.
double snapped(double change, std::initializer_list<double> marks, double reach) {
  for (const double mark : marks) {
    for (const double line : {0.0, 0.5, 1.0}) {
      if (std::abs(mark + change - line) <= reach) return line - mark;
    }
  }
  return change;
}

Extent dragged_extent(Extent from, bool low, bool high, double change, double pixel, bool mirrors) {
  const double reach = handle_reach * pixel;
  const double middle = (from.low + from.high) / 2;
  if (low && high) {
    change = snapped(change, {middle, from.low, from.high}, reach);
    return {from.low + change, from.high + change};
  }
  if (!low && !high) return from;
  change = snapped(change, {low ? from.low : from.high}, reach);
  // An edge stops short of the opposite one.
  const double most = std::max(from.high - from.low - reach, 0.0) / (mirrors ? 2 : 1);
  const double inwards = std::min(low ? change : -change, most);
  return {from.low + (low || mirrors ? inwards : 0), from.high - (high || mirrors ? inwards : 0)};
}

/// `from` at another length, with the side that is not dragged where it was.
Extent scaled_extent(Extent from, bool low, bool high, double scale, bool mirrors) {
  const double anchor = mirrors || low == high ? (from.low + from.high) / 2
                        : low                  ? from.high
                                               : from.low;
  return {anchor + (from.low - anchor) * scale, anchor + (from.high - anchor) * scale};
}

Qt::CursorShape cursor_for(Qt::Edges edges) {
  if (edges == all_edges) return Qt::SizeAllCursor;
  if (!edges.testAnyFlags(Qt::TopEdge | Qt::BottomEdge)) return Qt::SizeHorCursor;
  if (!edges.testAnyFlags(Qt::LeftEdge | Qt::RightEdge)) return Qt::SizeVerCursor;
  return edges.testFlag(Qt::LeftEdge) == edges.testFlag(Qt::TopEdge) ? Qt::SizeFDiagCursor
                                                                     : Qt::SizeBDiagCursor;
}

}  // namespace

RectHandles::RectHandles(Composer& composer, PictureView& view)
    : QObject(&view), composer_(composer), view_(view) {
  view.installEventFilter(this);
  view.paint_over = [this](QPainter& painter) { paint(painter); };
}

void RectHandles::sync() {
  if (drag_ && drag_->has_begun) return;
  const Session& session = composer_.session;
  const Layer* layer = composer_.chosen();
  std::optional<QRectF> rect;
  if (layer != nullptr && layer->visible && !layer->is_buffer && !session.shown()) {
    const std::vector<double> now = numbers_now(session, layer_track(session, *layer, "rect"));
    if (now.size() == 4 && std::isfinite(now[0] + now[1] + now[2] + now[3]))
      rect.emplace(now[0], now[1], now[2], now[3]);
  }
  if (std::exchange(rect_, rect) != rect) view_.update();
}

QRectF RectHandles::on_screen(const QRectF& rect) const {
  const QRectF frame = view_.picture_rect();
  return QTransform::fromTranslate(frame.x(), frame.y())
      .scale(frame.width(), frame.height())
      .mapRect(rect);
}

Qt::Edges RectHandles::handle_at(QPointF point) const {
  if (!rect_ || view_.image().isNull()) return {};
  const QRectF box = on_screen(*rect_);
  const auto is_near = [](double a, double b) { return std::abs(a - b) <= handle_reach; };
  if (!box.adjusted(-handle_reach, -handle_reach, handle_reach, handle_reach).contains(point))
    return {};
  Qt::Edges edges;
  edges |= is_near(point.x(), box.right())  ? Qt::RightEdge
           : is_near(point.x(), box.left()) ? Qt::LeftEdge
                                            : Qt::Edges();
  edges |= is_near(point.y(), box.bottom()) ? Qt::BottomEdge
           : is_near(point.y(), box.top())  ? Qt::TopEdge
                                            : Qt::Edges();
  // Where a drag is the shader's or pans the view, the middle still moves the layer.
  const bool is_middle = view_.uses_drags() && is_near(point.x(), box.center().x()) &&
                         is_near(point.y(), box.center().y());
  return !edges && is_middle ? all_edges : edges;
}

QRectF RectHandles::dragged(QPointF point, Qt::KeyboardModifiers keys) const {
  const QSizeF frame = view_.picture_rect().size();
  const QRectF& from = drag_->before;
  const Qt::Edges edges = drag_->edges;
  const bool left = edges.testFlag(Qt::LeftEdge);
  const bool right = edges.testFlag(Qt::RightEdge);
  const bool top = edges.testFlag(Qt::TopEdge);
  const bool bottom = edges.testFlag(Qt::BottomEdge);
  const bool mirrors = keys.testFlag(Qt::ControlModifier);
  const QPointF moved = point - drag_->start;
  Extent x = dragged_extent({from.left(), from.right()}, left, right, moved.x() / frame.width(),
                            1 / frame.width(), mirrors);
  Extent y = dragged_extent({from.top(), from.bottom()}, top, bottom, moved.y() / frame.height(),
                            1 / frame.height(), mirrors);
  if (keys.testFlag(Qt::ShiftModifier) && edges != all_edges && !from.isEmpty()) {
    const double scale =
        left || right ? (x.high - x.low) / from.width() : (y.high - y.low) / from.height();
    x = scaled_extent({from.left(), from.right()}, left, right, scale, mirrors);
    y = scaled_extent({from.top(), from.bottom()}, top, bottom, scale, mirrors);
  }
  const auto rounded = [](double fraction) { return std::round(fraction / rect_step) * rect_step; };
  return {rounded(x.low), rounded(y.low), rounded(x.high - x.low), rounded(y.high - y.low)};
}

bool RectHandles::press(const QMouseEvent& event) {
  if (event.button() != Qt::LeftButton || !rect_) return false;
  const Qt::Edges edges = handle_at(event.position());
  const Track track = layer_track(composer_.session, *composer_.chosen(), "rect");
  if (edges) {
    drag_ = Drag{track, edges, event.position(), *rect_, true};
  } else if (!view_.uses_drags() && on_screen(*rect_).contains(event.position())) {
    drag_ = Drag{track, all_edges, event.position(), *rect_};
  }
  return edges != 0;
}

bool RectHandles::move(const QMouseEvent& event) {
  if (!drag_) {
    const Qt::Edges edges =
        event.buttons() == Qt::NoButton ? handle_at(event.position()) : Qt::Edges();
    if (edges && !own_cursor_) own_cursor_ = view_.cursor();
    if (own_cursor_)
      view_.setCursor(edges ? cursor_for(edges) : *std::exchange(own_cursor_, std::nullopt));
    return false;
  }
  const bool is_click = !drag_->has_begun && (event.position() - drag_->start).manhattanLength() <=
                                                 PictureView::click_reach;
  if (is_click) return drag_->is_on_handle;
  if (!std::exchange(drag_->has_begun, true)) composer_.session.begin_drag();
  rect_ = dragged(event.position(), event.modifiers());
  view_.update();
  const Track& track = drag_->track;
  const std::vector<std::string> written = track.value.plain_parts();
  const auto numbers = [](const QRectF& rect) {
    return std::array{rect.x(), rect.y(), rect.width(), rect.height()};
  };
  std::string text;
  for (std::size_t i = 0; i < 4; ++i) {
    // An expression stays if the drag leaves its number alone.
    const double number = numbers(*rect_)[i];
    const bool stays = written.size() == 4 && !written[i].empty() &&
                       std::abs(number - numbers(drag_->before)[i]) <= rect_step / 2;
    text += (i > 0 ? ", " : "") + (stays ? written[i] : numbers_text({number}));
  }
  set_now(composer_, track, text);
  // The view must see that a press inside the rect has become a drag.
  return drag_->is_on_handle;
}

bool RectHandles::release() {
  const std::optional<Drag> ended = std::exchange(drag_, std::nullopt);
  if (ended && ended->has_begun) composer_.session.end_drag();
  return ended && ended->is_on_handle;
}

bool RectHandles::eventFilter(QObject* /*watched*/, QEvent* event) {
  switch (event->type()) {
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
      return press(static_cast<QMouseEvent&>(*event));
    case QEvent::MouseMove:
      return move(static_cast<QMouseEvent&>(*event));
    case QEvent::MouseButtonRelease:
      return release();
    default:
      return false;
  }
}

void RectHandles::paint(QPainter& painter) const {
  if (!rect_) return;
  const QRectF box = QRectF(on_screen(*rect_).toRect()).adjusted(0.5, 0.5, -0.5, -0.5);
  painter.setBrush(Qt::NoBrush);
  for (const QPen& pen : {QPen(QColor(0, 0, 0, 110), 3), QPen(theme::accent, 1)}) {
    painter.setPen(pen);
    painter.drawRect(box);
  }
  painter.setPen(theme::canvas);
  painter.setBrush(theme::accent);
  for (const double x : {box.left(), box.center().x(), box.right()}) {
    for (const double y : {box.top(), box.center().y(), box.bottom()}) {
      if (QPointF(x, y) != box.center()) painter.drawRoundedRect(QRectF(x - 4, y - 4, 8, 8), 2, 2);
    }
  }
  if (view_.uses_drags()) painter.drawEllipse(box.center(), 5, 5);
}

}  // namespace whorl::studio

#include "ui/picture_view.h"

#include <QKeyEvent>
#include <QPainter>
#include <cmath>

#include "ui/theme.h"

namespace whorl::studio {
namespace {

constexpr double view_margin = 12;

/// The key's code in JavaScript, or 0.
int browser_key_code(int key) {
  static const std::map<int, int> named = {{Qt::Key_Backspace, 8},
                                           {Qt::Key_Tab, 9},
                                           {Qt::Key_Return, 13},
                                           {Qt::Key_Enter, 13},
                                           {Qt::Key_Shift, 16},
                                           {Qt::Key_Control, 17},
                                           {Qt::Key_Alt, 18},
                                           {Qt::Key_Space, 32},
                                           {Qt::Key_PageUp, 33},
                                           {Qt::Key_PageDown, 34},
                                           {Qt::Key_End, 35},
                                           {Qt::Key_Home, 36},
                                           {Qt::Key_Left, 37},
                                           {Qt::Key_Up, 38},
                                           {Qt::Key_Right, 39},
                                           {Qt::Key_Down, 40},
                                           {Qt::Key_Insert, 45},
                                           {Qt::Key_Delete, 46},
                                           {';', 186},
                                           {'=', 187},
                                           {',', 188},
                                           {'-', 189},
                                           {'.', 190},
                                           {'/', 191},
                                           {'`', 192},
                                           {'[', 219},
                                           {'\\', 220},
                                           {']', 221},
                                           {'\'', 222}};
  if ((key >= '0' && key <= '9') || (key >= 'A' && key <= 'Z')) return key;
  const auto found = named.find(key);
  return found != named.end() ? found->second : 0;
}

}  // namespace

PictureView::PictureView() {
  setObjectName("picture");
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMouseTracking(true);
  setFocusPolicy(Qt::StrongFocus);
  setContextMenuPolicy(Qt::PreventContextMenu);
  setMinimumSize(160, 120);
}

void PictureView::set_picture(const QImage& image, Size frame) {
  image_ = image;
  is_new_ = true;
  if (std::exchange(frame_, frame) == frame) return update(picture_rect().toAlignedRect());
  update();
  on_zoom();
}

void PictureView::set_caption(const QString& caption) {
  if (std::exchange(caption_, caption) != caption) update();
}

void PictureView::set_marked(std::optional<Point> pixel) {
  marked_ = pixel;
  update();
}

void PictureView::set_inspecting(bool inspecting) {
  inspecting_ = inspecting;
  setCursor(inspecting ? Qt::CrossCursor : Qt::ArrowCursor);
}

Size PictureView::room() const {
  const auto pixels = [&](int side) {
    return std::max(static_cast<int>((side - 2 * view_margin) * devicePixelRatio()), 1);
  };
  return {pixels(width()), pixels(height())};
}

double PictureView::zoom() const {
  if (zoom_ || image_.isNull()) return zoom_.value_or(1);
  const double fit =
      std::min(1.0 * room().width / frame_.width, 1.0 * room().height / frame_.height);
  // Only a whole number keeps all pixels the same size.
  return fit < 1 ? fit : std::floor(fit);
}

void PictureView::set_zoom(std::optional<double> zoom) {
  zoom_ = zoom;
  pan_to(zoom ? pan_ : QPointF());
  on_zoom();
}

void PictureView::zoom_by(double factor, std::optional<QPointF> centre) {
  const QPointF middle = QRectF(rect()).center();
  const QPointF place = fraction_at(centre.value_or(middle));
  zoom_ = std::clamp(zoom() * factor, 1.0 / 16, 256.0);
  pan_to(pan_ + fraction_at(centre.value_or(middle)) - place);
  on_zoom();
}

/// Some of the picture always stays in sight.
void PictureView::pan_to(QPointF offset) {
  pan_ = {std::clamp(offset.x(), -0.5, 0.5), std::clamp(offset.y(), -0.5, 0.5)};
  update();
}

QRectF PictureView::device_rect() const {
  const QSizeF size(frame_.width * zoom(), frame_.height * zoom());
  const QPointF corner = QRectF(rect()).center() * devicePixelRatio() +
                         QPointF((pan_.x() - 0.5) * size.width(), (pan_.y() - 0.5) * size.height());
  return {corner.toPoint(), size};
}

QRectF PictureView::picture_rect() const {
  return {device_rect().topLeft() / devicePixelRatio(), device_rect().size() / devicePixelRatio()};
}

QPointF PictureView::fraction_at(QPointF point) const {
  const QRectF place = picture_rect();
  return {(point.x() - place.x()) / place.width(), (point.y() - place.y()) / place.height()};
}

/// `place` and the painter are in the screen's pixels.
void PictureView::paint_picture(QPainter& painter, const QRectF& place) const {
  const QRectF seen = place & QRectF(QPointF(), QSizeF(size()) * devicePixelRatio());
  painter.fillRect(seen.toRect(), theme::checkerboard(qRound(8 * devicePixelRatio())));
  if (background_.alpha() > 0) painter.fillRect(seen.toRect(), background_);
  // Only the part in sight is drawn, since QPainter loses precision over a huge rectangle.
  QTransform to_screen = QTransform::fromTranslate(place.x(), place.y());
  to_screen.scale(place.width() / image_.width(), place.height() / image_.height());
  const QRect part = to_screen.inverted().mapRect(seen).toAlignedRect() & image_.rect();
  const bool is_sharp =
      image_.width() == frame_.width && (zoom() >= 3 || zoom() == std::floor(zoom()));
  painter.setRenderHint(QPainter::SmoothPixmapTransform, !is_sharp);
  painter.drawImage(to_screen.mapRect(QRectF(part)), image_, part);
}

/// From close up, each pixel has an outline, and then its numbers.
void PictureView::paint_pixels(QPainter& painter) const {
  const QRectF place = picture_rect();
  const double side = place.width() / frame_.width;
  if (side < 12 || image_.width() != frame_.width) return;
  const QRectF seen = place & QRectF(rect());
  const QRect pixels =
      QRectF((seen.topLeft() - place.topLeft()) / side, seen.size() / side).toAlignedRect() &
      image_.rect();
  const auto cell = [&](int x, int y) {
    return QRectF(place.topLeft() + QPointF(x, y) * side, QSizeF(side, side));
  };
  painter.setPen(QPen(QColor(128, 128, 128, 70), 0));
  for (int x = pixels.left(); x <= pixels.right(); ++x) {
    painter.drawLine(QLineF(cell(x, 0).x(), seen.top(), cell(x, 0).x(), seen.bottom()));
  }
  for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
    painter.drawLine(QLineF(seen.left(), cell(0, y).y(), seen.right(), cell(0, y).y()));
  }
  if (side < 64) return;
  painter.setFont(theme::code_font(10));
  for (int y = pixels.top(); y <= pixels.bottom(); ++y) {
    for (int x = pixels.left(); x <= pixels.right(); ++x) {
      const QColor color = image_.pixelColor(x, y);
      painter.setPen(qGray(image_.pixel(x, y)) > 140 ? Qt::black : Qt::white);
      painter.drawText(cell(x, y), Qt::AlignCenter,
                       QString::asprintf("R %3d\nG %3d\nB %3d\nA %3d", color.red(), color.green(),
                                         color.blue(), color.alpha()));
    }
  }
}

void PictureView::paint_overlays(QPainter& painter) const {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.save();
  if (!image_.isNull()) paint_over(painter);
  painter.restore();
  if (marked_) {
    const QRectF place = picture_rect();
    const double side = place.width() / frame_.width;
    const double reach = std::max(side / 2, 6.0);
    const QPointF centre = place.topLeft() + QPointF(marked_->x + 0.5, marked_->y + 0.5) * side;
    const QRectF box(centre - QPointF(reach, reach), centre + QPointF(reach, reach));
    const double rounding = side < 12 ? reach : 1;
    for (const QPen& pen : {QPen(QColor(0, 0, 0, 190), 4), QPen(Qt::white, 1.6)}) {
      painter.setPen(pen);
      painter.drawRoundedRect(box, rounding, rounding);
    }
  }
  if (caption_.isEmpty()) return;
  painter.setFont(theme::text_font(12));
  QRectF label(0, 0, painter.fontMetrics().horizontalAdvance(caption_) + 24, 26);
  label.moveCenter({width() / 2.0, image_.isNull() ? height() / 2.0 : height() - 36.0});
  painter.setPen(theme::bright);
  painter.setBrush(theme::translucent(theme::panel, 0.92F));
  painter.drawRoundedRect(label, 13, 13);
  painter.setPen(theme::ink);
  painter.drawText(label, Qt::AlignCenter, caption_);
}

void PictureView::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  const QRect covered = image_.isNull() ? QRect() : picture_rect().toRect().adjusted(1, 1, -1, -1);
  for (const QRect& part : QRegion(rect()) - covered) painter.fillRect(part, theme::canvas);
  if (!image_.isNull()) {
    painter.save();
    painter.scale(1 / devicePixelRatio(), 1 / devicePixelRatio());
    paint_picture(painter, device_rect());
    painter.restore();
    paint_pixels(painter);
  }
  paint_overlays(painter);
  if (std::exchange(is_new_, false) && on_painted) on_painted();
}

void PictureView::resizeEvent(QResizeEvent*) { on_resize(); }

void PictureView::wheelEvent(QWheelEvent* event) {
  zoom_by(std::pow(2.0, event->angleDelta().y() / 240.0), event->position());
}

void PictureView::pick(QPointF point) {
  if (image_.isNull() || !picture_rect().contains(point)) return;
  const QPointF place = fraction_at(point);
  on_pick({std::min(static_cast<int>(place.x() * frame_.width + 1e-6), frame_.width - 1),
           std::min(static_cast<int>(place.y() * frame_.height + 1e-6), frame_.height - 1)});
}

void PictureView::mousePressEvent(QMouseEvent* event) {
  if (gesture_ != Gesture::none) return;
  last_ = event->position();
  if (event->button() == Qt::MiddleButton) {
    gesture_ = Gesture::pan;
  } else if (inspecting_ || event->button() == Qt::RightButton) {
    gesture_ = Gesture::pick;
    pick(last_);
  } else if (reads_.button && picture_rect().contains(last_)) {
    gesture_ = Gesture::shader;
    on_pointer(Event::Kind::press, fraction_at(last_));
  } else {
    gesture_ = Gesture::click;
  }
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
  const QPointF point = event->position();
  if (gesture_ == Gesture::click && (point - last_).manhattanLength() > click_reach)
    gesture_ = Gesture::pan;
  // While a pixel is being looked into, its values must not change on the way to them.
  const bool hovers = reads_.pointer && !marked_ && !inspecting_ && picture_rect().contains(point);
  if (gesture_ == Gesture::pick) {
    pick(point);
  } else if (gesture_ == Gesture::pan && zoom_) {
    pan_to(pan_ + fraction_at(point) - fraction_at(std::exchange(last_, point)));
  } else if (gesture_ == Gesture::shader || hovers) {
    on_pointer(Event::Kind::move, fraction_at(point));
  }
}

void PictureView::mouseReleaseEvent(QMouseEvent* event) {
  if (event->buttons() != Qt::NoButton) return;
  const Gesture ended = std::exchange(gesture_, Gesture::none);
  if (ended == Gesture::shader) on_pointer(Event::Kind::release, fraction_at(event->position()));
  if (ended == Gesture::click) pick(event->position());
}

/// A shader that reads the keys gets them before the shortcuts do, except those with Ctrl.
bool PictureView::pass_key(QKeyEvent& key) {
  const int code = browser_key_code(key.key());
  if (key.type() == QEvent::KeyRelease) {
    if (!key.isAutoRepeat() && held_keys_.remove(code)) on_key(Event::Kind::key_up, code);
    return false;
  }
  const bool is_shortcut =
      key.modifiers().testFlag(Qt::ControlModifier) && key.key() != Qt::Key_Control;
  if (!reads_.keys || code == 0 || is_shortcut) return false;
  if (key.type() == QEvent::KeyPress && !held_keys_.contains(code)) {
    held_keys_ << code;
    on_key(Event::Kind::key_down, code);
  }
  key.accept();
  return true;
}

bool PictureView::event(QEvent* event) {
  const QEvent::Type type = event->type();
  if (type == QEvent::ScreenChangeInternal) on_resize();
  const bool is_key =
      type == QEvent::KeyPress || type == QEvent::KeyRelease || type == QEvent::ShortcutOverride;
  return (is_key && pass_key(static_cast<QKeyEvent&>(*event))) || QWidget::event(event);
}

void PictureView::focusOutEvent(QFocusEvent*) {
  for (const int code : std::exchange(held_keys_, {})) on_key(Event::Kind::key_up, code);
}

}  // namespace whorl::studio

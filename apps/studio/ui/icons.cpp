#include "ui/icons.h"

#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <cmath>

namespace whorl::studio {
namespace {

using Points = std::initializer_list<QPointF>;

/// Paints on a square of side 16.
class IconSketch {
 public:
  explicit IconSketch(QPainter& painter) : painter_(painter) {}

  void draw(Icon shape) {
    switch (shape) {
      case Icon::play:
        return solid({{4.5, 3}, {12.5, 8}, {4.5, 13}});
      case Icon::pause:
        for (const double x : {4.0, 10.0})
          solid({{x, 3.5}, {x + 2, 3.5}, {x + 2, 12.5}, {x, 12.5}});
        return;
      case Icon::previous:
        return lines({{{10, 4}, {6, 8}, {10, 12}}});
      case Icon::next:
        return lines({{{6, 4}, {10, 8}, {6, 12}}});
      case Icon::restart:
        solid({{12, 4}, {6.5, 8}, {12, 12}});
        return lines({{{4, 4}, {4, 12}}});
      case Icon::loop:
        return lines({{{2.5, 8}, {2.5, 6}, {4, 4.5}, {13, 4.5}},
                      {{11, 2.5}, {13, 4.5}, {11, 6.5}},
                      {{13.5, 8}, {13.5, 10}, {12, 11.5}, {3, 11.5}},
                      {{5, 9.5}, {3, 11.5}, {5, 13.5}}});
      case Icon::record:
        painter_.drawEllipse(QPointF(8, 8), 5.5, 5.5);
        painter_.setBrush(theme::error);
        painter_.setPen(Qt::NoPen);
        return painter_.drawEllipse(QPointF(8, 8), 3, 3);
      case Icon::stop:
        return solid({{4, 4}, {12, 4}, {12, 12}, {4, 12}});
      case Icon::gallery:
        for (const QPointF corner : Points{{2.5, 2.5}, {9.5, 2.5}, {2.5, 9.5}, {9.5, 9.5}}) {
          painter_.drawRoundedRect(QRectF(corner, QSizeF(4, 4)), 0.8, 0.8);
        }
        return;
      case Icon::inspect:
        painter_.drawEllipse(QPointF(8, 8), 4.5, 4.5);
        return lines(
            {{{8, 1.5}, {8, 5}}, {{8, 11}, {8, 14.5}}, {{1.5, 8}, {5, 8}}, {{11, 8}, {14.5, 8}}});
      case Icon::close:
        return lines({{{4.5, 4.5}, {11.5, 11.5}}, {{11.5, 4.5}, {4.5, 11.5}}});
      case Icon::reset:
        painter_.drawArc(QRectF(3.5, 3.5, 9.5, 9.5), 150 * 16, -310 * 16);
        return lines({{{3.3, 3}, {3.8, 6.2}, {7, 5.8}}});
      case Icon::up:
        return lines({{{4.5, 10}, {8, 6.5}, {11.5, 10}}});
      case Icon::down:
        return lines({{{4.5, 6.5}, {8, 10}, {11.5, 6.5}}});
      case Icon::tick:
        return lines({{{4, 8.5}, {7, 11.5}, {12, 5}}});
      case Icon::seen:
        painter_.drawEllipse(QPointF(8, 8), 1.7, 1.7);
        return eye();
      case Icon::unseen:
        lines({{{3, 13}, {13, 3}}});
        return eye();
      case Icon::alert:
        painter_.drawEllipse(QPointF(8, 8), 6, 6);
        return lines({{{8, 5}, {8, 8.3}}, {{8, 10.9}, {8, 11}}});
      case Icon::whorl:
        return spiral();
      case Icon::add:
        return lines({{{8, 3.5}, {8, 12.5}}, {{3.5, 8}, {12.5, 8}}});
      case Icon::duplicate:
        painter_.drawRoundedRect(QRectF(6, 6, 7.5, 7.5), 1.5, 1.5);
        return lines({{{3, 10}, {3, 4}, {4, 3}, {10, 3}}});
      case Icon::remove:
        return lines({{{3, 4.5}, {13, 4.5}},
                      {{6.5, 2.5}, {9.5, 2.5}},
                      {{4.3, 4.5}, {5, 13.5}, {11, 13.5}, {11.7, 4.5}}});
      case Icon::layers:
        return lines(
            {{{8, 2.5}, {14, 6}, {8, 9.5}, {2, 6}, {8, 2.5}}, {{2, 10}, {8, 13.5}, {14, 10}}});
      case Icon::picture:
        painter_.drawRoundedRect(QRectF(2, 3, 12, 10), 1.5, 1.5);
        return lines({{{2.5, 11}, {6, 7.5}, {9, 10.5}, {11, 9}, {13.5, 11}}});
      case Icon::folder:
        return lines(
            {{{2, 3.5}, {6, 3.5}, {7.5, 5.5}, {14, 5.5}, {14, 12.5}, {2, 12.5}, {2, 3.5}}});
      case Icon::keyboard:
        painter_.drawRoundedRect(QRectF(1, 3.5, 14, 9), 1.5, 1.5);
        for (const double x : {4.0, 6.7, 9.3, 12.0}) painter_.drawPoint(QPointF(x, 6.5));
        return lines({{{5, 9.7}, {11, 9.7}}});
      case Icon::key_frame:
        return lines({{{8, 3}, {13, 8}, {8, 13}, {3, 8}, {8, 3}}});
      case Icon::key_frame_set:
        return solid({{8, 3}, {13, 8}, {8, 13}, {3, 8}});
    }
  }

 private:
  void lines(std::initializer_list<Points> all) {
    for (const Points& points : all) painter_.drawPolyline(QPolygonF(QList<QPointF>(points)));
  }

  void solid(Points points) {
    painter_.setBrush(painter_.pen().color());
    painter_.drawPolygon(QPolygonF(QList<QPointF>(points)));
  }

  void eye() {
    QPainterPath path({1.5, 8});
    path.cubicTo({5, 2.5}, {11, 2.5}, {14.5, 8});
    path.cubicTo({11, 13.5}, {5, 13.5}, {1.5, 8});
    painter_.drawPath(path);
  }

  void spiral() {
    QPolygonF points;
    for (int step = 0; step <= 150; ++step) {
      const double angle = step / 10.0;
      points << QPointF(8.6, 7.8) + 0.47 * angle * QPointF(std::cos(angle), std::sin(angle));
    }
    painter_.drawPolyline(points);
  }

  QPainter& painter_;
};

class LineIconEngine : public QIconEngine {
 public:
  LineIconEngine(Icon shape, QColor color) : shape_(shape), color_(color) {}

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
    const double side = std::min(rect.width(), rect.height());
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->translate(QRectF(rect).center() - QPointF(side, side) / 2);
    painter->scale(side / 16, side / 16);
    painter->setPen(QPen(mode == QIcon::Disabled ? theme::faint : color_, 1.4, Qt::SolidLine,
                         Qt::RoundCap, Qt::RoundJoin));
    painter->setBrush(Qt::NoBrush);
    IconSketch(*painter).draw(shape_);
    painter->restore();
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap pixels(size);
    pixels.fill(Qt::transparent);
    QPainter painter(&pixels);
    paint(&painter, pixels.rect(), mode, state);
    return pixels;
  }

  [[nodiscard]] QIconEngine* clone() const override { return new LineIconEngine(shape_, color_); }

 private:
  Icon shape_;
  QColor color_;
};

}  // namespace

QIcon icon(Icon shape, QColor color) { return QIcon(new LineIconEngine(shape, color)); }

}  // namespace whorl::studio

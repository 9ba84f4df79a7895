#include "ui/texture_tile.h"

#include <QPainter>
#include <QPainterPath>

#include "model/strings.h"

namespace whorl::studio {

void paint_thumbnail(QPainter& painter, const QRectF& rect, const QImage& image, Icon otherwise) {
  QPainterPath outline;
  outline.addRoundedRect(rect, 3, 3);
  painter.save();
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  painter.fillPath(outline, image.isNull() ? QBrush(theme::canvas) : theme::checkerboard(4));
  if (image.isNull()) {
    QRect middle(0, 0, 16, 16);
    middle.moveCenter(rect.toRect().center());
    icon(otherwise, theme::faint).paint(&painter, middle);
  } else {
    const double density = painter.device()->devicePixelRatio();
    const QImage scaled = image.scaled((rect.size() * density).toSize(),
                                       Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
    QRectF place({}, QSizeF(scaled.size()) / density);
    place.moveCenter(rect.center());
    QBrush brush(scaled);
    brush.setTransform(
        QTransform::fromTranslate(place.x(), place.y()).scale(1 / density, 1 / density));
    painter.fillPath(outline, brush);
  }
  painter.strokePath(outline, theme::translucent(Qt::white, 0.1F));
  painter.restore();
}

QString texture_title(const std::string& source) {
  const QString file = qt(parse_texture_source(source).file.native());
  return is_built_in(file) ? file.mid(1) : file_name(file);
}

TextureTile::TextureTile(Thumbnails& thumbnails, std::string source, Icon shape, QString title)
    : thumbnails_(thumbnails), source_(std::move(source)), shape_(shape), title_(std::move(title)) {
  const std::filesystem::path file = parse_texture_source(source_).file;
  if (!file.empty()) shape_ = Icon::picture;
  if (file == "@keyboard") shape_ = Icon::keyboard;
  if (file == "@below") shape_ = Icon::layers;
  setText(texture_title(source_));
  setAttribute(Qt::WA_Hover);
  setFocusPolicy(Qt::TabFocus);
}

QSize TextureTile::sizeHint() const { return title_.isEmpty() ? QSize(88, 76) : QSize(190, 48); }

void TextureTile::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(isChecked()  ? QPen(theme::accent)
                 : hasFocus() ? QPen(theme::dim)
                              : QPen(Qt::NoPen));
  painter.setBrush(underMouse() || isDown() ? QBrush(theme::raised) : QBrush());
  painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
  const QRect picture =
      title_.isEmpty() ? QRect(4, 4, width() - 8, 50) : QRect(4, 4, 52, height() - 8);
  paint_thumbnail(painter, picture, thumbnails_.of_texture(source_), shape_);
  const auto write = [&](const QRect& place, const QString& words, int pixels, QColor color,
                         Qt::Alignment side) {
    painter.setFont(theme::text_font(pixels));
    painter.setPen(color);
    painter.drawText(place, static_cast<int>(side | Qt::AlignVCenter),
                     painter.fontMetrics().elidedText(words, Qt::ElideMiddle, place.width()));
  };
  if (title_.isEmpty()) {
    return write({2, picture.bottom() + 2, width() - 4, 19}, text(), 11, theme::ink,
                 Qt::AlignHCenter);
  }
  const QRect line(picture.right() + 8, height() / 2 - 17, width() - picture.right() - 10, 17);
  write(line, title_, 12, source_.empty() ? theme::dim : theme::ink, Qt::AlignLeft);
  write(line.translated(0, 17), text(), 11, source_.empty() ? theme::faint : theme::dim,
        Qt::AlignLeft);
}

}  // namespace whorl::studio

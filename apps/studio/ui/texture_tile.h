#pragma once

#include <QAbstractButton>

#include "model/thumbnails.h"
#include "ui/icons.h"

namespace whorl::studio {

/// Fills `rect` with the image over a checkerboard, or if it is null with the icon.
void paint_thumbnail(QPainter& painter, const QRectF& rect, const QImage& image, Icon otherwise);

/// A button that shows a texture. Its text goes under the thumbnail, or with a title beside it.
class TextureTile : public QAbstractButton {
 public:
  /// `source` is as in Channel. Without one it shows `shape`.
  TextureTile(Thumbnails& thumbnails, std::string source, Icon shape, QString title = {});

  [[nodiscard]] QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  Thumbnails& thumbnails_;
  std::string source_;
  Icon shape_;
  QString title_;
};

/// What a tile calls a texture: the name of its file, its buffer or the built-in one.
QString texture_title(const std::string& source);

}  // namespace whorl::studio

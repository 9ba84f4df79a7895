#include "model/export_formats.h"

#include <QRegularExpression>
#include <array>

namespace whorl::studio {
namespace {

/// An ending that ends with another comes after it.
constexpr auto known_formats =
    std::to_array<ExportFormat>({{"PNG picture", ".png", FrameLayout::still},
                                 {"JPEG picture", ".jpg", FrameLayout::still},
                                 {"EXR picture, in floats", ".exr", FrameLayout::still},
                                 {"GIF animation", ".gif"},
                                 {"WebP animation", ".webp"},
                                 {"APNG animation", ".apng"},
                                 {"MP4 video", ".mp4"},
                                 {"WebM video", ".webm"},
                                 {"MOV video", ".mov"},
                                 {"MKV video", ".mkv"},
                                 {"Numbered PNG frames", "-%04d.png"},
                                 {"Sprite sheet", "-sheet.png", FrameLayout::sheet},
                                 {"GameMaker strip", "_strip16.png", FrameLayout::strip}});

/// A strip's name may give any number of frames.
QRegularExpression ending_pattern(const ExportFormat& format) {
  QString pattern = QRegularExpression::escape(format.ending).replace("jpg", "jpe?g");
  if (format.layout == FrameLayout::strip) pattern.replace("16", R"(\d+)");
  return QRegularExpression(pattern + '$', QRegularExpression::CaseInsensitiveOption);
}

}  // namespace

std::span<const ExportFormat> export_formats() { return known_formats; }

std::optional<int> format_of(const QString& file) {
  for (int i = known_formats.size() - 1; i >= 0; --i) {
    if (file.contains(ending_pattern(known_formats[i]))) return i;
  }
  return std::nullopt;
}

QString with_format(const QString& file, int format) {
  const std::optional<int> old = format_of(file);
  if (old == format) return file;
  return (old ? QString(file).remove(ending_pattern(known_formats[*old])) : file) +
         known_formats.at(format).ending;
}

}  // namespace whorl::studio

#pragma once

#include <QStringList>
#include <cstdint>
#include <optional>
#include <span>

namespace whorl::studio {

/// How a file holds its frames.
enum class FrameLayout : std::uint8_t { still, animation, sheet, strip };

struct ExportFormat {
  const char* label;
  const char* ending;  ///< What a name of this format usually ends with.
  FrameLayout layout = FrameLayout::animation;
};

std::span<const ExportFormat> export_formats();

/// The index of the format that a file's name asks for.
std::optional<int> format_of(const QString& file);
/// The name with that format's ending instead of its own.
QString with_format(const QString& file, int format);

}  // namespace whorl::studio

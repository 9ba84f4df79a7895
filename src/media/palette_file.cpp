#include "media/palette_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string>

#include "base/error.h"
#include "base/file_name.h"
#include "base/text.h"
#include "media/input.h"
#include "media/pixels.h"
#include "os/descriptor.h"

namespace whorl::media {
namespace {

[[noreturn]] void refuse_palette_size(const std::filesystem::path& file) {
  throw Failure(Code::limit, fmt::format("'{}' is past the limit of {} colours for a palette",
                                         file.string(), most_palette_colors));
}

std::vector<Rgb> picture_colors(const std::filesystem::path& file,
                                const std::atomic<bool>* cancel) {
  const std::optional<ColorSample> counted = count_colors(to_rgba8(load_image(file, cancel)));
  if (!counted) refuse_palette_size(file);
  std::vector<Rgb> colors;
  for (const WeightedColor& entry : *counted) colors.push_back(entry.color);
  return colors;
}

/// RRGGBB or RRGGBBAA, as an RGBA8 pixel.
std::optional<std::uint32_t> hex_pixel(std::string_view line) {
  if (line.starts_with('#')) line.remove_prefix(1);
  if (line.size() != 6 && line.size() != 8) return std::nullopt;
  std::uint32_t pixel = line.size() == 6 ? ~rgb_bits : 0;
  for (std::size_t at = 0; at < line.size(); at += 2) {
    std::uint8_t level = 0;
    const char* end = line.data() + at + 2;
    if (std::from_chars(end - 2, end, level, 16).ptr != end) return std::nullopt;
    pixel |= std::uint32_t{level} << (4 * at);
  }
  return pixel;
}

/// A number for each channel, and perhaps a name, as an RGBA8 pixel.
std::optional<std::uint32_t> gimp_pixel(std::string_view line, int channels) {
  std::uint32_t pixel = channels == 3 ? ~rgb_bits : 0;
  for (int c = 0; c < channels; ++c) {
    const std::string_view word = line.substr(0, line.find_first_of(" \t"));
    const std::optional<std::uint8_t> level = parse_number<std::uint8_t>(word);
    if (!level) return std::nullopt;
    pixel |= std::uint32_t{*level} << (8 * c);
    line = trimmed(line.substr(word.size()));
  }
  return pixel;
}

bool is_gimp_heading(std::string_view line) {
  return std::ranges::any_of(std::array{"GIMP Palette", "Name:", "Columns:", "Channels:", "#"},
                             [&](const char* start) { return line.starts_with(start); });
}

std::vector<Rgb> listed_colors(const std::filesystem::path& file, bool gimp) {
  constexpr std::size_t most_bytes = 1 << 20;
  const std::string bytes = os::read_file(file, most_bytes);
  if (bytes.size() == most_bytes) refuse_palette_size(file);
  std::string text = plain_text(bytes, file.string());
  // A list that was copied from a web page may have no-break spaces.
  for (std::size_t at = 0; (at = text.find("\u00a0", at)) != std::string::npos;)
    text.replace(at, 2, "  ");
  // Aseprite adds alpha to GIMP's format.
  const int channels = text.contains("\nChannels: RGBA") ? 4 : 3;
  std::vector<Rgb> colors;
  int number = 0;
  for (const std::string_view whole_line : split_lines(text)) {
    ++number;
    const std::string_view line = trimmed(whole_line);
    if (line.empty() || (gimp && is_gimp_heading(line))) continue;
    const std::optional<std::uint32_t> pixel = gimp ? gimp_pixel(line, channels) : hex_pixel(line);
    if (!pixel) {
      throw Failure(Code::invalid_input,
                    fmt::format("expected a colour, such as {}", gimp ? "255 136 0" : "ff8800"),
                    SourceLocation{file.string(), number, 1, excerpt(whole_line)});
    }
    if (*pixel > rgb_bits) colors.push_back(*pixel & rgb_bits);
  }
  return colors;
}

}  // namespace

std::vector<Rgb> read_palette(const std::filesystem::path& file, const std::atomic<bool>* cancel) {
  const std::string ending = whorl::ending_of(file);
  std::vector<Rgb> colors = ending == ".gpl" || ending == ".hex"
                                ? listed_colors(file, ending == ".gpl")
                                : picture_colors(file, cancel);
  std::ranges::sort(colors);
  colors.erase(std::ranges::unique(colors).begin(), colors.end());
  if (colors.size() > most_palette_colors) refuse_palette_size(file);
  if (colors.empty())
    throw Failure(Code::invalid_input, fmt::format("'{}' has no colours", file.string()));
  return colors;
}

}  // namespace whorl::media

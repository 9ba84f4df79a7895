#include "hosts/shadertoy/stand_in_terminal.h"

#include <algorithm>
#include <array>
#include <map>
#include <string_view>

#include "hosts/shadertoy/stand_in_font.h"

namespace whorl::hosts {
namespace {

constexpr Size terminal_cell = {16, 30};  // This makes 1280x720.

using Rgb = std::array<int, 3>;
constexpr Rgb terminal_background = {40, 44, 52};  // Ghostty's default.

constexpr auto terminal_lines = std::to_array<std::string_view>({
    "$ ls -l shaders",
    "total 24",
    "-rw-r--r-- 1 guest guest 1840 Mar  3 09:12 bloom.glsl",
    "-rw-r--r-- 1 guest guest 2210 Mar  3 09:40 cursor.glsl",
    "-rw-r--r-- 1 guest guest  310 Mar  4 17:05 invert.glsl",
    "$ cat shaders/invert.glsl",
    "void mainImage(out vec4 color, in vec2 position) {",
    "    vec4 text = texture(iChannel0, position / iResolution.xy);",
    "    color = vec4(1.0 - text.rgb, text.a);",
    "}",
    "$ echo 'The quick brown fox jumps over the lazy dog, 1234567890 times.'",
    "The quick brown fox jumps over the lazy dog, 1234567890 times.",
});

/// The coverage of each pixel of a cell. A glyph fills the middle half of its square in the font.
std::vector<int> glyph_coverage(char character) {
  constexpr int square = font_side / 16;
  std::vector<int> coverage;
  for (int y = 0; y < terminal_cell.height; ++y) {
    for (int x = 0; x < terminal_cell.width; ++x) {
      coverage.push_back(font_texel(character % 16 * square + square / 4 + 2 * x,
                                    character / 16 * square + 2 + 2 * y)[0]);
    }
  }
  return coverage;
}

}  // namespace

std::shared_ptr<const Texels> stand_in_terminal() {
  const Size size = {terminal_columns * terminal_cell.width, terminal_rows * terminal_cell.height};
  Texels texels = {.size = size};
  texels.bytes.resize(std::size_t{4} * size.width * size.height, std::byte{255});
  std::map<char, std::vector<int>> glyphs;
  for (int index = 0; index < terminal_columns * terminal_rows; ++index) {
    const int row = index / terminal_columns;
    const int column = index % terminal_columns;
    const std::string_view line = terminal_lines[row % terminal_lines.size()];
    const char character = column < std::ssize(line) ? line[column] : ' ';
    if (!glyphs.contains(character)) glyphs[character] = glyph_coverage(character);
    const std::vector<int>& glyph = glyphs[character];
    const Rgb ink = line.starts_with('$') ? Rgb{150, 220, 120} : Rgb{235, 235, 235};
    for (int i = 0; i < std::ssize(glyph); ++i) {
      const int y = row * terminal_cell.height + i / terminal_cell.width;
      const int x = column * terminal_cell.width + i % terminal_cell.width;
      for (int c = 0; c < 3; ++c) {
        texels.bytes[4 * (y * size.width + x) + c] = static_cast<std::byte>(
            terminal_background[c] + (ink[c] - terminal_background[c]) * glyph[i] / 255);
      }
    }
  }
  return std::make_shared<const Texels>(std::move(texels));
}

}  // namespace whorl::hosts

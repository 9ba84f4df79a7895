#pragma once

#include <array>

namespace whorl::hosts {

constexpr int font_side = 1024;

/// A texel, counted from the top left, of a font laid out as Shadertoy's is: 16 by 16 characters,
/// with coverage in red, the distance's gradient in green and blue, and the distance in alpha.
/// It has the printable ASCII characters.
std::array<int, 4> font_texel(int x, int y);

}  // namespace whorl::hosts

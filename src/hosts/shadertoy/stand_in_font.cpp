#include "hosts/shadertoy/stand_in_font.h"

#include <algorithm>
#include <cmath>
#include <string_view>

namespace whorl::hosts {
namespace {

/// From '!' on. A stroke is a run of points, each a digit for x (0 to 4) and one for y (2 is the
/// baseline, 8 a capital's top). A space lifts the pen.
// clang-format off
constexpr auto strokes = std::to_array<std::string_view>({
    "2824 2222", "1816 3836", "1218 3238 0444 0646", "4717061535443303 2821", "0248 0707 4343",
    "42161728373604031222 2244", "2826", "38272332", "18272312", "2327 0644 0446", "2327 0545",
    "2211", "0545", "2222", "0248",
    "120307183847433212 1337", "172822 1232", "07183847460242", "07183847463525 354443321203",
    "32380444", "480805354443321203", "38180703123243443505", "084812",
    "15060718384746351504031232434435", "12324347381807061545",
    "2525 2222", "2525 2211", "470543", "0444 0646", "074503", "07183847462524 2222",
    "42120307183847442426 2646",
    "022842 1434", "02083847463505 3544433202", "4738180703123243", "02082846442202",
    "48080242 0535", "480802 0535", "47381807031232434525", "0208 4248 0545", "1838 2822 1232",
    "4843321203", "0208 4804 1542", "080242", "0208254842", "02084248", "120307183847433212",
    "02083847463505", "120307183847433212 2442", "02083847463505 2542", "473818070615354443321203",
    "0848 2822", "080312324348", "082248", "0812253248", "0248 0842", "082548 2522", "08480242",
    "38181232", "0842", "18383212", "062846", "0141", "1827",
    "16364542 4414031242", "08023243453606", "461605031242", "48421203051646",
    "04444536160503 031242", "4738281712 0636", "42120305164641 413010", "0802 06364542",
    "2622 2828", "36312010 3838", "0802 3603 1442", "182822 1232", "0206364542 2622",
    "0206364542", "120305163645433212", "00063645433202", "40461605031242", "0206 0426364645",
    "46160514344332 3202", "18132242 0636", "0603124246", "062246", "0612243246", "0246 0642",
    "0622 462210", "06460242", "38272615242332", "2821", "18272635242312", "05163445"});
// clang-format on
static_assert(strokes.size() == '~' - ' ');

constexpr int cell = font_side / 16;
constexpr float pen_radius = 0.03F;

struct Offset {
  float x = 0;
  float y = 0;

  [[nodiscard]] float dot(Offset other) const { return (x * other.x) + (y * other.y); }
  Offset operator-(Offset other) const { return {x - other.x, y - other.y}; }
};

/// In fractions of a cell, from its top left.
Offset point_at(std::string_view digits) {
  return {0.35F + (0.075F * static_cast<float>(digits[0] - '0')),
          0.92F - (0.085F * static_cast<float>(digits[1] - '0'))};
}

Offset from_nearest_stroke(std::string_view path, Offset at) {
  Offset nearest = {1, 0};
  for (std::size_t i = 0; i + 4 <= path.size(); i += path[i + 2] == ' ' ? 3 : 2) {
    if (path[i + 2] == ' ') continue;
    const Offset start = point_at(path.substr(i));
    const Offset along = point_at(path.substr(i + 2)) - start;
    const float part = std::clamp((at - start).dot(along) / (along.dot(along) + 1e-9F), 0.F, 1.F);
    const Offset away = at - start - Offset{along.x * part, along.y * part};
    if (away.dot(away) < nearest.dot(nearest)) nearest = away;
  }
  return nearest;
}

}  // namespace

std::array<int, 4> font_texel(int x, int y) {
  const std::size_t index = (y / cell * 16) + (x / cell) - '!';
  if (index >= strokes.size()) return {0, 128, 128, 255};
  const auto middle = [](int texel) { return (static_cast<float>(texel % cell) + 0.5F) / cell; };
  const Offset away = from_nearest_stroke(strokes[index], {middle(x), middle(y)});
  const float length = std::sqrt(away.dot(away)) + 1e-9F;
  const float distance = length - pen_radius;
  const auto byte = [](float from_middle) { return static_cast<int>(128 + (255 * from_middle)); };
  return {byte(-distance * cell), byte(away.x / length / 2), byte(away.y / length / 2),
          byte(distance)};
}

}  // namespace whorl::hosts

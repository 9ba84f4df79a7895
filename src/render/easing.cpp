#include "render/easing.h"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <numbers>
#include <string>
#include <utility>
#include <vector>

#include "base/nearest_name.h"
#include "base/text.h"
#include "render/expression.h"
#include "render/value_text.h"

namespace whorl::render {
namespace {

/// The curve of CSS's `cubic-bezier`, from (0, 0) to (1, 1).
Easing cubic_bezier(double x1, double y1, double x2, double y2) {
  const auto along = [](double first, double second, double s) {
    return 3 * (1 - s) * s * ((1 - s) * first + s * second) + s * s * s;
  };
  return [=](double time) {
    // x never decreases along the curve, so bisection finds it, to within 2^-48.
    double s = 0;
    for (double step = 0.5; step > 0x1p-49; step /= 2) {
      if (along(x1, x2, s + step) <= time) s += step;
    }
    return along(y1, y2, s);
  };
}

/// Four arcs, each half as long and a quarter as high as the next.
double bounce_in(double t) {
  const double x = 2.75 * (1 - t);
  const auto arc = [x](double middle, double height) {
    return height - (x - middle) * (x - middle);
  };
  if (x < 1) return arc(0, 1);
  if (x < 2) return arc(1.5, 0.25);
  return x < 2.5 ? arc(2.25, 0.0625) : arc(2.625, 0.015625);
}

double elastic_in(double t) {
  constexpr double period = 0.3;
  return t <= 0 ? 0 : std::exp2(10 * (t - 1)) * std::cos((1 - t) * 2 * std::numbers::pi / period);
}

double back_in(double t) {
  constexpr double pull = 1.70158;  // It overshoots by a tenth.
  return t * t * ((pull + 1) * t - pull);
}

/// Robert Penner's curves, each as it eases in.
constexpr std::array<std::pair<const char*, double (*)(double)>, 10> penner_curves = {{
    {"sine", [](double t) { return 1 - std::cos(t * std::numbers::pi / 2); }},
    {"quad", [](double t) { return t * t; }},
    {"cubic", [](double t) { return t * t * t; }},
    {"quart", [](double t) { return t * t * t * t; }},
    {"quint", [](double t) { return t * t * t * t * t; }},
    {"expo", [](double t) { return t <= 0 ? 0 : std::exp2(10 * (t - 1)); }},
    {"circ", [](double t) { return 1 - std::sqrt(1 - t * t); }},
    {"back", back_in},
    {"elastic", elastic_in},
    {"bounce", bounce_in},
}};

std::string letters_of(std::string_view name) {
  std::string letters = lower_case(name);
  std::erase_if(letters, [](char letter) { return letter == '-' || letter == '_'; });
  return letters;
}

Easing read_bezier(std::string_view arguments) {
  std::vector<double> numbers;
  for (const std::string_view part : split_outside_brackets(arguments, ",")) {
    numbers.push_back(parse_number<double>(part).value_or(NAN));
  }
  const auto is_share = [](double x) { return x >= 0 && x <= 1; };
  if (numbers.size() != 4 || !is_share(numbers[0]) || !is_share(numbers[2]) ||
      !std::isfinite(numbers[1] + numbers[3])) {
    throw BadValue("cubic-bezier takes four numbers, with the first and third from 0 to 1");
  }
  return cubic_bezier(numbers[0], numbers[1], numbers[2], numbers[3]);
}

}  // namespace

std::vector<std::pair<std::string, Easing>> named_easings() {
  // The four `ease` curves are those of CSS.
  std::vector<std::pair<std::string, Easing>> all = {
      {"linear", [](double t) { return t; }},     {"hold", [](double) { return 0.0; }},
      {"ease", cubic_bezier(0.25, 0.1, 0.25, 1)}, {"ease-in", cubic_bezier(0.42, 0, 1, 1)},
      {"ease-out", cubic_bezier(0, 0, 0.58, 1)},  {"ease-in-out", cubic_bezier(0.42, 0, 0.58, 1)}};
  for (const auto& [name, curve] : penner_curves) {
    const auto in = curve;
    all.emplace_back(fmt::format("ease-in-{}", name), in);
    all.emplace_back(fmt::format("ease-out-{}", name), [in](double t) { return 1 - in(1 - t); });
    all.emplace_back(fmt::format("ease-in-out-{}", name),
                     [in](double t) { return t < 0.5 ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2; });
  }
  return all;
}

Easing read_easing(std::string_view text) {
  const std::size_t open = text.find('(');
  const std::string wanted = letters_of(trimmed(text.substr(0, open)));
  if (wanted == "cubicbezier" && open != std::string_view::npos && text.ends_with(')')) {
    return read_bezier(text.substr(open + 1, text.size() - open - 2));
  }
  static const std::vector<std::pair<std::string, Easing>> easings = named_easings();
  std::vector<std::string> names;
  for (const auto& [name, easing] : easings) {
    if (open == std::string_view::npos && letters_of(name) == wanted) return easing;
    names.push_back(name);
  }
  throw BadValue(fmt::format("there is no easing '{}'{}", excerpt(text), suggestion(text, names)));
}

}  // namespace whorl::render

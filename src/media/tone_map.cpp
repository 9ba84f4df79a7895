#include "media/tone_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace whorl::media {
namespace {

/// In nits. BT.2408 puts the white of ordinary video here, and most HDR is graded up to this peak.
constexpr double reference_white = 203;
constexpr double usual_peak = 1000;
/// BT.1886's, for an ordinary screen.
constexpr double screen_gamma = 2.4;

using Matrix = std::array<std::array<float, 3>, 3>;

/// Both work on linear light. The first is from BT.2407.
constexpr Matrix from_bt2020 = {
    {{1.6605F, -0.5876F, -0.0728F}, {-0.1246F, 1.1329F, -0.0083F}, {-0.0182F, -0.1006F, 1.1187F}}};
constexpr Matrix from_display_p3 = {
    {{1.2249F, -0.2249F, 0}, {-0.0421F, 1.0421F, 0}, {-0.0196F, -0.0786F, 1.0982F}}};

/// A function from 0 to 1, tabulated finely enough for 12 bits.
class Curve {
 public:
  explicit Curve(double (*function)(double)) {
    for (int i = 0; i < std::ssize(values_); ++i) {
      values_[i] = static_cast<float>(function(std::min(1.0, static_cast<double>(i) / steps)));
    }
  }

  float operator()(float x) const {
    const float place = std::clamp(x, 0.0F, 1.0F) * steps;
    const int below = static_cast<int>(place);
    return values_[below] +
           (place - static_cast<float>(below)) * (values_[below + 1] - values_[below]);
  }

 private:
  static constexpr int steps = 1024;
  std::array<float, steps + 2> values_{};
};

/// BT.2100's formula, with the reference white at 1.
double pq_to_light(double signal) {
  const double power = std::pow(signal, 1 / 78.84375);
  const double share = std::max(power - 0.8359375, 0.0) / (18.8515625 - 18.6875 * power);
  return 10000 / reference_white * std::pow(share, 1 / 0.1593017578125);
}

/// BT.2100's formula for the light in the scene, from 0 to 1.
double hlg_to_light(double signal) {
  if (signal <= 0.5) return signal * signal / 3;
  return (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

/// What brings HLG's light to the screen's: BT.2100's system gamma of 1.2. It takes the square root
/// of the luminance, which keeps the table smooth near black.
double hlg_gain(double root) { return usual_peak / reference_white * std::pow(root, 0.4); }

/// Light up to a knee stays as it is, and the rest bends smoothly to reach 1 at the usual peak.
float roll_off_gain(float brightest) {
  constexpr float knee = 0.3F;
  constexpr float bend = 1 / (1 - knee) - 1 / (usual_peak / reference_white - knee);
  if (brightest <= knee) return 1;
  return std::min(knee + (brightest - knee) / (1 + bend * (brightest - knee)), 1.0F) / brightest;
}

bool is_hlg(const VideoCoding& coding) { return coding.transfer == "arib-std-b67"; }
bool is_pq(const VideoCoding& coding) { return coding.transfer == "smpte2084"; }

/// HDR that does not name its primaries has BT.2020's.
const Matrix* gamut_of(const VideoCoding& coding) {
  if (coding.primaries == "smpte432") return &from_display_p3;
  const bool implied = (is_hlg(coding) || is_pq(coding)) && coding.primaries != "bt709";
  return implied || coding.primaries == "bt2020" ? &from_bt2020 : nullptr;
}

}  // namespace

bool needs_tone_map(const VideoCoding& coding) {
  return is_hlg(coding) || is_pq(coding) || gamut_of(coding) != nullptr;
}

void tone_map(const VideoCoding& coding, Image& image) {
  const bool hlg = is_hlg(coding);
  const bool high_range = hlg || is_pq(coding);
  const auto ordinary = [](double signal) { return std::pow(signal, screen_gamma); };
  const Curve to_light(hlg ? hlg_to_light : high_range ? pq_to_light : +ordinary);
  const Curve gain_for_hlg(hlg_gain);
  const Curve root_to_signal([](double root) { return std::pow(root, 2 / screen_gamma); });
  const Matrix* gamut = gamut_of(coding);

  for (std::size_t i = 0; i < image.pixel_count(); ++i) {
    const std::span<float, 3> pixel(image.row<float>(0) + 4 * i, 3);
    const std::array wide = {to_light(pixel[0]), to_light(pixel[1]), to_light(pixel[2])};
    const auto weighted = [&](const std::array<float, 3>& weights) {
      return std::max(weights[0] * wide[0] + weights[1] * wide[1] + weights[2] * wide[2], 0.0F);
    };
    std::array light = wide;
    for (int c = 0; c < 3 && gamut != nullptr; ++c) light[c] = weighted((*gamut)[c]);
    float gain = hlg ? gain_for_hlg(std::sqrt(weighted({0.2627F, 0.678F, 0.0593F}))) : 1;
    if (high_range) gain *= roll_off_gain(gain * std::ranges::max(light));
    for (int c = 0; c < 3; ++c) pixel[c] = root_to_signal(std::sqrt(gain * light[c]));
  }
}

}  // namespace whorl::media

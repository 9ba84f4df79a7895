#pragma once

#include <complex>
#include <cstddef>
#include <span>
#include <vector>

namespace whorl::render {

/// Finds the frequencies in a short run of sound, as Web Audio's AnalyserNode does by default.
class Spectrum {
 public:
  static constexpr std::size_t window = 2048;
  /// The mean of the square of its Blackman window.
  static constexpr double window_power = 0.3046;

  Spectrum();

  /// The strength of each of window / 2 frequencies in the first `window` samples. Unless they are
  /// `tapered` by the Blackman window, a tone spreads far into its neighbours.
  [[nodiscard]] std::vector<double> magnitudes(std::span<const float> samples,
                                               bool tapered = true) const;

 private:
  using Complex = std::complex<double>;

  void transform(const double* input, std::size_t step, std::span<Complex> output) const;

  std::vector<Complex> twiddles_;  ///< e^(-2 pi i k / window).
  std::vector<double> blackman_;
};

}  // namespace whorl::render

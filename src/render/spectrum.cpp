#include "render/spectrum.h"

#include <cmath>
#include <numbers>

namespace whorl::render {

Spectrum::Spectrum() : twiddles_(window), blackman_(window) {
  for (std::size_t i = 0; i < window; ++i) {
    twiddles_[i] = std::polar(1.0, -2 * std::numbers::pi * static_cast<double>(i) / window);
    blackman_[i] = 0.42 - 0.5 * twiddles_[i].real() + 0.08 * (twiddles_[i] * twiddles_[i]).real();
  }
}

/// A radix-2 fast Fourier transform of every `step`th input.
void Spectrum::transform(const double* input, std::size_t step, std::span<Complex> output) const {
  const std::size_t half = output.size() / 2;
  if (half == 0) {
    output[0] = *input;
    return;
  }
  transform(input, 2 * step, output.first(half));
  transform(input + step, 2 * step, output.last(half));
  for (std::size_t k = 0; k < half; ++k) {
    const Complex odd = twiddles_[k * step] * output[half + k];
    output[half + k] = output[k] - odd;
    output[k] += odd;
  }
}

std::vector<double> Spectrum::magnitudes(std::span<const float> samples, bool tapered) const {
  std::vector<double> input(window);
  for (std::size_t i = 0; i < window; ++i) input[i] = (tapered ? blackman_[i] : 1) * samples[i];
  std::vector<Complex> output(window);
  transform(input.data(), 1, output);
  std::vector<double> result(window / 2);
  for (std::size_t k = 0; k < result.size(); ++k)
    result[k] = std::sqrt(std::norm(output[k])) / window;
  return result;
}

}  // namespace whorl::render

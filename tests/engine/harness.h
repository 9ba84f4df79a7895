#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <ostream>
#include <string>
#include <vector>

#include "backend/cpu/kernel.h"
#include "whorl/renderer.h"

namespace whorl {
inline void PrintTo(Backend backend, std::ostream* out) {
  *out << (backend == Backend::cpu ? "cpu" : "gpu");
}
}  // namespace whorl

namespace whorl::test {

using Pixel = std::array<float, 4>;
/// Row by row from the bottom.
using Pixels = std::vector<Pixel>;

/// Every instruction set that this processor has, at every interleave, with stages and without.
std::vector<cpu::KernelOptions> every_variant();
std::string describe(const cpu::KernelOptions& variant);

cpu::Texture make_texture(const cpu::TextureShape& shape,
                          const std::function<Pixel(int x, int y, int layer)>& texel);

enum class Passes : std::uint8_t { run, skipped };

/// GLSL ES 3.00 with `out vec4 color`, `uniform float one` (which is 1, unknown to the compiler)
/// and `X` and `Y`, the pixel's column and row.
class TestShader {
 public:
  explicit TestShader(const std::string& source);

  /// Samplers are bound in the order in which the shader first uses them.
  void bind(const cpu::Texture& texture, Sampling sampling);

  [[nodiscard]] cpu::Kernel kernel(cpu::KernelOptions variant) const;
  [[nodiscard]] cpu::DrawCall call(Pixels& pixels, int width) const;
  [[nodiscard]] Pixels draw(const cpu::KernelOptions& variant, int width, int height) const;
  [[nodiscard]] Pixels interpret(int width, int height, Passes passes = Passes::run) const;

  /// What the interpreter gives. The test fails unless each variant gives the very same bits.
  [[nodiscard]] Pixels draw_every_way(
      int width, int height,
      const std::vector<cpu::KernelOptions>& variants = every_variant()) const;

  /// On the CPU, this is draw_every_way.
  [[nodiscard]] Pixels draw_on(
      Backend backend, int width, int height,
      const std::vector<cpu::KernelOptions>& variants = every_variant()) const;

  [[nodiscard]] const std::vector<std::uint32_t>& spirv() const { return spirv_; }

 private:
  [[nodiscard]] cpu::KernelOptions completed(cpu::KernelOptions variant) const;

  std::vector<std::uint32_t> spirv_;
  std::vector<std::uint32_t> uniforms_;
  std::vector<const cpu::Texture*> textures_;
  std::vector<std::optional<SamplerState>> samplers_;
};

/// One variant for each instruction set, with an interleave that changes with `turn`.
std::vector<cpu::KernelOptions> some_variants(int turn);

/// 0, or another with each `--gtest_shuffle`.
int first_seed();

/// The lines that TestShader puts before the source.
constexpr int preamble_lines = 6;

}  // namespace whorl::test

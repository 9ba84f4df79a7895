#include "engine/harness.h"

#include <gtest/gtest.h>

#include <bit>
#include <cstring>

#include "backend/backend.h"
#include "backend/cpu/bound_inputs.h"
#include "backend/cpu/lowering/lower.h"
#include "backend/gpu/backend.h"
#include "glsl/spirv.h"
#include "ir/interface.h"
#include "ir/interpreter.h"
#include "ir/optimise.h"
#include "ir/samplers.h"
#include "ir/spirv/translate.h"

namespace whorl::test {
namespace {

struct Arrangement {
  int interleave = 0;
  bool staged = false;
};
constexpr auto arrangements = std::to_array<Arrangement>(
    {{1}, {2, true}, {2}, {1, true}, {3}, {3, true}, {4}, {8}, {4, true}, {6}});

cpu::KernelOptions variant_of(cpu::Isa isa, Arrangement arrangement) {
  return {.isa = isa, .interleave = arrangement.interleave, .staged = arrangement.staged};
}

constexpr const char* preamble = R"(#version 300 es
precision highp float; precision highp int; precision highp sampler2D;
out vec4 color;
uniform float one;
#define X int(gl_FragCoord.x)
#define Y int(gl_FragCoord.y)
)";

std::unique_ptr<backend::Texture> copy_to(const backend::Backend& backend,
                                          const cpu::Texture& from) {
  const auto [width, height, layers, kind, format, mipmaps] = from.shape();
  auto copy = backend.make_texture({{width, height}, layers, kind, format, mipmaps});
  for (int layer = 0; layer < layers; ++layer) {
    const cpu::Surface rows = const_cast<cpu::Texture&>(from).surface(layer);
    copy->write(layer, {rows.row0, {width, height}, format, rows.stride});
  }
  copy->finish();
  return copy;
}

}  // namespace

std::vector<cpu::KernelOptions> every_variant() {
  std::vector<cpu::KernelOptions> variants;
  for (const cpu::Isa isa : cpu::supported_isas()) {
    for (const Arrangement one : arrangements) variants.push_back(variant_of(isa, one));
  }
  return variants;
}

std::vector<cpu::KernelOptions> some_variants(int turn) {
  std::vector<cpu::KernelOptions> variants;
  for (const cpu::Isa isa : cpu::supported_isas()) {
    variants.push_back(variant_of(isa, arrangements[turn++ % arrangements.size()]));
  }
  return variants;
}

int first_seed() {
  return GTEST_FLAG_GET(shuffle) ? testing::UnitTest::GetInstance()->random_seed() * 1000 : 0;
}

std::string describe(const cpu::KernelOptions& variant) {
  return std::string(cpu::name_of(variant.isa)) + " x" + std::to_string(variant.interleave) +
         (variant.staged.value_or(false) ? " in stages" : "");
}

cpu::Texture make_texture(const cpu::TextureShape& shape,
                          const std::function<Pixel(int, int, int)>& texel) {
  cpu::Texture texture(shape);
  for (int layer = 0; layer < shape.layers; ++layer) {
    const cpu::Surface surface = texture.surface(layer);
    for (int i = 0; i < shape.width * shape.height; ++i) {
      const Pixel value = texel(i % shape.width, i / shape.width, layer);
      std::byte* at = surface.row0 + i / shape.width * surface.stride +
                      std::ptrdiff_t{i % shape.width} * bytes_per_texel(shape.format);
      if (shape.format == TexelFormat::rgba32f) {
        std::memcpy(at, value.data(), sizeof value);
      } else {
        for (const float channel : value) *at++ = std::byte(static_cast<int>(channel));
      }
    }
  }
  texture.finish();
  return texture;
}

TestShader::TestShader(const std::string& source)
    : spirv_(glsl::compile_to_spirv(preamble + source + "\n")) {
  const ir::Interface interface = ir::read_interface(spirv_);
  // Every other uniform counts up from 1, component by component.
  for (const ir::Uniform& uniform : interface.uniforms) {
    for (int i = 1; i <= uniform.words(); ++i) {
      const bool is_real = uniform.kind == ir::ScalarKind::real;
      uniforms_.push_back(is_real ? std::bit_cast<std::uint32_t>(static_cast<float>(i)) : i);
    }
  }
}

void TestShader::bind(const cpu::Texture& texture, Sampling sampling) {
  textures_.push_back(&texture);
  samplers_.emplace_back(SamplerState{texture.shape().format, sampling});
}

cpu::KernelOptions TestShader::completed(cpu::KernelOptions variant) const {
  variant.target = TexelFormat::rgba32f;
  variant.samplers = samplers_;
  return variant;
}

cpu::Kernel TestShader::kernel(cpu::KernelOptions variant) const {
  return {spirv_, completed(std::move(variant)), nullptr};
}

cpu::DrawCall TestShader::call(Pixels& pixels, int width) const {
  return {.target = {reinterpret_cast<std::byte*>(pixels.data()), std::ptrdiff_t{16} * width, width,
                     static_cast<int>(pixels.size()) / width},
          .uniforms = uniforms_,
          .textures = textures_};
}

Pixels TestShader::draw(const cpu::KernelOptions& variant, int width, int height) const {
  Pixels pixels(std::size_t{1} * width * height);
  kernel(variant).draw(call(pixels, width));
  return pixels;
}

Pixels TestShader::interpret(int width, int height, Passes passes) const {
  Pixels pixels(std::size_t{1} * width * height);
  const ir::spirv::Program program(spirv_);
  const cpu::KernelOptions options = completed({});
  ir::Module module = ir::spirv::translate(program, ir::has_mipmaps(options.samplers));
  if (passes == Passes::run) ir::optimise(module);
  cpu::lower(module, program.interface, options);
  const cpu::BoundInputs inputs(options, call(pixels, width));
  ir::Interpreter interpreter(module, inputs.view());
  for (int bottom = 0; bottom < height; bottom += 2) {
    for (int left = 0; left < width; left += 2) {
      const auto words = interpreter.shade(left, bottom);
      for (int i = 0; i < 16; ++i) {
        const int x = left + i % 2;
        const int y = bottom + i / 2 % 2;
        if (x >= width || y >= height) continue;
        pixels[y * width + x][i / 4] = std::bit_cast<float>(words[i / 4][i % 4]);
      }
    }
  }
  return pixels;
}

Pixels TestShader::draw_every_way(int width, int height,
                                  const std::vector<cpu::KernelOptions>& variants) const {
  using Bits = std::array<std::uint32_t, 4>;
  Pixels expected = interpret(width, height);
  for (const cpu::KernelOptions& variant : variants) {
    const Pixels drawn = draw(variant, width, height);
    for (std::size_t i = 0; i < drawn.size(); ++i) {
      if (std::bit_cast<Bits>(drawn[i]) == std::bit_cast<Bits>(expected[i])) continue;
      ADD_FAILURE() << describe(variant) << " gives " << testing::PrintToString(drawn[i]) << " at "
                    << i % width << "," << i / width << ", but the interpreter gives "
                    << testing::PrintToString(expected[i]);
      break;
    }
  }
  return expected;
}

Pixels TestShader::draw_on(Backend backend, int width, int height,
                           const std::vector<cpu::KernelOptions>& variants) const {
  if (backend == Backend::cpu) return draw_every_way(width, height, variants);
  const auto gpu = gpu::make_backend({});
  std::vector<std::unique_ptr<backend::Texture>> copies;
  std::vector<const backend::Texture*> textures;
  for (const cpu::Texture* texture : textures_) {
    textures.push_back(copies.emplace_back(copy_to(*gpu, *texture)).get());
  }
  Pixels pixels(std::size_t{1} * width * height);
  const ImageView bottom_up = {
      &*(pixels.end() - width), {width, height}, PixelFormat::rgba32f, std::ptrdiff_t{-16} * width};
  gpu->compile({spirv_}, {.target = bottom_up.format, .samplers = samplers_}, 0)
      ->draw({backend::MemoryTarget{bottom_up}, uniforms_, textures});
  return pixels;
}

}  // namespace whorl::test

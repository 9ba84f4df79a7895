// Texture functions against the formulas of the OpenGL ES specification.

#include <gtest/gtest.h>

#include <cmath>

#include "engine/harness.h"

namespace whorl::test {
namespace {

using cpu::TextureShape;

class Lookups : public testing::TestWithParam<Backend> {};

INSTANTIATE_TEST_SUITE_P(Engine, Lookups, testing::Values(Backend::cpu, Backend::gpu));

/// Whole numbers from 0 to 255, with no pattern to hide a wrong texel.
Pixel scattered(int x, int y, int layer) {
  const auto hash = [&](int channel) {
    return static_cast<float>((x * 7919 + y * 1543 + x * y * 31 + layer * 613 + channel * 97) %
                              256);
  };
  return {hash(0), hash(1), hash(2), hash(3)};
}

int wrapped(int at, int size, Wrap wrap) {
  if (wrap == Wrap::clamp) return std::clamp(at, 0, size - 1);
  const int period = wrap == Wrap::repeat ? size : 2 * size;
  const int within = (at % period + period) % period;
  return within < size ? within : period - 1 - within;
}

/// From 0 to 255.
double filtered(const TextureShape& shape, Sampling sampling, std::array<double, 3> at,
                int channel) {
  const std::array size = {shape.width, shape.height, shape.layers};
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    std::array<int, 3> texel = {};
    double weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double place = at[axis] * size[axis];
      const double left = sampling.filter == Filter::nearest ? std::floor(place) : place - 0.5;
      const int step = corner >> axis & 1;
      texel[axis] = wrapped(static_cast<int>(std::floor(left)) + step, size[axis], sampling.wrap);
      weight *= step == 1 ? left - std::floor(left) : 1 - (left - std::floor(left));
    }
    sum += weight * scattered(texel[0], texel[1], texel[2])[channel];
  }
  return sum;
}

void expect_filtering(const TextureShape& shape, Sampling sampling, double step, int turn) {
  constexpr int width = 37;
  constexpr int height = 9;
  const bool is_volume = shape.kind == TextureKind::volume;
  TestShader shader(std::string(is_volume ? "#define S sampler3D\n#define V vec3\n"
                                          : "#define S sampler2D\n#define V vec2\n") +
                    "uniform highp S s; void main() { vec3 at = vec3(X, Y, X + Y) * " +
                    std::to_string(step) + " - 1.2071; color = texture(s, V(at)); }");
  const cpu::Texture texture = make_texture(shape, scattered);
  shader.bind(texture, sampling);
  const Pixels pixels = shader.draw_on(Lookups::GetParam(), width, height, some_variants(turn));
  // Each axis's weight is rounded to 1/256, and a driver may also round each blend to a byte.
  const double tolerance = Lookups::GetParam() == Backend::cpu ? 1.5 : 3;
  const double scale = shape.format == TexelFormat::rgba8 ? 255 : 1;
  for (int i = 0; i < width * height * 4; ++i) {
    const int x = i / 4 % width;
    const int y = i / 4 / width;
    const std::array at = {x * step - 1.2071, y * step - 1.2071, (x + y) * step - 1.2071};
    ASSERT_NEAR(pixels[i / 4][i % 4] * scale, filtered(shape, sampling, at, i % 4), tolerance)
        << x << "," << y;
  }
}

TEST_P(Lookups, FollowsEachFilterAndWrap) {
  int turn = 0;
  for (const TexelFormat format : {TexelFormat::rgba8, TexelFormat::rgba32f}) {
    for (const Filter filter : {Filter::nearest, Filter::linear}) {
      for (const Wrap wrap : {Wrap::repeat, Wrap::clamp, Wrap::mirror}) {
        SCOPED_TRACE(turn);
        expect_filtering({5, 3, 1, TextureKind::flat, format}, {filter, wrap}, 0.0937, turn++);
        expect_filtering({61, 50, 1, TextureKind::flat, format}, {filter, wrap}, 0.0113, turn);
        expect_filtering({3, 4, 5, TextureKind::volume, format}, {filter, wrap}, 0.0937, turn);
      }
    }
  }
}

Pixels draw_with(const std::string& declaration, const std::string& expression,
                 const cpu::Texture& texture, Sampling sampling, int width = 6, int height = 2) {
  TestShader shader("uniform highp " + declaration + " s; void main() { color = vec4(" +
                    expression + "); }");
  shader.bind(texture, sampling);
  return shader.draw_on(Lookups::GetParam(), width, height,
                        some_variants(static_cast<int>(expression.size())));
}

cpu::Texture float_texture(TextureShape shape, const std::function<Pixel(int, int, int)>& texel) {
  shape.format = TexelFormat::rgba32f;
  return make_texture(shape, texel);
}

TEST_P(Lookups, ReadsOneTexelAtItsCentre) {
  const auto texture = float_texture({.width = 641, .height = 3}, scattered);
  const Pixels pixels =
      draw_with("sampler2D", "texture(s, gl_FragCoord.xy / vec2(641, 3))", texture, {}, 641, 3);
  for (int i = 0; i < 641 * 3; ++i) ASSERT_EQ(pixels[i], scattered(i % 641, i / 641, 0)) << i;
}

TEST_P(Lookups, FetchesZeroOutOfRange) {
  const auto texture = float_texture({.width = 20, .height = 2}, scattered);
  const Pixels pixels = draw_with(
      "sampler2D", "texelFetchOffset(s, ivec2(X - 2, Y), 0, ivec2(1, -1))", texture, {}, 40, 4);
  for (int i = 0; i < 160; ++i) {
    const int x = i % 40 - 1;
    const int y = i / 40 - 1;
    ASSERT_EQ(pixels[i], x >= 0 && x < 20 && y >= 0 && y < 2 ? scattered(x, y, 0) : Pixel{}) << i;
  }
}

TEST_P(Lookups, StaysWithinTheTextureWhateverTheCoordinates) {
  const auto texture = make_texture({.width = 9, .height = 5, .mipmaps = true},
                                    [](int, int, int) { return Pixel{255, 0, 255, 0}; });
  for (const Wrap wrap : {Wrap::repeat, Wrap::clamp, Wrap::mirror}) {
    const Pixels pixels = draw_with(
        "sampler2D", "texture(s, vec2(X - 2, Y) * 1e30 / float(X - 3) * sqrt(float(X - 1)))",
        texture, {Filter::mipmap, wrap});
    for (const Pixel& pixel : pixels) EXPECT_EQ(pixel, (Pixel{1, 0, 1, 0}));
  }
}

TEST_P(Lookups, ChoosesAndBlendsLevels) {
  // Level 0 has stripes one texel wide, so every other level is grey.
  const auto texture =
      float_texture({.width = 16, .height = 16, .mipmaps = true},
                    [](int x, int, int) { return Pixel{static_cast<float>(x % 2 == 0)}; });
  const auto red = [&](const std::string& expression) {
    return draw_with("sampler2D", expression, texture, {Filter::mipmap, Wrap::repeat})[0][0];
  };
  EXPECT_EQ(red("texture(s, gl_FragCoord.xy / 16.)"), 1);
  EXPECT_EQ(red("texture(s, gl_FragCoord.xy / 16., 1.)"), 0.5);
  EXPECT_EQ(red("texture(s, (vec2(X, Y) * 2. + .5) / 16.)"), 0.5);
  EXPECT_EQ(red("textureProj(s, vec3(gl_FragCoord.xy, 16))"), 1);
  EXPECT_EQ(red("textureOffset(s, gl_FragCoord.xy / 16., ivec2(1, 0))"), 0);
  EXPECT_EQ(red("textureLod(s, gl_FragCoord.xy / 16., .25 + float(X))"), 0.875);
  EXPECT_NEAR(red("textureGrad(s, gl_FragCoord.xy / 16., vec2(0), vec2(1, 1) / 16.)"), 0.75, 0.005);
  EXPECT_EQ(red("texelFetch(s, ivec2(0), X + 4)"), 0.5);
  EXPECT_EQ(red("texelFetch(s, ivec2(0), X + 5)"), 0);
  EXPECT_EQ(red("textureSize(s, X + 2), 0, 0"), 4);
}

TEST_P(Lookups, FindsCubeFacesAndJoinsThem) {
  const auto texture = float_texture({2, 2, 6, TextureKind::cube}, [](int x, int y, int face) {
    return Pixel{static_cast<float>(face), static_cast<float>(x), static_cast<float>(y)};
  });
  const std::string directions =
      "vec3[](vec3(2, 1, 1), vec3(-2, 1, 1), vec3(1, 2, 1), vec3(1, -2, 1), vec3(1, 1, 2), vec3(1, "
      "1, -2), vec3(2, 1, 2))";
  const Pixels pixels =
      draw_with("samplerCube", "texture(s, " + directions + "[X])", texture, {}, 7, 1);
  const Pixels expected = {{0, 0, 0}, {1, 1, 0}, {2, 1, 1},  {3, 1, 0},
                           {4, 1, 0}, {5, 0, 0}, {2, 0.5, 0}};
  EXPECT_EQ(pixels, expected);
}

TEST_P(Lookups, ReadsArraysIntegersAndShadows) {
  const auto layers = float_texture({1, 1, 3, TextureKind::array}, scattered);
  EXPECT_EQ(draw_with("sampler2DArray", "texture(s, vec3(.5, .5, float(X) + .6))", layers, {})[0],
            scattered(0, 0, 1));
  const auto bytes = make_texture({}, scattered);
  EXPECT_EQ(draw_with("usampler2D", "texture(s, gl_FragCoord.xy)", bytes, {})[0],
            scattered(0, 0, 0));
  const auto depth = float_texture({}, [](int, int, int) { return Pixel{2.5}; });
  const Pixels lit = draw_with("sampler2DShadow", "texture(s, vec3(0, 0, X))", depth, {});
  EXPECT_EQ(lit[2][0], 1);
  EXPECT_EQ(lit[3][0], 0);
}

// A lane that has left takes zeros out of a piece, which may hold any part of an address.
TEST(Sampling, StaysWithinTheTextureWhereverAFunctionIsCut) {
  TestShader shader(R"(uniform sampler2D s;
    void main() {
      vec2 far = vec2(X, Y) * 7777.7 + 0.3;
      if (X % 2 == 0) return;
      color = textureLod(s, far, float(X));
      if (X % 3 == 0) return;
      color += textureLod(s, far.yx, 0.0);
    })");
  const cpu::Texture texture =
      make_texture({.width = 16, .height = 16, .mipmaps = true}, scattered);
  shader.bind(texture, {Filter::mipmap, Wrap::repeat});
  std::vector<cpu::KernelOptions> variants;
  for (int cost = 4; cost < 60; cost += 3) {
    variants.push_back({.isa = cpu::supported_isas().front(), .interleave = 1});
    variants.back().staged = cost % 2 == 0;
    variants.back().piece_cost = cost;
  }
  EXPECT_NE(shader.draw_every_way(8, 2, variants)[1], Pixel());
}

TEST_P(Lookups, NothingBoundIsOpaqueBlack) {
  const TestShader shader(
      "uniform sampler2D s; void main() { color = texture(s, gl_FragCoord.xy); }");
  EXPECT_EQ(shader.draw_on(Lookups::GetParam(), 1, 1)[0], (Pixel{0, 0, 0, 1}));
}

}  // namespace
}  // namespace whorl::test

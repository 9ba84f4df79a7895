#include "render/vertex_stage.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <optional>
#include <span>

#include "render/graph.h"

namespace whorl::render {
namespace {

using Vec4 = std::array<float, 4>;
using Corners = std::array<int, 4>;

ir::Interface interface_of_shader(const Shader& shader) {
  return locating_faults(shader, [&] { return ir::read_interface(shader.spirv); });
}

/// Positive if `point` is to the left of the line from `from` to `to`, in clip space.
double side_of(const Vec4& from, const Vec4& to, const Vec4& point) {
  const auto along = [&](const Vec4& end, int axis) {
    return double{end[axis]} / end[3] - double{from[axis]} / from[3];
  };
  return along(to, 0) * along(point, 1) - along(to, 1) * along(point, 0);
}

/// The strip of four that joins the first triangle to `other`, if they lie on either side of an
/// edge that they share.
std::optional<Corners> join(std::span<const Vec4> positions, std::array<int, 3> other) {
  const auto is_in_other = [&](int vertex) {
    return std::ranges::any_of(other, [&](int one) { return positions[one] == positions[vertex]; });
  };
  for (int apex = 0; apex < 3; ++apex) {
    const int from = (apex + 1) % 3;
    const int to = (apex + 2) % 3;
    if (!is_in_other(from) || !is_in_other(to)) continue;
    const auto side = [&](int vertex) {
      return side_of(positions[from], positions[to], positions[vertex]);
    };
    for (const int opposite : other) {
      if (side(apex) * side(opposite) < 0) return Corners{apex, from, to, opposite};
    }
  }
  return std::nullopt;
}

/// A shader that lists its own corners does not say how they are drawn. They make a quad as two
/// separate triangles, as a strip or as a fan. Otherwise only the first triangle is drawn.
Corners find_corners(std::span<const Vec4> positions) {
  for (const auto& second : {std::array{3, 4, 5}, {1, 2, 3}, {0, 2, 3}}) {
    if (const std::optional<Corners> corners = join(positions, second)) return *corners;
  }
  return {0, 1, 2, 2};
}

}  // namespace

ir::Interface read_pass_interface(const Pass& pass) {
  ir::Interface both = interface_of_shader(*pass.shader);
  if (!pass.vertex) return both;
  const ir::Interface vertex = interface_of_shader(*pass.vertex->shader);
  for (ir::Uniform uniform : vertex.uniforms) {
    uniform.offset += both.uniform_words;
    both.uniforms.push_back(std::move(uniform));
  }
  both.uniform_words += vertex.uniform_words;
  both.samplers.append_range(vertex.samplers);
  return both;
}

VertexKernel::VertexKernel(const Pass& pass, backend::KernelState& state,
                           const backend::Backend& backend)
    : stage_(pass.vertex.value()) {
  const ir::Interface fragment = interface_of_shader(*pass.shader);
  fragment_words_ = fragment.uniform_words;
  fragment_samplers_ = fragment.samplers.size();
  outputs_ = *std::ranges::find(fragment.uniforms, VertexStage::outputs, &ir::Uniform::name);
  const auto own = std::span(state.samplers).subspan(fragment_samplers_);
  const backend::KernelState own_state = {.target = TexelFormat::rgba32f,
                                          .samplers = {own.begin(), own.end()}};
  state.samplers.resize(fragment_samplers_);
  // A few pixels a frame are not worth code that takes longer to generate.
  kernel_ = locating_faults(*stage_.shader,
                            [&] { return backend.compile(*stage_.shader, own_state, 1); });
}

backend::Draw VertexKernel::own_part(const backend::Draw& draw) const {
  return {.uniforms = draw.uniforms.subspan(fragment_words_),
          .textures = draw.textures.subspan(fragment_samplers_),
          .cancel = draw.cancel};
}

backend::Draw VertexKernel::run(backend::Draw draw, std::vector<std::uint32_t>& words) const {
  const int slots = outputs_.array_length / 4;
  const int width = 2 * stage_.count;
  std::vector<Vec4> pixels(static_cast<std::size_t>(width) * slots);
  // The picture is stored bottom row first, which puts its slots in order.
  const ImageView view = {&*(pixels.end() - width),
                          {width, slots},
                          PixelFormat::rgba32f,
                          -width * std::ptrdiff_t{sizeof(Vec4)}};
  backend::Draw own = own_part(draw);
  own.target = backend::MemoryTarget{view};
  locating_faults(*stage_.shader, [&] { kernel_->draw(own); });
  const auto output = [&](int slot, int vertex) { return pixels[slot * width + 2 * vertex]; };

  Corners corners = {0, 1, 2, 3};
  if (stage_.count > 4) {
    std::vector<Vec4> positions(stage_.count);
    for (int vertex = 0; vertex < stage_.count; ++vertex) positions[vertex] = output(0, vertex);
    corners = find_corners(positions);
  }
  const std::span<const std::uint32_t> given = draw.uniforms.first(fragment_words_);
  words.assign(given.begin(), given.end());
  for (int i = 0; i < outputs_.array_length; ++i) {
    std::memcpy(&words[outputs_.offset + 4 * i], output(i / 4, corners[i % 4]).data(),
                sizeof(Vec4));
  }
  draw.uniforms = words;
  draw.textures = draw.textures.first(fragment_samplers_);
  return draw;
}

PassKernels compile_pass(const Pass& pass, backend::KernelState state, std::int64_t pixels,
                         const backend::Backend& backend) {
  PassKernels kernels;
  if (pass.vertex) kernels.vertex = std::make_shared<VertexKernel>(pass, state, backend);
  kernels.fragment =
      locating_faults(pass, [&] { return backend.compile(*pass.shader, state, pixels); });
  return kernels;
}

}  // namespace whorl::render

#include "backend/cpu/lowering/texels.h"

#include <bit>
#include <cstddef>

#include "backend/cpu/texture.h"
#include "ir/samplers.h"

namespace whorl::cpu {

namespace {

/// As on GPUs, weights come in steps of 1/256. Shaders that keep data in buffers rely on it: a
/// coordinate that is a rounding error away from a texel's centre must read that texel alone.
constexpr int weight_bits = 8;
constexpr float weight_steps = 1 << weight_bits;

}  // namespace

ir::Int Texels::Source::word(ir::Builder& builder, std::size_t byte_offset) const {
  return {builder,
          builder.uniform(ir::Type::integer, first_word + static_cast<int>(byte_offset / 4))};
}

ir::Int Texels::Source::last_level(ir::Builder& builder) const {
  if (state.sampling.filter != Filter::mipmap) return {builder, builder.integer(0)};
  return word(builder, offsetof(TextureWords, last_level));
}

ir::Int Texels::Source::size(int axis, ir::Int level) const {
  const ir::Int whole =
      word(*level.builder, offsetof(TextureWords, size) + sizeof(std::int32_t) * axis);
  return axis < axes() ? max(whole >> level, 1) : whole;
}

Texels::Texels(const Source& source, ir::Int level) : source_(source), builder_(*level.builder) {
  for (int axis = 0; axis < 3; ++axis) sizes_[axis] = source.size(axis, level);
  ir::Values origins;
  for (std::size_t i = 0; i < TextureWords::most_levels; ++i) {
    origins.push_back(source.word(builder_, offsetof(TextureWords, origins) + 4 * i).value);
  }
  origin_ = {builder_, builder_.choose(origins, level.value)};
  row_step_ = sizes_[0] + 2;
  layer_step_ = row_step_ * (sizes_[1] + 2);
}

ir::Int Texels::index(ir::Int x, ir::Int y, ir::Int z) const {
  const ir::Int start = source_.kind == TextureKind::flat ? origin_ : z * layer_step_ + origin_;
  return (y * row_step_ + start) + x;
}

/// Masking leaves each byte where it is, which `scale` makes up for.
Channels Texels::decode(ir::Int packed) const {
  return {to_real(packed & 0xff), to_real(packed & 0xff00), to_real(packed & 0xff0000),
          to_real(shift_down(packed, 24))};
}

float Texels::scale(const Source& source, int channel) {
  if (source.state.format == TexelFormat::rgba32f || source.reference != ir::Value::none) return 1;
  return 1 / (255.0F * static_cast<float>(1 << (channel % 3 * 8)));
}

template <std::size_t Count>
std::array<Channels, Count> Texels::read(ir::Int index, std::optional<ir::Bool> valid) const {
  const bool is_float = source_.state.format == TexelFormat::rgba32f;
  const auto word = [&](ir::Int at, int which) {
    const ir::TexelWord texel{static_cast<std::uint16_t>(source_.sampler),
                              static_cast<std::uint8_t>(is_float ? 4 : Count),
                              static_cast<std::uint8_t>(which)};
    const ir::Definition read{
        ir::Op::texel, ir::Type::integer, std::bit_cast<std::uint32_t>(texel), {at.value}};
    return ir::Int(builder_, builder_.compute(read));
  };
  // An idle lane may mix its own values with zeros or another lane's, where a function is cut or
  // work
  // is shared. So the wrap and the clamps that came before do not keep it within the texture.
  const ir::Int last = source_.word(builder_, offsetof(TextureWords, last_texel));
  index = {builder_, builder_.compute(ir::Op::umin, index.value, last.value)};
  // Reads of one span are recorded one after another, which is how the code generator finds them.
  std::array<std::array<ir::Int, 4>, Count> words;
  for (int i = 0; i < int{Count}; ++i) {
    const ir::Int at = is_float ? (index + i) << 2 : index;
    for (int c = 0; c < (is_float ? 4 : 1); ++c) words[i][c] = word(at, is_float ? c : i);
  }
  std::array<Channels, Count> texels;
  for (std::size_t i = 0; i < Count; ++i) {
    for (ir::Int& kept : std::span(words[i]).first(is_float ? 4 : 1)) {
      if (valid) kept = pick(*valid, kept, 0);
    }
    const auto [r, g, b, a] = words[i];
    texels[i] = is_float ? Channels{as_real(r), as_real(g), as_real(b), as_real(a)} : decode(r);
    if (source_.reference == ir::Value::none) continue;
    const ir::Real depth = texels[i][0] * (is_float ? 1.0F : 1.0F / 255);
    texels[i].fill(pick(ir::Real(builder_, source_.reference) <= depth, 1.0F, 0.0F));
  }
  return texels;
}

ir::Real Texels::wrapped(ir::Real coordinate) const {
  if (source_.kind == TextureKind::cube) return clamp(coordinate, 0.0F, 1.0F);
  return ir::wrapped(coordinate, source_.state.sampling.wrap);
}

Channels Texels::nearest(const Channels& at) const {
  std::array<ir::Int, 3> texel;
  for (int axis = 0; axis < source_.axes(); ++axis) {
    const ir::Real size = to_real(sizes_[axis]);
    texel[axis] = narrow(clamp(wrapped(at[axis]) * size, 0.0F, size - 1.0F));
  }
  if (source_.axes() == 2) texel[2] = narrow(at[2]);
  return read<1>(index(texel[0], texel[1], texel[2]))[0];
}

Texels::Between Texels::between(ir::Real coordinate, int axis) const {
  // Counted from the centre of the border texel, so that it is never negative.
  const ir::Real size = to_real(sizes_[axis]) * weight_steps;
  ir::Real steps = fma(wrapped(coordinate), size, weight_steps / 2 + 0.5F);
  if (source_.kind != TextureKind::cube && source_.state.sampling.wrap != Wrap::repeat) {
    steps = clamp(steps, weight_steps, size);
  }
  const ir::Int whole = narrow(steps);
  return {whole >> weight_bits, to_real(whole & ((1 << weight_bits) - 1)) * (1 / weight_steps)};
}

Channels Texels::linear(const Channels& at) const {
  const Between x = between(at[0], 0);
  const Between y = between(at[1], 1);
  const auto in_row = [&](ir::Int first) {
    const auto [left, right] = read<2>(first);
    return mix(left, right, x.weight);
  };
  const auto in_layer = [&](ir::Int first) {
    const Channels lower = in_row(first);
    return mix(lower, in_row(first + row_step_), y.weight);
  };
  if (source_.axes() == 2) {
    const ir::Int first = index(x.first, y.first, narrow(at[2])) - (row_step_ + 1);
    if (source_.kind == TextureKind::cube || source_.state.sampling.filter == Filter::mipmap) {
      return in_layer(first);
    }
    // Buffers and video are mostly read at texels' centres, where one texel is enough.
    const ir::Bool off_centre = 0.0F < x.weight + y.weight;
    const bool is_float = source_.state.format == TexelFormat::rgba32f;
    const Channels centre = is_float ? read<1>(first)[0] : read<2>(first)[0];
    return replaced_where(off_centre, centre, [&] { return in_layer(first); });
  }
  const Between z = between(at[2], 2);
  const ir::Int first = index(x.first, y.first, z.first) - (layer_step_ + row_step_ + 1);
  const Channels near = in_layer(first);
  return mix(near, in_layer(first + layer_step_), z.weight);
}

Channels Texels::fetch(const std::array<ir::Int, 3>& at, ir::Bool valid) const {
  std::array<ir::Int, 3> held = at;
  for (int axis = 0; axis < (source_.kind == TextureKind::flat ? 2 : 3); ++axis) {
    valid = valid & below(at[axis], sizes_[axis]);
    held[axis] = min(max(at[axis], 0), sizes_[axis] - 1);
  }
  return read<1>(index(held[0], held[1], held[2]), valid)[0];
}

Channels replaced_where(ir::Bool condition, const Channels& usual,
                        const std::function<Channels()>& other) {
  ir::Builder& builder = *condition.builder;
  const auto values = [](const Channels& c) {
    return ir::Values{c[0].value, c[1].value, c[2].value, c[3].value};
  };
  const ir::Values chosen = builder.scope([&](ir::Label done) {
    builder.when(condition.value, [&] { builder.jump(done, values(other())); });
    if (!builder.ended()) builder.jump(done, values(usual));
  });
  Channels channels;
  for (std::size_t i = 0; i < channels.size(); ++i) channels[i] = {builder, chosen[i]};
  return channels;
}

Channels mix(const Channels& a, const Channels& b, ir::Real weight) {
  Channels mixed;
  for (std::size_t i = 0; i < mixed.size(); ++i) mixed[i] = fma(b[i] - a[i], weight, a[i]);
  return mixed;
}

}  // namespace whorl::cpu

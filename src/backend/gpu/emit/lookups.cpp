#include "backend/gpu/emit/lookups.h"

#include <algorithm>

namespace whorl::gpu {

namespace {

using Channels = std::array<ir::Real, 4>;
using Place = std::array<ir::Real, 3>;
using TexelIndex = std::array<ir::Int, 3>;

/// One request to one bound texture.
class Lookup {
 public:
  Lookup(ir::Builder& builder, const ir::SampleRequest& request, int sampler,
         const SamplerState& state)
      : builder_(builder),
        request_(request),
        state_(state),
        plain_{.kind = request.kind, .sampler = builder.integer(sampler)} {
    ir::SampleRequest query = plain_;
    query.mode = ir::SampleMode::size;
    query.result = ir::Type::integer;
    sizes_ = builder.sample(query);
  }

  ir::Values lower() {
    if (request_.mode == ir::SampleMode::size) {
      const ir::Int level = min(max(integer(request_.level), 0), 31);
      return {size(0, level).value, size(1, level).value, size(2, level).value, zero().value};
    }
    ir::Values values;
    for (const ir::Real channel : channels()) {
      values.push_back(channel_as(request_.result, channel, state_.format));
    }
    return values;
  }

 private:
  ir::Int zero() { return {builder_, builder_.integer(0)}; }
  ir::Int integer(ir::Value value) {
    return value != ir::Value::none ? ir::Int(builder_, value) : zero();
  }
  [[nodiscard]] int coordinates() const { return request_.kind == TextureKind::flat ? 2 : 3; }
  [[nodiscard]] int filtered_axes() const { return request_.kind == TextureKind::volume ? 3 : 2; }
  [[nodiscard]] bool is_mipmapped() const { return state_.sampling.filter == Filter::mipmap; }

  ir::Int size(int axis, ir::Int level) {
    const ir::Int whole(builder_, sizes_[axis]);
    return axis < filtered_axes() ? max(whole >> level, 1) : whole;
  }
  ir::Real extent(int axis) { return ir::to_real({builder_, sizes_[axis]}); }

  Channels channels() {
    if (request_.mode == ir::SampleMode::fetch) return fetch();
    if (request_.reference != ir::Value::none) {
      const ir::Real lit = shadow();
      return {lit, lit, lit, lit};
    }
    if (request_.result != ir::Type::real) return nearest(offset_place());
    const bool may_hold_data = request_.kind == TextureKind::flat &&
                               state_.format == TexelFormat::rgba32f &&
                               state_.sampling.filter == Filter::linear;
    return may_hold_data ? filter_unless_at_centre() : filter();
  }

  Channels channels_of(std::span<const ir::Value> v) {
    return {{{builder_, v[0]}, {builder_, v[1]}, {builder_, v[2]}, {builder_, v[3]}}};
  }
  Channels sample(const ir::SampleRequest& request) {
    return channels_of(builder_.sample(request));
  }

  Channels clamped_texel(const TexelIndex& at, ir::Int level) {
    ir::SampleRequest request = plain_;
    request.mode = ir::SampleMode::fetch;
    request.level = level.value;
    for (int axis = 0; axis < coordinates(); ++axis) {
      request.coordinates[axis] = min(max(at[axis], 0), size(axis, level) - 1).value;
    }
    return sample(request);
  }

  Channels fetch() {
    const ir::Int asked = integer(request_.level);
    ir::Bool valid = equal(asked, 0);
    if (is_mipmapped() && builder_.module().constant_bits(asked.value) != 0U) {
      ir::Int longest = zero();
      for (int axis = 0; axis < filtered_axes(); ++axis) longest = longest | size(axis, zero());
      valid = below(asked, 31) & (0 < (longest >> asked));
    }
    const ir::Int level = is_mipmapped() ? pick(valid, asked, 0) : zero();
    TexelIndex at;
    for (int axis = 0; axis < coordinates(); ++axis) {
      at[axis] = integer(request_.coordinates[axis]) + integer(request_.offset[axis]);
      valid = valid & below(at[axis], size(axis, level));
    }
    Channels texel = clamped_texel(at, level);
    for (ir::Real& channel : texel) channel = pick(valid, channel, 0.0F);
    return texel;
  }

  /// The coordinates, with the offset added in texels of the first level.
  Place offset_place() {
    Place place;
    for (int axis = 0; axis < coordinates(); ++axis) {
      place[axis] = {builder_, request_.coordinates[axis]};
      if (request_.offset[axis] == ir::Value::none) continue;
      place[axis] = place[axis] + to_real(integer(request_.offset[axis])) / extent(axis);
    }
    return place;
  }

  /// GLSL promises only constant offsets from -8 to 7.
  [[nodiscard]] bool has_plain_offset() const {
    return std::ranges::all_of(request_.offset, [&](ir::Value offset) {
      const auto known = builder_.module().constant_bits(offset);
      return offset == ir::Value::none || (known && *known + 8 < 16);
    });
  }

  Channels filter() {
    ir::SampleRequest request = request_;
    request.sampler = plain_.sampler;
    request.result = ir::Type::real;
    request.reference = ir::Value::none;
    if (!has_plain_offset()) {
      const Place place = offset_place();
      request.coordinates = {place[0].value, place[1].value, place[2].value};
      request.offset = {};
    }
    if (!is_mipmapped()) {
      // With no derivatives to take, it is defined in any branch.
      request.mode = ir::SampleMode::level;
      request.level = builder_.real(0);
      request.along_x = request.along_y = {};
    }
    return sample(request);
  }

  /// Shaders that keep data in buffers rely on weights in steps of 1/256: a coordinate that is a
  /// rounding error away from a texel's centre reads that texel alone. Some drivers' are finer.
  Channels filter_unless_at_centre() {
    const Place place = offset_place();
    const auto is_central = [&](int axis) {
      const ir::Real texels = place[axis] * extent(axis);
      return abs(texels - floor(texels) - 0.5F) < 1.0F / 512;
    };
    const ir::Bool central = is_central(0) & is_central(1);
    const ir::Values chosen = builder_.scope([&](ir::Label done) {
      const auto give = [&](const Channels& c) {
        builder_.jump(done, {c[0].value, c[1].value, c[2].value, c[3].value});
      };
      builder_.when(central.value, [&] { give(nearest(place)); });
      if (!builder_.ended()) give(filter());
    });
    return channels_of(chosen);
  }

  /// A cube cannot be fetched from, so it is filtered.
  Channels nearest(const Place& place) {
    if (request_.kind == TextureKind::cube) return filter();
    TexelIndex at;
    for (int axis = 0; axis < coordinates(); ++axis) {
      const ir::Real texels = axis < filtered_axes()
                                  ? wrapped(place[axis], state_.sampling.wrap) * extent(axis)
                                  : place[axis] + 0.5F;
      at[axis] = narrow(clamp(texels, 0.0F, extent(axis)));
    }
    return clamped_texel(at, zero());
  }

  /// The texture holds colours, which the driver does not compare.
  ir::Real shadow() {
    const auto lit = [&](const Place& at) {
      return pick(ir::Real(builder_, request_.reference) <= nearest(at)[0], 1.0F, 0.0F);
    };
    const Place place = offset_place();
    if (request_.kind == TextureKind::cube || state_.sampling.filter == Filter::nearest) {
      return lit(place);
    }
    ir::Real sum(builder_, builder_.real(0));
    for (int corner = 0; corner < 4; ++corner) {
      Place at = place;
      ir::Real weight(builder_, builder_.real(1));
      for (int axis = 0; axis < 2; ++axis) {
        const ir::Real texels = fma(place[axis], extent(axis), -0.5F);
        const ir::Real tap = floor(texels) + static_cast<float>(corner >> axis & 1);
        at[axis] = (tap + 0.5F) / extent(axis);
        weight = weight * (1.0F - abs(texels - tap));
      }
      sum = fma(lit(at), weight, sum);
    }
    return sum;
  }

  ir::Builder& builder_;
  const ir::SampleRequest& request_;
  const SamplerState& state_;
  ir::SampleRequest plain_;
  std::array<ir::Value, 4> sizes_ = {};  ///< Of the first level.
};

}  // namespace

ir::Values lower_sample(ir::Builder& builder, const ir::SampleRequest& request,
                        const ir::Interface& interface, ir::SamplerStates states) {
  return on_bound_sampler(builder, request, interface, states, [&](int sampler) {
    return Lookup(builder, request, sampler, *states[sampler]).lower();
  });
}

}  // namespace whorl::gpu

#include "backend/cpu/lowering/sampling.h"

#include "backend/cpu/cube_faces.h"
#include "backend/cpu/lowering/texels.h"
#include "backend/cpu/texture.h"
#include "ir/samplers.h"

namespace whorl::cpu {

namespace {

using Vector = std::array<ir::Real, 3>;

/// Within 0.01, which is enough to choose a level.
ir::Real rough_log2(ir::Real x) {
  const ir::Real straight = fma(to_real(as_int(x)), 0x1p-23F, -127.0F);
  const ir::Real part = straight - floor(straight);
  return fma(fma(part, -part, part), 0.346F, straight);
}

/// The face of a cube that a direction points at.
class Face {
 public:
  explicit Face(const Vector& direction) {
    const Vector size = {abs(direction[0]), abs(direction[1]), abs(direction[2])};
    is_z_ = (size[0] <= size[2]) & (size[1] <= size[2]);
    is_y_ = size[0] <= size[1];
    negative_ = on_axis(direction[0], direction[1], direction[2]) < 0.0F;
  }

  [[nodiscard]] ir::Real number() const {
    return on_axis(0.0F, 2.0F, 4.0F) + pick(negative_, 1.0F, 0.0F);
  }

  /// A vector's component along one of the face's own directions.
  [[nodiscard]] ir::Real along(CubeFace::Direction CubeFace::* which, const Vector& vector) const {
    const auto on_face = [&](int face) {
      const auto [axis, sign] = cube_faces[face].*which;
      return sign > 0 ? vector[axis] : -vector[axis];
    };
    const auto on_pair = [&](int face) {
      return pick(negative_, on_face(face + 1), on_face(face));
    };
    return on_axis(on_pair(0), on_pair(2), on_pair(4));
  }

 private:
  [[nodiscard]] ir::Real on_axis(ir::RealOperand x, ir::RealOperand y, ir::RealOperand z) const {
    return pick(is_z_, z, pick(is_y_, y, x));
  }

  ir::Bool is_z_;
  ir::Bool is_y_;
  ir::Bool negative_;
};

/// One request to one bound texture.
class Lookup {
 public:
  Lookup(ir::Builder& builder, const ir::SampleRequest& request, const Texels::Source& source)
      : builder_(builder), request_(request), source_(source) {}

  ir::Values lower() {
    if (request_.mode == ir::SampleMode::size) return size();
    const Channels channels = request_.mode == ir::SampleMode::fetch ? fetch() : filter();
    ir::Values values;
    for (int i = 0; i < 4; ++i) {
      const ir::Real scaled = channels[i] * Texels::scale(source_, i);
      values.push_back(channel_as(request_.result, scaled, source_.state.format));
    }
    return values;
  }

 private:
  ir::Real real(ir::Value value) {
    return {builder_, value != ir::Value::none ? value : builder_.real(0)};
  }
  ir::Int integer(ir::Value value) {
    return {builder_, value != ir::Value::none ? value : builder_.integer(0)};
  }
  Vector vector(const std::array<ir::Value, 3>& v) { return {real(v[0]), real(v[1]), real(v[2])}; }
  ir::Int level_zero() { return integer(ir::Value::none); }

  ir::Values size() {
    const ir::Int level = min(max(integer(request_.level), 0), 31);
    return {source_.size(0, level).value, source_.size(1, level).value,
            source_.size(2, level).value, builder_.integer(0)};
  }

  Channels fetch() {
    const ir::Int asked = integer(request_.level);
    const ir::Int last = source_.last_level(builder_);
    std::array<ir::Int, 3> at;
    for (int i = 0; i < 3; ++i)
      at[i] = integer(request_.coordinates[i]) + integer(request_.offset[i]);
    const bool is_first = builder_.module().constant_bits(asked.value) == 0U ||
                          builder_.module().constant_bits(last.value) == 0U;
    if (is_first) return Texels(source_, level_zero()).fetch(at, equal(asked, 0));
    return Texels(source_, min(max(asked, 0), last)).fetch(at, below(asked, last + 1));
  }

  Channels filter() {
    place_ = vector(request_.coordinates);
    if (source_.kind == TextureKind::array) {
      const ir::Real last = to_real(source_.size(2, level_zero()) - 1);
      place_[2] = clamp(floor(place_[2] + 0.5F), 0.0F, last);
    } else if (source_.kind == TextureKind::cube) {
      place_on_face();
    }
    if (source_.state.sampling.filter != Filter::mipmap) return at_level(level_zero());
    return between_levels(detail());
  }

  void place_on_face() {
    const Vector direction = place_;
    face_.emplace(direction);
    nearness_ = 0.5F / face_->along(&CubeFace::out, direction);
    place_ = {fma(face_->along(&CubeFace::s, direction), nearness_, 0.5F),
              fma(face_->along(&CubeFace::t, direction), nearness_, 0.5F), face_->number()};
  }

  Channels at_level(ir::Int level) {
    const Texels texels(source_, level);
    Channels at = {place_[0], place_[1], place_[2]};
    for (int axis = 0; axis < source_.axes(); ++axis) {
      if (request_.offset[axis] == ir::Value::none) continue;
      at[axis] = at[axis] + to_real(integer(request_.offset[axis])) / to_real(texels.size(axis));
    }
    const bool blends =
        source_.state.sampling.filter != Filter::nearest && request_.result == ir::Type::real;
    return blends ? texels.linear(at) : texels.nearest(at);
  }

  /// The squared length, in texels, of the step to the next pixel.
  ir::Real squared_step(ir::Axis screen_axis) {
    Vector step = vector(screen_axis == ir::Axis::x ? request_.along_x : request_.along_y);
    for (int i = 0; i < 3 && request_.mode == ir::SampleMode::implicit; ++i) {
      step[i] = real(builder_.derivative(real(request_.coordinates[i]).value, screen_axis));
    }
    if (face_) {
      const ir::Real out = face_->along(&CubeFace::out, step);
      const auto on_face = [&](auto which, ir::Real place) {
        return fma(fma(place, -2.0F, 1.0F), out, face_->along(which, step)) * nearness_;
      };
      step = {on_face(&CubeFace::s, place_[0]), on_face(&CubeFace::t, place_[1]), out};
    }
    ir::Real sum = real(ir::Value::none);
    for (int axis = 0; axis < source_.axes(); ++axis) {
      const ir::Real texels = step[axis] * to_real(source_.size(axis, level_zero()));
      sum = fma(texels, texels, sum);
    }
    return sum;
  }

  ir::Real detail() {
    if (request_.mode == ir::SampleMode::level) return real(request_.level);
    const ir::Real across = squared_step(ir::Axis::x);
    // Its bits are about to be read, so a NaN must go first.
    const ir::Real longer = greater(squared_step(ir::Axis::y), greater(across, 0.0F));
    return fma(rough_log2(longer), 0.5F, real(request_.level));
  }

  Channels between_levels(ir::Real detail) {
    const ir::Module& module = builder_.module();
    if (module.constant_real(detail.value).value_or(1) <= 0) return at_level(level_zero());
    // Rounding lets a picture at its own size, give or take an error, skip the second level.
    const ir::Real rounded = record<ir::Real>(ir::Op::round_even, detail * 256.0F) * (1.0F / 256);
    const ir::Real held = clamp(rounded, 0.0F, to_real(source_.last_level(builder_)));
    const ir::Int level = narrow(held);
    const ir::Real weight = held - floor(held);
    const Channels fine = at_level(level);
    return replaced_where(0.0F < weight, fine, [&] {
      return mix(fine, at_level(min(level + 1, source_.last_level(builder_))), weight);
    });
  }

  ir::Builder& builder_;
  const ir::SampleRequest& request_;
  const Texels::Source& source_;
  Vector place_;
  std::optional<Face> face_;
  ir::Real nearness_;
};

}  // namespace

ir::Values lower_sample(ir::Builder& builder, const ir::SampleRequest& request,
                        const ir::Interface& interface, const KernelOptions& options) {
  constexpr int words_per_texture = sizeof(TextureWords) / 4;
  return on_bound_sampler(builder, request, interface, options.samplers, [&](int sampler) {
    const Texels::Source source{sampler, interface.uniform_words + sampler * words_per_texture,
                                request.kind, *options.samplers[sampler], request.reference};
    return Lookup(builder, request, source).lower();
  });
}

}  // namespace whorl::cpu

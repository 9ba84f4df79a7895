#pragma once

#include <array>
#include <functional>
#include <optional>

#include "backend/cpu/kernel_options.h"
#include "ir/terms.h"

namespace whorl::cpu {

using Channels = std::array<ir::Real, 4>;

/// Records reads of one level of one texture, laid out as TextureWords says. Whatever the
/// coordinates hold, even NaN, each read is within the texture.
class Texels {
 public:
  struct Source {
    int sampler = 0;
    int first_word = 0;  ///< Where its TextureWords are among the frame's inputs.
    TextureKind kind = TextureKind::flat;
    SamplerState state;
    ir::Value reference = ir::Value::none;  ///< Each texel is compared with this, if it is given.

    /// One of its TextureWords.
    [[nodiscard]] ir::Int word(ir::Builder& builder, std::size_t byte_offset) const;
    [[nodiscard]] ir::Int last_level(ir::Builder& builder) const;
    /// For any level.
    [[nodiscard]] ir::Int size(int axis, ir::Int level) const;
    /// How many axes are filtered. A cube's face or an array's layer is not.
    [[nodiscard]] int axes() const { return kind == TextureKind::volume ? 3 : 2; }
  };

  /// `level` has been clamped.
  Texels(const Source& source, ir::Int level);

  [[nodiscard]] ir::Int size(int axis) const { return sizes_[axis]; }

  /// Coordinates run from 0 to 1, apart from a layer's, which is a whole number within range.
  /// Bytes are not yet scaled: see `scale`.
  [[nodiscard]] Channels nearest(const Channels& at) const;
  [[nodiscard]] Channels linear(const Channels& at) const;
  /// Zero unless `valid` holds and the texel is within the level.
  [[nodiscard]] Channels fetch(const std::array<ir::Int, 3>& at, ir::Bool valid) const;

  /// What brings a filtered channel into the range 0 to 1.
  static float scale(const Source& source, int channel);

 private:
  /// The texel before a coordinate, counting the border as 0, and the weight of the one after.
  struct Between {
    ir::Int first;
    ir::Real weight;
  };

  [[nodiscard]] ir::Real wrapped(ir::Real coordinate) const;
  [[nodiscard]] Between between(ir::Real coordinate, int axis) const;
  [[nodiscard]] ir::Int index(ir::Int x, ir::Int y, ir::Int z) const;
  /// Texels that lie side by side, or zeros where `valid` is false.
  template <std::size_t Count>
  [[nodiscard]] std::array<Channels, Count> read(ir::Int index,
                                                 std::optional<ir::Bool> valid = {}) const;
  [[nodiscard]] Channels decode(ir::Int packed) const;

  const Source& source_;
  ir::Builder& builder_;
  std::array<ir::Int, 3> sizes_;
  ir::Int origin_;
  ir::Int row_step_;
  ir::Int layer_step_;
};

/// Runs `other` only if some pixel needs it.
Channels replaced_where(ir::Bool condition, const Channels& usual,
                        const std::function<Channels()>& other);

Channels mix(const Channels& a, const Channels& b, ir::Real weight);

}  // namespace whorl::cpu

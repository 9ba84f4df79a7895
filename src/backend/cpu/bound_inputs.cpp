#include "backend/cpu/bound_inputs.h"

#include <bit>
#include <stdexcept>

namespace whorl::cpu {

BoundInputs::BoundInputs(const KernelOptions& options, const DrawCall& call)
    : words_(call.uniforms.begin(), call.uniforms.end()) {
  for (std::size_t i = 0; i < options.samplers.size(); ++i) {
    const auto& state = options.samplers[i];
    const Texture* texture = state && i < call.textures.size() ? call.textures[i] : nullptr;
    if (state && (texture == nullptr || texture->shape().format != state->format)) {
      throw std::logic_error("a texture does not fit its sampler");
    }
    using Words = std::array<std::uint32_t, sizeof(TextureWords) / 4>;
    const auto words = std::bit_cast<Words>(state ? texture->words() : TextureWords());
    words_.append_range(words);
    textures_.push_back(state ? texture->data() : nullptr);
  }
}

}  // namespace whorl::cpu

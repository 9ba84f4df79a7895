#include "backend/cpu/code_cache.h"

#include <fmt/core.h>

#include <cstring>

#include "backend/cpu/choose_shape.h"
#include "backend/cpu/codegen/generate.h"
#include "compiler_identity.h"

namespace whorl::cpu {
namespace {

/// An entry is this, then the frame's steps, then the object file. Only the build that wrote an
/// entry can find it, and the cache checks that it is undamaged.
struct Header {
  CompiledShader::Layout layout;
  std::size_t steps = 0;
};

template <typename T>
std::string_view bytes_of(std::span<const T> items) {
  return {reinterpret_cast<const char*>(items.data()), items.size_bytes()};
}

std::string key_for(const Shown& shown) {
  std::string key =
      fmt::format(" show {} {} {}", static_cast<int>(shown.kind), shown.low, shown.high);
  for (const Shown::Tap& tap : shown.taps) {
    key += fmt::format(" {}:{}:{}", tap.position, tap.id, tap.is_unsigned);
    for (const int word : tap.words) key += fmt::format(",{}", word);
  }
  return key;
}

std::string key_for(std::span<const std::uint32_t> spirv, const KernelOptions& options,
                    bool few_pixels) {
  std::string key = fmt::format(
      "code {} {} {} {} {} {} {} {} {} {}", compiler_identity, target_identity(options.isa),
      name_of(options.isa), static_cast<int>(options.target), options.keep_discarded,
      options.interleave, options.staged ? static_cast<int>(*options.staged) : -1,
      options.piece_cost, few_pixels, options.watches_nan);
  for (const auto& sampler : options.samplers) {
    key += !sampler ? " -"
                    : fmt::format(" {}{}{}", static_cast<int>(sampler->format),
                                  static_cast<int>(sampler->sampling.filter),
                                  static_cast<int>(sampler->sampling.wrap));
  }
  if (options.shown) key += key_for(*options.shown);
  return key.append("\n").append(bytes_of(spirv));
}

std::string encode(const CompiledShader& shader) {
  const Header header{shader.layout, shader.frame_steps.size()};
  return std::string(bytes_of(std::span(&header, 1)))
      .append(bytes_of(std::span(shader.frame_steps)))
      .append(shader.object);
}

CompiledShader decode(const std::string& entry) {
  Header header;
  std::memcpy(&header, entry.data(), sizeof header);
  const std::size_t step_bytes = header.steps * sizeof(ir::Definition);
  CompiledShader shader{header.layout, ir::FrameSteps(header.steps),
                        entry.substr(sizeof header + step_bytes)};
  std::memcpy(shader.frame_steps.data(), entry.data() + sizeof header, step_bytes);
  return shader;
}

}  // namespace

CompiledShader compile_through(const os::DiskCache& cache, std::span<const std::uint32_t> spirv,
                               const KernelOptions& options) {
  const bool few_pixels = draws_few_pixels(options);
  auto entry = cache.find(key_for(spirv, options, false));
  if (!entry && few_pixels) entry = cache.find(key_for(spirv, options, true));
  if (entry) return decode(*entry);
  CompiledShader shader = compile(spirv, options);
  cache.store(key_for(spirv, options, few_pixels), encode(shader));
  return shader;
}

void store_winner(const os::DiskCache& cache, std::span<const std::uint32_t> spirv,
                  const KernelOptions& options, CompiledShader winner) {
  winner.layout.won_race = true;
  cache.store(key_for(spirv, options, false), encode(winner));
}

}  // namespace whorl::cpu

#include "backend/cpu/kernel.h"

#include <chrono>
#include <deque>
#include <stdexcept>

#include "backend/cpu/bound_inputs.h"
#include "backend/cpu/code_cache.h"
#include "backend/cpu/codegen/loaded_code.h"
#include "backend/cpu/race.h"
#include "backend/cpu/tiles.h"
#include "os/float_mode.h"

namespace whorl::cpu {
namespace {

/// A small table is read as whole vectors.
constexpr std::size_t slot_padding = 64;

/// The shader as code of one shape.
struct Variant {
  explicit Variant(CompiledShader from) : compiled(std::move(from)), loaded(compiled.object) {}

  [[nodiscard]] auto prepare(const KernelOptions& options, const DrawCall& call) const {
    BoundInputs bound(options, call);
    std::vector<std::uint32_t> per_frame = ir::run_frame(compiled.frame_steps, bound.view());
    per_frame.resize(per_frame.size() + slot_padding);
    return [this, inputs = std::move(bound), slots = std::move(per_frame),
            texel_bytes = bytes_per_texel(options.target)](const DrawCall& part) {
      draw_tiles({loaded.function(), compiled.layout, texel_bytes, slots.data(),
                  inputs.view().textures.data()},
                 part);
    };
  }

  void draw(const KernelOptions& options, const DrawCall& call) const {
    prepare(options, call)(call);
  }

  CompiledShader compiled;
  LoadedCode loaded;
};

}  // namespace

struct Kernel::Code {
  /// Tries the neighbouring shapes on a draw that has just been done, and keeps the fastest.
  void choose_by_race(const DrawCall& call) {
    for (const KernelOptions& rival : rivals_of(variants.front().compiled.layout.shape, options))
      variants.emplace_back(compile(spirv, rival));
    std::vector<std::function<void(const DrawCall&)>> contenders;
    for (const Variant& variant : variants) {
      contenders.emplace_back([&](const DrawCall& part) { variant.draw(options, part); });
    }
    const Variant& winner = variants[race(contenders, call, bytes_per_texel(options.target))];
    current = &winner;
    const bool cancelled = call.cancel != nullptr && *call.cancel;
    if (cache != nullptr && !cancelled) store_winner(*cache, spirv, options, winner.compiled);
  }

  std::vector<std::uint32_t> spirv;
  KernelOptions options;
  std::shared_ptr<const os::DiskCache> cache;
  /// None is dropped, since other threads may be drawing with it.
  std::deque<Variant> variants;
  std::atomic<const Variant*> current = nullptr;
  std::atomic<bool> may_race = false;
};

Kernel::Kernel(std::span<const std::uint32_t> spirv, const KernelOptions& options,
               std::shared_ptr<const os::DiskCache> cache)
    : code_(std::make_unique<Code>()) {
  const os::DefaultFloatMode mode;
  const Variant& first = code_->variants.emplace_back(
      cache ? compile_through(*cache, spirv, options) : compile(spirv, options));
  code_->spirv.assign(spirv.begin(), spirv.end());
  code_->options = options;
  code_->cache = std::move(cache);
  code_->current = &first;
  // One vector was chosen for the size of the code, which a race would only multiply.
  code_->may_race = options.interleave == 0 && !options.staged && !options.counts_work &&
                    !first.compiled.layout.won_race && shape().vectors() > 1;
}

Kernel::Kernel(Kernel&&) noexcept = default;
Kernel& Kernel::operator=(Kernel&&) noexcept = default;
Kernel::~Kernel() = default;

BlockShape Kernel::shape() const { return code_->current.load()->compiled.layout.shape; }

std::function<void(const DrawCall&)> Kernel::prepare(const DrawCall& call) const {
  const os::DefaultFloatMode mode;
  return code_->current.load()->prepare(code_->options, call);
}

void Kernel::draw(const DrawCall& call) const {
  const Variant& variant = *code_->current;
  if (std::ssize(call.uniforms) != variant.compiled.layout.uniform_words) {
    throw std::logic_error("the uniforms do not fit the kernel");
  }
  const os::DefaultFloatMode mode;
  if (!code_->may_race || !code_->may_race.exchange(false))
    return variant.draw(code_->options, call);

  const auto start = std::chrono::steady_clock::now();
  variant.draw(code_->options, call);
  const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
  if (repays_race(call, taken.count(), code_->options.expected_pixels)) code_->choose_by_race(call);
}

}  // namespace whorl::cpu

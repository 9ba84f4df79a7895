#include "backend/cpu/kernel.h"

#include <stdexcept>

#include "backend/cpu/bound_inputs.h"
#include "backend/cpu/code_cache.h"
#include "backend/cpu/codegen/loaded_code.h"
#include "backend/cpu/tiles.h"
#include "os/float_mode.h"

namespace whorl::cpu {
namespace {

/// A small table is read as whole vectors.
constexpr std::size_t slot_padding = 64;

}  // namespace

struct Kernel::Code {
  Code(CompiledShader compiled, KernelOptions chosen)
      : options(std::move(chosen)),
        layout(compiled.layout),
        frame_steps(std::move(compiled.frame_steps)),
        loaded(compiled.object) {}

  KernelOptions options;
  CompiledShader::Layout layout;
  ir::FrameSteps frame_steps;
  LoadedCode loaded;
};

Kernel::Kernel(std::span<const std::uint32_t> spirv, const KernelOptions& options,
               const os::DiskCache* cache) {
  const os::DefaultFloatMode mode;
  code_ = std::make_unique<Code>(
      cache != nullptr ? compile_through(*cache, spirv, options) : compile(spirv, options),
      options);
}

Kernel::Kernel(Kernel&&) noexcept = default;
Kernel& Kernel::operator=(Kernel&&) noexcept = default;
Kernel::~Kernel() = default;

BlockShape Kernel::shape() const { return code_->layout.shape; }

void Kernel::draw(const DrawCall& call) const {
  if (std::ssize(call.uniforms) != code_->layout.uniform_words) {
    throw std::logic_error("the uniforms do not fit the kernel");
  }
  const os::DefaultFloatMode mode;
  const BoundInputs inputs(code_->options, call);
  std::vector<std::uint32_t> slots = ir::run_frame(code_->frame_steps, inputs.view());
  slots.resize(slots.size() + slot_padding);
  draw_tiles({code_->loaded.function(), code_->layout, bytes_per_texel(code_->options.target),
              slots.data(), inputs.view().textures.data()},
             call);
}

}  // namespace whorl::cpu

#include "backend/gpu/backend.h"

#include <fmt/core.h>

#include "backend/gpu/kernel.h"
#include "backend/gpu/texture.h"
#include "base/report.h"
#include "whorl/gpu.h"

namespace whorl::gpu {
namespace {

class GpuBackend final : public backend::Backend {
 public:
  explicit GpuBackend(const RenderOptions& options) : listing_(options.listing) {
    context_->run([&](const Device& device) { workbench_ = std::make_shared<Workbench>(device); });
    const auto& [name, hardware] = context_->abilities().device;
    std::vector<Hint> hints;
    if (!hardware) hints.push_back({OptionId::backend, "cpu", "for more speed"});
    note(options.monitor, Code::report,
         fmt::format("drawing on {}{}", name, hardware ? "" : ", a software driver"), hints);
  }

  [[nodiscard]] std::unique_ptr<backend::Texture> make_texture(
      const backend::TextureShape& shape) const override {
    return std::make_unique<Texture>(context_, shape);
  }

  [[nodiscard]] std::unique_ptr<backend::Kernel> compile(const Shader& shader,
                                                         const backend::KernelState& state,
                                                         std::int64_t /*pixels*/) const override {
    return std::make_unique<Kernel>(
        context_, workbench_,
        generate_glsl(shader.spirv, state, context_->abilities().is_es, listing_));
  }

 private:
  std::optional<Listing> listing_;
  std::shared_ptr<Context> context_ = std::make_shared<Context>();
  std::shared_ptr<Workbench> workbench_;
};

}  // namespace

std::unique_ptr<backend::Backend> make_backend(const RenderOptions& options) {
  return std::make_unique<GpuBackend>(options);
}

GpuDevice find_device() { return Context().abilities().device; }

}  // namespace whorl::gpu

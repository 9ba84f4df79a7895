#include "backend/cpu/backend.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "backend/cpu/compile.h"
#include "backend/cpu/interpret.h"
#include "backend/cpu/kernel.h"
#include "base/error.h"
#include "base/nearest_name.h"

namespace whorl::cpu {
namespace {

class CpuTexture final : public backend::Texture {
 public:
  explicit CpuTexture(const backend::TextureShape& shape)
      : texels({.width = shape.size.width,
                .height = shape.size.height,
                .layers = shape.layers,
                .kind = shape.kind,
                .format = shape.format,
                .mipmaps = shape.mipmaps}) {}

  void write(int layer, const ImageView& rows) override {
    const Surface surface = texels.surface(layer);
    const std::size_t bytes = std::size_t{1} * surface.width * bytes_per_texel(rows.format);
    for (int y = 0; y < surface.height; ++y) {
      std::memcpy(surface.row0 + y * surface.stride,
                  static_cast<const std::byte*>(rows.pixels) + y * rows.stride, bytes);
    }
  }

  void finish() override { texels.finish(); }

  std::optional<ImageView> memory() override {
    const Surface surface = texels.surface(0);
    return ImageView{
        surface.row0, {surface.width, surface.height}, texels.shape().format, surface.stride};
  }

  cpu::Texture texels;
};

/// Looking for NaNs takes a few operations a vector, which only a job of more pixels could notice.
constexpr std::int64_t most_pixels_watched = 100'000'000;

void aim_at(const backend::MemoryTarget& memory, DrawCall& call) {
  const ImageView& view = memory.view;
  call.target = {static_cast<std::byte*>(view.pixels) + (view.size.height - 1) * view.stride,
                 -view.stride, view.size.width, view.size.height};
  call.left = memory.left;
  call.bottom = memory.bottom;
}

class CpuPreparedDraw final : public backend::PreparedDraw {
 public:
  CpuPreparedDraw(const cpu::Kernel& code, const DrawCall& call)
      : draw_(code.prepare(call)), call_(call) {
    call_.uniforms = {};
    call_.textures = {};
    call_.one_thread = true;
  }

  void draw(const backend::MemoryTarget& part) const override {
    DrawCall call = call_;
    aim_at(part, call);
    draw_(call);
  }

 private:
  std::function<void(const DrawCall&)> draw_;
  DrawCall call_;
};

class CpuKernel : public backend::Kernel {
 public:
  CpuKernel(cpu::Kernel code, KernelOptions options)
      : code_(std::move(code)), options_(std::move(options)) {}

  void draw(const backend::Draw& draw) const override { draw_counting(draw, nullptr); }

  void draw_counting(const backend::Draw& draw, Counters* counters) const {
    const std::vector<const cpu::Texture*> textures = textures_of(draw);
    DrawCall call = call_for(draw, textures);
    call.counters = counters;
    if (const auto* memory = std::get_if<backend::MemoryTarget>(&draw.target)) {
      aim_at(*memory, call);
    } else {
      const auto& target = std::get<backend::TextureTarget>(draw.target);
      call.target = static_cast<CpuTexture*>(target.texture)->texels.surface(target.layer);
    }
    code_.draw(call);
  }

  [[nodiscard]] std::unique_ptr<backend::PreparedDraw> prepare(
      const backend::Draw& draw) const override {
    return std::make_unique<CpuPreparedDraw>(code_, call_for(draw, textures_of(draw)));
  }

  [[nodiscard]] BlockShape shape() const { return code_.shape(); }

  [[nodiscard]] std::optional<std::array<float, 4>> interpret(const backend::Draw& draw,
                                                              const PixelRun& run) const {
    return cpu::interpret(run, options_,
                          {.uniforms = draw.uniforms, .textures = textures_of(draw)});
  }

 private:
  static DrawCall call_for(const backend::Draw& draw,
                           std::span<const cpu::Texture* const> textures) {
    return {.offset_x = draw.offset_x,
            .offset_y = draw.offset_y,
            .uniforms = draw.uniforms,
            .textures = textures,
            .cancel = draw.cancel,
            .saw_nan = draw.saw_nan};
  }

  static std::vector<const cpu::Texture*> textures_of(const backend::Draw& draw) {
    std::vector<const cpu::Texture*> textures(draw.textures.size());
    std::ranges::transform(draw.textures, textures.begin(), [](const backend::Texture* texture) {
      return texture != nullptr ? &static_cast<const CpuTexture*>(texture)->texels : nullptr;
    });
    return textures;
  }

  cpu::Kernel code_;
  KernelOptions options_;
};

/// Reports the work of each draw.
class CountingKernel final : public CpuKernel {
 public:
  using Report = std::function<void(const WorkCounts&)>;

  CountingKernel(std::span<const std::uint32_t> spirv, const KernelOptions& options, Report report)
      : CpuKernel(cpu::Kernel(spirv, counting(options), nullptr), options),
        spills_(count_spills(spirv, options)),
        report_(std::move(report)) {}

  void draw(const backend::Draw& draw) const override {
    Counters counters;
    draw_counting(draw, &counters);
    WorkCounts counts = {.lanes = shape().lanes,
                         .interleave = shape().vectors(),
                         .scalar_operations = counters.scalar_operations,
                         .live_lanes = counters.live_lanes / shape().vectors(),
                         .spills = spills_,
                         .groups = shape().groups()};
    for (std::size_t op = 0; op < ir::op_count; ++op) {
      const std::int64_t count = counters.vector_operations[op];
      if (count > 0) counts.vector_operations.emplace(ir::traits(ir::Op(op)).name, count);
    }
    report_(counts);
  }

 private:
  static KernelOptions counting(KernelOptions options) {
    options.counts_work = true;
    return options;
  }

  int spills_;
  Report report_;
};

class CpuBackend final : public backend::Backend {
 public:
  CpuBackend(Isa isa, const RenderOptions& options, std::shared_ptr<const os::DiskCache> cache)
      : isa_(isa),
        interleave_(options.interleave),
        listing_(options.listing),
        on_work_(options.on_work),
        cache_(std::move(cache)) {}

  [[nodiscard]] std::unique_ptr<backend::Texture> make_texture(
      const backend::TextureShape& shape) const override {
    return std::make_unique<CpuTexture>(shape);
  }

  [[nodiscard]] std::unique_ptr<backend::Kernel> compile(const Shader& shader,
                                                         const backend::KernelState& state,
                                                         std::int64_t pixels) const override {
    KernelOptions options = {.isa = isa_, .target = state.target, .expected_pixels = pixels};
    options.interleave = interleave_;
    options.keep_discarded = state.keep_discarded;
    options.shown = state.shown;
    options.samplers = state.samplers;
    options.watches_nan = pixels <= most_pixels_watched && !on_work_ && !listing_;
    if (listing_) listing_->receive(listing(shader.spirv, options, listing_->stage));
    if (on_work_) return std::make_unique<CountingKernel>(shader.spirv, options, on_work_);
    return std::make_unique<CpuKernel>(Kernel(shader.spirv, options, cache_), options);
  }

 private:
  Isa isa_;
  int interleave_;
  std::optional<Listing> listing_;
  CountingKernel::Report on_work_;
  std::shared_ptr<const os::DiskCache> cache_;
};

}  // namespace

std::unique_ptr<backend::Backend> make_backend(const RenderOptions& options,
                                               std::shared_ptr<const os::DiskCache> cache) {
  if (options.interleave < 0 || options.interleave > most_vectors) {
    throw Failure(Code::invalid_option,
                  "the interleave must be from 1 to 8, or 0 to leave the choice to Whorl");
  }
  const std::optional<std::string>& isa = options.isa;
  const std::vector<Isa> supported = supported_isas();
  const std::optional<Isa> chosen = isa ? isa_named(*isa) : supported.front();
  if (!chosen || !std::ranges::contains(supported, *chosen)) {
    // The nearest name to a set that this processor lacks is no help.
    throw Failure(Code::unknown_name,
                  fmt::format("this processor has no instruction set '{}'{}", isa.value_or(""),
                              suggestion("", supported_isa_names())));
  }
  return std::make_unique<CpuBackend>(*chosen, options, std::move(cache));
}

std::vector<std::string> supported_isa_names() {
  std::vector<std::string> names;
  for (const Isa isa : supported_isas()) names.emplace_back(name_of(isa));
  return names;
}

std::optional<std::array<float, 4>> interpret(const PixelRun& run, const backend::Kernel& kernel,
                                              const backend::Draw& draw) {
  return dynamic_cast<const CpuKernel&>(kernel).interpret(draw, run);
}

}  // namespace whorl::cpu

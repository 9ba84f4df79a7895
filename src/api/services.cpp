#include "api/services.h"

#include <fmt/core.h>

#include <atomic>

#include "api/guarded.h"
#include "api/program_state.h"
#include "api/texture_cache.h"
#include "backend/cpu/backend.h"
#include "backend/gpu/backend.h"
#include "effects/textures.h"
#include "graph/texture_source.h"
#include "render/parallel.h"
#include "render/player.h"

namespace whorl::api {
namespace {

namespace fs = std::filesystem;
using render::OpenFile;
using render::OpenFiles;

constexpr std::size_t most_picture_megabytes = 768;
constexpr int most_clips = 32;

media::Image draw_builtin_texture(const std::string& name, const Program& program,
                                  const RenderOptions& options) {
  const Monitor quiet = {.cancel = options.monitor.cancel};
  const Result<Program> shader =
      Program::load_text(effects::texture_shader(name), name + ".frag",
                         {.cache_folder = program.state().cache_folder, .monitor = quiet});
  if (!shader) throw Failure(shader.errors());
  const RenderOptions drawing = {.isa = options.isa, .monitor = quiet};
  render::Player player(shader->state().graph, drawing, services_for(*shader, drawing));
  player.compile({.draws = 1});
  media::Image image(player.facts().size);
  player.draw({}, image.view());
  return image;
}

OpenFile open_file(const fs::path& path, const Program& program, const RenderOptions& options) {
  std::error_code ignored;
  const std::string hint = fs::exists(path, ignored) ? "" : misspelt_option_hint(path);
  if (!hint.empty())
    throw Failure(Code::unreadable_file, fmt::format("cannot read '{}': {}", path.string(), hint));
  if (effects::is_built_in(path)) return draw_builtin_texture(path.string(), program, options);
  return media::open_input(path, options.monitor.cancel);
}

/// Decodes the pictures, draws the built-in textures and looks into the clips, all at once.
OpenFiles open_files(const std::set<fs::path>& paths, const Program& program,
                     const RenderOptions& options) {
  const std::optional<TextureCache>& cache = options.texture_cache;
  if (cache) cache->state().keep_only(paths);
  OpenFiles files;
  for (const fs::path& path : paths) files[path];
  std::atomic<std::size_t> bytes = 0;
  std::atomic<int> clips = 0;
  const auto check_limits = [&] {
    if (bytes > most_picture_megabytes << 20 || clips > most_clips) {
      throw Failure(
          Code::limit,
          fmt::format("the textures are past the limit of {} clips, or of {} MB of decoded "
                      "pictures",
                      most_clips, most_picture_megabytes));
    }
  };
  render::for_each_in_parallel(files.size(), [&](std::size_t i) {
    check_limits();
    auto& [path, file] = *std::next(files.begin(), static_cast<std::ptrdiff_t>(i));
    const auto open = [&, &name = path] {
      return std::make_shared<const OpenFile>(open_file(name, program, options));
    };
    file = cache ? cache->state().find_or_open(path, open) : open();
    if (const auto* image = std::get_if<media::Image>(file.get())) {
      bytes += image->bytes().size();
    } else {
      ++clips;
    }
  });
  check_limits();
  return files;
}

}  // namespace

render::Services services_for(const Program& program, const RenderOptions& options) {
  return {.backend = options.backend == Backend::gpu
                         ? gpu::make_backend(options)
                         : cpu::make_backend(options, program.state().cache),
          .open_files = [program, options](const std::set<fs::path>& paths) {
            return open_files(paths, program, options);
          }};
}

}  // namespace whorl::api

namespace whorl {

std::vector<std::string> isa_names() { return cpu::supported_isa_names(); }

Result<GpuDevice> find_gpu() { return api::guarded(gpu::find_device); }

}  // namespace whorl

#include "api/services.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <ranges>

#include "api/guarded.h"
#include "api/program_state.h"
#include "api/texture_cache.h"
#include "backend/cpu/backend.h"
#include "backend/gpu/backend.h"
#include "base/limits.h"
#include "effects/textures.h"
#include "export/animation.h"
#include "graph/texture_source.h"
#include "render/parallel.h"
#include "render/player.h"
#include "whorl/fork.h"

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
  const Result<Program> shader = Program::load_text(effects::texture_shader(name), name + ".frag",
                                                    {.cache_folder = program.state().cache_folder,
                                                     .monitor = quiet,
                                                     .cache_size = program.state().cache_size});
  if (!shader) throw Failure(shader.errors());
  const RenderOptions drawing = {.isa = options.isa, .monitor = quiet};
  render::Player player(shader->state().graph, drawing, services_for(*shader, drawing));
  player.compile({.draws = 1});
  media::Image image(player.facts().size);
  player.draw({}, image.view());
  return image;
}

/// Only the user may name an animation of several files. An input's own names are checked against
/// the allowed folders one by one.
std::optional<media::Clip> open_users_animation(const fs::path& path, const Program& program,
                                                const RenderOptions& options, double untimed_fps) {
  const bool is_image = options.image && options.image->file == path;
  const auto is_this = [&](const auto& texture) { return texture.second.file == path; };
  if (!is_image && std::ranges::none_of(options.textures, is_this)) return std::nullopt;
  return exporting::open_animation(path,
                                   {.fps = untimed_fps,
                                    .cuts_strips = is_image,
                                    .allowed_folders = program.state().provenance.allowed_folders,
                                    .cancel = options.monitor.cancel});
}

/// A Godot project states it once for each file.
double svg_scale_of(const fs::path& path, const Program& program) {
  for (const Pass& pass : program.state().graph.passes) {
    for (const TextureInput& input : std::views::values(pass.textures)) {
      const auto* media = std::get_if<MediaFile>(&input.source);
      if (media != nullptr && media->file == path) return media->svg_scale;
    }
  }
  return 1;
}

OpenFile open_file(const fs::path& path, const Program& program, const RenderOptions& options,
                   double untimed_fps) {
  if (auto clip = open_users_animation(path, program, options, untimed_fps))
    return std::move(*clip);
  std::error_code ignored;
  const std::string hint = fs::exists(path, ignored) ? "" : misspelt_option_hint(path);
  if (!hint.empty())
    throw Failure(Code::unreadable_file, fmt::format("cannot read '{}': {}", path.string(), hint));
  if (effects::is_built_in(path)) return draw_builtin_texture(path.string(), program, options);
  return media::open_input(path, options.monitor.cancel, svg_scale_of(path, program));
}

/// Null unless `path` names a picture in memory.
std::shared_ptr<const OpenFile> open_memory(const fs::path& path, const RenderOptions& options) {
  for (const TextureSource* source : pictures_in_memory(options)) {
    if (source->file != path) continue;
    const std::string name = fmt::format("the picture '{}'", path.string());
    const ImageView view = media::checked_view(source->pixels.value(), name);
    check_picture_size(view.size.width, view.size.height, name);
    return std::make_shared<const OpenFile>(media::Image::over(view));
  }
  return nullptr;
}

/// Decodes the pictures, draws the built-in textures and looks into the clips, all at once.
OpenFiles open_files(const std::set<fs::path>& paths, const Program& program,
                     const RenderOptions& options, double untimed_fps) {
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
      return std::make_shared<const OpenFile>(open_file(name, program, options, untimed_fps));
    };
    file = open_memory(path, options);
    if (!file)
      file = cache ? cache->state().find_or_open(path, svg_scale_of(path, program), open) : open();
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

render::Services services_for(const Program& program, const RenderOptions& options,
                              double untimed_fps) {
  // Services are copied often, and a script may be long.
  RenderOptions opening = options;
  opening.events = std::vector<Event>();
  return {.backend = options.backend == Backend::gpu
                         ? gpu::make_backend(options)
                         : cpu::make_backend(options, program.state().cache),
          .open_files = [program, opening, untimed_fps](const std::set<fs::path>& paths) {
            return open_files(paths, program, opening, untimed_fps);
          }};
}

}  // namespace whorl::api

namespace whorl {

std::vector<std::string> isa_names() { return cpu::supported_isa_names(); }

void release_threads() { render::end_workers(); }

Result<GpuDevice> find_gpu() { return api::guarded(gpu::find_device); }

}  // namespace whorl

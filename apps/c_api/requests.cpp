#include "requests.h"

#include <fmt/core.h>

#include <optional>
#include <span>

#include "errors.h"
#include "handles.h"
#include "named_options.h"
#include "showing.h"

namespace whorl::c_api {
namespace {

std::optional<Size> size_if_given(int width, int height) {
  return width != 0 || height != 0 ? std::optional(Size{width, height}) : std::nullopt;
}

void add_texture(const WhorlTexture& texture, RenderOptions& options) {
  TextureSource source = parse_texture_source(texture.source != nullptr ? texture.source : "");
  if (const auto size = size_if_given(texture.width, texture.height)) {
    source.live = {*size, format_of(texture.format)};
  }
  if (texture.pixels != nullptr) {
    if (!source.file.empty()) {
      throw Refusal(DiagnosticCode::invalid_option,
                    fmt::format("'{}' is not a texture option", source.file.string()));
    }
    source.pixels = view_of(*texture.pixels);
    const std::size_t turn = options.later_images.size() + (options.image ? 2 : 1);
    source.file = texture.sampler != nullptr ? fmt::format("<{}>", texture.sampler)
                                             : fmt::format("<image {}>", turn);
  }
  if (texture.sampler != nullptr) {
    options.textures[texture.sampler] = source;
  } else {
    (options.image ? options.later_images.emplace_back() : options.image.emplace()) = source;
  }
}

cli::RenderRequest request_of(const WhorlProgram& program, const WhorlRenderOptions& from,
                              WhorlJob job) {
  cli::RenderRequest request = {.settings = settings_of(program, from)};
  apply_named(from.named, job, request);
  try {
    cli::check_showing(request, "");
  } catch (const cli::UsageError& error) {
    throw Refusal(DiagnosticCode::invalid_option, error.what());
  }
  checked(cli::add_events_from_file(request.settings));
  cli::protect_inputs(request);
  if (const WhorlMonitor& monitor = from.monitor; monitor.on_progress != nullptr) {
    request.options.on_progress = [monitor](std::int64_t done, std::int64_t steps) {
      monitor.on_progress(done, steps, monitor.context);
    };
  }
  return request;
}

}  // namespace

LoadOptions load_options_of(const WhorlLoadOptions* from) {
  if (from == nullptr) return {};
  cli::RenderRequest request;
  LoadOptions& options = request.settings.load;
  options = {.include_folders = list_of<std::filesystem::path>(from->include_folders),
             .defines = list_of<std::string>(from->defines),
             .allowed_folders = list_of<std::filesystem::path>(from->allowed_folders),
             .stand_ins = from->stand_ins,
             .monitor = monitor_of(from->monitor)};
  if (from->host != nullptr) options.host = from->host;
  if (from->media_folder != nullptr) options.media_folder = from->media_folder;
  if (from->cache_folder != nullptr) options.cache_folder = from->cache_folder;
  apply_named(from->named, WHORL_LOAD, request);
  return options;
}

const WhorlRenderOptions& or_defaults(const WhorlRenderOptions* options) {
  static constexpr WhorlRenderOptions defaults = {};
  return options != nullptr ? *options : defaults;
}

cli::Settings settings_of(const WhorlProgram& program, const WhorlRenderOptions& from) {
  RenderOptions options = {.size = size_if_given(from.width, from.height),
                           .backend = from.backend == WHORL_GPU ? Backend::gpu : Backend::cpu,
                           .threads = from.threads,
                           .monitor = monitor_of(from.monitor)};
  if (from.expected_frames > 0) options.expected_frames = from.expected_frames;
  if (from.events != nullptr)
    options.events = checked(parse_events(from.events, "<events>", program.max_memory));
  for (const WhorlTexture& texture : std::span(from.textures, from.texture_count)) {
    add_texture(texture, options);
  }
  return {.load = {.max_memory = program.max_memory}, .render = std::move(options)};
}

Drawing::Drawing(const WhorlProgram& source, const WhorlRenderOptions* from, WhorlJob job)
    : request(request_of(source, or_defaults(from), job)),
      program(request.show ? checked(cli::showing(source.program, request)) : source.program) {}

}  // namespace whorl::c_api

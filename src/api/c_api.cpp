#include "whorl/c_api.h"

#include <cmath>
#include <memory>
#include <new>

#include "whorl/renderer.h"
#include "whorl/version.h"

struct WhorlCancel {
  std::atomic<bool> flag = false;
};

struct WhorlProgram {
  whorl::Program program;
};

struct WhorlRenderer {
  whorl::Renderer renderer;
};

namespace whorl::c_api {
namespace {

constexpr WhorlDiagnostic out_of_memory = {.severity = WHORL_ERROR,
                                           .message = "there is not enough memory",
                                           .text = "error: there is not enough memory\n",
                                           .code = "out_of_memory"};

/// A diagnostic that owns what it points to.
class OwnedDiagnostic : public WhorlDiagnostic {
 public:
  explicit OwnedDiagnostic(const Diagnostic& diagnostic, std::unique_ptr<OwnedDiagnostic> rest = {})
      : WhorlDiagnostic(),
        source_(diagnostic),
        text_(to_string(diagnostic)),
        code_(to_string(diagnostic.code)),
        rest_(std::move(rest)) {
    severity = static_cast<WhorlSeverity>(source_.severity);
    message = source_.message.c_str();
    text = text_.c_str();
    next = rest_.get();
    code = code_.c_str();
    if (!source_.location) return;
    file = source_.location->file.c_str();
    line = source_.location->line;
    column = source_.location->column;
  }

 private:
  Diagnostic source_;
  std::string text_;
  std::string code_;
  std::unique_ptr<OwnedDiagnostic> rest_;
};

/// Runs `work`, which returns a Result, and gives its errors to C. Only memory can run out here.
template <typename Work>
WhorlDiagnostic* errors_of(const Work& work) {
  try {
    const Result<> result = work();
    std::unique_ptr<OwnedDiagnostic> first;
    for (std::size_t i = result.errors().size(); i-- > 0;) {
      first = std::make_unique<OwnedDiagnostic>(result.errors()[i], std::move(first));
    }
    return first.release();
  } catch (const std::bad_alloc&) {
    return const_cast<WhorlDiagnostic*>(&out_of_memory);
  }
}

/// Like errors_of, and puts the Result's value in a new handle.
template <typename Handle, typename Make>
WhorlDiagnostic* make_handle(Handle** handle, const Make& make) {
  *handle = nullptr;
  return errors_of([&] {
    auto made = make();
    if (!made) return Result<>(made.errors());
    *handle = new Handle{*std::move(made)};
    return Result<>();
  });
}

template <typename Text>
std::vector<Text> list_of(const char* const* texts) {
  std::vector<Text> list;
  while (texts != nullptr && *texts != nullptr) list.emplace_back(*texts++);
  return list;
}

PixelFormat format_of(WhorlFormat format) {
  return format == WHORL_RGBA32F ? PixelFormat::rgba32f : PixelFormat::rgba8;
}

ImageView view_of(const WhorlImage& image) {
  return {image.pixels, {image.width, image.height}, format_of(image.format), image.stride};
}

Monitor monitor_of(const WhorlMonitor& from) {
  Monitor monitor = {.strict = from.strict};
  if (from.cancel != nullptr) monitor.cancel = &from.cancel->flag;
  if (from.on_diagnostic == nullptr) return monitor;
  monitor.on_diagnostic = [from](const Diagnostic& diagnostic) {
    const OwnedDiagnostic owned(diagnostic);
    from.on_diagnostic(&owned, from.context);
  };
  return monitor;
}

LoadOptions options_of(const WhorlLoadOptions* from) {
  if (from == nullptr) return {};
  LoadOptions options = {.include_folders = list_of<std::filesystem::path>(from->include_folders),
                         .defines = list_of<std::string>(from->defines),
                         .allowed_folders = list_of<std::filesystem::path>(from->allowed_folders),
                         .stand_ins = from->stand_ins,
                         .monitor = monitor_of(from->monitor)};
  if (from->host != nullptr) options.host = from->host;
  if (from->media_folder != nullptr) options.media_folder = from->media_folder;
  if (from->cache_folder != nullptr) options.cache_folder = from->cache_folder;
  return options;
}

std::optional<Size> size_if_given(int width, int height) {
  return width != 0 || height != 0 ? std::optional(Size{width, height}) : std::nullopt;
}

RenderOptions options_of(const WhorlRenderOptions& from) {
  RenderOptions options = {.size = size_if_given(from.width, from.height),
                           .backend = from.backend == WHORL_GPU ? Backend::gpu : Backend::cpu,
                           .threads = from.threads,
                           .monitor = monitor_of(from.monitor)};
  if (from.expected_frames > 0) options.expected_frames = from.expected_frames;
  for (const WhorlTexture& texture : std::span(from.textures, from.texture_count)) {
    TextureSource& source = options.textures[texture.sampler];
    source = parse_texture_source(texture.source != nullptr ? texture.source : "");
    if (const auto size = size_if_given(texture.width, texture.height)) {
      source.live = {*size, format_of(texture.format)};
    }
  }
  return options;
}

}  // namespace
}  // namespace whorl::c_api

namespace c_api = whorl::c_api;

// NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): it views a literal.
const char* whorl_version() { return whorl::version().data(); }

void whorl_errors_free(const WhorlDiagnostic* errors) {
  if (errors != &c_api::out_of_memory) delete static_cast<const c_api::OwnedDiagnostic*>(errors);
}

WhorlCancel* whorl_cancel_create() { return new (std::nothrow) WhorlCancel; }
void whorl_cancel_set(WhorlCancel* cancel, bool cancelled) { cancel->flag = cancelled; }
void whorl_cancel_free(WhorlCancel* cancel) { delete cancel; }

WhorlDiagnostic* whorl_program_load(const char* input, const WhorlLoadOptions* options,
                                    WhorlProgram** program) {
  return c_api::make_handle(
      program, [&] { return whorl::Program::load(input, c_api::options_of(options)); });
}

WhorlDiagnostic* whorl_program_load_text(const char* text, const char* name,
                                         const WhorlLoadOptions* options, WhorlProgram** program) {
  return c_api::make_handle(
      program, [&] { return whorl::Program::load_text(text, name, c_api::options_of(options)); });
}

void whorl_program_free(WhorlProgram* program) { delete program; }

bool whorl_program_parameter(const WhorlProgram* program, size_t index, WhorlParameter* parameter) {
  if (index >= program->program.parameters().size()) return false;
  const whorl::Parameter& found = program->program.parameters()[index];
  *parameter = {.name = found.name.c_str(),
                .type = found.type.c_str(),
                .default_value = found.default_value ? found.default_value->c_str() : nullptr,
                .minimum = found.minimum.value_or(NAN),
                .maximum = found.maximum.value_or(NAN),
                .description = found.description.c_str()};
  return true;
}

WhorlDiagnostic* whorl_renderer_create(const WhorlProgram* program,
                                       const WhorlRenderOptions* options,
                                       WhorlRenderer** renderer) {
  const WhorlRenderOptions given = options != nullptr ? *options : WhorlRenderOptions{};
  return c_api::make_handle(renderer, [&] {
    return whorl::Renderer::create(program->program, c_api::options_of(given),
                                   c_api::format_of(given.format));
  });
}

void whorl_renderer_free(WhorlRenderer* renderer) { delete renderer; }

int whorl_renderer_width(const WhorlRenderer* renderer) { return renderer->renderer.size().width; }

int whorl_renderer_height(const WhorlRenderer* renderer) {
  return renderer->renderer.size().height;
}

WhorlDiagnostic* whorl_renderer_set(WhorlRenderer* renderer, const char* name, const char* value) {
  return c_api::errors_of([&] { return renderer->renderer.set(name, value); });
}

WhorlDiagnostic* whorl_renderer_set_floats(WhorlRenderer* renderer, const char* name,
                                           const float* numbers, size_t count) {
  return c_api::errors_of([&] { return renderer->renderer.set(name, std::span(numbers, count)); });
}

WhorlDiagnostic* whorl_renderer_set_texture(WhorlRenderer* renderer, const char* sampler,
                                            const WhorlImage* picture) {
  return c_api::errors_of(
      [&] { return renderer->renderer.set_texture(sampler, c_api::view_of(*picture)); });
}

WhorlDiagnostic* whorl_renderer_set_mouse(WhorlRenderer* renderer, bool down, int x, int y) {
  return c_api::errors_of([&] {
    renderer->renderer.set_mouse(down ? std::optional(whorl::Point{x, y}) : std::nullopt);
    return whorl::Result<>();
  });
}

WhorlDiagnostic* whorl_render(WhorlRenderer* renderer, const WhorlFrame* frame,
                              const WhorlImage* target) {
  const WhorlFrame given = frame != nullptr ? *frame : WhorlFrame{};
  whorl::FrameTime time = {.seconds = given.seconds, .progress = given.progress};
  if (given.fps != 0) time.fps = given.fps;
  return c_api::errors_of([&] {
    return renderer->renderer.render(time, c_api::view_of(*target), {given.left, given.top});
  });
}

#include <span>

#include "errors.h"
#include "handles.h"
#include "requests.h"

namespace c_api = whorl::c_api;

WhorlDiagnostic* whorl_renderer_create(const WhorlProgram* program,
                                       const WhorlRenderOptions* options,
                                       WhorlRenderer** renderer) {
  return c_api::errors_of_making(renderer, [&] {
    const c_api::Drawing job(*program, options, WHORL_RENDERER);
    const whorl::RenderOptions& render = job.request.settings.render;
    const whorl::PixelFormat format = c_api::format_of(c_api::or_defaults(options).format);
    return new WhorlRenderer{c_api::checked(whorl::Renderer::create(job.program, render, format)),
                             render.image.has_value()};
  });
}

void whorl_renderer_free(WhorlRenderer* renderer) { delete renderer; }

int whorl_renderer_width(const WhorlRenderer* renderer) { return renderer->renderer.size().width; }

int whorl_renderer_height(const WhorlRenderer* renderer) {
  return renderer->renderer.size().height;
}

WhorlDiagnostic* whorl_renderer_set(WhorlRenderer* renderer, const char* name, const char* value) {
  return c_api::errors_of([&] { c_api::checked(renderer->renderer.set(name, value)); });
}

WhorlDiagnostic* whorl_renderer_set_floats(WhorlRenderer* renderer, const char* name,
                                           const float* numbers, size_t count) {
  return c_api::errors_of(
      [&] { c_api::checked(renderer->renderer.set(name, std::span(numbers, count))); });
}

WhorlDiagnostic* whorl_renderer_set_texture(WhorlRenderer* renderer, const char* sampler,
                                            const WhorlImage* picture) {
  return c_api::errors_of([&] {
    if (sampler == nullptr && !renderer->has_image) {
      throw c_api::Refusal({{.message = "the renderer has no picture to replace",
                             .code = whorl::DiagnosticCode::invalid_option,
                             .hints = {{whorl::OptionId::image, "", "when you create it"}}}});
    }
    // A shader that reads no picture ignores the image.
    const std::optional<std::string> name =
        sampler != nullptr ? sampler : renderer->renderer.facts().image_sampler;
    if (name) c_api::checked(renderer->renderer.set_texture(*name, c_api::view_of(*picture)));
  });
}

WhorlDiagnostic* whorl_renderer_set_mouse(WhorlRenderer* renderer, bool down, int x, int y) {
  return c_api::errors_of([&] {
    renderer->renderer.set_mouse(down ? std::optional(whorl::Point{x, y}) : std::nullopt);
  });
}

WhorlDiagnostic* whorl_renderer_send(WhorlRenderer* renderer, const char* events) {
  return c_api::errors_of([&] {
    for (const whorl::Event& event : c_api::checked(whorl::parse_events(events, "<events>"))) {
      c_api::checked(renderer->renderer.send(event));
    }
  });
}

void whorl_renderer_clear_events(WhorlRenderer* renderer) { renderer->renderer.clear_events(); }

WhorlDiagnostic* whorl_render(WhorlRenderer* renderer, const WhorlFrame* frame,
                              const WhorlImage* target) {
  const WhorlFrame given = frame != nullptr ? *frame : WhorlFrame{};
  whorl::FrameTime time = {.seconds = given.seconds, .progress = given.progress};
  if (given.fps != 0) time.fps = given.fps;
  return c_api::errors_of([&] {
    c_api::checked(
        renderer->renderer.render(time, c_api::view_of(*target), {given.left, given.top}));
  });
}

WhorlDiagnostic* whorl_renderer_buffers(WhorlRenderer* renderer, const WhorlBuffer** buffers,
                                        size_t* count) {
  *count = 0;
  return c_api::errors_of_making(buffers, [&] {
    renderer->buffer_facts = renderer->renderer.buffers();
    renderer->buffers.clear();
    for (const auto& [name, size, format] : renderer->buffer_facts) {
      const bool has_bytes = format == whorl::PixelFormat::rgba8;
      renderer->buffers.push_back(
          {name.c_str(), size.width, size.height, has_bytes ? WHORL_RGBA8 : WHORL_RGBA32F});
    }
    *count = renderer->buffers.size();
    return renderer->buffers.data();
  });
}

WhorlDiagnostic* whorl_renderer_read_buffer(WhorlRenderer* renderer, const char* name,
                                            const WhorlImage* target) {
  return c_api::errors_of(
      [&] { c_api::checked(renderer->renderer.read_buffer(name, c_api::view_of(*target))); });
}

#include "whorl/renderer.h"

#include <utility>

#include "api/guarded.h"
#include "api/program_state.h"
#include "api/services.h"
#include "base/report.h"
#include "render/player.h"

namespace whorl {

struct Renderer::State {
  render::Player player;
  Monitor monitor;
  bool draws_one_frame = false;
  bool looked_at = false;  ///< The findings about a whole frame have been reported.
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const Program& program, const RenderOptions& options,
                                  PixelFormat format) {
  return api::guarded([&] {
    auto state = std::make_unique<State>(
        render::Player(program.state().graph, options, api::services_for(program, options)),
        options.monitor, options.expected_frames == 1);
    state->player.compile({.format = format,
                           .draws = options.expected_frames,
                           .high_range = format == PixelFormat::rgba32f});
    return Renderer(std::move(state));
  });
}

Size Renderer::size() const { return state_->player.facts().size; }

RenderFacts Renderer::facts() const {
  const render::Facts& all = state_->player.facts();
  RenderFacts facts = {all.default_size, all.feedback};
  facts.image_sampler = all.image_sampler;
  for (const render::BoundClip& bound : all.clips) {
    if (bound.from_user && !facts.clip_seconds) facts.clip_seconds = bound.clip.duration;
  }
  return facts;
}

std::vector<double> Renderer::get(const std::string& name) const {
  return state_->player.get(name);
}

Result<> Renderer::set(const std::string& name, const std::string& value) {
  return api::guarded([&] { state_->player.set(name, std::string_view(value)); });
}

Result<> Renderer::set(const std::string& name, std::span<const float> numbers) {
  return api::guarded([&] {
    const std::vector<double> wide(numbers.begin(), numbers.end());
    state_->player.set(name, std::span(wide));
  });
}

Result<> Renderer::set_texture(const std::string& name, const ImageView& picture) {
  return api::guarded([&] { state_->player.set_texture(name, picture); });
}

void Renderer::set_mouse(std::optional<Point> mouse) { state_->player.set_mouse(mouse); }

Result<> Renderer::send(const Event& event) {
  return api::guarded([&] { state_->player.send(event); });
}

void Renderer::clear_events() { state_->player.clear_events(); }

Result<> Renderer::render(const FrameTime& time, const ImageView& target, Point origin) {
  return api::guarded([&] {
    state_->player.draw(time, target, origin);
    if (target.size == size() && !std::exchange(state_->looked_at, true)) {
      // Many an animation fades in from black, so its first frame is not worth that note.
      report(state_->monitor, state_->player.findings(state_->draws_one_frame));
    }
  });
}

}  // namespace whorl

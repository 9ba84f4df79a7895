#include "whorl/renderer.h"

#include <fmt/core.h>

#include <utility>

#include "api/guarded.h"
#include "api/program_state.h"
#include "api/services.h"
#include "render/player.h"

namespace whorl {

struct Renderer::State {
  render::Player player;
  bool looked_at = false;  ///< A whole frame has been checked for being transparent.
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<Renderer> Renderer::create(const Program& program, const RenderOptions& options,
                                  PixelFormat format) {
  return api::guarded([&] {
    auto state = std::make_unique<State>(
        render::Player(program.state().graph, options, api::services_for(program, options)));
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
  return api::guarded([&] { state_->player.set(name, value); });
}

Result<> Renderer::set(const std::string& name, std::span<const float> numbers) {
  std::string text;
  // With an exponent, no number can be taken for a colour's hex digits.
  for (const double number : numbers)
    text += fmt::format("{}{:.17e}", text.empty() ? "" : ",", number);
  return set(name, text);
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
      state_->player.warn_if_transparent();
    }
  });
}

}  // namespace whorl

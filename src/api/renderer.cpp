#include "whorl/renderer.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>
#include <variant>

#include "api/budget.h"
#include "api/guarded.h"
#include "api/program_state.h"
#include "api/services.h"
#include "base/report.h"
#include "os/system.h"
#include "render/player.h"

namespace whorl {

namespace {

using Paths = std::set<std::filesystem::path>;
using KeptValue = std::variant<std::string, std::vector<double>>;

render::NewValue view_of(const KeptValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return std::string_view(*text);
  return std::span(std::get<std::vector<double>>(value));
}

std::string text_of(const KeptValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return *text;
  // With an exponent, no number can be taken for a colour's hex digits.
  return fmt::format("{:.17e}", fmt::join(std::get<std::vector<double>>(value), ","));
}

/// A change to a knob makes the textures again, by when the caller's pixels may be gone.
RenderOptions with_own_pixels(RenderOptions options, std::vector<media::Image>& copies) {
  for (TextureSource* source : api::pictures_in_memory(options)) {
    const ImageView view = media::checked_view(source->pixels.value(), "the picture");
    source->pixels = copies.emplace_back(media::Image::copy_of(view)).view();
  }
  return options;
}

/// A clip is streamed, and its decoder may start again after the working folder has changed.
render::Services with_absolute_clips(render::Services services) {
  services.open_files = [open = services.open_files](const Paths& paths) {
    render::OpenFiles files = open(paths);
    for (auto& [path, file] : files) {
      if (!std::holds_alternative<media::Clip>(*file)) continue;
      media::Clip clip = std::get<media::Clip>(*file);
      clip.file = std::filesystem::absolute(clip.file);
      file = std::make_shared<const render::OpenFile>(std::move(clip));
    }
    return files;
  };
  return services;
}

/// A change to a knob asks for the files again, by when they may be gone or changed.
render::Services keeping_files(render::Services services) {
  services.open_files = [open = services.open_files,
                         kept = std::make_shared<render::OpenFiles>()](const Paths& paths) {
    Paths fresh = paths;
    std::erase_if(fresh, [&](const auto& path) { return kept->contains(path); });
    if (kept->empty() || !fresh.empty()) kept->merge(open(fresh));
    render::OpenFiles files;
    for (const auto& path : paths) files[path] = kept->at(path);
    return files;
  };
  return services;
}

render::Services lasting_services(const Program& program, const RenderOptions& options) {
  const render::Services services = with_absolute_clips(api::services_for(program, options));
  return program.state().graph.knobs.empty() ? services : keeping_files(services);
}

}  // namespace

struct Renderer::State {
  State(const Program& source, const RenderOptions& render, PixelFormat pixels)
      : program(source),
        options(source.state().graph.knobs.empty() ? render : with_own_pixels(render, pictures)),
        format(pixels),
        services(lasting_services(source, options)),
        player(make_player(options)) {}

  /// A clip's decoder and the GPU's thread stay with the process that started them.
  [[nodiscard]] bool is_stranded() const {
    const render::Facts& facts = player.facts();
    return (options.backend == Backend::gpu || !facts.clips.empty() || facts.audio) &&
           process != os::process_id();
  }

  template <typename Work>
  Result<> run(const Work& work) const {
    const BudgetScope scope(budget);
    return api::guarded([&] {
      if (is_stranded()) {
        throw Failure(Code::unsupported,
                      "a renderer that plays a clip or draws on the GPU cannot be used after a "
                      "fork; create one in this process");
      }
      work();
    });
  }

  [[nodiscard]] render::Player make_player(const RenderOptions& render) const {
    render::Player made(program.state().graph, render, services);
    made.compile({.format = format,
                  .draws = render.expected_frames,
                  .high_range = format == PixelFormat::rgba32f});
    return made;
  }

  void set(const std::string& name, KeptValue value) {
    if (!player.set(name, view_of(value))) set_knob(name, value);
    if (!player.graph().knobs.empty()) changes[name] = std::move(value);
  }

  /// The knob becomes a uniform if the language allows that, so that its next change is quick.
  void set_knob(const std::string& name, const KeptValue& value) {
    RenderOptions next = options;
    // Any expression that changes makes a uniform. The real value follows below.
    const Parameter& knob = *std::ranges::find(player.graph().knobs, name, &Parameter::name);
    next.values[name] = knob.type + "(time)";
    auto made = api::guarded([&] { return make_player(next); });
    if (!made) next.values[name] = text_of(value);
    render::Player replacement = made ? std::move(*made) : make_player(next);
    for (const auto& [other, earlier] : changes) {
      if (other != name) std::ignore = replacement.set(other, view_of(earlier));
    }
    std::ignore = replacement.set(name, view_of(value));
    replacement.take_over_from(player);
    player = std::move(replacement);
    options = std::move(next);
  }

  std::shared_ptr<MemoryBudget> budget = MemoryBudget::current();
  int process = os::process_id();
  Program program;
  std::vector<media::Image> pictures;
  RenderOptions options;
  PixelFormat format;
  render::Services services;
  render::Player player;
  /// What `set` was given, for a player that replaces this one. Only knobs make that necessary.
  std::map<std::string, KeptValue> changes;
  bool looked_at = false;  ///< The findings about a whole frame have been reported.
};

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;

Renderer& Renderer::operator=(Renderer&& other) noexcept {
  const Renderer old(std::exchange(state_, std::move(other.state_)));
  return *this;
}

Renderer::~Renderer() {
  // Freeing it would stop the parent's decoders, or wait for a thread that is not there.
  if (state_ && state_->is_stranded()) std::ignore = state_.release();
}

Result<Renderer> Renderer::create(const Program& program, const RenderOptions& options,
                                  PixelFormat format) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for(program));
    return Renderer(std::make_unique<State>(program, options, format));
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
  return state_->run([&] { state_->set(name, value); });
}

Result<> Renderer::set(const std::string& name, std::span<const float> numbers) {
  return state_->run(
      [&] { state_->set(name, std::vector<double>(numbers.begin(), numbers.end())); });
}

Result<> Renderer::set_texture(const std::string& name, const ImageView& picture) {
  return state_->run([&] { state_->player.set_texture(name, picture); });
}

std::vector<BufferFacts> Renderer::buffers() const { return state_->player.buffers(); }

Result<> Renderer::read_buffer(const std::string& name, const ImageView& target) {
  return state_->run([&] { state_->player.read_buffer(name, target); });
}

void Renderer::set_mouse(std::optional<Point> mouse) { state_->player.set_mouse(mouse); }

Result<> Renderer::send(const Event& event) {
  const BudgetScope scope(state_->budget);
  return api::guarded([&] { state_->player.send(event); });
}

void Renderer::clear_events() { state_->player.clear_events(); }

Result<> Renderer::render(const FrameTime& time, const ImageView& target, Point origin) {
  return state_->run([&] {
    state_->player.draw(time, target, origin);
    if (target.size == size() && !std::exchange(state_->looked_at, true)) {
      // Many an animation fades in from black, so its first frame is not worth that note.
      report(state_->options.monitor,
             state_->player.findings(state_->options.expected_frames == 1));
    }
  });
}

}  // namespace whorl

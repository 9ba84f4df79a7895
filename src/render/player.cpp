#include "render/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>

#include "base/report.h"
#include "render/parallel.h"
#include "render/picture.h"
#include "render/sound_player.h"
#include "render/timeline.h"
#include "render/warnings.h"

namespace whorl::render {
namespace {

void give_texture(Graph& graph, const std::string& name, const TextureSource& source) {
  TextureInput input = to_input(source);
  if (source.live) input.source = LivePictures{name, *source.live};
  graph.apply({name, std::move(input)});
}

Graph with_settings(const Graph& input, const RenderOptions& options) {
  const bool sets_knob = std::ranges::any_of(
      options.values, [&](const auto& value) { return input.has_knob(value.first); });
  Graph graph = sets_knob ? input.reread(options.values, options.monitor.cancel) : input;
  for (const auto& [name, text] : options.values) graph.apply({name, UniformValue{text}});
  for (const auto& [name, source] : options.textures) give_texture(graph, name, source);
  return graph;
}

/// Binds RenderOptions::image and lists it among the textures. Returns its sampler, if it has one.
std::optional<std::string> give_image(Graph& graph, RenderOptions& options) {
  std::optional<std::string> sampler = options.image ? find_picture_sampler(graph) : std::nullopt;
  if (!sampler) return sampler;
  if (!options.textures.emplace(*sampler, *options.image).second) {
    throw Failure(Code::invalid_option,
                  fmt::format("the picture to filter is for sampler '{}', which has been given "
                              "another texture by name",
                              *sampler))
        .with({OptionId::image});
  }
  give_texture(graph, *sampler, *options.image);
  return sampler;
}

Moment moment_of(const FrameTime& time) {
  constexpr double last_frame = 1e15;
  if (!std::isfinite(time.fps) || time.fps <= 0)
    throw Failure(Code::invalid_option, "the frame rate must be above 0");
  if (std::isnan(time.seconds) || std::abs(time.seconds * time.fps) > last_frame) {
    throw Failure(Code::limit, fmt::format("the time {} s is past the limit of {} frames",
                                           time.seconds, last_frame));
  }
  return {.seconds = time.seconds,
          .frame = time.frame.value_or(std::llround(time.seconds * time.fps)),
          .fps = time.fps,
          .progress = time.progress};
}

backend::MemoryTarget checked_target(const ImageView& target, Point origin, Size frame,
                                     PixelFormat format) {
  const ImageView view = media::checked_view(target, "the target");
  const auto [width, height] = view.size;
  if (view.format != format)
    throw Failure(Code::invalid_option, "the target is not in the renderer's pixel format");
  if (origin.x < 0 || origin.y < 0 || origin.x > frame.width - width ||
      origin.y > frame.height - height) {
    throw Failure(Code::invalid_option,
                  fmt::format("{}x{} pixels at {},{} do not lie within the {}x{} frame", width,
                              height, origin.x, origin.y, frame.width, frame.height));
  }
  return {view, origin.x, frame.height - origin.y - height};
}

/// What a player shares with its copies.
struct Shared {
  explicit Shared(int most_threads) : threads(most_threads) {}

  Threads threads;
  std::optional<Job> job;
  std::atomic<bool> drawn = false;
  PictureWatch watch;
};

}  // namespace

struct Player::State {
  std::shared_ptr<Shared> shared;
  std::optional<Timeline> timeline;
  std::optional<SoundPlayer> sound;

  [[nodiscard]] Job& job() const { return shared->job.value(); }
};

Player::Player(const Graph& graph, const RenderOptions& options, const Services& services,
               std::optional<Size> fallback_size)
    : state_(std::make_unique<State>(std::make_shared<Shared>(options.threads))) {
  if (options.threads < 0)
    throw Failure(Code::invalid_option, "the number of threads cannot be negative");
  run_on_threads([&] {
    Graph given = with_settings(graph, options);
    RenderOptions all = options;
    const std::optional<std::string> image_sampler = give_image(given, all);
    state_->shared->job.emplace(std::move(given), all, services, fallback_size, image_sampler);
  });
}

Player::Player(std::unique_ptr<State> state) : state_(std::move(state)) {}
Player::Player(Player&&) noexcept = default;
Player& Player::operator=(Player&&) noexcept = default;
Player::~Player() = default;

const Facts& Player::facts() const { return state_->job().facts; }
const Graph& Player::graph() const { return state_->job().graph; }
const Job& Player::job() const { return state_->job(); }

void Player::run_on_threads(const std::function<void()>& work) const {
  state_->shared->threads.run(work);
}

void Player::compile(const CodeOptions& options) {
  run_on_threads([&] { state_->job().compile(options); });
  state_->timeline.emplace(state_->job());
}

Player Player::copy() const {
  auto state = std::make_unique<State>(state_->shared);
  state->timeline.emplace(state_->job());
  return Player(std::move(state));
}

void Player::draw(const FrameTime& time, const ImageView& target, Point origin,
                  const Subsample& subsample) {
  Shared& shared = *state_->shared;
  const Job& job = state_->job();
  Timeline& timeline = state_->timeline.value();
  const backend::MemoryTarget memory =
      checked_target(target, origin, job.facts.size, job.code.format);
  if (!shared.drawn.exchange(true)) {
    report(job.options.monitor, missing_input_warnings(job, timeline.values));
  }
  const auto work = [&] { timeline.draw(moment_of(time), memory, subsample); };
  run_on_threads(std::cref(work));
  shared.watch.look_at(memory.view);
  if (timeline.saw_nan.exchange(false)) shared.watch.saw_nan_at(time.seconds);
}

bool Player::ended_before(const FrameTime& time) {
  return state_->timeline.value().input_ended_before(moment_of(time));
}

void Player::draw_sound(std::int64_t first_sample, std::span<float> stereo) {
  if (!facts().sound_pass) {
    std::ranges::fill(stereo, 0.0F);
    return;
  }
  run_on_threads([&] {
    if (!state_->sound) state_->sound.emplace(state_->job());
    state_->sound->draw(first_sample, stereo);
  });
}

std::vector<Diagnostic> Player::findings(bool complete) const {
  return state_->shared->watch.findings(state_->job(), state_->timeline.value().values, complete);
}

void Player::report_findings() const { report(state_->job().options.monitor, findings(true)); }

std::vector<Canvas> Player::canvases_at(const FrameTime& time) {
  return state_->timeline.value().canvases_at(moment_of(time));
}

bool Player::set(const std::string& name, const NewValue& value) {
  if (state_->timeline.value().values.set(name, value)) return true;
  if (!graph().has_knob(name)) graph().fail_unknown({name, UniformValue{}});
  return false;
}

void Player::take_over_from(Player& other) {
  state_->timeline.value().take_over_from(other.state_->timeline.value());
}

void Player::set_texture(const std::string& name, const ImageView& picture) {
  const auto texture = state_->job().options.textures.find(name);
  if (texture == state_->job().options.textures.end() ||
      !(texture->second.live || texture->second.pixels)) {
    throw Failure(
        Code::invalid_option,
        fmt::format("the renderer was not made with a live texture or a picture in memory for '{}'",
                    name));
  }
  const TextureSource& source = texture->second;
  const LiveTexture shape =
      source.live ? *source.live : LiveTexture{source.pixels->size, source.pixels->format};
  if (LiveTexture{picture.size, picture.format} != shape) {
    throw Failure(
        Code::invalid_option,
        fmt::format("'{}' takes {}x{} pixels of {}", name, shape.size.width, shape.size.height,
                    shape.format == PixelFormat::rgba8 ? "bytes" : "floats"));
  }
  const ImageView view = media::checked_view(picture, "the picture");
  Timeline& timeline = state_->timeline.value();
  run_on_threads([&] {
    source.live ? timeline.show_live(name, view) : timeline.replace_still(source.file, view);
  });
}

std::vector<BufferFacts> Player::buffers() const { return state_->timeline.value().buffers(); }

void Player::read_buffer(const std::string& name, const ImageView& target) {
  state_->timeline.value().read_buffer(name, media::checked_view(target, "the target"));
}

void Player::set_mouse(std::optional<Point> mouse) {
  state_->timeline.value().controls.hold(mouse);
}

void Player::send(const Event& event) { state_->timeline.value().controls.add(event); }

void Player::clear_events() { state_->timeline.value().controls.clear(); }

std::vector<double> Player::get(const std::string& name) const {
  return state_->timeline.value().values.get(name);
}

}  // namespace whorl::render

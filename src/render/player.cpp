#include "render/player.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <cmath>
#include <set>

#include "base/report.h"
#include "render/parallel.h"
#include "render/picture.h"
#include "render/timeline.h"

namespace whorl::render {
namespace {

constexpr Size sound_block = {512, 512};
constexpr std::int64_t block_samples = std::int64_t{sound_block.width} * sound_block.height;

void give_texture(Graph& graph, const std::string& name, const TextureSource& source) {
  TextureInput input = to_input(source);
  if (source.live) input.source = LivePictures{name, *source.live};
  graph.apply({name, std::move(input)});
}

Graph with_settings(Graph graph, const RenderOptions& options) {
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

/// The view with its stride spelt out. `what` is its name in messages.
ImageView checked_view(ImageView view, std::string_view what) {
  if (view.pixels == nullptr || view.size.width < 1 || view.size.height < 1) {
    throw Failure(Code::invalid_option, fmt::format("{} has no pixels", what));
  }
  const std::ptrdiff_t row_bytes = std::ptrdiff_t{view.size.width} * bytes_per_texel(view.format);
  if (view.stride == 0) view.stride = row_bytes;
  if (std::abs(view.stride) < row_bytes)
    throw Failure(Code::invalid_option, fmt::format("{}'s rows overlap", what));
  return view;
}

backend::MemoryTarget checked_target(const ImageView& target, Point origin, Size frame,
                                     PixelFormat format) {
  const ImageView view = checked_view(target, "the target");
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

template <typename Channel>
bool has_alpha_above_zero(const ImageView& view) {
  for (int y = 0; y < view.size.height; ++y) {
    const auto* row =
        reinterpret_cast<const Channel*>(static_cast<std::byte*>(view.pixels) + y * view.stride);
    for (int x = 0; x < view.size.width; ++x) {
      if (row[4 * x + 3] > 0) return true;
    }
  }
  return false;
}

std::set<std::string> unset_uniforms(const Job& job, const Values& values) {
  std::set<std::string> names;
  for (int pass = 0; pass < std::ssize(job.graph.passes); ++pass) {
    if (!job.schedule.passes[pass].live) continue;
    for (std::string& name : values.unset(pass)) names.insert(std::move(name));
  }
  return names;
}

/// "'a', 'b' and 3 more".
std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t most = 8;
  std::string text;
  std::size_t count = 0;
  for (const std::string& name : names) {
    if (count == most) return fmt::format("{} and {} more", text, names.size() - most);
    text += fmt::format("{}'{}'", count++ == 0 ? "" : ", ", name);
  }
  return text;
}

std::vector<Diagnostic> missing_input_warnings(const Job& job, const Values& values) {
  std::vector<Diagnostic> warnings;
  if (const std::set<std::string> names = unset_uniforms(job, values); !names.empty()) {
    const bool one = names.size() == 1;
    warnings.push_back(
        {Severity::warning,
         fmt::format("{} {} {} no value, so {} 0", one ? "uniform" : "uniforms", listed(names),
                     one ? "has" : "have", one ? "it is" : "they are"),
         {},
         Code::unset_uniform,
         {{OptionId::values, *names.begin() + "=VALUE",
           one ? "to give it one" : "to give each one"}}});
  }
  const std::vector<std::string> samplers = job.unbound_samplers();
  if (const std::set<std::string> names(samplers.begin(), samplers.end()); !names.empty()) {
    const bool one = names.size() == 1;
    warnings.push_back(
        {Severity::warning,
         fmt::format("{} {} {} no texture, so {} as black", one ? "sampler" : "samplers",
                     listed(names), one ? "has" : "have", one ? "it reads" : "they read"),
         {},
         Code::unbound_sampler,
         {{OptionId::textures, *names.begin() + "=FILE",
           one ? "to give it one" : "to give each one"}}});
  }
  return warnings;
}

/// The sound pass as a picture of its own, with the block of samples that it drew last.
class SoundPlayer {
 public:
  explicit SoundPlayer(const Job& picture)
      : job_(sound_graph(picture.graph), sound_options(picture.options), picture.services, {}) {
    job_.compile({.format = PixelFormat::rgba32f, .draws = 1});
    timeline_.emplace(job_);
    report(job_.options.monitor, missing_input_warnings(job_, timeline_->values));
  }

  /// Left and right.
  std::span<const float, 2> sample(std::int64_t index) {
    const std::int64_t first = index - index % block_samples;
    if (first != first_) {
      first_.reset();
      // The block is drawn bottom-up, which puts its samples in order.
      const std::ptrdiff_t row = std::ptrdiff_t{4} * sound_block.width;
      const ImageView view = {&*(block_.end() - row), sound_block, PixelFormat::rgba32f,
                              -row * std::ptrdiff_t{sizeof(float)}};
      timeline_->draw(
          {.seconds = static_cast<double>(first) / media::sample_rate, .first_sample = first},
          {view}, {});
      first_ = first;
    }
    return std::span(block_).subspan(4 * (index - first)).first<2>();
  }

 private:
  static Graph sound_graph(Graph graph) {
    graph.passes = {std::exchange(graph.sound, {}).value()};
    return graph;
  }
  static RenderOptions sound_options(RenderOptions options) {
    options.size = sound_block;
    return options;
  }

  Job job_;
  std::optional<Timeline> timeline_;
  std::vector<float> block_ = std::vector<float>(4 * block_samples);
  std::optional<std::int64_t> first_;
};

/// What a player shares with its copies.
struct Shared {
  explicit Shared(int most_threads) : threads(most_threads) {}

  Threads threads;
  std::optional<Job> job;
  std::atomic<bool> drawn = false;
  std::atomic<bool> visible = false;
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
    Graph settled = with_settings(graph, options);
    RenderOptions all = options;
    const std::optional<std::string> image_sampler = give_image(settled, all);
    state_->shared->job.emplace(std::move(settled), all, services, fallback_size, image_sampler);
  });
}

Player::Player(std::unique_ptr<State> state) : state_(std::move(state)) {}
Player::Player(Player&&) noexcept = default;
Player& Player::operator=(Player&&) noexcept = default;
Player::~Player() = default;

const Facts& Player::facts() const { return state_->job().facts; }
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
  if (!shared.visible &&
      (target.format == PixelFormat::rgba8 ? has_alpha_above_zero<std::uint8_t>(memory.view)
                                           : has_alpha_above_zero<float>(memory.view))) {
    shared.visible = true;
  }
}

bool Player::ended_before(const FrameTime& time) {
  return state_->timeline.value().input_ended_before(moment_of(time));
}

void Player::draw_sound(std::int64_t first_sample, std::span<float> stereo) {
  std::ranges::fill(stereo, 0.0F);
  if (!facts().sound_pass) return;
  run_on_threads([&] {
    if (!state_->sound) state_->sound.emplace(state_->job());
    for (std::int64_t i = std::max<std::int64_t>(-first_sample, 0); i < std::ssize(stereo) / 2;
         ++i) {
      std::ranges::transform(
          state_->sound->sample(first_sample + i), &stereo[2 * i],
          [](float level) { return std::isnan(level) ? 0 : std::clamp(level, -1.0F, 1.0F); });
    }
  });
}

void Player::warn_if_transparent() const {
  if (!state_->shared->drawn || state_->shared->visible) return;
  const Job& job = state_->job();
  const std::set<std::string> names = unset_uniforms(job, state_->timeline.value().values);
  if (names.empty()) {
    return warn(job.options.monitor, Code::suspect_picture,
                "the picture is wholly transparent: every pixel is discarded or has alpha 0");
  }
  warn(job.options.monitor, Code::suspect_picture,
       "the picture is wholly transparent, perhaps because nothing sets " + listed(names),
       {{OptionId::values, *names.begin() + "=1", "to try a value"}});
}

void Player::set(const std::string& name, const std::string& value) {
  if (!state_->timeline.value().values.set(name, value)) {
    state_->job().graph.fail_unknown({name, UniformValue{}});
  }
}

void Player::set_texture(const std::string& name, const ImageView& picture) {
  const auto texture = state_->job().options.textures.find(name);
  if (texture == state_->job().options.textures.end() || !texture->second.live) {
    throw Failure(Code::invalid_option,
                  fmt::format("the renderer was not made with a live texture '{}'", name));
  }
  const LiveTexture& shape = *texture->second.live;
  if (LiveTexture{picture.size, picture.format} != shape) {
    throw Failure(
        Code::invalid_option,
        fmt::format("'{}' takes {}x{} pixels of {}", name, shape.size.width, shape.size.height,
                    shape.format == PixelFormat::rgba8 ? "bytes" : "floats"));
  }
  const ImageView view = checked_view(picture, "the picture");
  run_on_threads([&] { state_->timeline.value().supply(name, view); });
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

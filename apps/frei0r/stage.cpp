#include "stage.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "errors.h"

namespace whorl::frei0r {

Stage::Stage(const std::string& input, Options options, const Frame& frame)
    : options_(std::move(options)),
      frame_(frame),
      size_(options_.settings.render.size.value_or(frame.size)) {
  if (size_.width > frame.size.width || size_.height > frame.size.height) {
    throw cli::UsageError(fmt::format("--size is larger than the frame, which is {}x{}",
                                      frame.size.width, frame.size.height));
  }
  const bool is_source = frame.in == nullptr;
  const Program program = checked(cli::load(input, options_.settings));
  const Declarations& declared = program.declared();
  RenderOptions& render = options_.settings.render;
  render.size = size_;
  route_frame(program, is_source);
  settle_sliders(program);
  renderer_ = checked(Renderer::create(program, render));

  std::optional<double>& duration = options_.clock.duration;
  if (!duration) duration = declared.duration ? declared.duration : declared.loop;

  const bool over_frame = !is_source && samplers_.empty();
  std::optional<Color> background = options_.background;
  if (!background && !over_frame) background = declared.background;
  if (over_frame || (background && background->alpha > 0)) {
    underlay_.emplace(size_, over_frame, background.value_or(Color{.alpha = 0}), render.threads);
  }
}

/// On the command line `-` is standard input. Here it is the host's frame.
void Stage::route_frame(const Program& program, bool is_source) {
  auto& textures = options_.settings.render.textures;
  const auto is_frame = [](const auto& texture) { return texture.second.file == "-"; };
  if (!is_source && std::ranges::none_of(textures, is_frame)) {
    if (const auto sampler = program.picture_sampler()) textures.insert({*sampler, {.file = "-"}});
  }
  for (auto& texture : textures) {
    if (!is_frame(texture)) continue;
    if (is_source) throw cli::UsageError("a source has no frame for '-' to stand for");
    texture.second.live = {size_};
    samplers_.push_back(texture.first);
  }
}

void Stage::settle_sliders(const Program& program) {
  for (Slider& slider : options_.sliders) {
    const auto parameter = std::ranges::find(program.parameters(), slider.name, &Parameter::name);
    if (parameter == program.parameters().end()) {
      throw cli::UsageError(fmt::format("--slider: there is no parameter '{}'", slider.name));
    }
    if (!slider.range)
      slider.range = {parameter->minimum.value_or(0), parameter->maximum.value_or(1)};
  }
}

void Stage::move_sliders(const SliderPositions& positions) {
  for (std::size_t i = 0; i < options_.sliders.size(); ++i) {
    if (!positions[i] || positions[i] == positions_[i]) continue;
    const auto& [name, range] = options_.sliders[i];
    const auto value = static_cast<float>(std::lerp(range->first, range->second, *positions[i]));
    check(renderer_->set(name, std::span(&value, 1)));
  }
  positions_ = positions;
}

void Stage::draw(const FrameTime& time, const std::uint32_t* in, std::uint32_t* out) {
  const bool over_frame = in != nullptr && samplers_.empty();
  if (over_frame && in == out) {
    copy_.assign(in, in + frame_.length());
    in = copy_.data();
  }
  if (!samplers_.empty()) keep_or_replay_first(time, in);
  render(time, in, out);
  if (underlay_) {
    underlay_->put_behind(view_of(out), over_frame ? std::optional(view_of(in)) : std::nullopt);
  }
  for (std::ptrdiff_t y = 0; y < frame_.size.height; ++y) {
    std::uint32_t* row = out + y * frame_.stride;
    std::fill(row + (y < size_.height ? size_.width : 0), row + frame_.size.width, 0);
  }
}

/// The rate is only known at the second frame, and a new rate makes feedback start again. So the
/// first frame is drawn once more, with its own picture.
void Stage::keep_or_replay_first(const FrameTime& time, const std::uint32_t* in) {
  if (frames_drawn_ == 0) {
    first_ = {time, {in, in + frame_.length()}};
  } else if (frames_drawn_ == 1) {
    FirstFrame first = std::move(first_);
    if (first.time.fps != time.fps) {
      render({.seconds = first.time.seconds, .fps = time.fps, .progress = first.time.progress},
             first.pixels.data(), first.pixels.data());
    }
  }
  ++frames_drawn_;
}

void Stage::render(const FrameTime& time, const std::uint32_t* in, std::uint32_t* out) {
  for (const std::string& sampler : samplers_) {
    check(renderer_->set_texture(sampler, view_of(in)));
  }
  check(renderer_->render(time, view_of(out)));
}

ImageView Stage::view_of(const std::uint32_t* pixels) const {
  return {const_cast<std::uint32_t*>(pixels), size_, PixelFormat::rgba8,
          std::ptrdiff_t{4} * frame_.stride};
}

}  // namespace whorl::frei0r

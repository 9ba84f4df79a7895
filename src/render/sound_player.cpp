#include "render/sound_player.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/report.h"
#include "render/warnings.h"

namespace whorl::render {
namespace {

/// PassGraph::sound gives the layout.
constexpr Size sound_block = {512, 512};
constexpr std::int64_t block_samples = std::int64_t{sound_block.width} * sound_block.height;

/// Its samples count from its own time 0, wherever a scene puts its layer.
Graph sound_graph(Graph graph) {
  graph.passes = {std::exchange(graph.sound, {}).value()};
  for (Scope& scope : graph.scopes) scope.placement = {.rect = scope.placement.rect};
  return graph;
}

RenderOptions sound_options(RenderOptions options) {
  options.size = sound_block;
  return options;
}

}  // namespace

SoundPlayer::SoundPlayer(const Job& picture)
    : span_(time_span(picture.graph, picture.graph.sound.value().scope)),
      job_(sound_graph(picture.graph), sound_options(picture.options), picture.services, {}),
      block_(4 * block_samples) {
  job_.compile({.format = PixelFormat::rgba32f, .draws = 1});
  timeline_.emplace(job_);
  report(job_.options.monitor, missing_input_warnings(job_, timeline_->values));
}

void SoundPlayer::draw(std::int64_t first_sample, std::span<float> stereo) {
  std::ranges::fill(stereo, 0.0F);
  const std::int64_t origin = first_frame_at(span_.origin, media::sample_rate);
  const std::int64_t start = first_frame_at(span_.start.value_or(0), media::sample_rate);
  const std::int64_t end = first_frame_at(span_.end.value_or(HUGE_VAL), media::sample_rate);
  for (std::int64_t i = 0; i < std::ssize(stereo) / 2; ++i) {
    const std::int64_t index = first_sample + i;
    if (index < start || index >= end) continue;
    std::ranges::transform(sample(index - origin), &stereo[2 * i], [](float level) {
      return std::isnan(level) ? 0 : std::clamp(level, -1.0F, 1.0F);
    });
  }
}

std::span<const float, 2> SoundPlayer::sample(std::int64_t index) {
  const std::int64_t first = index - index % block_samples;
  if (first != first_) {
    first_.reset();
    // The block is drawn bottom-up, which puts its samples in order.
    const std::ptrdiff_t row = std::ptrdiff_t{4} * sound_block.width;
    const ImageView view = {&*(block_.end() - row), sound_block, PixelFormat::rgba32f,
                            -row * std::ptrdiff_t{sizeof(float)}};
    timeline_->draw(
        {.seconds = static_cast<double>(first) / media::sample_rate, .first_sample = first}, {view},
        {});
    first_ = first;
  }
  return std::span(block_).subspan(4 * (index - first)).first<2>();
}

}  // namespace whorl::render

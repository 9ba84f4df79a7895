#include "export/loop_check.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/report.h"

namespace whorl::exporting {
namespace {

/// Seconds from the ends of the period at which the pictures are taken. It is far enough that
/// rounding cannot put them on the wrong side of a step in time, and too near for motion to show.
constexpr double from_seam = 1e-4;
/// Rounding moves a few edges, so a jump must change more than this share of the pixels, each by
/// more than 8 of 255 levels.
constexpr double jumping_share = 0.002;
constexpr float visible_step = 8.0F / 255;

float channel_at(const media::Image& image, std::size_t index) {
  if (image.format() == PixelFormat::rgba32f) return image.row<float>(0)[index];
  return static_cast<float>(image.row(0)[index]) / 255;
}

bool look_different(const media::Image& a, const media::Image& b) {
  std::size_t changed = 0;
  for (std::size_t first = 0; first < 4 * a.pixel_count(); first += 4) {
    const float alpha_a = std::clamp(channel_at(a, first + 3), 0.0F, 1.0F);
    const float alpha_b = std::clamp(channel_at(b, first + 3), 0.0F, 1.0F);
    float step = std::abs(alpha_a - alpha_b);
    for (std::size_t i = first; i < first + 3; ++i) {
      step = std::max(step, std::abs(channel_at(a, i) * alpha_a - channel_at(b, i) * alpha_b));
    }
    if (step > visible_step) ++changed;
  }
  return static_cast<double>(changed) > jumping_share * static_cast<double>(a.pixel_count());
}

bool is_meant_to_loop(const Plan& plan, const render::Graph& graph) {
  const Timetable& timetable = plan.timetable();
  const std::optional<double> period = plan.facts.declared.loop;
  if (!period || timetable.frames.value_or(0) < 2 || plan.first != 0) return false;
  // Clips, feedback and events go their own way, and a crossfade hides any jump.
  if (plan.facts.sequential || !plan.render.events.empty() || plan.exposure.crossfade > 0) {
    return false;
  }
  // A sheet of a sweep compares values side by side, or plays once, as a dissolve does.
  if (plan.output.layout == Layout::sheet && plan.facts.sweeps) return false;
  const bool has_values = !plan.render.values.empty() || graph.scopes.size() > 1;
  const double frames_off = *period * timetable.fps - static_cast<double>(*timetable.frames);
  return has_values && graph.shown.empty() && std::abs(frames_off) < 0.5;
}

}  // namespace

void check_loop(const Plan& plan, const render::Player& player) {
  if (!is_meant_to_loop(plan, player.graph())) return;
  const Timetable& timetable = plan.timetable();
  const double period = *plan.facts.declared.loop;
  render::Player copy = player.copy();
  const auto picture = [&](std::int64_t index, double seconds) {
    FrameTime time = timetable.at(index);
    time.seconds = timetable.start + seconds;
    media::Image image(plan.region.size, plan.exposure.drawn_pixels());
    copy.draw(time, image.view(), plan.region.origin);
    return image;
  };
  // It loops if the end runs smoothly into the start, or else if it steps there as it would anyway.
  const media::Image first = picture(0, from_seam);
  if (!look_different(first, picture(*timetable.frames - 1, period - from_seam))) return;
  if (!look_different(first, picture(*timetable.frames, period + from_seam))) return;
  warn(plan.render.monitor, Code::assumption,
       fmt::format("these values break the declared loop: after {:g} s the picture has not come "
                   "back to its start, so the animation jumps when it repeats",
                   period),
       {{OptionId::crossfade, fmt::format("{:g}", period / 4), "to hide the jump"}});
}

}  // namespace whorl::exporting

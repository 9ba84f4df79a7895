#include "export/drawing.h"

#include <functional>
#include <utility>

#include "base/report.h"
#include "export/loop_check.h"
#include "export/pixel_art.h"

namespace whorl::exporting {

Drawing::Drawing(const Plan& plan, render::Player& player)
    : plan_(plan),
      player_(player),
      exposure_(plan.exposure),
      next_(plan.first),
      steps_(plan.frames().value_or(0)) {
  const Exposure& exposure = plan.exposure;
  player.compile(
      {.format = exposure.drawn_pixels(),
       .draws = plan.frames() ? std::optional(steps_ * exposure.samples()) : std::nullopt,
       .first_frame = plan.timetable().number(plan.first),
       .high_range = exposure.high_range,
       .time_of = std::bind_front(&Timetable::at_number, plan.timetable())});
  check_loop(plan, player);
  exposure_.palette = settle_palette(plan, player);
}

void Drawing::show_previews(media::Encoder& encoder, std::span<const media::Frame> drawn) {
  const int count = encoder.previews_wanted();
  if (count == 0 || (drawn.empty() && plan_.facts.sequential)) return;
  Camera camera(player_, exposure_);
  media::Image frame(plan_.finished_size(), exposure_.pixels);
  for (int i = 1; i <= count; ++i) {
    const std::int64_t index = plan_.frames().value() * i / (count + 1);
    if (drawn.empty()) camera.shoot(plan_.first + index, plan_.region.origin, frame);
    encoder.preview(drawn.empty() ? frame : *drawn[index]);
  }
}

std::optional<Shot> Drawing::next_frame() {
  check_not_cancelled(plan_.render.monitor);
  const bool ended = plan_.end ? next_ == *plan_.end
                               : next_ > 0 && player_.ended_before(plan_.timetable().at(next_));
  if (ended) return std::nullopt;
  return Shot{next_++, plan_.region};
}

void Drawing::run(Job job) {
  if (!job.next) job.next = [this] { return next_frame(); };
  if (job.largest_shot == Size{}) job.largest_shot = plan_.region.size;
  job.on_written = [this] { step_done(); };
  run_pipeline(job, player_, exposure_);
  if (!std::exchange(has_run_, true)) player_.report_findings();
}

void Drawing::start_steps(std::int64_t steps) {
  steps_ = steps;
  steps_done_ = 0;
}

void Drawing::step_done() {
  if (plan_.options.on_progress) plan_.options.on_progress(++steps_done_, steps_);
}

}  // namespace whorl::exporting

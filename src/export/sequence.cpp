#include "export/sequence.h"

#include <utility>

#include "export/drawing.h"
#include "export/stills.h"

namespace whorl::exporting {

void write_sequence(const Plan& plan, render::Player& player) {
  const auto path_of = [&](const Shot& shot) {
    return plan.output.numbered.with(plan.timetable().number(shot.index));
  };
  Drawing drawing(plan, player);
  const auto next = [&] {
    std::optional<Shot> shot = drawing.next_frame();
    while (shot && plan.options.skip_existing && std::filesystem::exists(path_of(*shot))) {
      drawing.step_skipped();
      shot = drawing.next_frame();
    }
    if (shot) check_not_replacing(plan.facts.files, path_of(*shot));
    return shot;
  };
  const auto accept = [&](const Shot& shot, media::Frame frame) {
    media::Stream one = plan.stream();
    one.path = path_of(shot);
    return save_still(one, plan.output.format, std::move(frame));
  };
  drawing.run({.next = next, .accept = accept});
}

}  // namespace whorl::exporting

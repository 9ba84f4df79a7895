#include "export/sequence.h"

#include <fmt/core.h>

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "base/report.h"
#include "export/drawing.h"
#include "export/resume.h"
#include "export/stills.h"
#include "render/parallel.h"

namespace whorl::exporting {
namespace {

using Numbers = std::span<const std::int64_t>;

/// The sorted `numbers` of the frames from index `first` until `end`, or with no end.
Numbers between(Numbers numbers, const Plan& plan, std::int64_t first,
                std::optional<std::int64_t> end) {
  const auto place = [&](std::int64_t index) {
    return std::ranges::lower_bound(numbers, plan.timetable().number(index));
  };
  return {place(first), end ? place(*end) : numbers.end()};
}

/// Whatever joins the frames would take these too. They may be the user's, so they stay.
std::string describe_strays(Numbers numbers, const Plan& plan, std::string_view where) {
  const auto name = [&](std::int64_t number) { return plan.output.numbered.with(number).string(); };
  if (numbers.size() == 1) {
    return fmt::format("'{}' is left from an earlier render, {} this one", name(numbers.front()),
                       where);
  }
  return fmt::format("{} frames, '{}' to '{}', are left from an earlier render, {} this one",
                     numbers.size(), name(numbers.front()), name(numbers.back()), where);
}

/// `frames` is the length of the whole render, of which other shards write parts.
void report_strays(Numbers existing, const Plan& plan, std::int64_t frames) {
  const Numbers head = existing.first(existing.size() - between(existing, plan, 0, {}).size());
  const Numbers tail = between(existing, plan, frames, {});
  const Monitor& monitor = plan.render.monitor;
  if (!head.empty())
    note(monitor, Code::report, describe_strays(head, plan, "before the start of"));
  if (!tail.empty())
    warn(monitor, Code::stale_output, describe_strays(tail, plan, "past the end of"));
}

/// The indices, in order, of those of `existing` that need no drawing.
std::vector<std::int64_t> frames_to_keep(Numbers existing, const Plan& plan,
                                         const FrameLabels& labels) {
  constexpr std::int64_t stale = -1;
  std::vector<std::int64_t> kept(existing.size());
  render::for_each_in_parallel(existing.size(), [&](std::size_t i) {
    check_not_cancelled(plan.render.monitor);
    const std::int64_t index = existing[i] - plan.timetable().number(0);
    kept[i] = labels.matches(plan.output.numbered.with(existing[i]), index) ? index : stale;
  });
  const auto stale_count = static_cast<std::int64_t>(std::erase(kept, stale));
  report_resuming(plan.render.monitor, std::ssize(kept), stale_count, plan.frames());
  return kept;
}

}  // namespace

void write_sequence(const Plan& plan, render::Player& player) {
  const NumberedName& name = plan.output.numbered;
  const std::optional<std::int64_t> length = plan.timetable().frames;
  const std::vector<std::int64_t> existing = name.existing();
  for (const std::int64_t number : between(existing, plan, 0, length)) {
    plan.inputs.check(name.with(number));
  }
  if (length) report_strays(existing, plan, *length);
  const FrameLabels labels(plan);
  std::vector<std::int64_t> kept;
  if (plan.options.skip_existing) {
    kept = frames_to_keep(between(existing, plan, plan.first, plan.end), plan, labels);
  }
  if (std::ssize(kept) == plan.frames()) return;

  Drawing drawing(plan, player);
  const auto next = [&] {
    std::optional<Shot> shot = drawing.next_frame();
    for (; shot && std::ranges::binary_search(kept, shot->index); shot = drawing.next_frame()) {
      drawing.step_skipped();
    }
    return shot;
  };
  std::int64_t accepted = 0;
  const auto accept = [&](const Shot& shot, media::Frame frame) {
    ++accepted;
    media::Stream one = plan.stream();
    one.path = name.with(plan.timetable().number(shot.index));
    return save_still(
        one, plan.output.format, std::move(frame),
        [&labels, path = one.path, index = shot.index] { labels.attach(path, index); });
  };
  drawing.run({.next = next, .accept = accept});
  if (!length) report_strays(existing, plan, accepted);
}

}  // namespace whorl::exporting

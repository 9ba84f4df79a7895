#include "export/export.h"

#include "export/plan.h"
#include "export/transition.h"
#include "export/writers.h"

namespace whorl::exporting {
namespace {

constexpr Size sheet_cell{256, 256};

}  // namespace

void export_frames(const render::Graph& graph, const RenderOptions& render,
                   const render::Services& services, const ExportOptions& options) {
  const Output output = describe_output(options);
  RenderOptions arranged = render;
  std::optional<Transition> transition;
  if (const auto seconds = options.timing.transition)
    transition = arrange_transition(*seconds, arranged);
  const bool sheet = output.layout == Layout::sheet;
  render::Player player(graph, arranged, services,
                        sheet ? std::optional(sheet_cell) : std::nullopt);
  check_not_replacing(player.facts().files, options.output);
  const Plan plan = plan_export(options, output, render, player.facts(), transition);
  player.run_on_threads([&] { write_output(plan, player); });
}

}  // namespace whorl::exporting

#include <fmt/core.h>

#include <memory>

#include "commands.h"
#include "console.h"
#include "json.h"
#include "probe_options.h"
#include "probe_report.h"
#include "whorl/debug.h"

namespace whorl::cli {
namespace {

constexpr const char* probe_examples = R"(Examples:
  whorl probe shader.frag --pixel 640,360 --time 2
  whorl probe shader.frag --pixel 640,360 --turn 24=3 --json
  whorl probe saved.json --pixel 10,10 --pass "Buffer A")";

int run_probe(ProbeRequest& request) {
  const Result<Program> program = load(request.input, request.settings);
  if (!program) return report_failure(program.errors());
  const Result<Probe> result = probe(*program, request.settings.render, request.options);
  if (!result) return report_failure(result.errors());
  if (request.json) {
    print_json(probe_json(*result, request.options.pixel));
  } else {
    fmt::print("{}", probe_text(*result, request.options.pixel, "--pass"));
  }
  return exit_done;
}

}  // namespace

Command probe_command() {
  const auto request = std::make_shared<ProbeRequest>();
  return {.name = "probe",
          .summary = "Print one pixel's values, line by line",
          .groups = probe_options(*request),
          .examples = probe_examples,
          .run = [request] { return run_probe(*request); }};
}

}  // namespace whorl::cli

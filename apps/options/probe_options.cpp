#include "probe_options.h"

#include "values.h"

namespace whorl::cli {
namespace {

OptionGroup pixel_options(ProbeOptions& options) {
  const auto set_turn = [&](Text text) {
    const auto [line, turn] = read_assignment(text, "LINE=N");
    options.turns[read_int(line)] = read_count(turn);
  };
  const auto set_call = [&](Text text) {
    const auto [name, call] = read_assignment(text, "NAME=N");
    options.calls[name] = read_count(call);
  };
  return {
      "Probe",
      {{"--pixel", "X,Y", "From the frame's top left",
        [&](Text text) { options.pixel = read_point(text); }, false, true},
       {"--time", "S", "Default 0", [&](Text text) { options.time.seconds = read_number(text); }},
       {"--fps", "F", "Default: the scene's, or 30",
        [&](Text text) { options.time.fps = read_rate(text); }},
       {"--pass", "NAME", "A pass, layer or buffer; default: the last drawn over the pixel",
        [&](Text text) { options.pass = text; }},
       {"--turn", "LINE=N", "That turn of the loop on that line, not its last", set_turn, true},
       {"--call", "NAME=N", "That call of a function, not its last", set_call, true}}};
}

}  // namespace

std::vector<OptionGroup> probe_options(ProbeRequest& request) {
  Settings& settings = request.settings;
  OptionGroup own = pixel_options(request.options);
  own.options.push_back({"--json", "", "For scripts", [&](Text) { request.json = true; }});
  return {{"Input", {input_option(request.input)}},
          own,
          picture_options(settings),
          reading_options(settings),
          engine_options(settings),
          resource_options(settings),
          message_options(settings)};
}

}  // namespace whorl::cli

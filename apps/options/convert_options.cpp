#include "convert_options.h"

#include "target_option.h"
#include "values.h"

namespace whorl::cli {
namespace {

/// The pointer and the keys are the game's to give, so their options are left out.
OptionGroup default_options(Settings& settings) {
  OptionGroup group = picture_options(settings);
  group.title = "Defaults of the result";
  std::erase_if(group.options, [](const Option& one) {
    return one.names == "--mouse" || one.names == "--events";
  });
  return group;
}

}  // namespace

std::vector<OptionGroup> convert_options(ConvertRequest& request) {
  Option target = target_option([&](Target chosen) { request.options.target = chosen; });
  Option folder = {"-o,--output", "FOLDER", "Where the files go; none is ever overwritten",
                   [&](Text text) { request.folder = text; }};
  target.required = folder.required = true;
  const Option name = {"--name", "NAME", "What to call them; default: the input's name",
                       [&](Text text) { request.options.name = text; }};
  const Option fps = {"--fps", "F", "Steps of feedback in a second; default: the input's, or 30",
                      [&](Text text) { request.options.fps = read_rate(text); }};
  const Option halves = {"--half-floats", "",
                         "For Godot: buffers that are three times as fast, but have 16 bits",
                         [&](Text) { request.options.half_floats = true; }};
  const Option unchecked = {"--no-check", "", "Do not draw the result and compare it",
                            [&](Text) { request.options.check = false; }};
  return {{"Options", {input_option(request.input), target, folder, name, fps, halves, unchecked}},
          default_options(request.settings),
          reading_options(request.settings),
          resource_options(request.settings),
          message_options(request.settings)};
}

}  // namespace whorl::cli

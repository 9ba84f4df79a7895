#include "whorl/convert.h"

#include <fmt/core.h>

#include <cstdio>
#include <memory>

#include "commands.h"
#include "console.h"
#include "shared_options.h"
#include "target_option.h"
#include "values.h"

namespace whorl::cli {
namespace {

constexpr const char* convert_examples = R"(Examples:
  whorl convert clouds.frag --for godot -o game/effects
  whorl convert saved.json --for love --stand-ins -o game
  whorl convert @whirlpool --for web --set twist=3 -o site)";

struct ConvertRequest {
  std::string input;
  std::string folder;
  Settings settings;
  ConvertOptions options;
};

int convert_input(ConvertRequest& request) {
  const Result<Program> program = load(request.input, request.settings);
  if (!program) return report_failure(program.errors());
  request.options.render = request.settings.render;
  const Result<Conversion> conversion = convert_program(*program, request.folder, request.options);
  if (!conversion) return report_failure(conversion.errors());

  for (const std::filesystem::path& file : conversion->files) std::puts(file.c_str());
  std::fflush(stdout);
  if (!request.settings.render.monitor.on_diagnostic) return exit_done;
  const std::optional<double> agreement = conversion->agreement;
  fmt::print(
      stderr, "\n{}\nThe steps are at the top of {}.\n",
      agreement ? fmt::format(
                      "Whorl drew the original and the converted shaders: {:.1f}% of pixels agree.",
                      100 * *agreement)
                : "Whorl has not compared the result with the original.",
      printable(conversion->instructions.string()));
  return exit_done;
}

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

Command convert_command() {
  const auto request = std::make_shared<ConvertRequest>();
  Option target = target_option([request](Target chosen) { request->options.target = chosen; });
  Option folder = {"-o,--output", "FOLDER", "Where the files go; none is ever overwritten",
                   [request](Text text) { request->folder = text; }};
  target.required = folder.required = true;
  const Option name = {"--name", "NAME", "What to call them; default: the input's name",
                       [request](Text text) { request->options.name = text; }};
  const Option fps = {"--fps", "F", "Steps of feedback in a second; default: the input's, or 30",
                      [request](Text text) { request->options.fps = read_rate(text); }};
  const Option halves = {"--half-floats", "",
                         "For Godot: buffers that are three times as fast, but have 16 bits",
                         [request](Text) { request->options.half_floats = true; }};
  const Option unchecked = {"--no-check", "", "Do not draw the result and compare it",
                            [request](Text) { request->options.check = false; }};
  return {.name = "convert",
          .summary = "Write a shader for a game engine, Shadertoy or a web page",
          .groups = {{"Options",
                      {input_option(request->input), target, folder, name, fps, halves, unchecked}},
                     default_options(request->settings),
                     reading_options(request->settings),
                     message_options(request->settings)},
          .examples = convert_examples,
          .run = [request] { return convert_input(*request); }};
}

}  // namespace whorl::cli

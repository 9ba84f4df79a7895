#include "whorl/convert.h"

#include <fmt/core.h>

#include <cstdio>
#include <memory>

#include "commands.h"
#include "console.h"
#include "convert_options.h"
#include "whorl/text.h"

namespace whorl::cli {
namespace {

constexpr const char* convert_examples = R"(Examples:
  whorl convert clouds.frag --for godot -o game/effects
  whorl convert saved.json --for love --stand-ins -o game
  whorl convert @whirlpool --for web --set twist=3 -o site)";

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

}  // namespace

Command convert_command() {
  const auto request = std::make_shared<ConvertRequest>();
  return {.name = "convert",
          .summary = "Write a shader for a game engine, Shadertoy or a web page",
          .groups = convert_options(*request),
          .examples = convert_examples,
          .run = [request] { return convert_input(*request); }};
}

}  // namespace whorl::cli

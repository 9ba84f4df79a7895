#include "whorl/effects.h"

#include <fmt/core.h>

#include <cstdio>
#include <memory>

#include "commands.h"
#include "console.h"
#include "json.h"
#include "parameter_table.h"
#include "shared_options.h"

namespace whorl::cli {
namespace {

constexpr const char* effects_examples = R"(Examples:
  whorl effects
  whorl effects whirlpool
  whorl effects --json)";

struct EffectsRequest {
  std::optional<std::string> name;
  bool json = false;
};

Result<Program> load_effect(const Effect& effect) {
  return Program::load("@" + effect.name, {.monitor = console_monitor()});
}

nlohmann::ordered_json json_of(const Effect& effect, const Program& program) {
  return {{"name", effect.name},
          {"kind", effect.is_texture ? "texture" : "effect"},
          {"description", effect.summary},
          {"size", program.declared().size},
          {"loop", program.declared().loop},
          {"parameters", program.parameters()}};
}

int list_as_json() {
  auto items = nlohmann::ordered_json::array();
  for (const Effect& effect : built_in_effects()) {
    const Result<Program> program = load_effect(effect);
    if (!program) return report_failure(program.errors());
    items.push_back(json_of(effect, *program));
  }
  print_json(items);
  return exit_done;
}

int list() {
  std::string effects = "Effects, for 'whorl render @NAME' and 'whorl new NAME':\n";
  std::string textures = "\nTextures, for '--texture SAMPLER=@NAME':\n";
  for (const Effect& effect : built_in_effects()) {
    (effect.is_texture ? textures : effects) +=
        fmt::format("  {:13} {}\n", effect.name, effect.summary);
  }
  std::fputs((effects + textures + "\n'whorl effects NAME' lists its parameters.\n").c_str(),
             stdout);
  return exit_done;
}

std::string description_of(const Effect& effect, const Program& program) {
  const Declarations& declared = program.declared();
  std::string text = fmt::format("@{}: {}\n", effect.name, effect.summary);
  if (declared.size) {
    text += fmt::format("It is {}x{}.\n", declared.size->width, declared.size->height);
  }
  if (effect.is_texture) return text;
  if (declared.loop) text += fmt::format("It loops in {:g} s.\n", *declared.loop);
  return text + fmt::format(
                    "\nParameters, for --set and --texture:\n{1}\n"
                    "Examples:\n  whorl render @{0} --size 256x256 -o {0}.webp\n  whorl new {0}\n",
                    effect.name, describe(program.parameters()));
}

int show(const std::string& name, bool json) {
  const Result<Effect> effect = find_effect(name);
  if (!effect) return report_failure(effect.errors());
  const Result<Program> program = load_effect(*effect);
  if (!program) return report_failure(program.errors());
  if (json) {
    print_json(json_of(*effect, *program));
  } else {
    std::fputs(description_of(*effect, *program).c_str(), stdout);
  }
  return exit_done;
}

}  // namespace

Command effects_command() {
  const auto request = std::make_shared<EffectsRequest>();
  const Option name{"NAME", "EFFECT", "An effect or texture to describe",
                    [request](const std::string& text) { request->name = text; }};
  const Option json{"--json", "", "Print a list of objects, or with NAME one object",
                    [request](const std::string&) { request->json = true; }};
  return {.name = "effects",
          .summary = "List the built-in effects, or describe one",
          .groups = {{"Options", {name, json}}},
          .examples = effects_examples,
          .run = [request] {
            if (request->name) return show(*request->name, request->json);
            return request->json ? list_as_json() : list();
          }};
}

}  // namespace whorl::cli

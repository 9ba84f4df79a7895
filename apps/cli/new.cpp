#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdio>
#include <memory>

#include "command.h"
#include "console.h"
#include "target_option.h"
#include "whorl/effects.h"

namespace whorl::cli {
namespace {

constexpr const char* new_examples = R"(Examples:
  whorl new blank
  whorl new portal my-portal
  whorl new whirlpool --for gamemaker)";

struct NewRequest {
  std::string name;
  std::optional<std::string> folder;
  std::optional<Target> target;
};

EffectForm form_for(std::optional<Target> target) {
  // In the order of Target.
  constexpr std::array forms = {EffectForm::godot, EffectForm::love,    EffectForm::gamemaker,
                                EffectForm::unity, EffectForm::threejs, EffectForm::shadertoy,
                                EffectForm::web};
  return target ? forms.at(static_cast<std::size_t>(*target)) : EffectForm::whorl;
}

/// As a shell would take it back.
std::string as_word(std::string path) {
  if (path.starts_with('-')) path.insert(0, "./");
  const auto is_plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("/._-").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(path, is_plain)) return path;
  std::string word = "'";
  for (const char c : path) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

int copy_out(const NewRequest& request) {
  const Result<Effect> effect = find_effect(request.name);
  if (!effect) return report_failure(effect.errors());
  const std::string suffix =
      request.target ? "-" + target_names().at(static_cast<std::size_t>(*request.target)) : "";
  const Result<EffectCopy> copy = copy_effect(
      effect->name, request.folder.value_or(effect->name + suffix), form_for(request.target));
  if (!copy) return report_failure(copy.errors());

  for (const std::filesystem::path& file : copy->files) std::puts(file.c_str());
  std::fflush(stdout);
  const std::string output = effect->is_texture
                                 ? fmt::format("-o {}.png", effect->name)
                                 : fmt::format("--size 256x256 -o {}.webp", effect->name);
  const std::string viewing = copy->input.empty() ? ""
                                                  : fmt::format(" To see it:\n  whorl render {} {}",
                                                                as_word(copy->input), output);
  fmt::print(stderr, "\n{} {}.{}\n", request.target ? "The steps are at the top of" : "Edit",
             as_word(copy->instructions), viewing);
  return exit_done;
}

}  // namespace

Command new_command() {
  const auto request = std::make_shared<NewRequest>();
  const Option name{.names = "NAME",
                    .value = "EFFECT",
                    .help = "An effect from 'whorl effects', or blank",
                    .apply = [request](const std::string& text) { request->name = text; },
                    .required = true};
  const Option folder{"FOLDER", "FOLDER", "Where the files go. Default: NAME, or NAME-HOST",
                      [request](const std::string& text) { request->folder = text; }};
  const Option host = target_option([request](Target chosen) { request->target = chosen; });
  return {.name = "new",
          .summary = "Copy out a built-in effect, to edit or to use elsewhere",
          .groups = {{"Options", {name, folder, host}}},
          .examples = new_examples,
          .run = [request] { return copy_out(*request); }};
}

}  // namespace whorl::cli

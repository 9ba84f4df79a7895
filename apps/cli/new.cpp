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
#include "whorl/templates.h"

namespace whorl::cli {
namespace {

constexpr const char* new_examples = R"(Examples:
  whorl new blank
  whorl new godot my-shader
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
    return std::isalnum(c) != 0 || std::string_view("/._-").contains(c);
  };
  if (std::ranges::all_of(path, is_plain)) return path;
  std::string word = "'";
  for (const char c : path) word += c == '\'' ? "'\\''" : std::string(1, c);
  return word + "'";
}

std::vector<std::string> template_names() {
  std::vector<std::string> names;
  for (const Template& one : templates()) names.emplace_back(one.name);
  return names;
}

int start_from(const Template& chosen, const NewRequest& request) {
  if (request.target) {
    throw UsageError(fmt::format("'{}' is a template, and --for is for effects", request.name));
  }
  const std::filesystem::path folder = request.folder.value_or(std::string(chosen.name));
  const std::filesystem::path file = folder / fmt::format("{}{}", chosen.name, chosen.ending);
  if (const Result<> written = write_template(chosen, file); !written) {
    return report_failure(written.errors());
  }
  std::puts(file.c_str());
  std::fflush(stdout);
  fmt::print(stderr, "\nEdit {0}. To see it:\n  whorl render {0} --stand-ins -o {1}.png\n",
             as_word(file), chosen.name);
  return exit_done;
}

int copy_out(const NewRequest& request) {
  if (const std::optional<Template> chosen = find_template(request.name)) {
    return start_from(*chosen, request);
  }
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
  const Option name{
      .names = "NAME",
      .value = "EFFECT",
      .help = "An effect from 'whorl effects', blank, or a template: " + joined(template_names()),
      .apply = [request](const std::string& text) { request->name = text; },
      .required = true};
  const Option folder{"FOLDER", "FOLDER", "Where the files go. Default: NAME, or NAME-HOST",
                      [request](const std::string& text) { request->folder = text; }};
  const Option host = target_option([request](Target chosen) { request->target = chosen; });
  return {.name = "new",
          .summary = "Start from a host's template, or copy out a built-in effect",
          .groups = {{"Options", {name, folder, host}}},
          .examples = new_examples,
          .run = [request] { return copy_out(*request); }};
}

}  // namespace whorl::cli

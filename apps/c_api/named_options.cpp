#include "named_options.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

#include "errors.h"
#include "handles.h"
#include "values.h"

namespace whorl::c_api {
namespace {

using Options = std::vector<cli::Option>;
using Names = std::initializer_list<std::string_view>;

/// `--motion-blur` is `motion_blur`.
std::string name_of(const cli::Option& option) {
  std::string name = option.names.substr(option.names.rfind("--") + 2);
  std::ranges::replace(name, '-', '_');
  return name;
}

/// Leaves out what a function takes as an argument, and what only a command in a terminal can do.
Options offered_in(std::vector<cli::OptionGroup> groups) {
  const Names left_out = {"output", "for", "pixel", "json", "quiet", "timeout", "watch"};
  Options options;
  for (cli::OptionGroup& group : groups) {
    for (cli::Option& option : group.options) {
      if (option.is_positional() || std::ranges::contains(left_out, name_of(option))) continue;
      options.push_back(std::move(option));
    }
  }
  return options;
}

/// Those that write to LoadOptions.
std::vector<cli::OptionGroup> loading_options(cli::Settings& settings) {
  return {cli::reading_options(settings), cli::resource_options(settings)};
}

/// The program has been read by the time of any other job.
Options after_loading(std::vector<cli::OptionGroup> groups) {
  cli::Settings unused;
  for (const cli::OptionGroup& loading : loading_options(unused)) {
    std::erase_if(groups, [&](const cli::OptionGroup& one) { return one.title == loading.title; });
  }
  return offered_in(std::move(groups));
}

cli::OptionGroup only(Names names, cli::OptionGroup group) {
  std::erase_if(group.options, [&](const cli::Option& option) {
    return !std::ranges::contains(names, name_of(option));
  });
  return group;
}

Options offered(WhorlJob job, cli::RenderRequest& request) {
  cli::Settings& settings = request.settings;
  ExportOptions& options = request.options;
  if (job == WHORL_EXPORT) return after_loading(cli::render_options(request));
  std::vector<cli::OptionGroup> groups;
  if (job == WHORL_LOAD) groups = loading_options(settings);
  groups.push_back(cli::message_options(settings));
  if (job == WHORL_LOAD) return offered_in(std::move(groups));
  groups.push_back(cli::picture_options(settings));
  groups.push_back(cli::backend_options(settings));
  groups.push_back(cli::debug_options(request));
  if (job == WHORL_RENDERER) return offered_in(std::move(groups));
  groups.push_back(cli::pixel_art_options(options));
  groups.push_back(only({"background", "aa", "motion_blur", "dither", "no_dither"},
                        cli::output_options(options)));
  groups.push_back(only({"region"}, cli::farm_options(options)));
  groups.push_back(job == WHORL_STILL
                       ? only({"time", "fps", "transition"}, cli::time_options(options.timing))
                       : cli::time_options(options.timing));
  return offered_in(std::move(groups));
}

const cli::Option* find_option(const Options& options, std::string_view name) {
  const auto found = std::ranges::find_if(
      options, [&](const cli::Option& option) { return name_of(option) == name; });
  return found != options.end() ? &*found : nullptr;
}

/// A flag's `no_NAME` twin is reached as `NAME=false`, so it is listed under that name.
std::string listed_name(const cli::Option& option) {
  const std::string name = name_of(option);
  return name.starts_with("no_") ? name.substr(3) : name;
}

[[noreturn]] void refuse_name(const Options& options, std::string_view name) {
  std::vector<std::string> names(options.size());
  std::ranges::transform(options, names.begin(), listed_name);
  names.erase(std::unique(names.begin(), names.end()), names.end());
  throw Refusal(
      DiagnosticCode::invalid_option,
      fmt::format("'{}' is no option of this job; they are {}", name, cli::joined(names)));
}

/// Throws UsageError for a bad value.
void apply_one(const Options& options, const std::string& name,
               const std::optional<std::string>& value) {
  const cli::Option* option = find_option(options, name);
  if (option != nullptr && !option->value.empty()) return option->apply(value.value_or(""));
  const cli::Option* opposite = find_option(options, "no_" + name);
  if (option == nullptr && opposite == nullptr) refuse_name(options, name);
  const bool is_on = cli::read_choice(value.value_or("true"), {"true", "false"}) == "true";
  if (const cli::Option* flag = is_on ? option : opposite) flag->apply("");
}

void apply_all(const char* const* named, const Options& options) {
  for (const std::string& word : list_of<std::string>(named)) {
    const std::size_t equals = word.find('=');
    const std::string name = word.substr(0, equals);
    const auto value = equals != word.npos ? std::optional(word.substr(equals + 1)) : std::nullopt;
    try {
      apply_one(options, name, value);
    } catch (const cli::UsageError& error) {
      throw Refusal(DiagnosticCode::invalid_option,
                    fmt::format("{} cannot be '{}': {}", name, value.value_or(""), error.what()));
    }
  }
}

nlohmann::ordered_json options_json(WhorlJob job) {
  cli::RenderRequest render;
  cli::ConvertRequest convert;
  cli::ProbeRequest probe;
  cli::CompareRequest compare;
  const Options options = [&] {
    if (job == WHORL_CONVERT) return after_loading(cli::convert_options(convert));
    if (job == WHORL_PROBE) return after_loading(cli::probe_options(probe));
    if (job == WHORL_COMPARE) return offered_in(cli::compare_options(compare));
    return offered(job, render);
  }();
  auto json = nlohmann::ordered_json::object();
  for (const cli::Option& option : options) {
    json.emplace(listed_name(option),
                 nlohmann::ordered_json{{"value", option.value}, {"repeats", option.repeats}});
  }
  return json;
}

}  // namespace

void apply_named(const char* const* named, WhorlJob job, cli::RenderRequest& request) {
  if (named != nullptr && *named != nullptr) apply_all(named, offered(job, request));
}

void apply_named(const char* const* named, cli::ConvertRequest& request) {
  apply_all(named, after_loading(cli::convert_options(request)));
}

void apply_named(const char* const* named, cli::ProbeRequest& request) {
  apply_all(named, after_loading(cli::probe_options(request)));
}

void apply_named(const char* const* named, cli::CompareRequest& request) {
  apply_all(named, offered_in(cli::compare_options(request)));
}

const std::string& name_of(OptionId option) {
  static const auto* const names = [] {
    // The empty name is for an option that the table lacks.
    auto* found = new std::map<std::optional<OptionId>, std::string>{{std::nullopt, ""},
                                                                     {OptionId::probe, "pixel"}};
    cli::RenderRequest unused;
    for (const cli::Option& one : cli::Command{.groups = cli::render_options(unused)}.options()) {
      if (one.id) (*found)[one.id] = name_of(one);
    }
    return found;
  }();
  return names->at(names->contains(option) ? std::optional(option) : std::nullopt);
}

}  // namespace whorl::c_api

WhorlDiagnostic* whorl_named_options(WhorlJob job, char** json) {
  return whorl::c_api::errors_of_making(
      json, [&] { return whorl::c_api::c_json(whorl::c_api::options_json(job)); });
}

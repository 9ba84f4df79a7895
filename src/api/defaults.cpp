#include "whorl/defaults.h"

#include <algorithm>
#include <array>

#include "api/guarded.h"
#include "api/program_state.h"
#include "base/file_name.h"
#include "base/report.h"
#include "base/text.h"
#include "hosts/default_edits.h"
#include "hosts/input.h"
#include "hosts/json.h"
#include "hosts/shadertoy/saved.h"
#include "render/builtins.h"
#include "render/value.h"
#include "scene/edit.h"

namespace whorl {
namespace {

using hosts::DefaultPlace;
using SourceTexts = std::map<std::filesystem::path, std::string>;

/// None if the value changes from frame to frame, or means something only in its scene.
std::vector<double> constant_numbers(const std::string& text, const std::string& type) {
  std::optional<render::ValueShape> shape;
  if (!contains_any(type, {"mat", "["})) {
    const int rows = contains_any(type, {"vec"}) ? type.back() - '0' : 1;
    shape = {.rows = rows, .is_color = rows == 4};
  }
  const render::Builtins builtins;
  try {
    render::Value value(text, shape, builtins.variables());
    if (!value.is_constant()) return {};
    const std::span<const double> numbers = value.evaluate();
    return {numbers.begin(), numbers.end()};
  } catch (const render::BadValue&) {
    return {};
  }
}

bool has_default(const Parameter& parameter, const hosts::NewDefault& value) {
  const std::string text = parameter.default_value.value_or("");
  const auto as_float = [](double number) { return static_cast<float>(number); };
  if (!value.numbers.empty()) {
    return std::ranges::equal(constant_numbers(text, parameter.type), value.numbers, {}, as_float,
                              as_float);
  }
  // A comment may need brackets around it.
  const auto bare = [](std::string spelt) {
    std::erase_if(spelt, [](char c) { return contains_any(" \t\n;()", {{&c, 1}}); });
    return spelt;
  };
  return bare(text) == bare(value.text);
}

std::map<std::string, Parameter> parameters_by_name(const Program& program) {
  std::map<std::string, Parameter> all;
  for (const Parameter& one : program.parameters()) all[one.name] = one;
  for (const Parameter& one : program.knobs()) all[one.name] = one;
  return all;
}

std::string without_layers(const std::string& name) { return name.substr(name.rfind('.') + 1); }

/// Changes an input's sources one value at a time, and keeps each change that reads back right.
class DefaultChanger {
 public:
  DefaultChanger(std::filesystem::path input, const LoadOptions& options)
      : input_(std::move(input)), options_(options) {
    options_.monitor = {.cancel = options.monitor.cancel};
    Result<Program> program = Program::load(input_, options_);
    if (!program) throw Failure(program.errors());
    program_ = *std::move(program);
  }

  /// Returns why it cannot, if it cannot.
  std::optional<std::string> change(const std::string& name, const std::string& text) {
    const std::map<std::string, Parameter> all = parameters_by_name(*program_);
    const auto found = all.find(name);
    if (found == all.end()) return "the input has no such parameter";
    const Parameter& parameter = found->second;
    hosts::NewDefault value = {parameter, text, constant_numbers(text, parameter.type)};
    value.parameter.name = without_layers(name);
    if (has_default(parameter, value) || change_shader(name, value) || change_scene(name, text))
      return std::nullopt;
    return value.numbers.empty() ? "its default can only be plain numbers"
                                 : "its shader has no place for this default";
  }

  SourceTexts changed;

 private:
  /// Where the passes declare a name, and where else they get its value from.
  struct Sites {
    std::vector<SourceLocation> declared;
    std::vector<SourceLocation> given;
  };

  [[nodiscard]] bool is_scene() const { return program_->host() == "scene"; }

  [[nodiscard]] Sites sites_of(const std::string& name) const {
    const render::Graph& graph = program_->state().graph;
    Sites sites;
    const auto add = [](std::vector<SourceLocation>& list, const SourceLocation& where) {
      if (!std::ranges::contains(list, where)) list.push_back(where);
    };
    for (const Pass* pass : graph.all_passes()) {
      for (const DeclaredName& one : pass->declared) {
        if (graph.full_name(*pass, one.name) != name) continue;
        if (one.location) add(sites.declared, *one.location);
        const auto source = pass->values.find(one.name);
        const auto* value =
            source != pass->values.end() ? std::get_if<UniformValue>(&source->second) : nullptr;
        if (value == nullptr || !value->location) continue;
        const bool is_declaration = one.location && one.location->file == value->location->file &&
                                    one.location->line == value->location->line;
        if (!is_declaration) add(sites.given, *value->location);
      }
    }
    return sites;
  }

  bool change_shader(const std::string& name, const hosts::NewDefault& value) {
    const Sites sites = sites_of(name);
    constexpr std::array places = {DefaultPlace::isf_header, DefaultPlace::stored,
                                   DefaultPlace::initialiser, DefaultPlace::comment,
                                   DefaultPlace::new_initialiser};
    return std::ranges::any_of(places, [&](DefaultPlace place) {
      const bool is_apart = place == DefaultPlace::isf_header || place == DefaultPlace::stored;
      SourceTexts texts;
      for (const SourceLocation& where : is_apart ? sites.given : sites.declared)
        edit(texts, where, place, value);
      const std::optional<Program> program = texts.empty() ? std::nullopt : load_with(texts);
      return program && changes_only(*program, name, value) && keep(texts, *program);
    });
  }

  bool change_scene(const std::string& name, const std::string& text) {
    if (!is_scene()) return false;
    const std::filesystem::path path = hosts::editing_path(input_);
    const Result<std::string> scene =
        api::guarded([&] { return scene::edit_scene(read(path), {.values = {{name, text}}}); });
    const std::optional<Program> program = scene ? load_with({{path, *scene}}) : std::nullopt;
    return program && keep({{path, *scene}}, *program);
  }

  [[nodiscard]] std::string read(const std::filesystem::path& path) const {
    hosts::LoadOptions reading;
    reading.editing = &options_.editing;
    return hosts::read_source(path, reading);
  }

  void edit(SourceTexts& texts, const SourceLocation& where, DefaultPlace place,
            const hosts::NewDefault& value) const {
    // Messages call a tab of a saved Shadertoy `FILE (TAB)`.
    const std::size_t bracket = where.file.rfind(" (");
    const bool is_tab = where.file.ends_with(')') && bracket != std::string::npos &&
                        ending_of(where.file.substr(0, bracket)) == ".json";
    const auto path = hosts::editing_path(is_tab ? where.file.substr(0, bracket) : where.file);
    const bool is_built_in = path.native().starts_with('@');
    if (ending_of(path) == ".toml" || (is_built_in && is_scene())) return;
    Result<std::string> bytes =
        api::guarded([&] { return texts.contains(path) ? texts[path] : read(path); });
    if (!bytes) return;
    const auto edited = [&](std::string_view code) {
      return hosts::with_default(code, where.line, where.column, place, value);
    };
    if (!is_tab) {
      if (std::optional<std::string> code = edited(*bytes)) texts[path] = std::move(*code);
      return;
    }
    for (const SavedTab& tab : hosts::find_saved_tabs(*bytes)) {
      if (where.file.substr(bracket) != " (" + tab.name + ")") continue;
      const hosts::Json old = hosts::parse_json(bytes->substr(tab.offset, tab.length),
                                                [&](std::size_t) { return where; });
      if (const std::optional<std::string> code = edited(hosts::text_of(old)))
        texts[path] = bytes->replace(tab.offset, tab.length, hosts::Json(*code).dump());
      return;
    }
  }

  [[nodiscard]] std::optional<Program> load_with(const SourceTexts& texts) const {
    LoadOptions options = options_;
    for (const auto& [path, text] : texts) options.editing.texts[path] = text;
    const Result<Program> program = Program::load(input_, options);
    check_not_cancelled(options_.monitor);
    return program ? std::optional(*program) : std::nullopt;
  }

  /// Whether `name` has the value as its default, and no other layer of that shader has changed.
  [[nodiscard]] bool changes_only(const Program& program, const std::string& name,
                                  const hosts::NewDefault& value) const {
    const std::map<std::string, Parameter> after = parameters_by_name(program);
    if (!after.contains(name) || !has_default(after.at(name), value)) return false;
    return std::ranges::all_of(parameters_by_name(*program_), [&](const auto& entry) {
      const auto& [other, before] = entry;
      return other == name || without_layers(other) != value.parameter.name ||
             !after.contains(other) || after.at(other).default_value == before.default_value;
    });
  }

  bool keep(const SourceTexts& texts, const Program& program) {
    for (const auto& [path, text] : texts) options_.editing.texts[path] = changed[path] = text;
    program_ = program;
    return true;
  }

  std::filesystem::path input_;
  LoadOptions options_;
  std::optional<Program> program_;
};

}  // namespace

Result<NewDefaults> change_defaults(const std::filesystem::path& input, const LoadOptions& options,
                                    const std::map<std::string, std::string>& values) {
  return api::guarded([&] {
    DefaultChanger changer(input, options);
    NewDefaults result;
    for (const auto& [name, text] : values) {
      if (const std::optional<std::string> reason = changer.change(name, text))
        result.refused[name] = *reason;
    }
    result.texts = std::move(changer.changed);
    return result;
  });
}

}  // namespace whorl

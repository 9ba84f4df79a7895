#include "convert/targets/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "base/text.h"
#include "convert/stage_uniforms.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

struct Template {
  std::string_view name;
  std::string_view text;
};

constexpr auto templates = std::to_array<Template>({
#include "convert/templates.inc"
});

bool is_sized(const Effect& effect) {
  return !std::ranges::all_of(effect.stages, &Stage::is_full_size);
}

std::string table_list(const std::vector<std::string>& items, const TableSyntax& syntax) {
  return replaced(fmt::format("{}{}{}", syntax.list_start, joined(items), syntax.list_end), "{  }",
                  "{}");
}

std::string table_field(std::string_view name, const std::string& value,
                        const TableSyntax& syntax) {
  return fmt::format("{}{}{}", name, syntax.assign, value);
}

std::string sampling_fields(const Sampling& sampling, const TableSyntax& syntax) {
  return table_field("filter", in_quotes(name_of(sampling.filter)), syntax) + ", " +
         table_field("wrap", in_quotes(name_of(sampling.wrap)), syntax);
}

std::string size_fields(const Stage& stage, const TableSyntax& syntax) {
  const auto field = [&](std::string_view name, std::span<const double> numbers) {
    std::vector<std::string> items;
    for (const double number : numbers) items.push_back(fmt::format("{}", number));
    return table_field(name, table_list(items, syntax), syntax);
  };
  const Rect& rect = stage.rect;
  return joined({field("rect", std::array{rect.x, rect.y, rect.width, rect.height}),
                 field("factor", stage.scaling.factor), field("extra", stage.scaling.extra)});
}

}  // namespace

Filling common_filling(const Effect& effect) {
  Filling filling = {
      .texts = {{"name", effect.name},
                {"quoted_name", in_quotes(effect.name)},
                {"identifier", effect.identifier},
                {"width", std::to_string(effect.size.width)},
                {"height", std::to_string(effect.size.height)},
                {"fps", numbers_text({.type = float_type, .numbers = {effect.fps}})}}};
  const std::map<const char*, bool> flags = {
      {"parameters", !effect.controls.empty()},
      {"textures", !effect.textures.empty()},
      {"pictures", effect.has(Texture::Kind::picture) || effect.has(Texture::Kind::unbound)},
      {"buffers", effect.stages.size() > 1},
      {"sized", is_sized(effect)},
      {"feedback", effect.feedback},
      {"keys", effect.has(Texture::Kind::keyboard)},
      {"pointer", effect.reads("u_pointer") || effect.reads("u_drag") || effect.reads("u_clicks")}};
  for (const auto& [flag, is_set] : flags) {
    if (is_set) filling.flags.insert(flag);
  }
  return filling;
}

std::string fill_template(std::string_view name, const Filling& filling) {
  std::string_view rest =
      templates.at(std::ranges::find(templates, name, &Template::name) - templates.begin()).text;
  std::string text;
  std::vector<bool> kept = {true};
  while (!rest.empty()) {
    const std::size_t open = std::min(rest.find("{{"), rest.size());
    if (kept.back()) text += rest.substr(0, open);
    if (open == rest.size()) break;
    const std::size_t close = rest.find("}}", open);
    const std::string_view tag = rest.substr(open + 2, close - open - 2);
    rest.remove_prefix(close + 2);
    if (tag[0] == '#' || tag[0] == '^') {
      kept.push_back(kept.back() && filling.flags.contains(tag.substr(1)) == (tag[0] == '#'));
    } else if (tag[0] == '/') {
      kept.pop_back();
    } else {
      if (kept.back()) text += filling.texts.at(std::string(tag));
      continue;
    }
    rest.remove_prefix(1);  // A section's tag takes its line break with it.
  }
  return text;
}

std::string parameter_table(const Effect& effect, const TableSyntax& syntax,
                            const std::function<std::string(const std::string&)>& key_of) {
  std::string text;
  for (const Control& control : effect.controls) {
    const std::string numbers = numbers_text(control);
    const std::string about = range_and_description(control);
    text += fmt::format(
        "{}{},{}\n", syntax.margin,
        table_field(key_of ? key_of(control.name) : control.name,
                    control.type.is_scalar() ? numbers : table_list({numbers}, syntax), syntax),
        about.empty() ? "" : fmt::format(" {} {}", syntax.comment, about));
  }
  return text;
}

std::string picture_table(const Effect& effect, const TableSyntax& syntax,
                          const std::function<std::string(const Texture&)>& file_of) {
  std::string text;
  for (const Texture& texture : effect.textures) {
    if (texture.kind != Texture::Kind::picture && texture.kind != Texture::Kind::unbound) continue;
    text += fmt::format("{}{}{}, {}, {} }},\n", syntax.margin, syntax.record_start,
                        table_field("name", in_quotes(texture.name), syntax),
                        sampling_fields(texture.sampling, syntax),
                        table_field("file", file_of(texture), syntax));
  }
  return text;
}

std::string input_list(const Effect& effect, const Stage& stage, const TableSyntax& syntax,
                       bool with_filters) {
  std::vector<std::string> inputs;
  for (const Input& input : stage.inputs) {
    inputs.push_back(fmt::format(
        "{}{}, {}{} }}", syntax.record_start,
        table_field("sampler", in_quotes(input.sampler), syntax),
        table_field("texture", in_quotes(effect.textures[input.texture].name), syntax),
        with_filters
            ? ", " + table_field("filter", in_quotes(name_of(input.sampling.filter)), syntax)
            : ""));
  }
  if (inputs.size() < 2) return table_list(inputs, syntax);
  const std::string line =
      fmt::format("\n{0}{1}{1}", syntax.margin, syntax.margin[0] == '\t' ? "\t" : "  ");
  return fmt::format("{}{}{}{}", trimmed(syntax.list_start), line, joined(inputs, "," + line),
                     syntax.list_end);
}

std::string pass_table(const Effect& effect, std::span<const Stage> stages,
                       const TableSyntax& syntax,
                       const std::function<std::string(const Stage&)>& fields_of,
                       bool with_filters) {
  std::string text;
  for (const Stage& stage : stages) {
    std::vector<std::string> lines = {
        table_field("name", in_quotes(stage.target ? stage.name : "the picture"), syntax)};
    if (fields_of) lines[0] += ", " + fields_of(stage);
    if (stage.target) {
      const auto flag = [&](std::string_view name, bool value) {
        return table_field(name, value ? "true" : "false", syntax);
      };
      lines.push_back(joined({flag("floats", stage.floats), flag("doubled", stage.doubled),
                              flag("keeps", stage.keeps),
                              sampling_fields(effect.textures[*stage.target].sampling, syntax)}));
      if (is_sized(effect)) lines.push_back(size_fields(stage, syntax));
    }
    lines.push_back(table_field("inputs", input_list(effect, stage, syntax, with_filters), syntax));
    const std::string next =
        fmt::format(",\n{}{}", syntax.margin, syntax.margin[0] == '\t' ? "\t" : "  ");
    text += fmt::format("{}{}{} }},\n", syntax.margin, syntax.record_start, joined(lines, next));
  }
  return text;
}

std::string stage_stem(const Effect& effect, const Stage& stage) {
  return stage.target ? effect.name + "-" + stage.name : effect.name;
}

Files picture_files(const Effect& effect) {
  Files files;
  for (const Texture& texture : effect.textures) {
    if (!texture.file.empty()) files[texture.file] = texture.png;
  }
  return files;
}

std::pair<double, double> slider_range(const Control& control) {
  const auto [least, most] = std::ranges::minmax(control.numbers);
  if (control.about.minimum && control.about.maximum) {
    return {std::min(*control.about.minimum, least), std::max(*control.about.maximum, most)};
  }
  const double reach =
      control.about.is_color ? 1 : std::max({std::ceil(2 * most), std::ceil(-2 * least), 1.0});
  return {least < 0 ? -reach : 0, reach};
}

std::string indented(std::string_view text, std::string_view margin) {
  std::string result;
  for (const std::string_view line : split_lines(text))
    result += fmt::format("{}{}\n", line.empty() ? "" : margin, line);
  return result;
}

}  // namespace whorl::convert

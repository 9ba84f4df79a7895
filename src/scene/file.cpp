#include "scene/file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "base/color.h"
#include "base/error.h"
#include "base/limits.h"
#include "base/nearest_name.h"
#include "base/text.h"

namespace whorl::scene {
namespace {

constexpr std::size_t most_kilobytes = 1024;
/// toml++ recurses once for each part of a dotted key, and sets no limit of its own.
constexpr std::ptrdiff_t most_dots = 8192;
constexpr std::size_t most_parameters = 256;
/// About 30 years, within which a double still tells microseconds apart.
constexpr double latest_second = 1e9;

using Names = std::vector<std::string>;
using Member = std::pair<const toml::key*, const toml::node*>;

/// toml++ sorts a table by key.
std::vector<Member> in_file_order(const toml::table& table) {
  std::vector<Member> members;
  for (const auto& [key, node] : table) members.emplace_back(&key, &node);
  std::ranges::sort(members, [](const Member& a, const Member& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  return members;
}

/// The cure for the commonest slips in TOML, given the line from the fault onwards.
std::string_view syntax_hint(std::string_view message, std::string_view rest) {
  const auto says = [&](std::string_view words) { return message.find(words) != message.npos; };
  if (says("escape sequence")) return "; write a path with / instead of \\";
  if (says("inline table") && rest.empty()) return "; { ... } must stay on one line";
  if (rest.starts_with("\xE2\x80")) return "; quotes and dashes must be plain ones: \" ' -";
  if (rest.starts_with("\xC2\xA0")) return "; this is a no-break space, so type it again";
  if (rest.starts_with('.')) return "; a number needs a digit before its point, as in 0.5";
  if (rest.starts_with(',') && says("key-value pair"))
    return "; a decimal takes a point, and a list square brackets";
  return says("parsing value") || says("parsing boolean") || says("infinity or NaN")
             ? "; text needs quotes"
             : "";
}

class SceneReader {
 public:
  SceneReader(std::string_view text, std::string name) : name_(std::move(name)) {
    if (text.size() > most_kilobytes << 10 || std::ranges::count(text, '.') > most_dots) {
      throw Failure(Code::limit,
                    fmt::format("this scene is past the limit of {} KB, or of {} dots in its keys "
                                "and numbers",
                                most_kilobytes, most_dots),
                    SourceLocation{.file = name_});
    }
    text_ = text_for_toml(text, name_);
    lines_ = split_lines(text_);
  }

  SceneFile read() {
    toml::table root;
    try {
      root = toml::parse(text_);
    } catch (const toml::parse_error& error) {
      const SourceLocation where = locate(error.source());
      const std::string_view rest =
          std::string_view(where.text).substr(std::max(where.column, 1) - 1);
      throw Failure(
          Code::invalid_input,
          fmt::format("{}{}", error.description(), syntax_hint(error.description(), rest)), where);
    }
    check_keys(root, {"size", "fps", "duration", "loop", "background", "common", "parameters",
                      "layer", "buffer"});
    SceneFile scene;
    if (const toml::node* node = root.get("size")) scene.declared.size = size(*node);
    if (const toml::node* node = root.get("fps")) scene.declared.fps = rate(*node);
    if (const toml::node* node = root.get("duration")) scene.declared.duration = positive(*node);
    if (const toml::node* node = root.get("loop")) scene.declared.loop = positive(*node);
    if (const toml::node* node = root.get("background")) scene.declared.background = color(*node);
    if (const toml::node* node = root.get("common")) scene.common = string_entry("common", *node);
    if (const toml::node* node = root.get("parameters")) scene.parameters = parameters(*node);
    scene.buffers = layers(root, "buffer");
    scene.layers = layers(root, "layer");
    if (scene.layers.empty()) {
      throw Failure(Code::invalid_input, "a scene needs at least one [[layer]]",
                    SourceLocation{.file = name_});
    }
    return scene;
  }

 private:
  [[nodiscard]] SourceLocation locate(const toml::source_region& region) const {
    const std::size_t line = region.begin.line;
    if (line == 0 || line > lines_.size()) return {.file = name_, .line = static_cast<int>(line)};
    const std::string_view text = lines_[line - 1];
    return {name_, static_cast<int>(line),
            static_cast<int>(byte_of_column(text, region.begin.column)) + 1, std::string(text)};
  }

  [[noreturn]] void fail(const toml::node& node, const std::string& message) const {
    throw Failure(Code::invalid_input, message, locate(node.source()));
  }

  void check_keys(const toml::table& table, const Names& known) const {
    for (const auto& [key, node] : in_file_order(table)) {
      if (std::ranges::count(known, key->str()) > 0) continue;
      throw Failure(
          Code::invalid_input,
          fmt::format("unknown key '{}'{}", excerpt(key->str()), suggestion(key->str(), known)),
          locate(key->source()));
    }
  }

  [[nodiscard]] const toml::table& table(const toml::node& node) const {
    if (!node.is_table()) fail(node, "expected a table, such as { name = value }");
    return *node.as_table();
  }

  [[nodiscard]] std::string string(const toml::node& node) const {
    if (!node.is_string()) fail(node, "expected text in quotes");
    if (node.as_string()->get().find('\0') != std::string::npos) fail(node, "this text has a NUL");
    return node.as_string()->get();
  }

  [[nodiscard]] SceneEntry string_entry(const std::string& key, const toml::node& node) const {
    return {key, string(node), locate(node.source())};
  }

  [[nodiscard]] double number(const toml::node& node) const {
    const std::optional<double> value =
        node.is_string() ? parse_number<double>(string(node)) : node.value<double>();
    if (!value || !std::isfinite(*value)) fail(node, "expected a number");
    return *value;
  }

  [[nodiscard]] double positive(const toml::node& node) const {
    if (number(node) <= 0) fail(node, "expected a number above 0");
    return number(node);
  }

  [[nodiscard]] std::vector<double> numbers(const toml::node& node, std::size_t least,
                                            std::size_t most, const std::string& form) const {
    const toml::array* array = node.as_array();
    if (array == nullptr || array->size() < least || array->size() > most) {
      fail(node, "expected " + form);
    }
    std::vector<double> values;
    for (const toml::node& element : *array) values.push_back(number(element));
    return values;
  }

  [[nodiscard]] Size size(const toml::node& node) const {
    const std::vector<double> sides = numbers(node, 2, 2, "[width, height]");
    if (sides[0] != std::floor(sides[0]) || sides[1] != std::floor(sides[1])) {
      fail(node, "a size is in whole pixels");
    }
    check_picture_size(sides[0], sides[1], "the scene", locate(node.source()));
    return {static_cast<int>(sides[0]), static_cast<int>(sides[1])};
  }

  [[nodiscard]] double rate(const toml::node& node) const {
    if (!node.is_string()) return positive(node);
    const std::string text = string(node);
    const std::size_t slash = text.find('/');
    const double frames = parse_number<double>(text.substr(0, slash)).value_or(0);
    const double seconds =
        slash == std::string::npos ? 1 : parse_number<double>(text.substr(slash + 1)).value_or(0);
    if (!std::isnormal(frames / seconds) || frames / seconds < 0) {
      fail(node, "expected a rate, such as 30 or \"30000/1001\"");
    }
    return frames / seconds;
  }

  [[nodiscard]] Color color(const toml::node& node) const {
    const std::string form = "a colour's name, its hex digits, or [red, green, blue] from 0 to 1";
    if (node.is_string()) {
      const std::optional<Color> named = read_color(string(node));
      if (!named) fail(node, "expected " + form);
      return *named;
    }
    std::vector<double> channels = numbers(node, 3, 4, form);
    channels.resize(4, 1);
    if (std::ranges::min(channels) < 0 || std::ranges::max(channels) > 1) {
      fail(node, "expected " + form);
    }
    return {static_cast<float>(channels[0]), static_cast<float>(channels[1]),
            static_cast<float>(channels[2]), static_cast<float>(channels[3])};
  }

  [[nodiscard]] Rect rect(const toml::node& node) const {
    const std::vector<double> values = numbers(node, 4, 4, "[x, y, width, height]");
    if (values[2] <= 0 || values[3] <= 0) fail(node, "a rect's width and height are above 0");
    if (std::ranges::any_of(values, [](double x) { return std::abs(x) > farthest_rect; })) {
      fail(node, fmt::format("a rect is in fractions of the frame, not pixels; the limit is {}",
                             farthest_rect));
    }
    return {values[0], values[1], values[2], values[3]};
  }

  /// `names` are in the order of the enumeration.
  template <typename Choice>
  [[nodiscard]] Choice choice(const toml::node& node, const char* what, const Names& names) const {
    const std::string word = lower_case(string(node));
    const auto name = std::ranges::find(names, word);
    if (name == names.end()) {
      fail(node, fmt::format("unknown {} '{}'{}", what, excerpt(word), suggestion(word, names)));
    }
    return static_cast<Choice>(name - names.begin());
  }

  /// As a UniformValue spells it.
  [[nodiscard]] std::string value_text(const toml::node& node) const {
    if (node.is_string()) return string(node);
    if (node.is_boolean()) return node.as_boolean()->get() ? "true" : "false";
    if (node.is_number()) return fmt::format("{}", number(node));
    if (!node.is_array())
      fail(node, "expected a number, a list of them, or an expression in quotes");
    std::string text;
    for (const toml::node& element : *node.as_array()) {
      const std::string part = value_text(element);
      // Brackets keep a sweep or key frames to their own element.
      const bool animated = element.is_string() && (part.find("..") != std::string::npos ||
                                                    part.find(':') < part.find('?'));
      text += (text.empty() ? "" : ", ") + (animated ? "(" + part + ")" : part);
    }
    return text;
  }

  [[nodiscard]] SceneEntry value_entry(const std::string& key, const toml::node& node) const {
    return {key, value_text(node), locate(node.source())};
  }

  /// TOML reads `top.speed = 2` as a table within a table.
  void add_entries(std::vector<SceneEntry>& entries, const toml::node& node,
                   const std::string& prefix, bool are_strings) const {
    constexpr std::size_t longest_name = 256;
    for (const auto& [key, value] : in_file_order(table(node))) {
      const std::string name = prefix + std::string(key->str());
      if (name.size() > longest_name) {
        fail(*value, fmt::format("a name's limit is {} characters", longest_name));
      }
      if (value->is_table()) {
        add_entries(entries, *value, name + ".", are_strings);
      } else {
        entries.push_back(
            {name, are_strings ? string(*value) : value_text(*value), locate(key->source())});
      }
    }
  }

  [[nodiscard]] std::vector<SceneParameter> parameters(const toml::node& node) const {
    if (table(node).size() > most_parameters) {
      fail(node, fmt::format("the limit is {} parameters", most_parameters));
    }
    std::vector<SceneParameter> result;
    for (const auto& [key, value] : in_file_order(table(node))) {
      const std::string name(key->str());
      if (!is_identifier(name)) {
        throw Failure(Code::invalid_input,
                      "a parameter's name has only letters, digits and _, and no digit first",
                      locate(key->source()));
      }
      SceneParameter& parameter = result.emplace_back(value_entry(name, *value));
      const std::string_view line = lines_.at(value->source().end.line - 1);
      const std::size_t hash = line.find('#', byte_of_column(line, value->source().end.column));
      if (hash != std::string_view::npos) parameter.comment = trimmed(line.substr(hash + 1));
    }
    return result;
  }

  [[nodiscard]] UniformValue uniform_value(const toml::node& node) const {
    return {.expression = value_text(node), .location = locate(node.source())};
  }

  /// Whether the node is text, or a list with text in it, other than a number in quotes.
  static bool has_expression(const toml::node& node) {
    if (const auto* array = node.as_array())
      return std::any_of(array->begin(), array->end(), has_expression);
    return node.is_string() && !parse_number<double>(node.as_string()->get());
  }

  [[nodiscard]] std::optional<double> seconds(const toml::node* node) const {
    if (node == nullptr) return std::nullopt;
    if (std::abs(number(*node)) > latest_second) {
      fail(*node, fmt::format("the limit is {:.0f} seconds", latest_second));
    }
    return number(*node);
  }

  [[nodiscard]] Placement placement(const toml::table& keys) const {
    Placement result = {.start = seconds(keys.get("start")), .end = seconds(keys.get("end"))};
    if (result.end && *result.end <= result.start.value_or(0)) {
      fail(*keys.get("end"), "`end` must be after `start`; both count from the scene's time 0");
    }
    if (const toml::node* node = keys.get("rect"); node != nullptr && has_expression(*node)) {
      result.moving_rect = uniform_value(*node);
    } else if (node != nullptr) {
      result.rect = rect(*node);
    }
    if (const toml::node* node = keys.get("opacity")) {
      if (node->value_or(0.0) > 1) {
        fail(*node, "opacity runs from 0 to 1, not in percent or 255ths");
      }
      if (value_text(*node) != "1") result.opacity = uniform_value(*node);
    }
    return result;
  }

  void check_buffer_keys(const toml::table& keys) const {
    for (const char* key : {"visible", "start", "end"}) {
      if (const toml::node* node = keys.get(key)) {
        fail(*node, fmt::format("`{}` is for a layer; a buffer is never seen", key));
      }
    }
    if (const toml::node* node = keys.get("rect"); node != nullptr && has_expression(*node)) {
      fail(*node, "a buffer's rect gives its size, which cannot change");
    }
  }

  [[nodiscard]] SceneLayer layer(const toml::table& keys, const std::string& kind) const {
    check_keys(keys, {"name", "shader", "image", "rect", "blend", "opacity", "visible", "fit",
                      "start", "end", "set", "textures"});
    if (kind == "buffer") check_buffer_keys(keys);
    if (keys.contains("shader") == keys.contains("image")) {
      fail(keys, fmt::format("a {} has either a `shader` or an `image`", kind));
    }
    SceneLayer result;
    const char* const input = keys.contains("shader") ? "shader" : "image";
    result.input = string_entry(input, *keys.get(input));
    result.placement = placement(keys);
    if (const toml::node* node = keys.get("blend")) {
      result.blend =
          choice<Blend>(*node, "blend", {"normal", "add", "multiply", "screen", "replace"});
    }
    if (const toml::node* node = keys.get("fit")) {
      if (!keys.contains("image")) fail(*node, "`fit` is for an image; a shader fills its rect");
      result.fit = choice<Fit>(*node, "fit", {"stretch", "cover", "contain"});
    }
    if (const toml::node* node = keys.get("visible")) {
      if (!node->is_boolean()) fail(*node, "expected true or false");
      result.visible = node->as_boolean()->get();
    }
    if (const toml::node* node = keys.get("set")) add_entries(result.values, *node, "", false);
    if (const toml::node* node = keys.get("textures"))
      add_entries(result.textures, *node, "", true);
    return result;
  }

  std::string layer_name(const toml::table& keys, const std::string& unnamed) {
    const toml::node* node = keys.get("name");
    const std::string name = node != nullptr ? string(*node) : unnamed;
    const toml::node& place = node != nullptr ? *node : keys;
    if (name.empty() || name.size() > 64 || name.find_first_of(".,=") != std::string::npos) {
      fail(place, "a name has from 1 to 64 characters, and no dot, comma or equals sign");
    }
    if (!layer_names_.insert(name).second) {
      fail(place, fmt::format("there is already a layer or buffer called '{}'", name));
    }
    return name;
  }

  std::vector<SceneLayer> layers(const toml::table& root, const std::string& kind) {
    const toml::node* node = root.get(kind);
    if (node == nullptr) return {};
    if (!node->is_array()) fail(*node, fmt::format("write [[{}]], with two brackets", kind));
    check_pass_count(node->as_array()->size(), locate(node->source()));
    std::vector<SceneLayer> result;
    for (const toml::node& element : *node->as_array()) {
      result.push_back(layer(table(element), kind));
      result.back().name = layer_name(table(element), kind + std::to_string(result.size()));
      if (kind == "buffer" && result.back().name == "below") {
        fail(element, "'@below' is what has been drawn so far; give this buffer another name");
      }
    }
    return result;
  }

  std::string name_;
  std::string text_;
  std::vector<std::string_view> lines_;
  std::set<std::string> layer_names_;
};

}  // namespace

std::size_t byte_of_column(std::string_view line, std::size_t column) {
  std::size_t at = 0;
  for (; at < line.size(); ++at) {
    if ((line[at] & 0xC0) != 0x80 && --column == 0) break;
  }
  return at;
}

/// TOML refuses a whole file for one accent that was saved as Latin-1, even in a comment.
std::string text_for_toml(std::string_view bytes, const std::string& name) {
  std::string text = plain_text(bytes, name);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t length = character_length(std::string_view(text).substr(at));
    if (length == 0 && (text[at] & 0x80) != 0) text[at] = '?';
    at += std::max<std::size_t>(length, 1);
  }
  return text;
}

SceneFile parse_scene(std::string_view text, const std::string& name) {
  return SceneReader(text, name).read();
}

}  // namespace whorl::scene

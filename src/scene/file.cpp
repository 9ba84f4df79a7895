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
#include "scene/past_errors.h"
#include "scene/toml_reader.h"

namespace whorl::scene {
namespace {

constexpr std::size_t most_parameters = 256;
/// About 30 years, within which a double still tells microseconds apart.
constexpr double latest_second = 1e9;

class SceneReader : TomlReader {
 public:
  using TomlReader::TomlReader;

  SceneFile read() {
    const toml::table root = parse();
    attempt([&] {
      check_keys(root, {"size", "fps", "duration", "loop", "background", "common", "parameters",
                        "layer", "buffer"});
    });
    SceneFile scene;
    Declarations& declared = scene.declared;
    read_key(root, "size", [&](const toml::node& node) { declared.size = size(node); });
    read_key(root, "fps", [&](const toml::node& node) { declared.fps = rate(node); });
    read_key(root, "duration", [&](const toml::node& node) { declared.duration = positive(node); });
    read_key(root, "loop", [&](const toml::node& node) { declared.loop = positive(node); });
    read_key(root, "background",
             [&](const toml::node& node) { declared.background = color(node); });
    read_key(root, "common",
             [&](const toml::node& node) { scene.common = string_entry("common", node); });
    read_key(root, "parameters",
             [&](const toml::node& node) { scene.parameters = parameters(node); });
    attempt([&] { scene.buffers = layers(root, "buffer"); });
    attempt([&] { scene.layers = layers(root, "layer"); });
    if (!errors_.empty()) throw Failure(errors_.sorted());
    if (scene.layers.empty()) {
      throw Failure(Code::invalid_input, "a scene needs at least one [[layer]]",
                    SourceLocation{.file = file_name()});
    }
    return scene;
  }

 private:
  /// A fault is listed, and the reading goes on.
  template <typename Read>
  void attempt(const Read& read) {
    read_past_error(&errors_, read);
  }

  template <typename Read>
  void read_key(const toml::table& keys, std::string_view key, const Read& read) {
    if (const toml::node* node = keys.get(key)) attempt([&] { read(*node); });
  }

  [[nodiscard]] SceneEntry string_entry(const std::string& key, const toml::node& node) const {
    return {key, string(node), locate(node.source())};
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
      const bool animated =
          element.is_string() && (part.contains("..") || part.find(':') < part.find('?'));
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
      const std::string_view line = line_text(value->source().end.line);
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

  [[nodiscard]] SceneEntry input_entry(const toml::table& keys, const std::string& kind) const {
    if (keys.contains("shader") == keys.contains("image")) {
      fail(keys, fmt::format("a {} has either a `shader` or an `image`", kind));
    }
    const char* const input = keys.contains("shader") ? "shader" : "image";
    return string_entry(input, *keys.get(input));
  }

  SceneLayer layer(const toml::table& keys, const std::string& kind) {
    SceneLayer result;
    // An unknown key may be a misspelt `shader`, which is then not missed as well.
    attempt([&] {
      check_keys(keys, {"name", "shader", "image", "rect", "blend", "opacity", "visible", "fit",
                        "start", "end", "set", "textures"});
      result.input = input_entry(keys, kind);
    });
    attempt([&] {
      if (kind == "buffer") check_buffer_keys(keys);
      result.placement = placement(keys);
    });
    read_key(keys, "blend", [&](const toml::node& node) {
      result.blend = choice<Blend>(node, "blend", Names(blend_words.begin(), blend_words.end()));
    });
    read_key(keys, "fit", [&](const toml::node& node) {
      if (keys.contains("shader")) fail(node, "`fit` is for an image; a shader fills its rect");
      result.fit = choice<Fit>(node, "fit", Names(fit_words.begin(), fit_words.end()));
    });
    read_key(keys, "visible", [&](const toml::node& node) {
      if (!node.is_boolean()) fail(node, "expected true or false");
      result.visible = node.as_boolean()->get();
    });
    read_key(keys, "set",
             [&](const toml::node& node) { add_entries(result.values, node, "", false); });
    read_key(keys, "textures",
             [&](const toml::node& node) { add_entries(result.textures, node, "", true); });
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
      attempt([&] {
        result.push_back(layer(table(element), kind));
        result.back().name = layer_name(table(element), kind + std::to_string(result.size()));
        if (kind == "buffer" && result.back().name == "below") {
          fail(element, "'@below' is what has been drawn so far; give this buffer another name");
        }
      });
    }
    return result;
  }

  std::set<std::string> layer_names_;
  glsl::ErrorList errors_;
};

}  // namespace

SceneFile parse_scene(std::string_view text, const std::string& name) {
  return SceneReader(text, name).read();
}

}  // namespace whorl::scene

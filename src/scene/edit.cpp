// toml++ can print a table, but not its comments. So the text is edited where the parser says that
// each value lies.

#include "scene/edit.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "scene/file.h"
#include "scene/toml_reader.h"

namespace whorl::scene {
namespace {

const std::string edited_scene = "the scene";

std::optional<toml::table> try_toml(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
}

/// Numbers and booleans go without quotes, as a person would write them.
std::string toml_value(const std::string& value) {
  if (value == "true" || value == "false") return value;
  const std::string bare = value.find(',') == value.npos ? value : "[" + value + "]";
  const bool numeric = value.find_first_not_of("0123456789.+-, ") == value.npos;
  return numeric && try_toml("v = " + bare) ? bare : toml_string(value);
}

std::string toml_key(const std::string& name) {
  return is_identifier(name) ? name : toml_string(name);
}

/// The dots in `name` may be within a key or between keys.
const toml::node* find_dotted(const toml::table& table, std::string_view name) {
  if (const toml::node* node = table.get(name)) return node;
  for (std::size_t dot = name.find('.'); dot != name.npos; dot = name.find('.', dot + 1)) {
    const auto* inner = table.get_as<toml::table>(name.substr(0, dot));
    const toml::node* node = inner != nullptr ? find_dotted(*inner, name.substr(dot + 1)) : nullptr;
    if (node != nullptr) return node;
  }
  return nullptr;
}

/// Where the last of a table's values ends, if it has any. `deep` counts those of its own tables.
toml::source_position last_value_end(const toml::table& table, bool deep) {
  toml::source_position end = {};
  for (const auto& [key, node] : table) {
    if (!node.is_table() || node.as_table()->is_inline()) {
      end = std::max(end, node.source().end);
    } else if (deep) {
      end = std::max(end, last_value_end(*node.as_table(), true));
    }
  }
  return end;
}

/// A place for a value: in a layer itself, or in its `set` or `textures`.
struct LayerKey {
  std::string layer;
  std::string section;
  std::string name;
};

/// One state of the text. Each change gives the next.
class SceneText {
 public:
  explicit SceneText(std::string bytes)
      : bytes_(std::move(bytes)),
        scene_(parse_scene(bytes_, edited_scene)),
        plain_(text_for_toml(bytes_, edited_scene)),
        root_(toml::parse(plain_)) {}

  [[nodiscard]] std::string with_value(const std::string& name, const std::string& value) const {
    if (const toml::node* node = root_["parameters"][name].node()) {
      return replaced(*node, toml_value(value));
    }
    return with(key_of(name, "set"), toml_value(value));
  }

  [[nodiscard]] std::string with_texture(const std::string& name, const std::string& file) const {
    LayerKey key = key_of(name, "textures");
    if (key.name == "image" && find(key) == nullptr && layer(key.layer).contains("image")) {
      key.section.clear();
    }
    return with(key, toml_string(file));
  }

  [[nodiscard]] std::string with(const LayerKey& key, const std::string& value) const {
    if (const toml::node* node = find(key)) return replaced(*node, value);
    for (const std::string& text : insertions(key, value)) {
      if (try_toml(text_for_toml(text, edited_scene)) && holds(text, key)) return text;
    }
    throw Failure(Code::invalid_input,
                  fmt::format("cannot find a place for '{}' in layer '{}'", key.name, key.layer));
  }

 private:
  static LayerKey key_of(const std::string& name, const std::string& section) {
    const std::size_t dot = name.find('.');
    if (dot == name.npos)
      throw Failure(Code::unknown_name, fmt::format("the scene has no parameter '{}'", name));
    return {name.substr(0, dot), section, name.substr(dot + 1)};
  }

  static bool holds(const std::string& text, const LayerKey& key) {
    try {
      return SceneText(text).find(key) != nullptr;
    } catch (const Failure&) {
      return false;
    }
  }

  [[nodiscard]] const toml::table& layer(const std::string& name) const {
    for (const auto& [kind, all] :
         {std::pair("layer", &scene_.layers), std::pair("buffer", &scene_.buffers)}) {
      const auto found = std::ranges::find(*all, name, &SceneLayer::name);
      if (found != all->end()) return *root_[kind][found - all->begin()].as_table();
    }
    throw Failure(Code::unknown_name, fmt::format("the scene has no layer '{}'", name));
  }

  [[nodiscard]] const toml::node* find(const LayerKey& key) const {
    const toml::table& keys = layer(key.layer);
    const toml::table* table = key.section.empty() ? &keys : keys.get_as<toml::table>(key.section);
    return table != nullptr ? find_dotted(*table, key.name) : nullptr;
  }

  [[nodiscard]] std::size_t line_end(std::size_t from) const {
    return std::min(bytes_.find_first_of("\r\n", from), bytes_.size());
  }

  [[nodiscard]] std::size_t offset_of(toml::source_position position) const {
    std::size_t start = bytes_.starts_with("\xEF\xBB\xBF") ? 3 : 0;
    for (std::size_t line = 1; line < position.line; ++line) {
      start = line_end(start);
      start += bytes_.compare(start, 2, "\r\n") == 0 ? 2 : 1;
    }
    return start + byte_of_column(split_lines(plain_).at(position.line - 1), position.column);
  }

  /// A comment that was lined up with others stays in its column.
  [[nodiscard]] std::string replaced(const toml::node& node, std::string value) const {
    const std::size_t begin = offset_of(node.source().begin);
    std::size_t end = offset_of(node.source().end);
    const std::size_t next = bytes_.find_first_not_of(' ', end);
    if (next != bytes_.npos && bytes_[next] == '#' && next > end + 1 && next < line_end(begin)) {
      value.resize(std::max(value.size() + 1, next - begin), ' ');
      end = next;
    }
    return std::string(bytes_).replace(begin, end - begin, value);
  }

  /// `entry` on a line of its own below `position`, indented as that line is.
  [[nodiscard]] std::string below(toml::source_position position, const std::string& entry) const {
    const std::size_t start = offset_of({position.line, 1});
    const std::string indent = bytes_.substr(start, bytes_.find_first_not_of(" \t", start) - start);
    const std::size_t first = line_end(0);
    const std::string ending = bytes_.substr(first, bytes_.compare(first, 2, "\r\n") == 0 ? 2 : 1);
    return std::string(bytes_).insert(line_end(start), ending + indent + entry);
  }

  /// A table may be written inline, with dotted keys or under a heading. These are the texts with a
  /// new entry in each manner, the nearest to the table's own entries first.
  [[nodiscard]] std::vector<std::string> insertions(const LayerKey& key,
                                                    const std::string& value) const {
    const std::string entry = toml_key(key.name) + " = " + value;
    const std::string dotted = key.section.empty() ? entry : key.section + "." + entry;
    std::vector<std::string> texts;
    const auto add_after = [&](toml::source_position end, const std::string& words) {
      texts.push_back(std::string(bytes_).insert(offset_of(end), ", " + words));
      texts.push_back(below(end, words));
    };
    const toml::table& keys = layer(key.layer);
    if (const auto* section = keys.get_as<toml::table>(key.section)) {
      if (const toml::source_position end = last_value_end(*section, false)) {
        add_after(end, entry);
        add_after(end, dotted);
      } else if (section->is_inline() && section->empty()) {
        texts.push_back(replaced(*section, "{ " + entry + " }"));
      } else if (section->is_inline()) {
        texts.push_back(
            std::string(bytes_).insert(offset_of(section->source().begin) + 1, " " + entry + ","));
      } else {
        texts.push_back(below(section->source().begin, entry));
      }
    }
    for (const bool deep : {true, false}) add_after(last_value_end(keys, deep), dotted);
    return texts;
  }

  std::string bytes_;
  SceneFile scene_;
  std::string plain_;
  toml::table root_;
};

}  // namespace

std::string edit_scene(std::string scene, const SceneChanges& changes) {
  for (const auto& [name, value] : changes.values) scene = SceneText(scene).with_value(name, value);
  for (const auto& [name, file] : changes.textures) {
    scene = SceneText(scene).with_texture(name, file);
  }
  for (const auto& [layer, visible] : changes.visible) {
    scene = SceneText(scene).with({layer, "", "visible"}, visible ? "true" : "false");
  }
  return scene;
}

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    const bool is_control = (c & 0xFF) < ' ' || c == '\x7F';
    quoted += is_control ? fmt::format("\\u{:04X}", int{c}) : std::string(1, c);
  }
  return quoted + '"';
}

}  // namespace whorl::scene

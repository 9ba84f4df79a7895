#include "scene/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <exception>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "scene/toml_reader.h"

namespace whorl::scene {
namespace {

std::optional<toml::table> try_toml(std::string_view text) {
  try {
    return toml::parse(text);
  } catch (const toml::parse_error&) {
    return std::nullopt;
  }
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

/// Nothing if the text is no scene.
std::optional<SceneText> try_scene(const std::string& text) {
  try {
    return SceneText(text);
  } catch (const Failure&) {
    return std::nullopt;
  }
}

}  // namespace

std::string toml_string(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    const bool is_control = (c & 0xFF) < ' ' || c == '\x7F';
    quoted += is_control ? fmt::format("\\u{:04X}", int{c}) : std::string(1, c);
  }
  return quoted + '"';
}

std::string toml_value(const std::string& value) {
  if (value == "true" || value == "false") return value;
  const std::string bare = !value.contains(',') ? value : "[" + value + "]";
  const bool numeric = value.find_first_not_of("0123456789.+-, ") == value.npos;
  return numeric && try_toml("v = " + bare) ? bare : toml_string(value);
}

SceneText::SceneText(std::string bytes)
    : bytes_(std::move(bytes)),
      scene_(parse_scene(bytes_, edited_scene)),
      plain_(text_for_toml(bytes_, edited_scene)),
      root_(toml::parse(plain_)) {
  line_starts_.push_back(bytes_.starts_with("\xEF\xBB\xBF") ? 3 : 0);
  for (std::size_t end = line_end(0); end < bytes_.size(); end = line_end(line_starts_.back())) {
    line_starts_.push_back(end + (bytes_.compare(end, 2, "\r\n") == 0 ? 2 : 1));
  }
}

LayerPlace SceneText::place_of(const std::string& layer) const {
  for (const auto* all : {&scene_.layers, &scene_.buffers}) {
    const auto found = std::ranges::find(*all, layer, &SceneLayer::name);
    if (found == all->end()) continue;
    return {all == &scene_.buffers, static_cast<std::size_t>(found - all->begin())};
  }
  throw Failure(Code::unknown_name, fmt::format("the scene has no layer '{}'", layer));
}

const toml::table& SceneText::keys_of(const std::string& layer) const {
  if (layer.empty()) return root_;
  const LayerPlace place = place_of(layer);
  return *root_[place.kind()][place.index].as_table();
}

const toml::node* SceneText::find(const SceneKey& key) const {
  const toml::table& keys = keys_of(key.layer);
  const toml::table* table = key.section.empty() ? &keys : keys.get_as<toml::table>(key.section);
  return table != nullptr ? find_dotted(*table, key.name) : nullptr;
}

std::size_t SceneText::line_end(std::size_t from) const {
  return std::min(bytes_.find_first_of("\r\n", from), bytes_.size());
}

std::size_t SceneText::line_start(std::size_t line) const {
  return line <= line_starts_.size() ? line_starts_[line - 1] : bytes_.size();
}

std::string_view SceneText::line(std::size_t number) const {
  const std::size_t start = line_start(number);
  return std::string_view(bytes_).substr(start, line_end(start) - start);
}

bool SceneText::is_comment(std::size_t line) const {
  return trimmed(this->line(line)).starts_with('#');
}

std::string SceneText::line_ending() const {
  return line_starts_.size() > 1 ? bytes_.substr(line_end(0), line_start(2) - line_end(0)) : "\n";
}

std::size_t SceneText::offset_of(toml::source_position position) const {
  return line_start(position.line) +
         byte_of_column(split_lines(plain_).at(position.line - 1), position.column);
}

std::string SceneText::with(const SceneKey& key, const std::string& value) const {
  if (const toml::node* node = find(key)) return SceneText(replaced(*node, value)).bytes();
  if (key.layer.empty()) return SceneText(with_top_level(key.name + " = " + value)).bytes();
  std::exception_ptr refusal;
  for (const std::string& text : insertions(key, value)) {
    if (!try_toml(text_for_toml(text, edited_scene))) continue;
    try {
      const SceneText next(text);
      const LayerPlace place = place_of(key.layer);
      // The new key may be the layer's name.
      const auto& all = place.is_buffer ? next.scene_.buffers : next.scene_.layers;
      if (next.find({all.at(place.index).name, key.section, key.name}) != nullptr) return text;
    } catch (const Failure&) {
      if (!refusal) refusal = std::current_exception();
    }
  }
  if (refusal) std::rethrow_exception(refusal);
  throw Failure(Code::invalid_input,
                fmt::format("cannot find a place for '{}' in layer '{}'", key.name, key.layer));
}

std::string SceneText::without(const SceneKey& key) const {
  const toml::node* node = find(key);
  if (node == nullptr) return bytes_;
  for (const std::string& text : removals(*node)) {
    const std::optional<SceneText> next = try_scene(text);
    if (!next || next->find(key) != nullptr) continue;
    const SceneKey section = {key.layer, "", key.section};
    const toml::node* rest = key.section.empty() ? nullptr : next->find(section);
    const bool is_left_empty =
        rest != nullptr && rest->as_table()->is_inline() && rest->as_table()->empty();
    return is_left_empty ? next->without(section) : text;
  }
  throw Failure(Code::invalid_input, fmt::format("the scene cannot do without '{}'", key.name));
}

/// A list keeps its layout if it keeps its length. A comment that was lined up with others stays in
/// its column.
std::string SceneText::replaced(const toml::node& node, std::string value) const {
  const std::size_t begin = offset_of(node.source().begin);
  std::size_t end = offset_of(node.source().end);
  const std::string entry = "v = " + value;
  const toml::table parsed = try_toml(entry).value_or(toml::table());
  const toml::array* list = parsed["v"].as_array();
  if (list != nullptr && node.is_array() && node.as_array()->size() == list->size()) {
    value = bytes_.substr(begin, end - begin);
    for (std::size_t i = list->size(); i-- > 0;) {
      const toml::source_region& from = (*list)[i].source();
      const toml::source_region& to = (*node.as_array())[i].source();
      const std::size_t first = byte_of_column(entry, from.begin.column);
      value.replace(offset_of(to.begin) - begin, offset_of(to.end) - offset_of(to.begin), entry,
                    first, byte_of_column(entry, from.end.column) - first);
    }
  }
  const std::size_t next = bytes_.find_first_not_of(' ', end);
  if (next != bytes_.npos && bytes_[next] == '#' && next > end + 1 && next < line_end(begin)) {
    value.resize(std::max(value.size() + 1, next - begin), ' ');
    end = next;
  }
  return std::string(bytes_).replace(begin, end - begin, value);
}

/// `entry` on a line of its own below `position`, indented as that line is.
std::string SceneText::below(toml::source_position position, const std::string& entry) const {
  const std::size_t start = line_start(position.line);
  const std::string indent = bytes_.substr(start, bytes_.find_first_not_of(" \t", start) - start);
  return std::string(bytes_).insert(line_end(start), line_ending() + indent + entry);
}

/// Below the other top-level keys, or else below the comment that the file starts with.
std::string SceneText::with_top_level(const std::string& entry) const {
  toml::source_position end = {};
  for (const auto& [key, node] : root_) {
    if (is_one_of(key.str(), {"parameters", "layer", "buffer"})) continue;
    end = std::max(end, node.source().end);
  }
  if (end) return below(end, entry);
  std::size_t first = 1;
  while (is_comment(first)) ++first;
  const std::string gap = trimmed(line(first)).empty() ? "" : line_ending();
  return std::string(bytes_).insert(line_start(first), entry + line_ending() + gap);
}

/// A table may be written inline, with dotted keys or under a heading. These are the texts with a
/// new entry in each manner, the nearest to the table's own entries first.
std::vector<std::string> SceneText::insertions(const SceneKey& key,
                                               const std::string& value) const {
  const std::string entry = toml_key(key.name) + " = " + value;
  const std::string dotted = key.section.empty() ? entry : key.section + "." + entry;
  std::vector<std::string> texts;
  const auto add_after = [&](toml::source_position end, const std::string& words) {
    texts.push_back(std::string(bytes_).insert(offset_of(end), ", " + words));
    texts.push_back(below(end, words));
  };
  const toml::table& keys = keys_of(key.layer);
  // A layer's name is its first key.
  if (key.section.empty() && key.name == "name" && !keys.is_inline()) {
    texts.push_back(below(keys.source().begin, entry));
  }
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

/// The texts without this value's entry, if it is in an inline table, and if it has its own lines.
/// A quoted key may hold commas and braces, so each of those before the value is tried.
std::vector<std::string> SceneText::removals(const toml::node& node) const {
  const std::size_t start = line_start(node.source().begin.line);
  const std::size_t end = offset_of(node.source().end);
  const std::size_t next = std::min(bytes_.find_first_not_of(" \t", end), bytes_.size());
  const auto cut = [&](std::size_t from, std::size_t to) {
    return std::string(bytes_).erase(from, to - from);
  };
  std::vector<std::string> texts;
  if (bytes_[next] == ',' || bytes_[next] == '}') {
    for (std::size_t at = offset_of(node.source().begin); at-- > start;) {
      if (bytes_[at] == ',') texts.push_back(cut(at, end));
      if (bytes_[at] == '{') texts.push_back(cut(at + 1, next + (bytes_[next] == ',' ? 1 : 0)));
    }
  } else if (bytes_[next] == '#') {
    texts.push_back(cut(bytes_.find_first_not_of(" \t", start), next));
  } else if (next == bytes_.size() && node.source().begin.line > 1) {
    texts.push_back(cut(line_end(line_start(node.source().begin.line - 1)), next));
  } else {
    texts.push_back(cut(start, line_start(node.source().end.line + 1)));
  }
  return texts;
}

}  // namespace whorl::scene

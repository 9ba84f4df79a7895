#include "scene/toml_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/nearest_name.h"
#include "base/text.h"
#include "glsl/error_list.h"

namespace whorl::scene {
namespace {

constexpr std::size_t most_kilobytes = 1024;
/// toml++ recurses once for each part of a dotted key, and sets no limit of its own.
constexpr std::ptrdiff_t most_dots = 8192;

/// The cure for the commonest slips in TOML, given the line from the fault onwards.
std::string_view syntax_hint(std::string_view message, std::string_view rest) {
  const auto says = [&](std::string_view words) { return message.contains(words); };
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

}  // namespace

std::vector<Member> in_file_order(const toml::table& table) {
  std::vector<Member> members;
  for (const auto& [key, node] : table) members.emplace_back(&key, &node);
  std::ranges::sort(members, [](const Member& a, const Member& b) {
    return a.first->source().begin < b.first->source().begin;
  });
  return members;
}

TomlReader::TomlReader(std::string_view text, std::string name) : name_(std::move(name)) {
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

toml::table TomlReader::parse() const {
  try {
    return toml::parse(text_);
  } catch (const toml::parse_error& error) {
    const SourceLocation where = locate(error.source());
    const std::string_view rest =
        std::string_view(where.text).substr(std::max(where.column, 1) - 1);
    throw Failure(Code::invalid_input,
                  fmt::format("{}{}", error.description(), syntax_hint(error.description(), rest)),
                  where);
  }
}

SourceLocation TomlReader::locate(const toml::source_region& region) const {
  const std::size_t line = region.begin.line;
  if (line == 0 || line > lines_.size()) return {.file = name_, .line = static_cast<int>(line)};
  const std::string_view text = lines_[line - 1];
  return {name_, static_cast<int>(line),
          static_cast<int>(byte_of_column(text, region.begin.column)) + 1, std::string(text)};
}

void TomlReader::fail(const toml::node& node, const std::string& message) const {
  throw Failure(Code::invalid_input, message, locate(node.source()));
}

void TomlReader::check_keys(const toml::table& table, const Names& known) const {
  std::vector<Diagnostic> errors;
  for (const auto& [key, node] : in_file_order(table)) {
    if (std::ranges::contains(known, key->str())) continue;
    errors.push_back({.message = fmt::format("unknown key '{}'{}", excerpt(key->str()),
                                             suggestion(key->str(), known)),
                      .location = locate(key->source()),
                      .code = Code::invalid_input});
    if (errors.size() > glsl::ErrorList::most_errors) break;
  }
  if (!errors.empty()) throw Failure(std::move(errors));
}

const toml::table& TomlReader::table(const toml::node& node) const {
  if (!node.is_table()) fail(node, "expected a table, such as { name = value }");
  return *node.as_table();
}

std::string TomlReader::string(const toml::node& node) const {
  if (!node.is_string()) fail(node, "expected text in quotes");
  if (node.as_string()->get().contains('\0')) fail(node, "this text has a NUL");
  return node.as_string()->get();
}

double TomlReader::number(const toml::node& node) const {
  const std::optional<double> value =
      node.is_string() ? parse_number<double>(string(node)) : node.value<double>();
  if (!value || !std::isfinite(*value)) fail(node, "expected a number");
  return *value;
}

double TomlReader::positive(const toml::node& node) const {
  if (number(node) <= 0) fail(node, "expected a number above 0");
  return number(node);
}

std::vector<double> TomlReader::numbers(const toml::node& node, std::size_t least, std::size_t most,
                                        const std::string& form) const {
  const toml::array* array = node.as_array();
  if (array == nullptr || array->size() < least || array->size() > most) {
    fail(node, "expected " + form);
  }
  std::vector<double> values;
  for (const toml::node& element : *array) values.push_back(number(element));
  return values;
}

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

}  // namespace whorl::scene

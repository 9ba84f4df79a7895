#include "hosts/godot/resource_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/text.h"

namespace whorl::hosts::godot {
namespace {

constexpr int deepest_value = 64;

const Variant& null_variant() {
  static const Variant null;
  return null;
}

class ResourceParser {
 public:
  explicit ResourceParser(const ResourceFile& file) : file_(file), text_(file.input.text) {}

  std::vector<Section> run() {
    std::vector<Section> sections(1);
    while (peek() != '\0') {
      if (peek() == '[') {
        sections.push_back(heading());
      } else {
        assignment(sections.back().properties);
      }
    }
    return sections;
  }

 private:
  [[noreturn]] void fail(const std::string& message, Code code = Code::invalid_input) const {
    throw Failure(code, message, file_.locate(at_));
  }

  /// The next character that is neither blank nor in a comment, or 0 at the end.
  char peek() {
    while (at_ < text_.size()) {
      if (text_[at_] == ';') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (text_.substr(at_).starts_with("\xC2\xA0")) {
        at_ += 2;
      } else if (text_[at_] == ' ' || text_[at_] == '\t' || text_[at_] == '\n') {
        ++at_;
      } else {
        return text_[at_];
      }
    }
    return '\0';
  }

  bool take(char wanted) {
    if (peek() != wanted) return false;
    ++at_;
    return true;
  }

  std::string word(std::string_view stops) {
    peek();
    const std::size_t end = std::min(text_.find_first_of(stops, at_), text_.size());
    std::string text(text_.substr(at_, end - at_));
    at_ = end;
    if (text.ends_with("\xC2\xA0")) text.resize(text.size() - 2);
    return text;
  }

  Section heading() {
    Section section = {.offset = at_++};
    section.tag = word(" \t\n]");
    while (!take(']')) assignment(section.attributes);
    return section;
  }

  void assignment(Properties& properties) {
    const std::string name = peek() == '"' ? quoted() : word("= \t\n");
    if (!take('=')) fail("this is not a Godot resource as text: '=' is missing here");
    properties[name] = value(0);
  }

  /// A `\u` escape stays as it is, since Godot writes such characters in UTF-8.
  std::string quoted() {
    constexpr std::string_view letters = "ntr\"'\\";
    constexpr std::string_view meanings = "\n\t\r\"'\\";
    std::string text;
    for (std::size_t i = at_ + 1; i < text_.size(); ++i) {
      if (text_[i] == '"') {
        at_ = i + 1;
        return text;
      }
      const bool is_escape = text_[i] == '\\' && i + 1 < text_.size();
      const std::size_t escape = is_escape ? letters.find(text_[i + 1]) : std::string_view::npos;
      if (escape != std::string_view::npos) ++i;
      text += escape != std::string_view::npos ? meanings[escape] : text_[i];
    }
    fail("this string is never closed");
  }

  void contents(Variant& whole, char closer, int depth) {
    while (!take(closer)) {
      if (peek() == '\0') {
        at_ = whole.offset;
        fail(fmt::format("this value has no closing '{}'", closer));
      }
      Variant item = value(depth + 1);
      if (whole.kind == Variant::Kind::constructor && item.kind == Variant::Kind::number) {
        whole.numbers.push_back(item.numbers[0]);
      } else {
        whole.items.push_back(std::move(item));
      }
      if (!take(',')) take(':');
    }
  }

  Variant value(int depth) {
    if (depth > deepest_value) {
      fail(fmt::format("values are nested past the limit of {} levels", deepest_value),
           Code::limit);
    }
    if (!take('&') && !take('^')) take('@');  // These mark a string as a name or a node's path.
    const char first = peek();
    Variant result = {.offset = at_};
    if (first == '"') {
      result.kind = Variant::Kind::string;
      result.text = quoted();
    } else if (take('[') || take('{')) {
      result.kind = first == '[' ? Variant::Kind::array : Variant::Kind::dictionary;
      contents(result, first == '[' ? ']' : '}', depth);
    } else {
      word_or_constructor(result, depth);
    }
    return result;
  }

  void word_or_constructor(Variant& result, int depth) {
    const std::string name = word(" \t\n,:;()[]{}\"=");
    if (name.empty()) fail("a value is missing here");
    if ((name == "Array" || name == "Dictionary") && take('[')) {
      Variant element_types = {.offset = at_};
      contents(element_types, ']', depth);
    }
    if (take('(')) {
      result.kind = Variant::Kind::constructor;
      result.text = name;
      contents(result, ')', depth);
      return;
    }
    std::optional<double> number = parse_number<double>(name == "inf_neg" ? "-inf" : name);
    if (name == "true" || name == "false") number = name == "true" ? 1 : 0;
    if (!number && !is_identifier(name)) {
      at_ = result.offset;
      fail(fmt::format("'{}' is not a value", excerpt(name)));
    }
    if (!number) return;
    // Every number ends up in a 32-bit float or in the text of an expression.
    constexpr double largest = 3e38;
    result.kind = Variant::Kind::number;
    result.numbers = {std::isnan(*number) ? 0 : std::clamp(*number, -largest, largest)};
  }

  const ResourceFile& file_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

const Variant& Variant::operator[](std::string_view key) const {
  for (std::size_t i = 0; kind == Kind::dictionary && i + 1 < items.size(); i += 2) {
    if (items[i].text == key) return items[i + 1];
  }
  return null_variant();
}

double Variant::number_or(double fallback) const {
  return kind == Kind::number ? numbers[0] : fallback;
}

std::vector<double> Variant::flattened() const {
  std::vector<double> all = numbers;
  for (const Variant& item : items) {
    const std::vector<double> more = item.flattened();
    all.append_range(more);
  }
  return all;
}

const Variant& Properties::get(std::string_view name) const {
  const auto found = find(name);
  return found == end() ? null_variant() : found->second;
}

ResourceFile::ResourceFile(Input source) : input(std::move(source)) {
  require_text(input);
  input.text = plain_text(input.text, input.name);
  sections = ResourceParser(*this).run();
}

const Properties& ResourceFile::properties_of(std::string_view tag) const {
  static const Properties none;
  const auto found = std::ranges::find(sections, tag, &Section::tag);
  return found == sections.end() ? none : found->properties;
}

bool ResourceFile::is_from_godot_3() const {
  return sections.size() > 1 && sections[1].attributes.get("format").number_or(3) < 3;
}

SourceLocation ResourceFile::locate(std::size_t offset) const {
  constexpr std::size_t longest_quoted = 1000;
  const std::string_view before = std::string_view(input.text).substr(0, offset);
  const std::size_t start = before.rfind('\n') + 1;
  const std::size_t length = std::min(input.text.find('\n', start), input.text.size()) - start;
  return {.file = input.name,
          .line = static_cast<int>(std::ranges::count(before, '\n')) + 1,
          .column = static_cast<int>(before.size() - start) + 1,
          .text = input.text.substr(start, length > longest_quoted ? 0 : length)};
}

}  // namespace whorl::hosts::godot

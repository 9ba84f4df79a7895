#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/input.h"

// The text format that Godot's .tres, .tscn, .import and project.godot files share.
namespace whorl::hosts::godot {

/// One value. `true` and `false` are the numbers 1 and 0.
struct Variant {
  enum class Kind : std::uint8_t { null, number, string, constructor, array, dictionary };

  Kind kind = Kind::null;
  std::string text;             ///< A string's characters, or a constructor's name.
  std::vector<double> numbers;  ///< A number itself, or a constructor's arguments that are numbers.
  std::vector<Variant> items;   ///< Its other contents. A dictionary's keys and values alternate.
  std::size_t offset = 0;       ///< Where it starts in its file's text.

  /// A dictionary's entry; null if there is none.
  [[nodiscard]] const Variant& operator[](std::string_view key) const;
  [[nodiscard]] double number_or(double fallback) const;
  /// The items of an array, also of a typed one such as `Array[Color]([...])`.
  [[nodiscard]] const std::vector<Variant>& elements() const {
    return text == "Array" && !items.empty() ? items[0].items : items;
  }
  /// Every number in it, however deeply nested.
  [[nodiscard]] std::vector<double> flattened() const;
};

struct Properties : std::map<std::string, Variant, std::less<>> {
  /// Null if there is none.
  [[nodiscard]] const Variant& get(std::string_view name) const;
};

/// `[tag attribute=value]`, and the `property = value` lines that follow it.
struct Section {
  std::string tag;
  Properties attributes;
  Properties properties;
  std::size_t offset = 0;
};

struct ResourceFile {
  /// Throws Failure if the text is malformed.
  explicit ResourceFile(Input source);

  /// The properties of the first section with this tag; none if there is no such section.
  [[nodiscard]] const Properties& properties_of(std::string_view tag) const;
  [[nodiscard]] bool is_from_godot_3() const;
  [[nodiscard]] SourceLocation locate(std::size_t offset) const;

  Input input;
  std::vector<Section> sections;  ///< The first has no tag, and holds what precedes the others.
};

}  // namespace whorl::hosts::godot

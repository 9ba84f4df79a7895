#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whorl/diagnostic.h"

namespace whorl::scene {

using Names = std::vector<std::string>;
using Member = std::pair<const toml::key*, const toml::node*>;

/// toml++ itself sorts a table by key.
std::vector<Member> in_file_order(const toml::table& table);

/// What toml++ is given for a scene's bytes. Each line keeps its length.
std::string text_for_toml(std::string_view bytes, const std::string& name);

/// toml++'s columns count characters, from 1.
std::size_t byte_of_column(std::string_view line, std::size_t column);

/// Reads the values of a scene's TOML. Each function throws a Failure that points at the line.
class TomlReader {
 public:
  /// `name` stands for the file in messages.
  TomlReader(std::string_view text, std::string name);
  TomlReader(const TomlReader&) = delete;
  TomlReader& operator=(const TomlReader&) = delete;

  [[nodiscard]] toml::table parse() const;

  [[nodiscard]] const std::string& file_name() const { return name_; }
  /// Lines count from 1.
  [[nodiscard]] std::string_view line_text(std::size_t line) const { return lines_.at(line - 1); }
  [[nodiscard]] SourceLocation locate(const toml::source_region& region) const;
  [[noreturn]] void fail(const toml::node& node, const std::string& message) const;

  void check_keys(const toml::table& table, const Names& known) const;
  [[nodiscard]] const toml::table& table(const toml::node& node) const;
  [[nodiscard]] std::string string(const toml::node& node) const;
  /// It is finite, and may be in quotes.
  [[nodiscard]] double number(const toml::node& node) const;
  [[nodiscard]] double positive(const toml::node& node) const;
  /// `form` says in a message what was expected.
  [[nodiscard]] std::vector<double> numbers(const toml::node& node, std::size_t least,
                                            std::size_t most, const std::string& form) const;

 private:
  std::string name_;
  std::string text_;
  std::vector<std::string_view> lines_;
};

}  // namespace whorl::scene

#pragma once

#include <span>
#include <string_view>
#include <unordered_map>

#include "glsl/sources.h"

namespace whorl::glsl {

/// The macros defined so far, and their expansion by C's rules. Every function throws Failure.
class Macros {
 public:
  explicit Macros(Sources& sources) : sources_(sources) {}

  /// `line` is what follows `#define`, and is not empty. A later definition replaces an earlier.
  void define(std::span<const Token> line);
  void undefine(std::string_view name) { macros_.erase(name); }
  [[nodiscard]] bool is_defined(std::string_view name) const;

  Tokens expand(std::span<const Token> tokens) { return expand(tokens, false, 0); }
  /// Also replaces each use of `defined` by 0 or 1.
  Tokens expand_condition(std::span<const Token> tokens) { return expand(tokens, true, 0); }

  /// Counts tokens against the limit on all of preprocessing.
  void spend(std::size_t tokens, Place place);

  /// What `#line` changes.
  struct Numbering {
    std::int64_t line_shift = 0;
    std::int64_t file = 0;
  };
  Numbering numbering;

 private:
  struct Macro {
    bool takes_arguments = false;
    std::size_t parameter_count = 0;
    Tokens body;
    std::vector<int> parameter_at;  ///< For each token of the body; -1 where it is none.
    bool expanding = false;
  };
  class Stream;

  Tokens expand(std::span<const Token> tokens, bool condition, int depth);
  std::vector<Tokens> read_arguments(Stream& stream, const Token& name, const Macro& macro);
  Tokens substitute(const Token& name, const Macro& macro, const std::vector<Tokens>& arguments,
                    bool condition, int depth);
  Token paste(const Token& left, const Token& right);
  Token read_defined(Stream& stream, const Token& word);
  Token number(std::int64_t value, Place place);

  Sources& sources_;
  std::unordered_map<std::string_view, Macro> macros_;
  std::size_t spent_ = 0;
  Reservation memory_;
};

}  // namespace whorl::glsl

#pragma once

#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "glsl/sources.h"

namespace whorl::glsl {

/// One declared name. The positions are indices of tokens.
struct Declaration {
  enum class Kind : std::uint8_t { variable, parameter, member, function, structure };

  Kind kind = Kind::variable;
  std::string_view name;
  std::string_view type;     ///< Without any array size. A function's is what it returns.
  std::string_view storage;  ///< `const`, `uniform`, `varying`, `attribute`, `in`, `out` or empty.
  bool global = false;
  bool in_loop = false;
  bool is_array = false;
  bool flat = false;
  bool defined = false;    ///< It has an initialiser or a body.
  bool secondary = false;  ///< It has `layout(location = N)` with N above 0.

  std::size_t start = 0;    ///< Its statement's first token.
  std::size_t type_at = 0;  ///< After the qualifiers.
  std::size_t name_at = 0;
  std::size_t name_end = 0;  ///< After the name and any array size.
  std::size_t end = 0;       ///< The `,` or `;` after a variable.
};

/// What a shader declares. It is found without parsing expressions, so it is also found, as far as
/// it goes, in a shader with errors.
struct Outline {
  std::vector<Declaration> declarations;
  std::vector<std::size_t> spare_semicolons;  ///< Outside any function.

  /// Null if there is none.
  [[nodiscard]] const Declaration* find_global(std::string_view name) const;
  [[nodiscard]] const Declaration* find_function_body(std::string_view name) const;
  /// `function` must be one of `declarations`. A parameter with no name is left out.
  [[nodiscard]] std::span<const Declaration> parameters_of(const Declaration& function) const;
  /// Those of the struct or block with this name; none if there is no such type.
  [[nodiscard]] std::vector<Declaration> members_of(std::string_view type) const;
  [[nodiscard]] std::vector<Declaration> globals(
      std::initializer_list<std::string_view> storages) const;
};

/// Throws Failure where brackets do not match or are nested past the limit.
Outline outline(const Tokens& tokens, const Sources& sources);

/// The index of the first `stop` from `start` on that is outside any brackets opened after `start`,
/// or of the bracket that closes the group in which `start` lies. At most `tokens.size()`.
std::size_t end_of_group(const Tokens& tokens, std::size_t start, std::string_view stop);

/// Whether a variable is declared by an interface block, as in `in Data { vec2 uv; } data;`.
bool is_block(const Tokens& tokens, const Declaration& variable);

/// `float`, `ivec3`, `mat2x4` and so on.
bool is_basic_type(std::string_view word);

}  // namespace whorl::glsl

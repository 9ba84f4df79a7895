#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/parameter.h"

namespace whorl::hosts {

/// A value that is to become a parameter's default.
struct NewDefault {
  Parameter parameter;  ///< Its name is the shader's own, without a layer's.
  std::string text;
  std::vector<double> numbers;  ///< None if it changes from frame to frame.
};

/// The places in which hosts keep a default.
enum class DefaultPlace : std::uint8_t {
  isf_header,       ///< `"DEFAULT": 1.0`
  stored,           ///< Numbers after the name, as in a Godot material or a `send` in Lua.
  initialiser,      ///< `= 1.0` in the declaration, or a macro's body.
  comment,          ///< `// = 1.0` after the declaration. It is added if there is none.
  new_initialiser,  ///< One for a declaration that has none.
};

/// A source's bytes with the default in that place, or nothing if it cannot go there. `line` and
/// `column` lead to the name, or to the start of an ISF header. Whether the host heeds the place is
/// for the caller to check.
std::optional<std::string> with_default(std::string_view bytes, int line, int column,
                                        DefaultPlace place, const NewDefault& value);

}  // namespace whorl::hosts

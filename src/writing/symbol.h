#pragma once

#include <cstddef>
#include <limits>
#include <string>
#include <vector>

#include "whorl/writing.h"

namespace whorl::writing {

/// A name, with what is needed to tell where it may be used.
struct Symbol {
  static constexpr std::size_t unbounded = std::numeric_limits<std::size_t>::max();

  CodeName shown;
  std::string type;    ///< A variable's, or what a function returns.
  std::string owner;   ///< For a member, its struct.
  std::size_t at = 0;  ///< Where its text declares it.
  std::size_t scope_end = unbounded;

  [[nodiscard]] bool is_global() const { return scope_end == unbounded; }
};

using Symbols = std::vector<Symbol>;

}  // namespace whorl::writing

#pragma once

#include <array>
#include <string_view>

#include "convert/words.h"

/// How tightly C's operators bind, from the loosest.
namespace whorl::convert::precedence {

constexpr int comma = 0;
constexpr int assignment = 1;
constexpr int selection = 2;
constexpr int logical_or = 3;
constexpr int sum = 12;
constexpr int prefix = 14;
constexpr int primary = 15;

/// That of the comma for anything but a binary operator.
inline int of(std::string_view operation) {
  constexpr auto levels = std::to_array<std::string_view>(
      {"||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %"});
  for (int i = 0; i < std::ssize(levels); ++i) {
    if (is_listed(operation, levels[i])) return logical_or + i;
  }
  return comma;
}

}  // namespace whorl::convert::precedence

#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>

#include "base/text.h"

namespace whorl::hosts {

/// For a path that was typed on Windows.
inline std::string with_forward_slashes(std::string_view path) {
  std::string result(path);
  std::ranges::replace(result, '\\', '/');
  return result;
}

/// A name without the marks of anyone's convention: `u_time`, `uTime`, `iTime`, `_Time` and `TIME`
/// are all "time", and `v_vTexcoord` is "texcoord".
inline std::string plain_name(std::string_view name) {
  for (const std::string_view prefix : {"_", "u_", "v_", "a_", "i_", "g_", "in_"}) {
    if (name.starts_with(prefix)) name.remove_prefix(prefix.size());
  }
  if (name.size() > 2 && is_one_of(name.substr(0, 1), {"u", "i", "v", "a", "f", "g"}) &&
      std::isupper(static_cast<unsigned char>(name[1])) != 0) {
    name.remove_prefix(1);
  }
  std::string result = lower_case(name);
  std::erase(result, '_');
  return result;
}

}  // namespace whorl::hosts

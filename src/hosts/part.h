#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hosts/load.h"

namespace whorl::hosts {

/// For a file that holds several shaders: the one that the user chose, by defining `key`.
inline std::optional<std::string> chosen_part(const LoadOptions& options, std::string_view key) {
  const std::string start = std::string(key) + "=";
  for (const std::string& definition : options.defines) {
    if (definition.starts_with(start)) return definition.substr(start.size());
  }
  return std::nullopt;
}

}  // namespace whorl::hosts

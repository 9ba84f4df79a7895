#pragma once

#include <filesystem>
#include <string>

#include "base/text.h"

namespace whorl {

/// In lower case, with its dot; empty if there is none.
inline std::string ending_of(const std::filesystem::path& file) {
  return lower_case(file.extension().string());
}

}  // namespace whorl

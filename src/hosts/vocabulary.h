#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "hosts/reader.h"

namespace whorl::hosts {

/// What a host adds to GLSL, for an editor to offer.
struct Vocabulary {
  Setup setup;  ///< For its macros, and the includes that it provides.
  std::vector<Builtin> builtins;
  /// Uniforms that it fills, but that the shader must declare.
  std::vector<std::string_view> undeclared;
  std::vector<std::string> keywords;
  /// How those of GLSL's names start that it does not have.
  std::vector<std::string_view> lacks;
  std::vector<std::filesystem::path> include_folders;
};

}  // namespace whorl::hosts

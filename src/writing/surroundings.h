#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "hosts/load.h"
#include "writing/symbol.h"

namespace whorl {

struct Surroundings::State {
  std::string file;
  std::string host;
  bool is_guess = false;
  /// The other files' globals, then the host's, then GLSL's.
  writing::Symbols symbols;
  /// See hosts::Vocabulary::undeclared.
  writing::Symbols undeclared;
  /// Where each of the file's includes leads, by its path token.
  std::map<std::string, std::string, std::less<>> includes;
};

namespace writing {

/// See Surroundings::read. Throws Failure.
Surroundings::State read_surroundings(const std::filesystem::path& input,
                                      const std::filesystem::path& file,
                                      hosts::LoadOptions options);

}  // namespace writing
}  // namespace whorl

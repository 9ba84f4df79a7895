#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "whorl/program.h"
#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

struct NewDefaults {
  /// The new bytes of each source that changes, as Editing::texts takes them.
  std::map<std::filesystem::path, std::string> texts;
  /// The values that could not become defaults, each with the reason.
  std::map<std::string, std::string> refused;
};

/// Works out the sources in which these values, written as in RenderOptions::values, are the
/// defaults of their parameters and knobs. It writes no file.
///
/// Each value goes where its host keeps a default, and every other byte stays. In a scene, a value
/// goes into the scene itself if that sets it already, or if its shader is built in or serves
/// another layer too. Each change is checked by reading the input again.
Result<NewDefaults> change_defaults(const std::filesystem::path& input, const LoadOptions& options,
                                    const std::map<std::string, std::string>& values);

}  // namespace whorl

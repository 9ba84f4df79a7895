#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared_options.h"

namespace whorl::cli {

/// An option as it was given, so that it can be given again to another program.
struct GivenOption {
  std::optional<OptionId> id;
  std::string name;
  std::optional<std::string> value;  ///< A flag has none.

  /// Such as `--size=64x64`.
  [[nodiscard]] std::string word() const { return value ? name + "=" + *value : name; }
};

struct StudioRequest {
  std::string input;  ///< It may be empty.
  Settings settings;
  std::vector<GivenOption> given;
};

/// What `whorl studio` and the program `whorl-studio` both take. The caller supplies Command::run.
Command describe_studio(StudioRequest& request);

}  // namespace whorl::cli

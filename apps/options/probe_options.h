#pragma once

#include <string>
#include <vector>

#include "shared_options.h"
#include "whorl/debug.h"

namespace whorl::cli {

/// All that the options of `whorl probe` can say.
struct ProbeRequest {
  std::string input;
  Settings settings;
  ProbeOptions options;
  bool json = false;
};

/// In the order of --help.
std::vector<OptionGroup> probe_options(ProbeRequest& request);

}  // namespace whorl::cli

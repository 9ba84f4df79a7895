#pragma once

#include <string>
#include <vector>

#include "shared_options.h"
#include "whorl/convert.h"

namespace whorl::cli {

/// All that the options of `whorl convert` can say.
struct ConvertRequest {
  std::string input;
  std::string folder;
  Settings settings;
  ConvertOptions options;
};

/// In the order of --help.
std::vector<OptionGroup> convert_options(ConvertRequest& request);

}  // namespace whorl::cli

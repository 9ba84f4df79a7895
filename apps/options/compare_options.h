#pragma once

#include <string>
#include <vector>

#include "command.h"
#include "json.h"
#include "whorl/compare.h"

namespace whorl::cli {

/// All that the options of `whorl compare` can say.
struct CompareRequest {
  std::string first;
  std::string second;
  CompareOptions options;
  bool json = false;
};

/// In the order of --help.
std::vector<OptionGroup> compare_options(CompareRequest& request);

/// What --json prints. It lists only the files that are not the same.
nlohmann::ordered_json comparison_json(const Result<std::vector<FileComparison>>& files,
                                       const CompareOptions& options);

}  // namespace whorl::cli

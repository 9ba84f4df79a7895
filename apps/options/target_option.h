#pragma once

#include <functional>
#include <optional>
#include <utility>

#include "command.h"
#include "values.h"
#include "whorl/convert.h"

namespace whorl::cli {

/// --for, which `convert` and `new` share.
inline Option target_option(std::function<void(Target)> choose) {
  const auto read = [choose = std::move(choose)](Text text) {
    const std::optional<Target> target = find_target(text);
    if (!target) throw UsageError("expected one of " + joined(target_names()));
    choose(*target);
  };
  return with_choices({"--for", "HOST", "Write it for " + joined(target_names()), read},
                      target_names());
}

}  // namespace whorl::cli

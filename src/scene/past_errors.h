#pragma once

#include "base/error.h"
#include "glsl/error_list.h"

namespace whorl::scene {

/// Runs `read`. If there is a list, a Failure goes into it, unless nothing should be read after it.
template <typename Read>
void read_past_error(glsl::ErrorList* errors, const Read& read) {
  try {
    read();
  } catch (const Failure& failure) {
    const Code code = failure.diagnostics()[0].code;
    if (errors == nullptr || code == Code::cancelled || code == Code::limit) throw;
    errors->add(failure.diagnostics());
  }
}

}  // namespace whorl::scene

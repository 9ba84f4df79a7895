#pragma once

#include <string>
#include <string_view>

#include "json.h"
#include "whorl/debug.h"

namespace whorl::cli {

/// The source, with each line's values under it. `pass_option` is how the reader names a pass.
std::string probe_text(const Probe& probe, Point pixel, std::string_view pass_option);

nlohmann::ordered_json probe_json(const Probe& probe, Point pixel);

}  // namespace whorl::cli

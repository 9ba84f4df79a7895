#pragma once

#include <string>

#include "compare_options.h"
#include "convert_options.h"
#include "probe_options.h"
#include "shared_options.h"
#include "whorl/c_api.h"

// The command line's table of options, as C reaches it: by `NAME=VALUE`, with no parser.

namespace whorl::c_api {

/// Each of these applies a list that ends with null, or is null. They throw Refusal.
void apply_named(const char* const* named, WhorlJob job, cli::RenderRequest& request);
void apply_named(const char* const* named, cli::ConvertRequest& request);
void apply_named(const char* const* named, cli::ProbeRequest& request);
void apply_named(const char* const* named, cli::CompareRequest& request);

/// It lasts as long as the program.
const std::string& name_of(OptionId option);

}  // namespace whorl::c_api

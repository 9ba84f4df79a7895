#pragma once

#include "shared_options.h"
#include "watch.h"

// One render, for `whorl render` and for each job of `whorl batch`.

namespace whorl::cli {

/// The shared table, and --json. A batch answers in JSON with or without it.
std::vector<OptionGroup> render_job_options(RenderRequest& request);

/// Throws UsageError for options that contradict each other.
void check_render_usage(const RenderRequest& request);

bool reads_standard_input(const RenderRequest& request);
/// Under any name, such as /dev/stdout.
bool writes_standard_output(const RenderRequest& request);

/// It prints nothing. `watch`, which may be null, hears of each file before it is read.
Result<> run_render(RenderRequest request, Watch* watch = nullptr);

}  // namespace whorl::cli

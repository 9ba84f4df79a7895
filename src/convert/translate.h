#pragma once

#include <optional>
#include <string>

#include "convert/dialect.h"
#include "convert/effect.h"
#include "hosts/input.h"
#include "render/job.h"

namespace whorl::convert {

/// Writes each pass of `job` in the dialect. The job was made with make_texel_keeper. `loading`
/// serves to compile built-in textures. Throws Failure for what the target cannot do.
Effect translate(const render::Job& job, const Dialect& dialect, const std::string& name,
                 double fps, const hosts::LoadOptions& loading);

}  // namespace whorl::convert

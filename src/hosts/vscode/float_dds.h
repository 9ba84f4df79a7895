#pragma once

#include <filesystem>
#include <memory>

#include "graph/texture_input.h"
#include "hosts/load.h"

namespace whorl::hosts {

/// The previewer reads lookup tables from DDS files of 32-bit floats, which ffmpeg does not.
/// Null for a DDS file of any other format. Throws Failure.
std::shared_ptr<const Texels> read_float_dds(const std::filesystem::path& path,
                                             const LoadOptions& options);

}  // namespace whorl::hosts

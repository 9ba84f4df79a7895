#pragma once

#include <filesystem>
#include <vector>

#include "convert/targets/targets.h"

namespace whorl::convert {

/// Writes all of the files or none, and returns their paths. One that is already there with the
/// same content is left alone. Throws Failure if anything else is in the way, except for an
/// ordinary file that `replaces` allows.
std::vector<std::filesystem::path> write_new_files(const std::filesystem::path& folder,
                                                   const Files& files, bool replaces = false);

}  // namespace whorl::convert

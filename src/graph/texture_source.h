#pragma once

#include <filesystem>
#include <string>

#include "whorl/texture.h"

namespace whorl {

/// See parse_texture_source.
TextureSource read_texture_source(std::string_view text);

/// For the message about a texture that is not there: points out a last comma whose word may be a
/// misspelt option. Empty otherwise.
std::string misspelt_option_hint(const std::filesystem::path& file);

}  // namespace whorl

#pragma once

#include <memory>
#include <string>

#include "backend/backend.h"
#include "render/sources.h"

namespace whorl::convert {

/// A back end that draws nothing, and keeps each texture's texels as a shader would see them.
std::shared_ptr<const backend::Backend> make_texel_keeper();

/// A still that the keeper holds, the way up that its file had, with its layers in one column.
/// Throws Failure, with `sampler`'s name, if 8 bits a channel cannot hold it.
std::string png_of(const render::Source& source, const std::string& sampler);

/// The atlas of a cube or a volume that the keeper holds; see mipmaps.h.
std::string mipmaps_png_of(const render::Source& source);

}  // namespace whorl::convert

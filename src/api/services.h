#pragma once

#include <vector>

#include "render/services.h"
#include "whorl/program.h"
#include "whorl/renderer.h"

namespace whorl::api {

/// The back end that the options choose, and a loader for the program's textures. `untimed_fps` is
/// the rate of a strip or of numbered frames. Throws Failure.
render::Services services_for(const Program& program, const RenderOptions& options,
                              double untimed_fps = 30);

/// Those of `textures`, `image` and `later_images` that have TextureSource::pixels. `Options` is
/// RenderOptions, with or without const.
template <typename Options>
auto pictures_in_memory(Options& options) {
  std::vector<decltype(&*options.image)> found;
  const auto add = [&](auto& source) {
    if (source.pixels) found.push_back(&source);
  };
  for (auto& [name, source] : options.textures) add(source);
  if (options.image) add(*options.image);
  for (auto& source : options.later_images) add(source);
  return found;
}

}  // namespace whorl::api

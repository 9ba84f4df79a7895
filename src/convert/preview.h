#pragma once

#include <optional>
#include <string>

#include "convert/targets/targets.h"

namespace whorl::convert {

/// A scene that does for the port's shaders what its script does, so that Whorl can draw them.
/// Nothing if Whorl cannot read the target's language, or a scene cannot give a buffer its size.
std::optional<std::string> preview_scene(const Effect& effect, const Dialect& dialect,
                                         const Port& port);

}  // namespace whorl::convert

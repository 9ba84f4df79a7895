// Public functions whose work the lower layers need too.

#include "base/color.h"
#include "base/version.h"
#include "graph/texture_source.h"
#include "whorl/version.h"

namespace whorl {

std::optional<Color> parse_color(std::string_view text) { return read_color(text); }

TextureSource parse_texture_source(std::string_view text) { return read_texture_source(text); }

std::string_view version() { return release_version(); }

}  // namespace whorl

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "convert/syntax/print.h"

namespace whorl::convert {

/// How a target's shader learns which pixel it draws.
enum class PlaceUnit : std::uint8_t {
  centres,    ///< Exactly, as from gl_FragCoord.
  pixels,     ///< Interpolated, in pixels.
  fractions,  ///< Interpolated, from 0 to 1.
};

/// All that decides how a target's shaders are written.
struct Dialect {
  std::string_view name;  ///< For messages.
  Language language = Language::es300;
  std::string_view reserved;  ///< The names that the engine takes, with spaces between.
  Frame picture_frame;
  Frame buffer_frame;

  std::string_view place;  ///< A vec2, as the entry point can spell it.
  PlaceUnit place_unit = PlaceUnit::fractions;
  /// `place` counts from the top, and a picture file's top row is at v = 0. Buffers need no care:
  /// every target reads a row at the v at which it drew it.
  bool top_down = false;
  std::string_view derivative_sign;  ///< What `dFdy` is multiplied by in the picture, if anything.
  /// Those of the engine's uniforms (see effect.h) that the target has under another spelling.
  std::map<std::string_view, std::string_view> built_in;

  bool fetches_zero_outside = false;
  bool has_mipmaps = true;  ///< For the pictures that come with the effect.
  bool has_buffer_mipmaps = true;
  bool has_mirror = true;
  /// A buffer holds only 16-bit floats, so each 32-bit one is kept in three parts. See float_parts.
  bool splits_floats = false;
  bool has_whole_uniforms = true;  ///< Otherwise an int or bool parameter is a float.
  bool has_pages = false;          ///< A picture may fill only a part of its texture.
  /// Shadertoy: parameters are constants, textures come by four channels, and layers and built-in
  /// textures are functions of the shader that reads them.
  bool is_site = false;
};

}  // namespace whorl::convert

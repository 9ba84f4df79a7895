#pragma once

#include <map>
#include <string>
#include <string_view>

#include "convert/design.h"

namespace whorl::convert {

/// An effect's files for one host.
struct Port {
  std::map<std::string, std::string> texts;     ///< By file name.
  std::map<std::string, std::string> pictures;  ///< By file name: the built-in texture to save.
  std::string input;                            ///< The file that Whorl draws.
  std::string instructions;                     ///< The file to open first.
};

Port plain_port(const Design& design);
Port gamemaker_port(const Design& design);
Port threejs_port(const Design& design);
Port shadertoy_port(const Design& design);

/// What a host that reads files calls them, and how it changes a shader.
struct FileHost {
  std::string (*shader_file)(const Source&);
  std::string (*picture_file)(const Sampler&);
  std::string (*shader_text)(const Source&);
  bool has_mipmaps = true;
};

/// The shaders and the textures, and a scene if there is one, all naming each other's files.
Port shaders_and_pictures(const Design& design, const FileHost& host);

}  // namespace whorl::convert

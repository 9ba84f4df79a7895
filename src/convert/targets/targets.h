#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "convert/dialect.h"
#include "convert/effect.h"

namespace whorl::convert {

using Files = std::map<std::string, std::string>;  ///< Contents, by name.

/// An effect's files for one engine.
struct Port {
  Files files;
  std::string instructions;  ///< The file to open first.
  /// For each stage, the file in which Whorl can read its shader back. Empty if it cannot.
  std::vector<std::string> shaders;
  std::optional<std::string>
      host;     ///< What to read them as, if they could be taken for another host's.
  Files parts;  ///< What those need that `files` holds only within another file.
};

struct Engine {
  Dialect dialect;
  Port (*write)(const Effect&) = nullptr;
};

Engine godot_engine();
Engine love_engine();
Engine gamemaker_engine();
Engine unity_engine();
Engine threejs_engine();
Engine shadertoy_engine();
Engine web_engine();

}  // namespace whorl::convert

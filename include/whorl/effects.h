#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

/// A built-in shader or scene. `Program::load("@" + name)` gives its parameters and its loop.
struct Effect {
  std::string name;         ///< Without the `@`.
  std::string summary;      ///< One sentence.
  bool is_texture = false;  ///< A still picture, meant for samplers.
  std::string_view source;  ///< Its text, which lasts as long as the program.
  std::string ending;       ///< Of a file with that text: `.frag` or `.toml`.
};

/// The effects by name, then the textures by name.
std::vector<Effect> built_in_effects();

/// `name` may start with `@`. A failure suggests the nearest name.
Result<Effect> find_effect(std::string_view name);

/// Where a copy of an effect is to run.
enum class EffectForm : std::uint8_t {
  whorl,      ///< Its own source, with its textures as PNG files.
  gamemaker,  ///< This and those below are what convert_program writes for that Target.
  threejs,
  shadertoy,
  godot,
  love,
  unity,
  web,
};

struct EffectCopy {
  std::vector<std::filesystem::path> files;
  /// The one of them that Program::load draws. Empty for LÖVE, Unity and the web page.
  std::filesystem::path input;
  std::filesystem::path instructions;  ///< The one to open first.
};

/// Writes all that an effect needs into `folder`, which is made if it is missing. It never
/// overwrites: if any of the files is there with other content, it fails and writes nothing.
Result<EffectCopy> copy_effect(std::string_view name, const std::filesystem::path& folder,
                               EffectForm form = EffectForm::whorl);

}  // namespace whorl

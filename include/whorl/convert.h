#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/program.h"
#include "whorl/renderer.h"
#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

/// Where a converted program is to run.
enum class Target : std::uint8_t { godot, love, gamemaker, unity, threejs, shadertoy, web };

/// The enumerators' names, in order.
std::vector<std::string> target_names();
/// Also takes the engines' own spellings, such as "three.js" and "LÖVE".
std::optional<Target> find_target(std::string_view name);

struct ConvertOptions {
  Target target = Target::godot;
  /// Its values, textures, image, size and date become the defaults. Its monitor hears the notes.
  RenderOptions render;
  /// How many steps feedback takes in a second. Otherwise the input's own rate, or 30.
  std::optional<double> fps;
  std::optional<std::string> name;  ///< What the files are called. Otherwise the input's name.
  /// For Godot, whose viewports hold 16-bit floats: let buffers lose precision, rather than draw
  /// each of them three times over.
  bool half_floats = false;
  bool check = true;        ///< Draw the original and the converted shaders, and compare.
  bool with_scene = false;  ///< Also write NAME.toml, with which Whorl draws the result.
  /// Files that are there with other content are replaced, unless the program was read from them.
  bool replace = false;
  /// An empty folder for the files of Conversion::preview, which reads them for as long as it
  /// lives.
  std::optional<std::filesystem::path> preview_folder;
};

struct Conversion {
  std::vector<std::filesystem::path> files;
  std::filesystem::path instructions;          ///< The one to open first.
  std::optional<std::filesystem::path> scene;  ///< See ConvertOptions::with_scene.
  /// The share of pixels, from 0 to 1, at which the two pictures are within 8 of 255. Nothing if
  /// they were not compared, as for Unity, whose language Whorl does not read.
  std::optional<double> agreement;
  std::string steps;  ///< How to use the result: the comment at the top of `instructions`.
  /// The converted shaders, if ConvertOptions::preview_folder is given and Whorl can read them.
  std::optional<Program> preview;
};

/// Writes the program's shaders, its pictures, and a script that draws them into `folder`, which is
/// made if it is missing. It writes nothing if the target cannot do what the program does, or if
/// one of the files is there with other content and may not be replaced. Poor agreement is a
/// warning.
Result<Conversion> convert_program(const Program& program, const std::filesystem::path& folder,
                                   const ConvertOptions& options);

}  // namespace whorl

#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "hosts/reader.h"
#include "whorl/parameter.h"

// What Godot's shading language adds to GLSL.
namespace whorl::hosts::godot {

struct Uniform {
  /// Where Godot keeps its value.
  enum class Owner : std::uint8_t { material, node, project };

  Parameter parameter;  ///< Its name in GLSL, and what its default, hints and comment say.
  std::string name;     ///< As it is written.
  std::string type;     ///< Without any array size.
  Owner owner = Owner::material;
  std::optional<int> array_length;  ///< 0 if it is too involved to work out here.
  std::set<std::string, std::less<>> hints;
  glsl::Place place;

  [[nodiscard]] bool is_sampler() const { return type.contains("sampler"); }
  [[nodiscard]] bool reads_screen() const { return hints.contains("hint_screen_texture"); }
  [[nodiscard]] bool has_hint_with(std::string_view part) const;
};

struct Header {
  std::set<std::string, std::less<>> render_modes;
  std::vector<Uniform> uniforms;
  /// Whether the shader is for Godot 3, if something in it belongs to only one version.
  std::optional<bool> is_for_godot_3;
};

/// Its keywords, hints and render modes.
std::vector<std::string> own_words();

/// Takes out of a preprocessed shader all that is not GLSL. Throws Failure.
Header take_header(Unit& unit, Reader& reader);

}  // namespace whorl::hosts::godot

#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hosts/reader.h"

namespace whorl::hosts {

/// An input or output of a stage. Each member of a block or struct is one.
struct Varying {
  glsl::Declaration declaration;
  std::string path;  ///< How the shader spells it, such as `inData.v_texcoord`.
  std::string link;  ///< The same in both stages, though they may name a block's variable apart.
  glsl::Place place;

  [[nodiscard]] bool is_member() const { return path != declaration.name; }
};

/// The globals with one of these storage qualifiers.
std::vector<Varying> list_varyings(const Unit& unit,
                                   std::initializer_list<std::string_view> storages);

/// Makes every input and output a plain global, which the wrapper's `main` fills or reads.
void make_plain_globals(Unit& unit, const Reader& reader);

/// GLSL for the vec4 that a varying or attribute with this name usually holds at `at`, which runs
/// from 0 to 1 from the bottom left. Empty if the name says nothing.
std::string usual_varying(std::string_view name, std::string_view at, bool top_down);

/// Whether a vec4 can be cut down to its type.
bool takes_a_vec4(const glsl::Declaration& declaration);

}  // namespace whorl::hosts

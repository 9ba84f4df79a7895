#pragma once

#include <functional>
#include <optional>
#include <string>

#include "convert/dialect.h"
#include "convert/syntax/tree.h"

namespace whorl::convert {

/// How one of the author's samplers is read in the target.
struct SamplerPlan {
  std::string name;
  std::string key;  ///< No other sampler of the module has it.
  Variable* uniform = nullptr;
  /// In place of `uniform`: takes a texel's centre, and returns its colour.
  Function* computed = nullptr;
  Expr size;                  ///< A vec2: the size of one layer.
  int layers = 1;             ///< They lie in one column of a flat texture.
  int parts = 1;              ///< See float_parts.
  Variable* area = nullptr;   ///< Where it lies on its texture page, if the target has pages.
  bool flip = false;          ///< The target has its rows in the opposite order.
  std::optional<Expr> frame;  ///< Its size, if mipmaps are used only by a picture that is larger.
  Sampling wanted;
  Sampling actual;  ///< What the target's own sampling does.
  /// Set if its mipmaps lie in an atlas (see mipmaps.h), which is added when it is first asked for.
  std::function<const SamplerPlan&()> mipmaps;
};

/// Takes the whole coordinates of a texel that exists, with the layers in one column.
Function* texel_function(Module& module, const SamplerPlan& plan);
/// Takes a texel's whole coordinates and a size, and gives those of a texel that exists.
Function* wrap_function(Module& module, Wrap wrap);
/// Takes a direction, and gives the place on a face and then the face, as in OpenGL.
Function* cube_place(Module& module);

/// Rewrites a call of a texture function so that it gives what Whorl's would, and returns whether
/// it had to do without mipmaps. Throws Failure where the shader asks for a level that is missing.
bool translate_texture_call(Module& module, Expr& call, const SamplerPlan& plan,
                            const Dialect& dialect);

}  // namespace whorl::convert

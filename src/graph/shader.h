#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "whorl/diagnostic.h"

namespace whorl {
namespace glsl {
struct ShaderText;
}

/// A fragment shader that glslang has accepted. Its host's wrapper is part of it, so it reads only
/// gl_FragCoord, uniforms and samplers. Names that start with `whorl_` belong to the wrapper.
/// Uniforms and samplers have the user's own names in `spirv`, even where glslang reserves them.
struct Shader {
  std::vector<std::uint32_t> spirv;  ///< With names and OpLine.
  /// The user's own file, line and column for a line number in `spirv`; else only the file.
  std::function<std::optional<SourceLocation>(int line)> locate;
  std::shared_ptr<const glsl::ShaderText> text;  ///< For writing the shader in another language.
};

}  // namespace whorl

#pragma once

#include <memory>
#include <optional>

#include "glsl/sources.h"
#include "glsl/spirv.h"
#include "graph/shader.h"

namespace whorl::glsl {

struct Compiled {
  std::shared_ptr<const Shader> shader;
  /// Where only desktop GLSL accepts the shader: why GLSL ES does not.
  std::optional<Diagnostic> refusal_by_es;
};

/// Compiles simplified tokens whose `main` writes the vec4 `whorl_output`, in the first dialect
/// that accepts them. Otherwise throws Failure with the error of the dialect that got furthest,
/// or with all its errors if the sources have an ErrorList.
Compiled compile(Tokens tokens, const std::shared_ptr<Sources>& sources,
                 const SpirvOptions& options);

}  // namespace whorl::glsl

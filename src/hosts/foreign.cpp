#include "hosts/foreign.h"

#include <fmt/core.h>

#include "base/error.h"

namespace whorl::hosts {
namespace {

/// Empty if it could be a GLSL fragment shader.
std::string_view kind_of(const glsl::SourceFile& file) {
  const auto has = [&](std::initializer_list<std::string_view> words) {
    return std::ranges::any_of(file.tokens,
                               [&](const glsl::Token& token) { return token.is_any(words); });
  };
  const glsl::Token& first = glsl::token_at(file.tokens, 0);
  const bool writes_pixels = has({"gl_FragColor", "gl_FragCoord", "gl_FragData", "mainImage"});
  if (has({"CGPROGRAM", "HLSLPROGRAM"})) return "a Unity shader, in HLSL";
  if (has({"<metal_stdlib>"})) return "a Metal shader";
  if (has({"fn"}) && has({"@"})) return "a WGSL shader";
  if (first.is("<")) return "a web page, whose shader needs a file of its own";
  if (first.is_any({"import", "export"}) || (first.is_any({"const", "let", "var"}) && has({"`"}))) {
    return "JavaScript, whose shader needs a file of its own";
  }
  if (writes_pixels) return "";
  if (has({"SV_Target", "SV_TARGET", "SV_Target0", "SV_POSITION", "SV_Position", "cbuffer"}) ||
      (has({"float2", "float3", "float4", "half4"}) && !has({"vec2", "vec3", "vec4"}))) {
    return "an HLSL shader";
  }
  if (has({"local_size_x"})) return "a compute shader";
  return has({"gl_Position"}) ? "a vertex shader" : "";
}

}  // namespace

void refuse_if_foreign(const glsl::SourceFile& file) {
  const std::string_view kind = kind_of(file);
  if (kind.empty()) return;
  throw Failure(Code::unsupported,
                fmt::format("this is {}; Whorl runs only GLSL fragment shaders", kind),
                SourceLocation{.file = file.name});
}

}  // namespace whorl::hosts

#include "hosts/copy_passes.h"

#include <fmt/core.h>

#include "glsl/rewrites.h"
#include "glsl/shader_text.h"
#include "glsl/spirv.h"

namespace whorl::hosts {
namespace {

constexpr std::string_view preamble = R"(#version 300 es
precision highp float;
precision highp int;
precision highp sampler2D;
out vec4 result;

vec4 straight(vec4 color) {
  return color.a > 0.0 ? vec4(color.rgb * (1.0 / color.a), color.a) : vec4(0.0);
}
)";

/// `statements` read `whorl_source`, which is the buffer, and know their own pixel as `at`.
Pass texel_pass(const std::string& name, int buffer, std::string_view statements,
                const LoadOptions& options) {
  Pass pass = own_pass(name,
                       fmt::format("uniform sampler2D whorl_source;\n"
                                   "void main() {{ ivec2 at = ivec2(gl_FragCoord.xy); {} }}\n",
                                   statements),
                       options);
  pass.textures["whorl_source"] = exact_texels(buffer);
  return pass;
}

}  // namespace

Pass own_pass(const std::string& name, std::string_view body, const LoadOptions& options) {
  const std::string text = fmt::format("{}{}", preamble, body);
  const auto sources = std::make_shared<glsl::Sources>();
  glsl::Tokens tokens = sources->generate(text.substr(text.find('\n')));
  glsl::simplify(tokens, *sources);
  const Shader shader = {
      .spirv = glsl::compile_to_spirv(text, {.cache = options.cache, .cancel = options.cancel}),
      .text = std::make_shared<const glsl::ShaderText>(glsl::ShaderText{tokens, sources})};
  return {.name = name, .shader = std::make_shared<Shader>(shader)};
}

Pass blank_pass(const LoadOptions& options) {
  return own_pass("blank", "void main() { result = vec4(0); }\n", options);
}

UniformValue own_value(std::string expression) {
  return {.expression = std::move(expression), .from_host = true};
}

TextureInput exact_texels(int buffer) {
  return {.source = BufferOutput{buffer}, .filter = Filter::nearest, .wrap = Wrap::clamp};
}

Pass flip_pass(int buffer, const LoadOptions& options) {
  return texel_pass("flip", buffer,
                    "at.y = textureSize(whorl_source, 0).y - 1 - at.y; "
                    "result = texelFetch(whorl_source, at, 0);",
                    options);
}

Pass copy_pass(int buffer, const LoadOptions& options) {
  return texel_pass("copy", buffer, "result = texelFetch(whorl_source, at, 0);", options);
}

Pass opaque_pass(int buffer, const LoadOptions& options) {
  return texel_pass("present", buffer, "result = vec4(texelFetch(whorl_source, at, 0).rgb, 1.0);",
                    options);
}

void present_last_buffer(PassGraph& graph, const LoadOptions& options) {
  const std::optional<int> target = graph.passes.back().target;
  if (!target) return;
  const Buffer& buffer = graph.buffers[*target];
  const bool same_size = buffer.width == "width" && buffer.height == "height";
  Pass pass =
      own_pass("present",
               fmt::format("uniform sampler2D whorl_source;\nuniform vec2 whorl_canvas;\n"
                           "void main() {{ result = {}; }}\n",
                           same_size ? "texelFetch(whorl_source, ivec2(gl_FragCoord.xy), 0)"
                                     : "texture(whorl_source, gl_FragCoord.xy / whorl_canvas)"),
               options);
  pass.values["whorl_canvas"] = own_value("width, height");
  pass.textures["whorl_source"] = exact_texels(*target);
  if (!same_size) pass.textures["whorl_source"].filter = Filter::linear;
  graph.passes.push_back(std::move(pass));
}

}  // namespace whorl::hosts

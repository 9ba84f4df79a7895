// three.js, the Book of Shaders (glslCanvas and glslViewer), GLSL Sandbox, and any other page that
// draws a shader with its own `main` on a quad.

#include <fmt/core.h>

#include <set>
#include <utility>

#include "base/limits.h"
#include "hosts/comments.h"
#include "hosts/host.h"
#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/quad.h"
#include "hosts/shadertoy.h"
#include "hosts/three_chunks.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts {
namespace {

using glsl::Declaration;

Setup webgl_setup() { return {}; }

Quad webgl_quad(const Setup& setup) {
  Quad quad = {.setup = setup, .fragment_supplies = three_supplies()};
  // Editors with a live preview give Shadertoy's uniforms to a shader that has its own `main`.
  for (Supply& supply : shadertoy_supplies({})) {
    supply.always = false;
    quad.fragment_supplies.push_back(std::move(supply));
  }
  quad.vertex_supplies = quad.fragment_supplies;
  quad.fragment_supplies.push_back({"pc_fragColor", "out vec4 pc_fragColor;"});
  const auto add = [&](const char* type, const char* name) {
    quad.vertex_supplies.push_back({name, fmt::format("{} {};", type, name)});
  };
  for (const char* name : {"modelMatrix", "modelViewMatrix", "projectionMatrix"}) {
    add("uniform mat4", name);
  }
  add("uniform mat3", "normalMatrix");
  add("attribute vec3", "position");
  add("attribute vec3", "normal");
  add("attribute vec2", "uv");
  add("attribute vec4", "whorl_gl_Vertex");
  add("attribute vec4", "whorl_gl_MultiTexCoord0");
  quad.vertex_supplies.push_back({"ftransform", "vec4 ftransform() { return whorl_gl_Vertex; }"});
  return quad;
}

TextureDefaults texture_defaults(const Unit& unit) {
  const bool is_three = unit.mentions("vUv") || unit.mentions("tDiffuse");
  if (is_three) return {.sampling = {Filter::mipmap, Wrap::clamp}, .clip_sampling = Sampling()};
  return {.sampling = {Filter::linear, Wrap::repeat},
          .repeat_only_power_of_two = true,
          .clip_sampling = Sampling()};
}

/// glslViewer's comment after a buffer's sampler is its size, or a factor of the frame's.
bool read_buffer_size(const Unit& unit, const Reader& reader, Buffer& buffer) {
  const Declaration* sampler = unit.outline.find_global(buffer.name);
  if (sampler == nullptr || sampler->kind != Declaration::Kind::variable) return false;
  const glsl::Comment* comment = comment_after(*sampler, unit, *reader.sources());
  if (comment == nullptr) return false;
  if (const std::optional<Size> size = parse_size(comment->text)) {
    buffer.width = std::to_string(size->width);
    buffer.height = std::to_string(size->height);
    return true;
  }
  const std::optional<double> factor = parse_decimal(comment->text);
  if (!(factor > 0)) return false;
  buffer.width = fmt::format("width * {}", *factor);
  buffer.height = fmt::format("height * {}", *factor);
  return true;
}

/// A buffer's pass is the same file with a macro defined.
struct BufferPass {
  std::string macro;
  std::string sampler;
};

std::vector<BufferPass> find_buffer_passes(const glsl::SourceFile& file) {
  std::vector<BufferPass> passes;
  for (const auto& [macro, sampler] :
       {std::pair<std::string_view, const char*>{"BUFFER_", "u_buffer"},
        {"DOUBLE_BUFFER_", "u_doubleBuffer"}}) {
    std::set<std::pair<std::size_t, std::string_view>> numbers;
    for (const glsl::Token& token : file.tokens) {
      if (!token.text.starts_with(macro)) continue;
      const std::string_view number = token.text.substr(macro.size());
      if (parse_decimal(number) && number.size() < 3) numbers.emplace(number.size(), number);
    }
    for (const auto& [digits, number] : numbers) {
      BufferPass pass = {fmt::format("{}{}", macro, number), fmt::format("{}{}", sampler, number)};
      if (glsl::mentions(file.tokens, pass.sampler)) passes.push_back(std::move(pass));
    }
  }
  return passes;
}

/// GLSL Sandbox's name for the previous frame, and its variants.
std::optional<std::string> find_back_buffer(const Unit& unit, const Pass& pass) {
  for (const Declaration& uniform : unit.outline.globals({"uniform"})) {
    const bool named_so = is_one_of(plain_name(uniform.name),
                                    {"backbuffer", "backbuf", "bb", "renderbuffer", "lastframe",
                                     "prevframe", "previousframe", "feedback"});
    if (named_so && uniform.type == "sampler2D" &&
        !pass.textures.contains(std::string(uniform.name)) &&
        std::ranges::count(unit.tokens, uniform.name, &glsl::Token::text) > 1) {
      return std::string(uniform.name);
    }
  }
  return std::nullopt;
}

Pass make_webgl_pass(Unit& unit, const Setup& setup, Reader& reader, PassGraph& graph) {
  if (unit.mentions("pc_fragColor")) {
    for (glsl::Token& token : unit.tokens) {
      if (token.is("gl_FragColor")) token.text = "pc_fragColor";
    }
  }
  draw_on_quad(unit, webgl_quad(setup), reader, graph.diagnostics);
  Pass pass = make_pass(unit, reader, graph);
  pass.texture_defaults = texture_defaults(unit);
  offer_shadertoy_uniforms(pass);
  offer_usual_uniforms(unit, false, pass);
  return pass;
}

void load_webgl(Reader& reader, Unit unit, PassGraph& graph) {
  const std::vector<BufferPass> buffer_passes = find_buffer_passes(reader.file());
  check_pass_count(buffer_passes.size() + 1, SourceLocation{.file = reader.input().name});
  std::map<std::string, TextureInput> buffers;
  for (const auto& [macro, sampler] : buffer_passes) {
    const Setup setup = {.defines = {macro}};
    Unit variant = reader.preprocess(setup);
    const int index = static_cast<int>(graph.buffers.size());
    Buffer& buffer = graph.buffers.emplace_back(Buffer{.name = sampler});
    // glslCanvas does not filter its buffers. glslViewer does, and only it has these two features.
    const bool filtered = read_buffer_size(unit, reader, buffer) || macro.starts_with("DOUBLE");
    buffers[sampler] = {.source = BufferOutput{index},
                        .filter = filtered ? Filter::linear : Filter::nearest};
    Pass pass = make_webgl_pass(variant, setup, reader, graph);
    pass.name = macro;
    pass.target = index;
    graph.passes.push_back(std::move(pass));
  }
  Pass& picture = graph.passes.emplace_back(make_webgl_pass(unit, {}, reader, graph));
  if (const std::optional<std::string> name = find_back_buffer(unit, picture)) {
    picture.target = static_cast<int>(graph.buffers.size());
    graph.buffers.push_back({.name = *name, .format = BufferFormat::rgba8});
    buffers[*name] = {.source = BufferOutput{*picture.target}, .filter = Filter::nearest};
  }
  for (Pass& pass : graph.passes) pass.textures.insert(buffers.begin(), buffers.end());
}

}  // namespace

const Host webgl_host = {"webgl", webgl_setup, load_webgl};

}  // namespace whorl::hosts

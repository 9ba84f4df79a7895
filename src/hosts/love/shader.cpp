#include "hosts/love/shader.h"

#include <fmt/core.h>

#include <utility>

#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/solid_texels.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts::love {
namespace {

using glsl::token_at;

/// Whether `TYPE NAME (` occurs, with one of these tokens among the function's parameters.
bool has_function(const glsl::Tokens& tokens, std::string_view type, std::string_view name,
                  std::initializer_list<std::string_view> signs) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is(type) || !token_at(tokens, i + 1).is(name) ||
        !token_at(tokens, i + 2).is("(")) {
      continue;
    }
    for (i += 3; i < tokens.size() && !tokens[i].is_any({"{", ";"}); ++i) {
      if (tokens[i].is_any(signs)) return true;
    }
  }
  return false;
}

Setup stage_setup(const std::string& stage) {
  Setup setup = {
      .version = 330,
      .defines =
          {stage + "=" + stage, "LOVE_HIGHP_OR_MEDIUMP=", "number=float", "extern=uniform",
           "Image=sampler2D", "ArrayImage=sampler2DArray", "CubeImage=samplerCube",
           "VolumeImage=sampler3D", "Texel=texture", "texture2DArray=texture",
           "TransformMatrix=ViewSpaceFromLocal", "ProjectionMatrix=ClipSpaceFromView",
           "TransformProjectionMatrix=ClipSpaceFromLocal", "NormalMatrix=ViewNormalFromLocal",
           "love_Position=gl_Position", "love_VertexID=gl_VertexID", "love_InstanceID=0",
           "love_MaxCanvases=8", "love_Canvases=gl_FragData", "love_PixelColor=gl_FragData[0]",
           "love_PixelCoord=(gl_FragCoord.xy)", "gammaToLinear=gammaToLinearFast",
           "linearToGamma=linearToGammaFast",
           // On a canvas, y points down.
           "gl_FragCoord=vec4(gl_FragCoord.x, whorl_size.y - gl_FragCoord.y, gl_FragCoord.zw)",
           "dFdy(value)=(-dFdy(value))"},
      .desktop = true};
  // These do nothing unless a game turns on gamma-correct rendering.
  for (const char* name : {"gammaCorrectColor", "unGammaCorrectColor"}) {
    for (const char* kind : {"", "Fast", "Precise"}) {
      setup.defines.push_back(fmt::format("{}{}=", name, kind));
    }
  }
  return setup;
}

/// A function of each colour channel `c`, for a number, a colour and a colour with alpha.
Builtin channel_function(const char* name, const char* formula) {
  return {name, fmt::format("float {0}(float c) {{ return {1}; }}"
                            "vec3 {0}(vec3 c) {{ return vec3({0}(c.r), {0}(c.g), {0}(c.b)); }}"
                            "vec4 {0}(vec4 c) {{ return vec4({0}(c.rgb), c.a); }}",
                            name, formula)};
}

/// `varying` is the qualifier of LÖVE's own two, which are plain globals with no vertex stage.
std::vector<Builtin> shared_builtins(std::string_view varying) {
  std::vector<Builtin> all = {
      channel_function("gammaToLinearPrecise",
                       "c <= 0.04045 ? c / 12.92 : pow((c + 0.055) / 1.055, 2.4)"),
      channel_function("linearToGammaPrecise",
                       "c < 0.0031308 ? 12.92 * c : 1.055 * pow(c, 1.0 / 2.4) - 0.055"),
      // The fast forms are Ian Taylor's approximations of sRGB.
      channel_function("gammaToLinearFast",
                       "((0.305306011 * c + 0.682171111) * c + 0.012522878) * c"),
      channel_function("linearToGammaFast",
                       "max(1.055 * pow(max(c, 0.0), 1.0 / 2.4) - 0.055, 0.0)"),
      {main_texture, "uniform sampler2D MainTex;", true}};
  const auto add = [&](std::string_view type, std::initializer_list<const char*> names) {
    for (const char* name : names) all.push_back({name, fmt::format("{} {};", type, name)});
  };
  add("uniform mat4", {"ViewSpaceFromLocal", "ClipSpaceFromView", "ClipSpaceFromLocal"});
  add("uniform mat3", {"ViewNormalFromLocal"});
  add("uniform vec4", {"love_ScreenSize", "ConstantColor"});
  add(fmt::format("{} vec4", varying), {"VaryingTexCoord", "VaryingColor"});
  add("attribute vec4", {"VertexPosition", "VertexTexCoord", "VertexColor"});
  return all;
}

void add_vertex_main(Unit& vertex, Reader& reader) {
  const glsl::Declaration* entry = vertex.outline.find_function_body("position");
  // A canvas's first row is at the bottom of clip space, and is shown at the top.
  reader.append(
      vertex,
      fmt::format(R"(void main() {{
                  VaryingTexCoord = VertexTexCoord;
                  VaryingColor = VertexColor * ConstantColor;
                  {};
                  gl_Position.y = -gl_Position.y;
                }})",
                  entry != nullptr ? "gl_Position = position(ClipSpaceFromLocal, VertexPosition)"
                                   : "vertexmain()"),
      entry != nullptr ? vertex.tokens[entry->name_at].place : glsl::Place());
}

void add_pixel_main(Unit& pixel, bool has_vertex_stage, Reader& reader) {
  const glsl::Declaration* effect = pixel.outline.find_function_body("effect");
  std::string code = "vec2 whorl_at = vec2(gl_FragCoord.x, whorl_size.y - gl_FragCoord.y);";
  if (!has_vertex_stage) {
    code +=
        "VaryingTexCoord = vec4(whorl_at * whorl_pixel, 0.0, 1.0); VaryingColor = ConstantColor;";
  }
  if (effect != nullptr && effect->type == "vec4") {
    code += "gl_FragColor = effect(VaryingColor, MainTex, VaryingTexCoord.xy, whorl_at);";
  } else if (effect != nullptr || pixel.outline.find_function_body("pixelmain") != nullptr) {
    code += effect != nullptr ? "effect();" : "pixelmain();";
  } else if (has_vertex_stage) {
    code += "gl_FragColor = VaryingColor * texture(MainTex, VaryingTexCoord.xy);";
  } else {
    reader.sources()->fail({}, "this shader has no function 'effect' or 'position'");
  }
  reader.append(pixel, fmt::format("void main() {{ {} }}", code));
}

/// An image that is given no texture is white.
void give_white_textures(const Unit& unit, Pass& pass) {
  for (const glsl::Declaration& one : unit.outline.globals({"uniform"})) {
    if (!contains_any(one.type, {"sampler"})) continue;
    pass.textures.try_emplace(std::string(one.name),
                              TextureInput{solid_texels({255, 255, 255, 255}, one.type)});
  }
}

}  // namespace

Vocabulary vocabulary() {
  return {.setup = stage_setup("PIXEL"),
          .builtins = shared_builtins("varying"),
          .lacks = {"gl_FragColor"}};
}

bool has_pixel_entry(const glsl::Tokens& tokens) {
  return has_function(tokens, "vec4", "effect", {"Image", "sampler2D"}) ||
         has_function(tokens, "void", "effect", {")"}) ||
         has_function(tokens, "void", "pixelmain", {")"});
}

bool has_vertex_entry(const glsl::Tokens& tokens) {
  return has_function(tokens, "vec4", "position", {"mat4"}) ||
         has_function(tokens, "void", "vertexmain", {")"});
}

Stages make_stages(Reader& reader, const glsl::SourceFile* vertex_file) {
  Stages stages = {.fragment = reader.preprocess(stage_setup("PIXEL"))};
  if (has_vertex_entry(reader.file().tokens)) {
    stages.vertex = reader.preprocess(stage_setup("VERTEX"));
    // LÖVE does not compile a file for a stage whose entry point it lacks.
    if (!has_pixel_entry(reader.file().tokens)) stages.fragment = {};
  } else if (vertex_file != nullptr && has_vertex_entry(vertex_file->tokens)) {
    stages.vertex = reader.preprocess(stage_setup("VERTEX"), {vertex_file});
  }
  if (stages.vertex && !has_vertex_entry(stages.vertex->tokens)) stages.vertex.reset();
  if (stages.vertex) add_vertex_main(*stages.vertex, reader);
  add_pixel_main(stages.fragment, stages.vertex.has_value(), reader);
  return stages;
}

Pass make_shader_pass(Stages& stages, Reader& reader, PassGraph& graph) {
  // LÖVE transforms an image's corners before the shader sees them, so they are canvas pixels.
  const Quad quad = {.fragment_builtins = shared_builtins(stages.vertex ? "varying" : ""),
                     .vertex_builtins = shared_builtins("varying"),
                     .top_down = true,
                     .attributes = {{"VertexPosition", "vec4(whorl_corner * whorl_size, 0.0, 1.0)"},
                                    {"VertexTexCoord", "vec4(whorl_corner, 0.0, 1.0)"},
                                    {"VertexColor", "vec4(1.0)"}}};
  Pass pass = make_quad_pass(stages, quad, reader, graph);
  pass.texture_defaults = {.flip = false};
  give_white_textures(stages.fragment, pass);
  if (stages.vertex) give_white_textures(*stages.vertex, pass);
  const std::string projection = "2/width,0,0,0, 0,2/height,0,0, 0,0,-0.1,0, -1,-1,0,1";
  offer(pass, "ClipSpaceFromView", projection);
  offer(pass, "ClipSpaceFromLocal", projection);
  offer(pass, "ViewSpaceFromLocal", "mat4(1)");
  offer(pass, "ViewNormalFromLocal", "mat3(1)");
  offer(pass, "love_ScreenSize", "width, height, 1, 0");
  offer(pass, "ConstantColor", "1, 1, 1, 1");
  offer_usual_uniforms(stages, true, pass);
  return pass;
}

}  // namespace whorl::hosts::love

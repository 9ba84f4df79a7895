// An effect of the `postprocessing` library for three.js: `mainImage` changes a pixel's colour,
// `mainUv` the place that it is read from, and `mainSupport` in a vertex shader adds varyings.

#include <fmt/core.h>

#include <unordered_set>

#include "hosts/table.h"
#include "hosts/three/chunks.h"

namespace whorl::hosts {
namespace {

/// The first parameter of Shadertoy's `mainImage` is its output, and here it is the input.
bool defines_effect(const glsl::Tokens& tokens) {
  bool found = false;
  for (std::size_t i = 0; i + 2 < tokens.size(); ++i) {
    if (!tokens[i].is("void") || !tokens[i + 1].is_any({"mainImage", "mainUv"})) continue;
    const auto start = tokens.begin() + static_cast<std::ptrdiff_t>(i);
    const glsl::Tokens first(start, tokens.begin() + static_cast<std::ptrdiff_t>(
                                                         glsl::end_of_group(tokens, i + 3, ",")));
    const bool is_output = glsl::mentions(first, "out") || glsl::mentions(first, "inout");
    if (tokens[i + 1].is("mainImage") && (is_output || !glsl::mentions(first, "vec4")))
      return false;
    const std::size_t second_end = glsl::end_of_group(tokens, i + first.size() + 1, ",");
    found |= tokens[i + 1].is("mainUv") || glsl::token_at(tokens, second_end).is(",");
  }
  return found;
}

Match recognise_postprocessing(Candidate& candidate) {
  const bool is_effect = candidate.mentions({"mainImage", "mainUv"}) &&
                         candidate.file() != nullptr && defines_effect(candidate.file()->tokens);
  return is_effect && !candidate.defines("main") ? Match::variant : Match::none;
}

std::vector<Builtin> effect_builtins() {
  std::vector<Builtin> builtins = three_builtins();
  builtins.insert(
      builtins.end(),
      {{"vUv", "varying vec2 vUv;"},
       {"inputBuffer", "uniform sampler2D inputBuffer;"},
       {"depthBuffer", "uniform sampler2D depthBuffer;"},
       {"readDepth", "float readDepth(vec2 uv) { return texture2D(depthBuffer, uv).r; }"},
       {"getViewZ", R"(float getViewZ(float depth) {
          return -cameraNear * cameraFar / mix(cameraFar, cameraNear, depth); })"},
       // Hue in turns, chroma and value.
       {"RGBToHCV", R"(vec3 RGBToHCV(vec3 c) {
          float high = max(c.r, max(c.g, c.b)), chroma = high - min(c.r, min(c.g, c.b));
          vec3 sixths = (c.gbr - c.brg) / max(chroma, 1e-10) + vec3(0.0, 2.0, 4.0);
          float hue = c.r == high ? sixths.r : c.g == high ? sixths.g : sixths.b;
          return vec3(fract(hue / 6.0), chroma, high); })"},
       {"RGBToHSL", R"(vec3 RGBToHSL(vec3 c) {
          vec3 hcv = RGBToHCV(c);
          float light = hcv.z - 0.5 * hcv.y;
          return vec3(hcv.x, hcv.y / (1.000001 - abs(2.0 * light - 1.0)), light); })"},
       {"HueToRGB", R"(vec3 HueToRGB(float hue) {
          vec3 away = abs(6.0 * hue - vec3(3.0, 2.0, 4.0));
          return clamp(vec3(away.r - 1.0, 2.0 - away.gb), 0.0, 1.0); })"},
       {"HSLToRGB", R"(vec3 HSLToRGB(vec3 c) {
          return c.z + (HueToRGB(c.x) - 0.5) * c.y * (1.0 - abs(2.0 * c.z - 1.0)); })"}});
  return builtins;
}

HostTable postprocessing_table() {
  HostTable table = {.setup = three_setup(),
                     .quad = {.fragment_builtins = effect_builtins(),
                              .vertex_builtins = {{"vUv", "varying vec2 vUv;"},
                                                  {"uv", "attribute vec2 uv;"},
                                                  {"position", "attribute vec3 position;"}}},
                     // The camera has the library's default range.
                     .uniforms = {{"resolution", "width, height", "vec2"},
                                  {"texelSize", "1 / width, 1 / height", "vec2"},
                                  {"aspect", "width / height", "float"},
                                  {"time", "time", "float"},
                                  {"cameraNear", "0.3", "float"},
                                  {"cameraFar", "1000", "float"},
                                  {"toneMappingExposure", "1", "float"}},
                     // Effects work on linear light.
                     .textures = {.srgb_samplers = {"inputBuffer"}},
                     .picture_samplers = {"inputBuffer"}};
  table.setup.defines = {"packFloatToRGBA=packDepthToRGBA", "unpackRGBAToFloat=unpackRGBAToDepth",
                         "PERSPECTIVE_CAMERA"};
  return table;
}

/// The library keeps an effect's own functions apart from three.js's, so they may share a name.
void hide_replaced_functions(Unit& unit, Reader& reader) {
  glsl::Sources& sources = *reader.sources();
  const auto is_chunk = [&](const glsl::Token& token) {
    return sources.file(token.place).name.starts_with('<');
  };
  std::unordered_set<std::string_view> own;
  for (const glsl::Declaration& one : unit.outline.declarations) {
    if (one.global && !is_chunk(unit.tokens[one.name_at])) own.insert(one.name);
  }
  for (std::size_t i = 0; i < unit.tokens.size(); ++i) {
    glsl::Token& token = unit.tokens[i];
    if (own.contains(token.text) && is_chunk(token) && glsl::token_at(unit.tokens, i + 1).is("(")) {
      token.text = sources.keep(fmt::format("whorl_{}", token.text));
    }
  }
}

void add_fragment_main(Unit& unit, Reader& reader) {
  const glsl::Declaration* image = unit.outline.find_function_body("mainImage");
  const bool moves = unit.outline.find_function_body("mainUv") != nullptr;
  if (image == nullptr && !moves) {
    reader.sources()->fail({}, "this shader has no function 'mainImage' or 'mainUv'");
  }
  const std::string call =
      image == nullptr
          ? "whorl_after = whorl_before;"
          : fmt::format(
                "mainImage(whorl_before, whorl_uv, {}whorl_after);",
                unit.outline.parameters_of(*image).size() > 3 ? "readDepth(whorl_uv), " : "");
  hide_replaced_functions(unit, reader);
  reader.append(unit, fmt::format(R"(void main() {{
    vec2 whorl_uv = vUv; {}
    vec4 whorl_before = texture2D(inputBuffer, whorl_uv), whorl_after; {}
    gl_FragColor = linearToOutputTexel(vec4(whorl_after.rgb, clamp(whorl_after.a, 0.0, 1.0))); }})",
                                  moves ? "mainUv(whorl_uv);" : "", call));
}

void add_vertex_main(Unit& unit, Reader& reader) {
  const glsl::Declaration* support = unit.outline.find_function_body("mainSupport");
  const char* call = support == nullptr                              ? ""
                     : !unit.outline.parameters_of(*support).empty() ? "mainSupport(vUv);"
                                                                     : "mainSupport();";
  reader.append(unit, fmt::format("void main() {{ vUv = whorl_corner; {} "
                                  "gl_Position = vec4(whorl_corner * 2.0 - 1.0, 1.0, 1.0); }}",
                                  call));
}

void load_postprocessing(Candidate& candidate, PassGraph& graph) {
  const HostTable table = postprocessing_table();
  Reader& reader = candidate.reader();
  reader.add_common("<postprocessing>", "#include <common>\n#include <packing>\n", {});
  Stages stages = {reader.preprocess(table.setup), reader.preprocess_vertex(table.setup)};
  add_fragment_main(stages.fragment, reader);
  if (stages.vertex) add_vertex_main(*stages.vertex, reader);
  Pass& pass = graph.passes.emplace_back(make_table_pass(table, stages, reader, graph));
  if (candidate.options().stand_ins) {
    pass.textures.try_emplace("inputBuffer", TextureInput{.source = MediaFile{.file = "@picture"}});
  }
  finish_table(table, stages.fragment, reader, graph);
}

}  // namespace

Host postprocessing_host() {
  return {.name = "postprocessing",
          .recognise = recognise_postprocessing,
          .load = load_postprocessing,
          .vocabulary = [](Candidate&) { return vocabulary_of(postprocessing_table()); }};
}

}  // namespace whorl::hosts

#include "hosts/quad.h"

#include <fmt/core.h>

#include <unordered_set>
#include <utility>

#include "glsl/edits.h"
#include "hosts/attributes.h"
#include "hosts/foreign.h"
#include "hosts/interpolation.h"
#include "hosts/names.h"
#include "hosts/pass.h"
#include "hosts/varyings.h"

namespace whorl::hosts {
namespace {

using glsl::Declaration;
using glsl::Token;

constexpr std::string_view frame_position = "(gl_FragCoord.xy * whorl_pixel)";

std::unordered_set<std::string_view> names_used_again(const Unit& unit) {
  std::unordered_set<std::string_view> once;
  std::unordered_set<std::string_view> again;
  for (const Token& token : unit.tokens) {
    if (token.is_word() && !once.insert(token.text).second) again.insert(token.text);
  }
  return again;
}

/// The wrapper has the real `main`, and plain variables stand for the inputs and outputs of GLSL.
void rename_for_wrapper(Unit& unit, Reader& reader) {
  for (Token& token : unit.tokens) {
    if (token.is_any({"main", "gl_FragColor", "gl_FragData", "gl_FragDepth", "gl_FragDepthEXT",
                      "gl_FrontFacing", "gl_PointCoord", "gl_TexCoord", "gl_Color", "gl_Position",
                      "gl_PointSize", "gl_VertexID", "gl_InstanceID", "gl_Vertex",
                      "gl_MultiTexCoord0", "gl_FrontColor", "gl_ModelViewProjectionMatrix"})) {
      token.text = reader.sources()->keep(fmt::format("whorl_{}", token.text));
    }
  }
  reader.update_outline(unit);
}

std::vector<Builtin> wrapper_builtins(bool top_down) {
  const auto variable = [](const char* type, const char* name, const std::string& rest = "") {
    return Builtin{fmt::format("whorl_{}", name), fmt::format("{} whorl_{}{};", type, name, rest)};
  };
  const std::string uv = usual_varying("uv", frame_position, top_down);
  return {
      variable("uniform vec2", "size"),
      variable("uniform vec2", "pixel"),
      variable("vec2", "corner"),
      // Light that is added with too little alpha would be lost, so it raises the alpha.
      {"whorl_straight", R"(vec4 whorl_straight(vec4 color) {
         float alpha = clamp(max(max(color.r, color.g), max(color.b, color.a)), 0.0, 1.0);
         return alpha > 0.0 ? vec4(color.rgb / alpha, alpha) : vec4(0.0); })"},
      variable("vec4", "gl_FragColor"),
      variable("vec4", "gl_FragData", "[8]"),
      variable("float", "gl_FragDepth"),
      variable("float", "gl_FragDepthEXT"),
      variable("const bool", "gl_FrontFacing", " = true"),
      variable("vec2", "gl_PointCoord", " = " + usual_varying("uv", frame_position, true) + ".xy"),
      variable("vec4", "gl_TexCoord", fmt::format("[2] = vec4[2]({0}, {0})", uv)),
      variable("const vec4", "gl_Color", " = vec4(1.0)"),
      variable("const mat4", "gl_ModelViewProjectionMatrix", " = mat4(1.0)"),
      variable("vec4", "gl_FrontColor"),
      variable("vec4", "gl_Position"),
      variable("float", "gl_PointSize"),
      variable("int", "gl_VertexID"),
      variable("const int", "gl_InstanceID", " = 0")};
}

/// GLSL for the fragment shader's result, as a vec4. Any outputs after the first are dropped.
std::string output_color(const Unit& fragment) {
  const std::vector<Declaration> outputs = fragment.outline.globals({"out"});
  const auto first = std::ranges::find(outputs, false, &Declaration::secondary);
  const bool writes_old_style = fragment.mentions("whorl_gl_FragColor");
  if (first == outputs.end() ||
      (writes_old_style && !names_used_again(fragment).contains(first->name))) {
    return fragment.mentions("whorl_gl_FragData") && !writes_old_style ? "whorl_gl_FragData[0]"
                                                                       : "whorl_gl_FragColor";
  }
  const char size = first->type.back();
  return fmt::format("vec4({}{}{})", first->name, first->is_array ? "[0]" : "",
                     size == '4'   ? ""
                     : size == '3' ? ", 1.0"
                     : size == '2' ? ", 0.0, 1.0"
                                   : ", 0.0, 0.0, 1.0");
}

class QuadBuilder {
 public:
  QuadBuilder(const Quad& quad, Reader& reader, PassGraph& graph)
      : quad_(quad), reader_(reader), sources_(*reader.sources()), graph_(graph) {}

  Pass run(Stages& stages) {
    Unit& fragment = stages.fragment;
    rename_for_wrapper(fragment, reader_);
    reader_.declare(fragment, quad_.fragment_builtins);
    std::vector<Varying> unlinked = list_varyings(fragment, {"varying", "in"});
    std::optional<Pass> vertex;
    if (stages.vertex) vertex = compile_vertex(*stages.vertex, unlinked);

    std::string color = output_color(fragment);
    if (quad_.premultiplied) color = fmt::format("whorl_straight({})", color);
    std::string start = guess_varyings(fragment, unlinked);
    if (vertex) start += interpolate_varyings(inputs_);
    Pass pass =
        compile(fragment, fmt::format("{} void main() {{ {} whorl_main(); vec4 whorl_color = {}; "
                                      "whorl_output = {}; }}",
                                      vertex ? declare_vertex_outputs(inputs_) : "", start, color,
                                      quad_.color));
    if (!vertex) return pass;
    pass.vertex = {.shader = vertex->shader, .count = vertex_count_};
    pass.values.merge(vertex->values);
    pass.textures.merge(vertex->textures);
    return pass;
  }

 private:
  Pass compile(Unit& unit, const std::string& wrapper) {
    make_plain_globals(unit, reader_);
    reader_.append(unit, wrapper);
    reader_.declare(unit, wrapper_builtins(quad_.top_down));
    return make_pass(unit, reader_, graph_);
  }

  /// Moves the varyings that the vertex shader writes from `unlinked` to `inputs_`.
  Pass compile_vertex(Unit& vertex, std::vector<Varying>& unlinked) {
    rename_for_wrapper(vertex, reader_);
    reader_.declare(vertex, quad_.vertex_builtins);
    std::vector<Varying> outputs;
    for (const Varying& output : list_varyings(vertex, {"varying", "out"})) {
      const auto input = std::ranges::find(unlinked, output.link, &Varying::link);
      if (input == unlinked.end()) continue;
      outputs.push_back(output);
      inputs_.push_back(*input);
      unlinked.erase(input);
    }
    const std::string attributes = set_attributes(vertex, quad_);
    const bool has_own_corners = attributes.empty() && !vertex.mentions("whorl_corner");
    if (has_own_corners && vertex.mentions("whorl_gl_VertexID")) vertex_count_ = 6;
    return compile(vertex, fmt::format(R"(void main() {{
      whorl_gl_VertexID = int(gl_FragCoord.x) / 2;
      int whorl_slot = int(gl_FragCoord.y);
      whorl_corner = vec2(whorl_gl_VertexID - whorl_gl_VertexID / 2 * 2, whorl_gl_VertexID / 2);
      {} whorl_main(); {} }})",
                                       attributes, write_vertex_outputs(outputs)));
  }

  void tell(Severity severity, const Varying& about, const std::string& message) {
    graph_.diagnostics.push_back(
        {severity, message, sources_.locate_briefly(about.place), Code::assumption});
  }

  /// The vec4 for a varying that no vertex shader writes; empty if its name says nothing.
  std::string guess_value(const Varying& varying, bool is_only) {
    const Declaration& one = varying.declaration;
    if (one.type != "vec2" && !varying.is_member() &&
        contains_any(plain_name(one.name), {"normal", "tangent", "view"})) {
      sources_.fail(varying.place,
                    fmt::format("this is a 3D material, which Whorl does not run: '{}' comes from "
                                "a mesh",
                                one.name),
                    Code::unsupported);
    }
    std::string value = usual_varying(one.name, frame_position, quad_.top_down);
    if (value.empty() && one.type == "vec2" && is_only) {
      value = usual_varying("uv", frame_position, quad_.top_down);
      tell(Severity::note, varying, fmt::format("'{}' is taken for texture coordinates", one.name));
    }
    if (!value.empty() && takes_a_vec4(one)) return value;
    tell(Severity::warning, varying,
         fmt::format("'{}' is zero; to supply it, save the vertex shader beside this file with the "
                     "same name and the ending .vert",
                     one.name));
    return "";
  }

  /// Gives each varying an initialiser, so that other globals can be set from it. The members of a
  /// block cannot have one, so this returns statements that set them.
  std::string guess_varyings(Unit& fragment, const std::vector<Varying>& varyings) {
    if (varyings.empty()) return "";
    const std::unordered_set<std::string_view> used = names_used_again(fragment);
    glsl::Edits edits;
    std::string statements;
    for (const Varying& varying : varyings) {
      const Declaration& one = varying.declaration;
      if (!used.contains(one.name)) continue;
      const std::string value = guess_value(varying, varyings.size() == 1);
      if (value.empty() || one.defined) continue;
      const std::string assignment = fmt::format("= {}({})", one.type, value);
      if (varying.is_member()) {
        statements += varying.path + assignment + ";";
      } else {
        edits.insert(one.end, sources_.generate(assignment));
      }
    }
    edits.apply_to(fragment.tokens);
    reader_.update_outline(fragment);
    return statements;
  }

  const Quad& quad_;
  Reader& reader_;
  glsl::Sources& sources_;
  PassGraph& graph_;
  std::vector<Varying> inputs_;  ///< The fragment shader's, which the vertex shader writes.
  int vertex_count_ = 4;
};

}  // namespace

Stages read_stages(Unit fragment, const Setup& setup, Reader& reader) {
  if (fragment.outline.find_function_body("main") == nullptr) {
    reader.sources()->fail({}, reader.options().host
                                   ? "this shader has no function 'main'"
                                   : "this shader has no function 'main', 'mainImage' or "
                                     "'transition' to start from");
  }
  if (fragment.mentions("gl_Position")) refuse_if_foreign(reader.file());
  std::optional<Unit> vertex = reader.preprocess_vertex(setup);
  if (vertex && vertex->outline.find_function_body("main") == nullptr) {
    reader.sources()->fail(glsl::token_at(reader.vertex_file()->tokens, 0).place,
                           "the vertex shader beside this file has no 'main'");
  }
  return {std::move(fragment), std::move(vertex)};
}

Pass make_quad_pass(Stages& stages, const Quad& quad, Reader& reader, PassGraph& graph) {
  return QuadBuilder(quad, reader, graph).run(stages);
}

}  // namespace whorl::hosts

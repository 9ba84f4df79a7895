#include "hosts/quad.h"

#include <fmt/core.h>

#include <unordered_set>

#include "glsl/edits.h"
#include "hosts/names.h"
#include "hosts/usual_uniforms.h"

namespace whorl::hosts {
namespace {

using glsl::Declaration;
using glsl::Token;

constexpr std::string_view frame_position = "(gl_FragCoord.xy * whorl_pixel)";

/// The weights of the four corners at this pixel, corrected for perspective. The quad is the
/// triangles 0 1 2 and 3 2 1, which share one test of their common edge so that no crack opens.
constexpr std::string_view corner_weights = R"(
  vec3 whorl_at = vec3(gl_FragCoord.xy * (2.0 * whorl_pixel) - 1.0, 1.0);
  vec3 whorl_edge = cross(whorl_1, whorl_2);
  float whorl_side = dot(whorl_edge, whorl_at);
  vec3 whorl_a = sign(dot(whorl_edge, whorl_0)) * vec3(whorl_side,
      dot(cross(whorl_2, whorl_0), whorl_at), dot(cross(whorl_0, whorl_1), whorl_at));
  vec3 whorl_b = -sign(dot(whorl_edge, whorl_3)) * vec3(dot(cross(whorl_3, whorl_2), whorl_at),
      dot(cross(whorl_1, whorl_3), whorl_at), -whorl_side);
  vec4 whorl_w = min(min(whorl_a.x, whorl_a.y), whorl_a.z) >= 0.0 && whorl_a != vec3(0.0)
      ? vec4(whorl_a, 0.0) : vec4(0.0, whorl_b);
  float whorl_sum = dot(whorl_w, vec4(1.0));
  if (min(min(whorl_w.y, whorl_w.z), whorl_w.w) < 0.0 || !(whorl_sum > 0.0)) discard;
  whorl_w *= 1.0 / whorl_sum;
)";

bool names_coordinates(const std::string& plain) {
  return contains_any(plain, {"uv", "coord"}) || is_one_of(plain, {"st", "tex", "tc", "texpos"});
}

/// The vec4 that a varying or attribute with this name usually holds at `at`, which runs from 0 to
/// 1 from the bottom left. Empty if the name says nothing.
std::string usual_value(std::string_view name, std::string_view at, bool top_down) {
  const std::string plain = plain_name(name);
  const std::string uv =
      fmt::format(fmt::runtime(top_down ? "({} * vec2(1.0, -1.0) + vec2(0.0, 1.0))" : "{}"), at);
  if (plain == "surfaceposition") {
    return fmt::format("vec4(({} - 0.5) * vec2(whorl_size.x * whorl_pixel.y, 1.0), 0.0, 1.0)", at);
  }
  if (plain == "fragcoord") return fmt::format("vec4({} * whorl_size, 0.0, 1.0)", uv);
  if (names_coordinates(plain)) return fmt::format("vec4({}, 0.0, 1.0)", uv);
  if (contains_any(plain, {"col", "tint", "alpha"})) return "vec4(1.0)";
  if (contains_any(plain, {"normal"})) return "vec4(0.0, 0.0, 1.0, 0.0)";
  if (!contains_any(plain, {"pos", "vert", "corner"})) return "";
  return top_down ? fmt::format("vec4({} * whorl_size, 0.0, 1.0)", uv)
                  : fmt::format("vec4({} * 2.0 - 1.0, 0.0, 1.0)", at);
}

bool takes_a_vec4(const Declaration& one) {
  return !one.is_array && is_one_of(one.type, {"float", "vec2", "vec3", "vec4"});
}

std::unordered_set<std::string_view> names_used_again(const Unit& unit) {
  std::unordered_set<std::string_view> once;
  std::unordered_set<std::string_view> again;
  for (const Token& token : unit.tokens) {
    if (token.is_word() && !once.insert(token.text).second) again.insert(token.text);
  }
  return again;
}

/// Inputs and outputs become plain globals, which the new `main` fills and reads.
void drop_qualifiers(const std::vector<Declaration>& declarations, glsl::Edits& edits) {
  for (const Declaration& one : declarations) edits.erase(one.start, one.type_at);
}

class Builder {
 public:
  Builder(Unit& fragment, const Quad& quad, Reader& reader, std::vector<Diagnostic>& diagnostics)
      : fragment_(fragment),
        quad_(quad),
        reader_(reader),
        sources_(*reader.sources()),
        diagnostics_(diagnostics) {}

  void run() {
    rename_built_ins(fragment_);
    reader_.supply(fragment_, quad_.fragment_supplies);
    const std::vector<Declaration> varyings = fragment_.outline.globals({"varying", "in"});
    const std::vector<Declaration> outputs = fragment_.outline.globals({"out"});
    drop_qualifiers(varyings, edits_);
    drop_qualifiers(outputs, edits_);
    const std::string color = output_color(outputs);

    std::optional<Unit> vertex = reader_.preprocess_vertex(quad_.setup);
    if (vertex) {
      run_vertex_shader(*vertex, varyings);
    } else {
      guess_varyings(varyings);
    }
    edits_.apply_to(fragment_.tokens);
    if (vertex) glsl::append(fragment_.tokens, vertex->tokens);
    reader_.append(fragment_, fmt::format("void main() {{ {} whorl_main(); whorl_output = {}; }}",
                                          main_, color));
    reader_.supply(fragment_, built_in_supplies());
  }

 private:
  void rename(Token& token, std::string_view prefix) {
    token.text = sources_.keep(fmt::format("{}{}", prefix, token.text));
  }

  void rename_built_ins(Unit& unit) {
    for (Token& token : unit.tokens) {
      if (token.is_any({"main", "gl_FragColor", "gl_FragData", "gl_FragDepth", "gl_FragDepthEXT",
                        "gl_FrontFacing", "gl_PointCoord", "gl_TexCoord", "gl_Color", "gl_Position",
                        "gl_PointSize", "gl_VertexID", "gl_InstanceID", "gl_Vertex",
                        "gl_MultiTexCoord0", "gl_FrontColor", "gl_ModelViewProjectionMatrix"})) {
        rename(token, "whorl_");
      }
    }
    reader_.update_outline(unit);
  }

  [[nodiscard]] std::vector<Supply> built_in_supplies() const {
    const auto supply = [](const char* type, const char* name, const std::string& rest = "") {
      return Supply{fmt::format("whorl_{}", name), fmt::format("{} whorl_{}{};", type, name, rest)};
    };
    const std::string uv = usual_value("uv", frame_position, quad_.top_down);
    return {
        supply("uniform vec2", "size"),
        supply("uniform vec2", "pixel"),
        supply("vec2", "corner"),
        supply("vec4", "gl_FragColor"),
        supply("vec4", "gl_FragData", "[8]"),
        supply("float", "gl_FragDepth"),
        supply("float", "gl_FragDepthEXT"),
        supply("const bool", "gl_FrontFacing", " = true"),
        supply("vec2", "gl_PointCoord", " = " + usual_value("uv", frame_position, true) + ".xy"),
        supply("vec4", "gl_TexCoord", fmt::format("[2] = vec4[2]({0}, {0})", uv)),
        supply("const vec4", "gl_Color", " = vec4(1.0)"),
        supply("const mat4", "gl_ModelViewProjectionMatrix", " = mat4(1.0)"),
        supply("vec4", "gl_FrontColor"),
        supply("vec4", "gl_Position"),
        supply("float", "gl_PointSize"),
        supply("int", "gl_VertexID"),
        supply("const int", "gl_InstanceID", " = 0")};
  }

  /// Any outputs after the first are dropped.
  [[nodiscard]] std::string output_color(const std::vector<Declaration>& outputs) const {
    const auto first = std::ranges::find(outputs, false, &Declaration::secondary);
    const bool writes_old_style = fragment_.mentions("whorl_gl_FragColor");
    if (first == outputs.end() ||
        (writes_old_style && !names_used_again(fragment_).contains(first->name))) {
      return fragment_.mentions("whorl_gl_FragData") && !writes_old_style ? "whorl_gl_FragData[0]"
                                                                          : "whorl_gl_FragColor";
    }
    const char size = first->type.back();
    return fmt::format("vec4({}{}{})", first->name, first->is_array ? "[0]" : "",
                       size == '4'   ? ""
                       : size == '3' ? ", 1.0"
                       : size == '2' ? ", 0.0, 1.0"
                                     : ", 0.0, 0.0, 1.0");
  }

  void tell(Severity severity, const Declaration& about, const std::string& message) {
    diagnostics_.push_back({severity, message,
                            sources_.locate_briefly(fragment_.tokens[about.name_at].place),
                            Code::assumption});
  }

  void guess_varyings(const std::vector<Declaration>& varyings) {
    const auto used =
        varyings.empty() ? decltype(names_used_again(fragment_))() : names_used_again(fragment_);
    for (const Declaration& one : varyings) {
      if (!used.contains(one.name)) continue;
      if (one.type != "vec2" && contains_any(plain_name(one.name), {"normal", "tangent", "view"})) {
        sources_.fail(fragment_.tokens[one.name_at].place,
                      fmt::format("this is a 3D material, which Whorl does not run: '{}' comes "
                                  "from a mesh",
                                  one.name));
      }
      std::string value = usual_value(one.name, frame_position, quad_.top_down);
      if (value.empty() && one.type == "vec2" && varyings.size() == 1) {
        value = usual_value("uv", frame_position, quad_.top_down);
        tell(Severity::note, one, fmt::format("'{}' is taken for texture coordinates", one.name));
      }
      if (value.empty() || !takes_a_vec4(one)) {
        tell(Severity::warning, one,
             fmt::format("'{}' is zero; to supply it, save the vertex shader beside this file "
                         "with the same name and the ending .vert",
                         one.name));
      } else if (!one.defined) {
        edits_.insert(one.end, sources_.generate(fmt::format("= {}({})", one.type, value)));
      }
    }
  }

  /// Pages choose their own units for positions, which show in what the shader does with them.
  [[nodiscard]] std::string attribute_value(const Unit& vertex, std::string_view name) const {
    const glsl::Tokens& tokens = vertex.tokens;
    const auto is_two = [](const Token& token) {
      return token.kind == Token::Kind::number && glsl::number_value(token) == 2;
    };
    // p5.js gives them from 0 to 1, and its shaders double them.
    if (name == "aPosition" && std::ranges::any_of(tokens, is_two)) name = "uv";
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (!tokens[i].is(name)) continue;
      const std::size_t next = glsl::token_at(tokens, i + 1).is(".") ? i + 3 : i + 1;
      if (glsl::token_at(tokens, next).is("/") &&
          names_resolution(glsl::token_at(tokens, next + 1).text)) {
        name = "fragCoord";
      }
    }
    return usual_value(name, "whorl_corner", quad_.top_down);
  }

  /// Code that sets the attributes for `whorl_corner`.
  [[nodiscard]] std::string attribute_code(const Unit& vertex) const {
    std::string code;
    for (const Declaration& one : vertex.outline.globals({"attribute", "in"})) {
      const std::string value = attribute_value(vertex, one.name);
      if (value.empty() || !takes_a_vec4(one)) continue;
      code += fmt::format("whorl_vertex_{} = {}({});", one.name, one.type, value);
    }
    return code;
  }

  /// Keeps the vertex shader's globals apart from the fragment shader's. Uniforms are shared.
  void separate_names(Unit& vertex) {
    std::unordered_set<std::string_view> shared;
    for (const Declaration& one : fragment_.outline.globals({"uniform"})) shared.insert(one.name);
    std::unordered_set<std::string_view> own;
    std::unordered_set<std::size_t> members;
    for (const Declaration& one : vertex.outline.declarations) {
      if (one.kind == Declaration::Kind::member) members.insert(one.name_at);
      if (one.global && one.storage != "uniform") own.insert(one.name);
      if (one.storage == "uniform" && shared.contains(one.name)) {
        rename(vertex.tokens[one.name_at], "whorl_unused_");
      }
    }
    for (std::size_t i = 0; i < vertex.tokens.size(); ++i) {
      if (own.contains(vertex.tokens[i].text) && !members.contains(i) &&
          !glsl::token_at(vertex.tokens, i - 1).is(".")) {
        rename(vertex.tokens[i], "whorl_vertex_");
      }
    }
  }

  static std::string size_suffix(const Unit& unit, const Declaration& one) {
    std::string text;
    for (std::size_t i = one.type_at + 1; one.is_array && i < one.name_end; ++i) {
      const bool before_names = unit.tokens[one.type_at + 1].is("[");
      if (!before_names && i <= one.name_at) continue;
      (text += unit.tokens[i].text) += ' ';
      if (before_names && unit.tokens[i].is("]")) break;
    }
    return text;
  }

  static std::string interpolation(const Declaration& one) {
    const bool is_real =
        one.type == "float" || one.type.starts_with("vec") || one.type.starts_with("mat");
    if (one.flat || !is_real) return fmt::format("{0} = whorl_2_{0};", one.name);
    // As differences, so that a value that is the same at every corner stays exact.
    std::string blend = fmt::format(
        "{0}{1} = whorl_0_{0}{1} + (whorl_1_{0}{1} - whorl_0_{0}{1}) * whorl_w.y + (whorl_2_{0}{1} "
        "- whorl_0_{0}{1}) * whorl_w.z + (whorl_3_{0}{1} - whorl_0_{0}{1}) * whorl_w.w;",
        one.name, one.is_array ? "[whorl_i]" : "");
    if (!one.is_array) return blend;
    return fmt::format("for (int whorl_i = 0; whorl_i < {}.length(); whorl_i++) {}", one.name,
                       blend);
  }

  void run_vertex_shader(Unit& vertex, const std::vector<Declaration>& varyings) {
    if (vertex.outline.find_function_body("main") == nullptr) {
      sources_.fail(reader_.vertex_file()->tokens.empty() ? glsl::Place()
                                                          : reader_.vertex_file()->tokens[0].place,
                    "the vertex shader beside this file has no 'main'");
    }
    rename_built_ins(vertex);
    reader_.supply(vertex, quad_.vertex_supplies);
    std::unordered_set<std::string_view> written;
    for (const Declaration& one : vertex.outline.globals({"varying", "out"}))
      written.insert(one.name);
    std::vector<Declaration> linked;
    std::vector<Declaration> unlinked;
    for (const Declaration& one : varyings) {
      (written.contains(one.name) ? linked : unlinked).push_back(one);
    }
    guess_varyings(unlinked);

    const std::string attributes = attribute_code(vertex);
    for (int corner = 0; corner < 4; ++corner) {
      main_ += fmt::format(
          "whorl_corner = vec2({}, {}); whorl_gl_VertexID = {}; {} whorl_vertex_whorl_main();"
          "vec3 whorl_{} = whorl_gl_Position.xyw;",
          corner % 2, corner / 2, corner, attributes, corner);
      for (const Declaration& one : linked) {
        main_ += fmt::format("{0} whorl_{1}_{2} {3} = whorl_vertex_{2};", one.type, corner,
                             one.name, size_suffix(fragment_, one));
      }
    }
    main_ += corner_weights;
    for (const Declaration& one : linked) main_ += interpolation(one);

    glsl::Edits edits;
    drop_qualifiers(vertex.outline.globals({"attribute", "in", "varying", "out"}), edits);
    separate_names(vertex);
    edits.apply_to(vertex.tokens);
  }

  Unit& fragment_;
  const Quad& quad_;
  Reader& reader_;
  glsl::Sources& sources_;
  std::vector<Diagnostic>& diagnostics_;
  glsl::Edits edits_;  ///< Of the fragment shader.
  std::string main_;   ///< What runs before the shader's own `main`.
};

}  // namespace

void draw_on_quad(Unit& fragment, const Quad& quad, Reader& reader,
                  std::vector<Diagnostic>& diagnostics) {
  Builder(fragment, quad, reader, diagnostics).run();
}

}  // namespace whorl::hosts

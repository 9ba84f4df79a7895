#include "hosts/interpolation.h"

#include <fmt/core.h>

#include <cctype>
#include <functional>

#include "graph/pass_graph.h"

namespace whorl::hosts {
namespace {

/// The weights of the four corners at this pixel, corrected for perspective. The quad is the
/// triangles 0 1 2 and 3 2 1, which share one test of their common edge so that no crack opens.
constexpr std::string_view corner_weights = R"(
  vec3 whorl_0 = whorl_vertices[0].xyw, whorl_1 = whorl_vertices[1].xyw;
  vec3 whorl_2 = whorl_vertices[2].xyw, whorl_3 = whorl_vertices[3].xyw;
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

/// How one value of a basic type is spread over slots, which are vec4s. A matrix takes one for each
/// column. Integers take two, for their high and low 16 bits, which floats hold exactly.
struct SlotShape {
  int slots = 1;
  int rows = 1;
  bool is_matrix = false;
  bool is_real = true;
};

SlotShape slot_shape(std::string_view type) {
  const int rows = std::isdigit(type.back() & 0xFF) != 0 ? type.back() - '0' : 1;
  if (type.starts_with("mat")) return {.slots = type[3] - '0', .rows = rows, .is_matrix = true};
  if (type == "float" || type.starts_with("vec")) return {.rows = rows};
  return {.slots = 2, .rows = rows, .is_real = false};
}

/// The vec4 with `value` in its first `rows` components.
std::string padded(const std::string& value, int rows, std::string_view type = "vec4") {
  return fmt::format("{}({}{})", type, value,
                     std::string_view(", 0, 0, 0").substr(0, 12 - 3 * rows));
}

using ValueCode =
    std::function<std::string(const Varying&, const std::string& value, const std::string& slot)>;

struct SlotWalk {
  std::string code;
  std::string slots;  ///< How many there are. Only GLSL knows the length of an array.
};

/// Joins the code for each varying, or each element of one, given its first slot.
SlotWalk walk_slots(std::span<const Varying> varyings, const ValueCode& code_for) {
  std::string code;
  int fixed = 1;  // Slot 0 is gl_Position.
  std::string in_arrays;
  for (const Varying& one : varyings) {
    const int slots = slot_shape(one.declaration.type).slots;
    const std::string first = fmt::format("{}{}", fixed, in_arrays);
    if (!one.declaration.is_array) {
      code += code_for(one, one.path, first);
      fixed += slots;
      continue;
    }
    code += fmt::format(
        "for (int whorl_i = 0; whorl_i < {}.length(); whorl_i++) {{ {} }}", one.path,
        code_for(one, one.path + "[whorl_i]", fmt::format("{} + {} * whorl_i", first, slots)));
    in_arrays += fmt::format(" + {} * {}.length()", slots, one.path);
  }
  return {code, fmt::format("{}{}", fixed, in_arrays)};
}

std::string write_value(const Varying& one, const std::string& value, const std::string& slot) {
  const SlotShape shape = slot_shape(one.declaration.type);
  std::string code;
  for (int i = 0; i < shape.slots; ++i) {
    std::string part = padded(shape.is_matrix ? fmt::format("{}[{}]", value, i) : value, shape.rows,
                              shape.is_real ? "vec4" : "uvec4");
    if (!shape.is_real) part = fmt::format("vec4({} {})", part, i == 0 ? ">> 16u" : "& 65535u");
    code += fmt::format("if (whorl_slot == {} + {}) whorl_output = {};", slot, i, part);
  }
  return code;
}

std::string read_value(const Varying& one, const std::string& value, const std::string& slot) {
  // A flat varying takes the value of the last vertex of the first triangle.
  constexpr int provoking = 2;
  const SlotShape shape = slot_shape(one.declaration.type);
  const auto at = [&](int part, int corner) {
    return fmt::format("whorl_vertices[4 * ({} + {}) + {}]", slot, part, corner);
  };
  if (!shape.is_real) {
    return fmt::format("{} = {}(uvec4({}) << 16u | uvec4({}));", value, one.declaration.type,
                       at(0, provoking), at(1, provoking));
  }
  std::string code;
  for (int i = 0; i < shape.slots; ++i) {
    // As differences, so that a value that is the same at every corner stays exact.
    const std::string blend = one.declaration.flat
                                  ? at(i, provoking)
                                  : fmt::format(
                                        "{0} + ({1} - {0}) * whorl_w.y + ({2} - {0}) * whorl_w.z + "
                                        "({3} - {0}) * whorl_w.w",
                                        at(i, 0), at(i, 1), at(i, 2), at(i, 3));
    code += fmt::format("{}{} = ({}).{};", value, shape.is_matrix ? fmt::format("[{}]", i) : "",
                        blend, std::string_view("xyzw").substr(0, shape.rows));
  }
  return code;
}

}  // namespace

std::string write_vertex_outputs(std::span<const Varying> varyings) {
  return "whorl_output = whorl_gl_Position;" + walk_slots(varyings, write_value).code;
}

std::string declare_vertex_outputs(std::span<const Varying> varyings) {
  return fmt::format("uniform vec4 {}[4 * ({})];", VertexStage::outputs,
                     walk_slots(varyings, read_value).slots);
}

std::string interpolate_varyings(std::span<const Varying> varyings) {
  return std::string(corner_weights) + walk_slots(varyings, read_value).code;
}

}  // namespace whorl::hosts

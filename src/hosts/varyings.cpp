#include "hosts/varyings.h"

#include <fmt/core.h>

#include "glsl/edits.h"
#include "hosts/names.h"

namespace whorl::hosts {
namespace {

using glsl::Declaration;

bool names_coordinates(const std::string& plain) {
  return contains_any(plain, {"uv", "coord"}) || is_one_of(plain, {"st", "tex", "tc", "texpos"});
}

}  // namespace

std::vector<Varying> list_varyings(const Unit& unit,
                                   std::initializer_list<std::string_view> storages) {
  std::vector<Varying> varyings;
  for (const Declaration& one : unit.outline.globals(storages)) {
    const std::string name(one.name);
    if (glsl::is_basic_type(one.type)) {
      varyings.push_back({one, name, name, unit.tokens[one.name_at].place});
    }
    if (one.is_array) continue;
    for (Declaration member : unit.outline.members_of(one.type)) {
      if (!glsl::is_basic_type(member.type)) continue;
      member.flat |= one.flat;
      varyings.push_back(
          {member, fmt::format("{}.{}", name, member.name),
           fmt::format("{}.{}", glsl::is_block(unit.tokens, one) ? one.type : one.name,
                       member.name),
           unit.tokens[member.name_at].place});
    }
  }
  return varyings;
}

void make_plain_globals(Unit& unit, const Reader& reader) {
  glsl::Edits edits;
  for (const Declaration& one : unit.outline.globals({"attribute", "varying", "in", "out"})) {
    edits.erase(one.start, one.type_at);
    if (!glsl::is_block(unit.tokens, one)) continue;
    edits.insert(one.type_at, reader.sources()->generate("struct"));
    for (const Declaration& member : unit.outline.members_of(one.type)) {
      edits.erase(member.start, member.type_at);
    }
  }
  edits.apply_to(unit.tokens);
  reader.update_outline(unit);
}

std::string usual_varying(std::string_view name, std::string_view at, bool top_down) {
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

bool takes_a_vec4(const Declaration& declaration) {
  return !declaration.is_array && is_one_of(declaration.type, {"float", "vec2", "vec3", "vec4"});
}

}  // namespace whorl::hosts

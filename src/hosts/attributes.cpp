#include "hosts/attributes.h"

#include <fmt/core.h>

#include <span>
#include <unordered_set>

#include "hosts/usual_uniforms.h"
#include "hosts/varyings.h"

namespace whorl::hosts {
namespace {

using glsl::Token;
using glsl::token_at;

/// The right-hand sides of the assignments that gl_Position depends on, found by going backwards.
glsl::Tokens position_formula(const glsl::Tokens& tokens) {
  std::unordered_set<std::string_view> needed = {"gl_Position", "whorl_gl_Position"};
  glsl::Tokens formula;
  std::size_t end = tokens.size();
  for (std::size_t i = tokens.size(); i-- > 0;) {
    if (tokens[i].is(";")) end = i;
    if (!tokens[i].is_any({"=", "*=", "/=", "+=", "-="})) continue;
    const Token& target = token_at(tokens, token_at(tokens, i - 2).is(".") ? i - 3 : i - 1);
    if (!needed.contains(target.text)) continue;
    for (std::size_t j = i; j < end; ++j) {
      formula.push_back(tokens[j]);
      if (tokens[j].is_word() && !tokens[j - 1].is(".")) needed.insert(tokens[j].text);
    }
    end = i;
  }
  return formula;
}

bool is_divided_by_resolution(const glsl::Tokens& tokens, std::string_view name) {
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is(name)) continue;
    const std::size_t next = token_at(tokens, i + 1).is(".") ? i + 3 : i + 1;
    if (token_at(tokens, next).is("/") && names_resolution(token_at(tokens, next + 1).text)) {
      return true;
    }
  }
  return false;
}

/// Pages choose their own units for positions, which show in what the shader does with them.
std::string attribute_value(const Unit& vertex, std::string_view name, const Quad& quad) {
  if (quad.attributes.contains(name)) return std::string(quad.attributes.at(name));
  const bool places_corner = glsl::mentions(position_formula(vertex.tokens), name);
  if (is_divided_by_resolution(vertex.tokens, name)) {
    name = "fragCoord";
  } else if (places_corner && !quad.top_down && doubles_position(vertex.tokens)) {
    name = "uv";
  } else if (places_corner && usual_varying(name, "", false).empty() &&
             vertex.outline.globals({"attribute", "in"}).size() == 1) {
    name = "position";
  }
  return usual_varying(name, "whorl_corner", quad.top_down);
}

}  // namespace

bool doubles_position(const glsl::Tokens& vertex) {
  const glsl::Tokens formula = position_formula(vertex);
  bool doubled = false;
  bool shifted = false;
  for (std::size_t i = 0; i < formula.size(); ++i) {
    if (formula[i].kind != Token::Kind::number) continue;
    const double value = glsl::number_value(formula[i]);
    // The number may stand in a constructor, as in `- vec2(1.0)`.
    const bool wrapped =
        token_at(formula, i - 1).is("(") && glsl::is_basic_type(token_at(formula, i - 2).text);
    const Token& before = token_at(formula, wrapped ? i - 3 : i - 1);
    const Token& after = token_at(formula, i + 1);
    doubled |= value == 2 && (before.is_any({"*", "*="}) || after.is("*"));
    shifted |= (value == 1 || value == 0.5) && (before.is_any({"-", "-="}) || after.is("-"));
  }
  return doubled && shifted;
}

std::string set_attributes(const Unit& vertex, const Quad& quad) {
  std::string code;
  for (const glsl::Declaration& one : vertex.outline.globals({"attribute", "in"})) {
    const std::string value = attribute_value(vertex, one.name, quad);
    if (value.empty() || !takes_a_vec4(one)) continue;
    code += fmt::format("{} = {}({});", one.name, one.type, value);
  }
  return code;
}

}  // namespace whorl::hosts

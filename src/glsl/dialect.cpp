#include "glsl/dialect.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <unordered_map>

namespace whorl::glsl {
namespace {

using Kind = Declaration::Kind;

/// As long as one word of SPIR-V.
constexpr std::string_view prefix = "Zq0X";

// clang-format off
constexpr auto functions_since_100 = std::to_array<std::string_view>({
    "radians", "degrees", "sin", "cos", "tan", "asin", "acos", "atan", "pow", "exp", "log", "exp2",
    "log2", "sqrt", "inversesqrt", "abs", "sign", "floor", "ceil", "fract", "mod", "min", "max",
    "clamp", "mix", "step", "smoothstep", "length", "distance", "dot", "cross", "normalize",
    "faceforward", "reflect", "refract", "matrixCompMult", "lessThan", "lessThanEqual",
    "greaterThan", "greaterThanEqual", "equal", "notEqual", "any", "all", "not", "dFdx", "dFdy",
    "fwidth"});
constexpr auto functions_since_300 = std::to_array<std::string_view>({
    "sinh", "cosh", "tanh", "asinh", "acosh", "atanh", "trunc", "round", "roundEven", "modf",
    "isnan", "isinf", "floatBitsToInt", "floatBitsToUint", "intBitsToFloat", "uintBitsToFloat",
    "packSnorm2x16", "unpackSnorm2x16", "packUnorm2x16", "unpackUnorm2x16", "packHalf2x16",
    "unpackHalf2x16", "outerProduct", "transpose", "determinant", "inverse"});
// clang-format on

bool is_among(std::string_view word, const auto& words) {
  return std::ranges::contains(words, word);
}

/// `texture2DLodEXT` is `textureLod`, and so on.
std::string modern_texture_call(std::string_view name) {
  for (const std::string_view old : {"texture1D", "texture2D", "texture3D", "textureCube"}) {
    if (!name.starts_with(old)) continue;
    Token rest = {.text = name.substr(old.size())};
    if (rest.text.ends_with("EXT") || rest.text.ends_with("ARB")) rest.text.remove_suffix(3);
    if (rest.is_any({"", "Proj", "Lod", "ProjLod", "Grad", "ProjGrad"})) {
      return "texture" + std::string(rest.text);
    }
  }
  return std::string(name);
}

bool could_be_swizzle(std::string_view name) {
  return name.size() <= 4 && name.find_first_not_of("xyzwrgbastpq") == std::string_view::npos;
}

/// How the shader uses each name that it declares.
class OwnNames {
 public:
  explicit OwnNames(const Outline& outline) {
    for (const Declaration& one : outline.declarations) {
      if (one.name == "main" || one.name.starts_with("gl_") || could_be_swizzle(one.name)) continue;
      Uses& uses = names_[one.name];
      uses.called |= one.kind == Kind::function || one.kind == Kind::structure;
      uses.read |= one.kind != Kind::function;
    }
  }

  /// A variable named `length` or `texture` leaves calls of the built-in function alone.
  [[nodiscard]] bool has(const Tokens& tokens, std::size_t i) const {
    const auto found = tokens[i].is_word() ? names_.find(tokens[i].text) : names_.end();
    if (found == names_.end()) return false;
    if (!token_at(tokens, i + 1).is("(")) return found->second.read;
    return found->second.called && !token_at(tokens, i - 1).is(".");
  }

 private:
  struct Uses {
    bool called = false;
    bool read = false;
  };
  std::unordered_map<std::string_view, Uses> names_;
};

/// Where overloads of a built-in function are allowed, they keep its name so that both are found.
bool overloads_built_in(std::string_view name, Dialect dialect) {
  return dialect != Dialect::es300 &&
         (is_among(name, functions_since_100) ||
          (dialect != Dialect::es100 && is_among(name, functions_since_300)));
}

bool is_new_in_300(const Token& token) {
  const std::string_view text = token.text;
  if (token.kind == Token::Kind::number) return text.ends_with('u') || text.ends_with('U');
  if (!token.is_word()) {
    return token.is_any(
        {"%", "%=", "&", "&=", "|", "|=", "^", "^=", "~", "<<", "<<=", ">>", ">>="});
  }
  if (text.starts_with("tex") || text.starts_with("sampler")) {
    return !token.is_any({"texture", "texture2D", "texture2DProj", "sampler2D"});
  }
  return token.is_any({"switch", "uint", "layout"}) || text.starts_with("uvec") ||
         (is_basic_type(text) && text.size() == 6) || is_among(text, functions_since_300);
}

std::string_view heading(Dialect dialect) {
  switch (dialect) {
    case Dialect::es100:
      return "#version 100\n#extension GL_OES_standard_derivatives : enable\n"
             "precision highp float; precision highp int; precision highp sampler2D;\n";
    case Dialect::es300:
      return "#version 300 es\nprecision highp float; precision highp int;\n"
             "precision highp sampler2D; out vec4 whorl_output;\n";
    case Dialect::desktop330:
      return "#version 330\n#extension GL_ARB_shading_language_420pack : enable\n"
             "out vec4 whorl_output;\n";
    default:
      return "#version 460\n\nout vec4 whorl_output;\n";
  }
}

std::string built_in_spelling(std::string_view name, Dialect dialect) {
  if (dialect != Dialect::es100) return modern_texture_call(name);
  if (name == "whorl_output") return "gl_FragColor";
  return std::string(name == "texture" ? "texture2D" : name);
}

}  // namespace

Dialect first_dialect(const Tokens& tokens, const Outline& outline) {
  const OwnNames own(outline);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const bool makes_array = tokens[i].is("]") && token_at(tokens, i + 1).is("(");
    if (makes_array || (is_new_in_300(tokens[i]) && !own.has(tokens, i))) return Dialect::es300;
  }
  return Dialect::es100;
}

std::string spell(const Tokens& tokens, const Outline& outline, Dialect dialect) {
  const OwnNames own(outline);
  std::string text(heading(dialect));
  bool in_layout = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    const bool is_own = !in_layout && own.has(tokens, i);
    in_layout = in_layout ? !token.is(")") : token.is("layout") && !is_own;
    if (!is_own) {
      text += token.is_word() ? built_in_spelling(token.text, dialect) : token.text;
    } else if (token_at(tokens, i + 1).is("(") && overloads_built_in(token.text, dialect)) {
      text += token.text;
    } else {
      (text += prefix) += token.text;
    }
    text += '\n';
  }
  return text;
}

void restore_names(std::vector<std::uint32_t>& spirv) {
  constexpr std::size_t header_words = 5;
  constexpr std::uint32_t op_name = 5;
  constexpr std::uint32_t op_member_name = 6;
  if (spirv.size() < header_words) return;
  std::vector<std::uint32_t> result(spirv.begin(), spirv.begin() + header_words);
  result.reserve(spirv.size());
  for (std::size_t at = header_words; at < spirv.size();) {
    const std::size_t length = std::clamp<std::size_t>(spirv[at] >> 16, 1, spirv.size() - at);
    const std::uint32_t opcode = spirv[at] & 0xFFFF;
    const std::size_t name = opcode == op_name ? 2 : opcode == op_member_name ? 3 : length;
    const bool prefixed =
        name < length && std::memcmp(&spirv[at + name], prefix.data(), prefix.size()) == 0;
    result.push_back(spirv[at] - (prefixed ? 1 << 16 : 0));
    for (std::size_t i = 1; i < length; ++i) {
      if (!prefixed || i != name) result.push_back(spirv[at + i]);
    }
    at += length;
  }
  spirv = std::move(result);
}

std::string restore_names(std::string message) {
  for (const std::string_view added : {prefix, std::string_view("whorl_")}) {
    for (std::size_t at = 0; (at = message.find(added, at)) != std::string::npos;) {
      message.erase(at, added.size());
    }
  }
  return message;
}

std::vector<std::string> built_in_functions() {
  std::vector<std::string> names(functions_since_100.begin(), functions_since_100.end());
  names.insert(names.end(), functions_since_300.begin(), functions_since_300.end());
  return names;
}

}  // namespace whorl::glsl

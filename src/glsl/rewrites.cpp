#include "glsl/rewrites.h"

#include <fmt/core.h>

#include <unordered_set>

#include "glsl/edits.h"
#include "glsl/limits.h"

namespace whorl::glsl {
namespace {

void drop_float_suffix(Token& token, Sources& sources) {
  std::string_view& text = token.text;
  if ((!text.ends_with('f') && !text.ends_with('F')) ||
      text.find_first_of("xXlL") != std::string::npos)
    return;
  text.remove_suffix(1);
  if (text.find_first_of(".eE") == std::string::npos) text = sources.keep(std::string(text) + ".");
}

void report_stray(const Token& token, const Sources& sources) {
  if (token.is("#")) return sources.report(token.place, "a directive must start its own line");
  const bool printable = token.text.size() > 1 || (token.text[0] > ' ' && token.text[0] < '\x7F');
  sources.report(token.place, printable ? fmt::format("'{:.4}' has no meaning in GLSL", token.text)
                                        : fmt::format("the byte 0x{:02X} has no meaning in GLSL",
                                                      static_cast<unsigned char>(token.text[0])));
}

/// The length of the `precision ...;` or `invariant NAME;` that starts at `i`, or 0.
std::size_t idle_statement_length(const Tokens& tokens, std::size_t i) {
  if (!tokens[i].is_any({"precision", "invariant"})) return 0;
  if (tokens[i].is("precision")) {
    // A macro for the precision may be empty.
    return token_at(tokens, i + 2).is(";") ? 3 : token_at(tokens, i + 3).is(";") ? 4 : 0;
  }
  std::size_t last = i + 2;
  while (token_at(tokens, last).is(",")) last += 2;
  return token_at(tokens, last).is(";") ? last - i + 1 : 0;
}

/// GLSL lets a constant's initialiser call these, but glslang cannot compute them.
bool is_never_folded(const Token& token) {
  return token.is_any({"transpose",      "inverse",         "determinant",    "matrixCompMult",
                       "floatBitsToInt", "floatBitsToUint", "intBitsToFloat", "uintBitsToFloat",
                       "packSnorm2x16",  "unpackSnorm2x16", "packUnorm2x16",  "unpackUnorm2x16",
                       "packHalf2x16",   "unpackHalf2x16",  "sinh",           "cosh",
                       "tanh",           "asinh",           "acosh",          "atanh"});
}

/// A constant that glslang cannot compute becomes a variable, and so does any made from it.
void demote_constants(const Tokens& tokens, const Outline& outline, Edits& edits) {
  std::unordered_set<std::string_view> variables;
  const auto is_variable = [&](const Token& token) {
    return token.is_word() && (is_never_folded(token) || variables.contains(token.text));
  };
  std::size_t demoted_start = tokens.size();
  for (const Declaration& one : outline.declarations) {
    if (one.kind != Declaration::Kind::variable) continue;
    if (one.storage == "uniform") variables.insert(one.name);
    if (one.storage != "const") continue;
    if (one.start != demoted_start &&
        std::none_of(tokens.data() + one.name_end, tokens.data() + one.end, is_variable)) {
      variables.erase(one.name);
      continue;
    }
    demoted_start = one.start;
    variables.insert(one.name);
    edits.erase(one.start, one.type_at);
  }
}

/// After a comma, glslang takes a variable that hides a struct for the struct.
void split_declarations(const Tokens& tokens, const Outline& outline, Edits& edits) {
  std::unordered_set<std::string_view> structs;
  for (const Declaration& one : outline.declarations) {
    if (one.kind == Declaration::Kind::structure) structs.insert(one.name);
    if (one.kind != Declaration::Kind::variable || !structs.contains(one.name) ||
        !tokens[one.name_at - 1].is(",") || !one.storage.empty() || one.is_array) {
      continue;
    }
    edits.erase(one.name_at - 1, one.name_at);
    edits.insert(one.name_at,
                 {{.text = ";", .place = tokens[one.name_at].place}, tokens[one.type_at]});
  }
}

}  // namespace

void simplify(Tokens& tokens, Sources& sources) {
  if (tokens.size() > limits::expanded_tokens) {
    sources.fail(tokens[limits::expanded_tokens].place,
                 fmt::format("the shader is past the limit of {} tokens", limits::expanded_tokens),
                 Code::limit);
  }
  std::size_t kept = 0;
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Token token = tokens[i];
    if (token.kind >= Token::Kind::path || token.text[0] == '#') {
      report_stray(token, sources);
      continue;
    }
    if ((bytes += token.text.size()) > limits::expanded_megabytes << 20) {
      sources.fail(token.place,
                   fmt::format("macros expand past the limit of {} MB", limits::expanded_megabytes),
                   Code::limit);
    }
    if (token.kind == Token::Kind::number) drop_float_suffix(token, sources);
    if (const std::size_t length = idle_statement_length(tokens, i)) {
      i += length - 1;
    } else if (token.is("const") && token_at(tokens, i + 1).is("uniform")) {
      continue;  // NVIDIA's driver allows this, and every uniform is constant.
    } else if (!token.is_any({"highp", "mediump", "lowp", "invariant"})) {
      tokens[kept++] = token;
    }
  }
  tokens.resize(kept);
}

void complete_declarations(Tokens& tokens, const Outline& outline, Sources& sources) {
  Edits edits;
  for (const std::size_t index : outline.spare_semicolons) edits.erase(index, index + 1);
  demote_constants(tokens, outline, edits);
  split_declarations(tokens, outline, edits);
  int twins = 0;
  for (const Declaration& one : outline.declarations) {
    if (one.kind != Declaration::Kind::variable || !one.in_loop || one.defined ||
        one.name_end != one.end || !one.storage.empty()) {
      continue;
    }
    const Place place = tokens[one.name_at].place;
    if (is_basic_type(one.type) && !one.is_array) {
      edits.insert(one.end, sources.generate(fmt::format("= {}(0)", one.type), place));
      continue;
    }
    // A twin of the same type that is never written stays zero.
    const std::string twin = fmt::format("whorl_zero_{}", twins++);
    edits.insert(one.name_at, sources.generate(twin, place));
    edits.insert(one.name_at, {tokens.data() + one.name_at + 1, tokens.data() + one.name_end});
    edits.insert(one.name_at, sources.generate(",", place));
    edits.insert(one.end, sources.generate("= " + twin, place));
  }
  edits.apply_to(tokens);
}

}  // namespace whorl::glsl

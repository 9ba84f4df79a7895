#include "glsl/outline.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "glsl/limits.h"

namespace whorl::glsl {
namespace {

using Kind = Declaration::Kind;

bool is_storage(const Token& token) {
  return token.is_any({"const", "uniform", "varying", "attribute", "in", "out", "inout"});
}

/// Words that can be neither a type nor a name in any version.
bool is_keyword(const Token& token) {
  return is_storage(token) || token.is_any({"if", "else", "for", "while", "do", "return", "break",
                                            "continue", "discard", "struct", "true", "false"});
}

bool can_be_type(const Token& token) { return token.is_word() && !is_keyword(token); }

bool can_be_name(const Token& token) {
  return can_be_type(token) &&
         !token.is_any({"void", "float", "int", "bool", "vec2", "vec3", "vec4", "ivec2", "ivec3",
                        "ivec4", "bvec2", "bvec3", "bvec4", "mat2", "mat3", "mat4", "sampler2D"});
}

/// For each opening bracket, the index of its partner; for every other token, its own index.
std::vector<std::size_t> match_brackets(const Tokens& tokens, const Sources& sources) {
  constexpr std::string_view openers = "([{";
  constexpr std::string_view closers = ")]}";
  std::vector<std::size_t> partners(tokens.size());
  std::vector<std::size_t> open;
  const auto fail_unclosed = [&] {
    const Token& opener = tokens[open.back()];
    sources.fail(opener.place, fmt::format("this '{}' is never closed", opener.text));
  };
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    partners[i] = i;
    if (openers.contains(token.text[0])) {
      open.push_back(i);
      if (open.size() <= limits::nesting) continue;
      sources.fail(token.place,
                   fmt::format("brackets are nested past the limit of {} levels", limits::nesting),
                   Code::limit);
    }
    const std::size_t kind = closers.find(token.text[0]);
    if (kind == std::string_view::npos) continue;
    const bool matches = !open.empty() && tokens[open.back()].text[0] == openers[kind];
    if (!matches && (open.empty() || tokens[open.back()].is("{"))) {
      sources.fail(token.place, fmt::format("this '{}' closes nothing", token.text));
    }
    if (!matches) fail_unclosed();
    partners[open.back()] = i;
    open.pop_back();
  }
  if (!open.empty()) fail_unclosed();
  return partners;
}

class Scanner {
 public:
  Scanner(const Tokens& tokens, const Sources& sources)
      : tokens_(tokens), partners_(match_brackets(tokens, sources)) {}

  Outline run() && {
    scan_statements(0, tokens_.size(), {.global = true});
    return std::move(outline_);
  }

 private:
  [[nodiscard]] const Token& at(std::size_t index) const { return token_at(tokens_, index); }
  /// Steps over a token, or over a whole pair of brackets.
  [[nodiscard]] std::size_t after(std::size_t index) const { return partners_[index] + 1; }

  [[nodiscard]] std::size_t after_sizes(std::size_t index) const {
    while (at(index).is("[")) index = after(index);
    return index;
  }

  [[nodiscard]] std::size_t seek(std::size_t index, std::size_t end,
                                 std::initializer_list<std::string_view> stops) const {
    while (index < end && !tokens_[index].is_any(stops)) index = after(index);
    return index;
  }

  void scan_inside(std::size_t opener, const Declaration& context) {
    scan_statements(opener + 1, partners_[opener], context);
  }

  /// `context` has the kind, scope and loop state that declarations here take.
  void scan_statements(std::size_t i, std::size_t end, const Declaration& context) {
    Declaration current = context;
    while (i < end) {
      const Token& token = tokens_[i];
      const Declaration local = {.in_loop = current.in_loop};
      current.in_loop |= token.is_any({"for", "while", "do"});
      if (token.is_any({"for", "while", "if", "switch"}) && at(i + 1).is("(")) {
        scan_inside(i + 1, local);
        i = after(i + 1);
      } else if (token.is_any({"else", "do"})) {
        ++i;
      } else if (token.is_any({"case", "default"})) {
        i = seek(i, end, {":", ";"}) + 1;
      } else {
        if (token.is(";") && context.global) outline_.spare_semicolons.push_back(i);
        if (token.is("{")) scan_inside(i, local);
        i = token.is("{") ? after(i) : scan_statement(i, end, current);
        if (!at(i).is("else")) current.in_loop = context.in_loop;
      }
    }
  }

  /// Returns the index after the qualifiers. Most are ordinary names in some version of GLSL.
  std::size_t scan_qualifiers(std::size_t i, Declaration& declaration) const {
    for (;; ++i) {
      if (is_storage(at(i))) {
        declaration.storage = at(i).text;
      } else if (at(i).is("layout") && at(i + 1).is("(") && at(after(i + 1)).is_word()) {
        const std::size_t key = seek(i + 2, partners_[i + 1], {"location"});
        declaration.secondary |= at(key).is("location") && number_value(at(key + 2)) > 0;
        i = partners_[i + 1];
      } else if (at(i).is_any({"flat", "smooth", "centroid", "noperspective", "precise"}) &&
                 at(i + 1).is_word()) {
        declaration.flat |= at(i).is("flat");
      } else {
        return i;
      }
    }
  }

  /// Returns the index after the type, with the members of any struct or block that it defines.
  std::size_t scan_type(std::size_t i, Declaration& declaration) {
    declaration.type_at = i;
    const bool opens_block = !declaration.storage.empty() && at(i + 1).is("{");
    if (at(i).is("struct")) {
      ++i;
    } else if (!opens_block) {
      declaration.type = can_be_type(at(i)) ? at(i).text : "";
      return declaration.type.empty() ? i : i + 1;
    }
    declaration.type = "struct";
    if (can_be_name(at(i))) {
      declaration.type = at(i).text;
      outline_.declarations.push_back({.kind = Kind::structure,
                                       .name = at(i).text,
                                       .storage = opens_block ? declaration.storage : "",
                                       .global = declaration.global,
                                       .start = declaration.start,
                                       .name_at = i});
      ++i;
    }
    if (!at(i).is("{")) return i;
    scan_inside(i, {.kind = Kind::member});
    return after(i);
  }

  /// Returns the index after the statement, which may or may not be a declaration.
  std::size_t scan_statement(std::size_t start, std::size_t end, Declaration shared) {
    shared.start = start;
    const std::size_t type_end = scan_type(scan_qualifiers(start, shared), shared);
    std::size_t i = after_sizes(type_end);
    shared.is_array = i != type_end;
    const bool is_parameter = shared.kind == Kind::parameter;
    while (!shared.type.empty() && can_be_name(at(i))) {
      Declaration declaration = shared;
      declaration.name = at(i).text;
      declaration.name_at = i;
      if (at(i + 1).is("(") && shared.kind == Kind::variable) return scan_function(declaration);
      declaration.name_end = after_sizes(i + 1);
      declaration.is_array |= declaration.name_end != i + 1;
      declaration.defined = at(declaration.name_end).is("=");
      i = declaration.end = seek(declaration.name_end, end, {",", ";"});
      outline_.declarations.push_back(declaration);
      if (is_parameter || !at(i).is(",")) break;
      ++i;
    }
    return seek(i, end, {is_parameter ? "," : ";"}) + 1;
  }

  std::size_t scan_function(Declaration function) {
    const std::size_t body = after(function.name_at + 1);
    function.kind = Kind::function;
    function.defined = at(body).is("{");
    outline_.declarations.push_back(function);
    scan_inside(function.name_at + 1, {.kind = Kind::parameter});
    if (!function.defined) return at(body).is(";") ? body + 1 : body;
    scan_inside(body, {});
    return after(body);
  }

  const Tokens& tokens_;
  std::vector<std::size_t> partners_;
  Outline outline_;
};

}  // namespace

const Declaration* Outline::find_global(std::string_view name) const {
  const auto found = std::ranges::find_if(
      declarations, [&](const Declaration& one) { return one.global && one.name == name; });
  return found == declarations.end() ? nullptr : &*found;
}

const Declaration* Outline::find_function_body(std::string_view name) const {
  const auto found = std::ranges::find_if(declarations, [&](const Declaration& one) {
    return one.kind == Kind::function && one.defined && one.name == name;
  });
  return found == declarations.end() ? nullptr : &*found;
}

std::span<const Declaration> Outline::parameters_of(const Declaration& function) const {
  const auto later = std::span(declarations).subspan(&function - declarations.data() + 1);
  return {later.begin(), std::ranges::find_if(later, [](const Declaration& one) {
            return one.kind != Kind::parameter;
          })};
}

std::vector<Declaration> Outline::members_of(std::string_view type) const {
  if (is_basic_type(type)) return {};
  auto first = std::ranges::find_if(declarations, [&](const Declaration& one) {
    return one.kind == Kind::structure && one.global && one.name == type;
  });
  if (first != declarations.end()) ++first;
  return {first, std::find_if(first, declarations.end(),
                              [](const Declaration& one) { return one.kind != Kind::member; })};
}

std::vector<Declaration> Outline::globals(std::initializer_list<std::string_view> storages) const {
  std::vector<Declaration> found;
  for (const Declaration& one : declarations) {
    const bool stored = std::ranges::contains(storages, one.storage);
    if (one.global && one.kind == Kind::variable && stored) found.push_back(one);
  }
  return found;
}

Outline outline(const Tokens& tokens, const Sources& sources) {
  return Scanner(tokens, sources).run();
}

std::size_t end_of_group(const Tokens& tokens, std::size_t start, std::string_view stop) {
  int depth = 0;
  for (std::size_t i = start; i < tokens.size(); ++i) {
    if (depth == 0 && tokens[i].is(stop)) return i;
    if (tokens[i].is_any({"(", "[", "{"})) ++depth;
    if (tokens[i].is_any({")", "]", "}"}) && --depth < 0) return i;
  }
  return tokens.size();
}

bool is_block(const Tokens& tokens, const Declaration& variable) {
  return !tokens[variable.type_at].is("struct") && token_at(tokens, variable.type_at + 1).is("{");
}

bool is_basic_type(std::string_view word) {
  const Token token = {.text = word};
  return token.is_any({"float",  "int",    "uint",   "bool",   "vec2",   "vec3",   "vec4",
                       "ivec2",  "ivec3",  "ivec4",  "uvec2",  "uvec3",  "uvec4",  "bvec2",
                       "bvec3",  "bvec4",  "mat2",   "mat3",   "mat4",   "mat2x2", "mat2x3",
                       "mat2x4", "mat3x2", "mat3x3", "mat3x4", "mat4x2", "mat4x3", "mat4x4"});
}

}  // namespace whorl::glsl

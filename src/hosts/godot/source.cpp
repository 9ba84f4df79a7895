#include "hosts/godot/source.h"

#include <fmt/core.h>

#include <utility>

#include "hosts/names.h"

namespace whorl::hosts::godot {
namespace {

using glsl::Token;
using glsl::token_at;

/// A variable that GLSL would take for one of its own words gets this after its name.
constexpr std::string_view reserved_suffix = "_";

bool is_reserved_in_glsl(std::string_view word) {
  return is_one_of(word, {"main", "precision", "invariant", "attribute"});
}

}  // namespace

const Token* find_shader_type(const glsl::Tokens& tokens) {
  for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
    const bool starts_statement = tokens[i].starts_line || token_at(tokens, i - 1).is(";");
    if (starts_statement && tokens[i].is("shader_type") && tokens[i + 1].is_word()) {
      return &tokens[i + 1];
    }
  }
  return nullptr;
}

void prepare_file(glsl::Tokens& tokens, Reader& reader) {
  glsl::Sources& sources = *reader.sources();
  glsl::Tokens result = sources.generate("#pragma once");
  bool in_condition = false;
  for (auto token = tokens.begin(); token != tokens.end(); ++token) {
    Token& kept = result.emplace_back(*token);
    if (kept.starts_line) {
      in_condition = kept.is("#") && token + 1 != tokens.end() && token[1].is_any({"if", "elif"});
    }
    if (in_condition && kept.is_any({"and", "or", "not"})) {
      kept.text = kept.is("and") ? "&&" : kept.is("or") ? "||" : "!";
      kept.kind = Token::Kind::symbol;
    }
    if (is_reserved_in_glsl(kept.text)) {
      kept.text = sources.keep(fmt::format("{}{}", kept.text, reserved_suffix));
    }
    if (kept.text.starts_with("gl_")) kept.text = sources.keep(fmt::format("_{}", kept.text));
    if (!kept.is("\"")) continue;
    const auto closer = std::find_if(token + 1, tokens.end(), [](const Token& later) {
      return later.is("\"") || later.starts_line;
    });
    if (closer == tokens.end() || closer->starts_line) continue;
    kept.text = {token->text.begin(), closer->text.begin() + 1};
    kept.kind = Token::Kind::word;
    token = closer;
  }
  tokens = std::move(result);
}

std::string_view written_name(std::string_view name) {
  const std::string_view stem = name.substr(0, name.size() - reserved_suffix.size());
  if (name.starts_with("_gl_")) return name.substr(1);
  return name.ends_with(reserved_suffix) && is_reserved_in_glsl(stem) ? stem : name;
}

}  // namespace whorl::hosts::godot

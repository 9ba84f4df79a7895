#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "convert/syntax/comments.h"
#include "convert/syntax/parse.h"

namespace whorl::convert {

/// A recursive descent over tokens that glslang has accepted. Only the parse_*.cpp files use it.
class Parser {
 public:
  /// `sources` is null for the converter's own text.
  Parser(Module& module, const glsl::Tokens& tokens, const glsl::Sources* sources,
         const Bindings& bindings);

  ParsedShader shader();
  Function* function_definition();
  Expr expression();

 private:
  struct Scope {
    std::map<std::string, Variable*, std::less<>> variables;
    std::map<std::string, Structure*, std::less<>> structures;
  };

  [[nodiscard]] const glsl::Token& peek(std::size_t ahead = 0) const {
    return glsl::token_at(tokens_, at_ + ahead);
  }
  [[nodiscard]] Origin here() const { return {sources_, peek().place}; }
  std::string_view take();
  bool accept(std::string_view text);
  void expect(std::string_view text);
  [[noreturn]] void fail() const;

  // parse_expression.cpp
  Expr assignment();
  Expr binary(int lowest);
  Expr unary();
  Expr postfix(Expr expr);
  Expr primary();
  Expr number();
  Expr name();
  std::vector<Expr> arguments();
  Expr call(std::string_view name, std::vector<Expr> given, const Origin& origin);
  Expr with_macro_name(Expr expr, std::size_t start);

  // parse_declaration.cpp
  [[nodiscard]] std::optional<Type> find_type(std::string_view name) const;
  [[nodiscard]] bool starts_declaration() const;
  Storage qualifiers();
  Type type();
  Type structure();
  Type with_length(Type type);
  Expr initialiser(Type& type);
  Block declarators(const Type& shared, Storage storage);
  Function* function(const Type& result);
  void uniform_block();
  void global_declaration();
  Variable* declare(Variable variable);

  // parse_statement.cpp
  Comments comments_before();
  std::string comment_after();
  void statement(Block& block);
  Block bare_statement();
  Block scoped_statement();
  Block braces();
  Block for_loop();
  Expr condition();

  Module& module_;
  const glsl::Tokens& tokens_;
  const glsl::Sources* sources_;
  const Bindings& bindings_;
  CommentReader comments_;
  std::size_t at_ = 0;
  int nesting_ = 0;
  std::vector<Scope> scopes_;
  std::multimap<std::string, Function*, std::less<>> functions_;
  std::map<std::string, Variable*> macros_;  ///< By name and expansion.
  Function* current_ = nullptr;
  ParsedShader shader_;
};

}  // namespace whorl::convert

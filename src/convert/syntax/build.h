#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "convert/syntax/tree.h"

// Each of these makes a node, works out its type, and spells out the conversions that desktop GLSL
// makes by itself. glslang has already accepted the shader, so none of them checks anything.

namespace whorl::convert {

/// A list made by moving, which braces cannot do.
template <typename... Exprs>
std::vector<Expr> list_of(Exprs... exprs) {
  std::vector<Expr> list;
  (list.push_back(std::move(exprs)), ...);
  return list;
}

Expr make_node(Expr::Kind kind, const Type& type, std::string text, std::vector<Expr> operands);
Expr make_number(double number, Base base = Base::real);
/// A scalar, vector or matrix.
Expr make_numbers(std::span<const double> numbers, const Type& type);
Expr make_zero(const Type& type);
Expr make_use(Variable* variable);
Expr make_construct(const Type& type, std::vector<Expr> arguments);
Expr make_prefix(const std::string& operation, Expr operand);
Expr make_binary(const std::string& operation, Expr left, Expr right);
Expr make_assign(Expr target, Expr value, const std::string& operation = "=");
Expr make_select(Expr condition, Expr yes, Expr no);
/// A structure's member, or a swizzle.
Expr make_member(Expr whole, std::string_view name);
Expr make_index(Expr whole, Expr index);
Expr make_call(Function* function, std::vector<Expr> arguments);
/// Nothing if no built-in function that the converter knows has this name.
std::optional<Expr> make_builtin(std::string_view name, std::vector<Expr> arguments);
bool is_builtin_name(std::string_view name);

/// The same shape, with components of another type.
Expr converted(Expr expr, Base base);
/// A scalar, repeated to fill a vector of this size. Anything else stays as it is.
Expr widened(Expr expr, int rows);

Stmt make_statement(Expr expr);
Stmt make_declaration(Variable* variable, std::optional<Expr> value = {});
Stmt make_jump(std::string_view word, std::optional<Expr> value = {});
/// Runs what `make_body` returns for each index below `count`.
Stmt make_count(Module& module, int count, const std::function<Block(const Expr&)>& make_body);

/// The components of a constant scalar or vector. Empty if they cannot be worked out.
std::vector<double> fold(const Expr& expr);
std::optional<double> fold_scalar(const Expr& expr);

}  // namespace whorl::convert

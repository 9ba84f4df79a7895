#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// Whether it may be written out several times.
bool is_cheap(const Expr& expr) {
  using Kind = Expr::Kind;
  return !any_expr(expr, [](const Expr& one) {
    return one.kind != Kind::literal && one.kind != Kind::variable && one.kind != Kind::swizzle &&
           one.kind != Kind::member && one.kind != Kind::index && !one.is(Kind::prefix, "-");
  });
}

Expr components_of(Expr vector, int first, int count) {
  if (count == vector.type.rows) return vector;
  return make_member(std::move(vector), std::string_view("xyzw").substr(first, count));
}

Expr column_of(const Expr& matrix, int column) {
  return make_index(matrix, make_number(column, Base::integer));
}

/// Whether some argument has to be used more than once.
bool needs_splitting(const Expr& construct) {
  const Type& type = construct.type;
  if (construct.operands.size() == 1 && type.is_matrix()) return true;
  int filled = 0;
  for (const Expr& argument : construct.operands) {
    const int end = std::min(filled + argument.type.rows, type.components());
    if (argument.type.is_matrix() || (end - 1) / type.rows != filled / type.rows) return true;
    filled = end;
  }
  return false;
}

/// The scalars and vectors whose components fill the result, in order.
std::vector<Expr> flat_arguments(Expr& construct) {
  const Type& type = construct.type;
  const Expr& first = construct.operands[0];
  std::vector<Expr> flat;
  if (type.is_matrix() && construct.operands.size() == 1 && !first.type.is_vector()) {
    const Expr diagonal = first.type.is_scalar() ? first : make_number(1);
    for (int column = 0; column < type.columns; ++column) {
      const bool is_given = first.type.is_matrix() && column < first.type.columns;
      const int given = is_given ? std::min(first.type.rows, type.rows) : 0;
      if (is_given) flat.push_back(components_of(column_of(first, column), 0, given));
      for (int row = given; row < type.rows; ++row) {
        flat.push_back(row == column ? diagonal : make_number(0));
      }
    }
    return flat;
  }
  for (Expr& argument : construct.operands) {
    for (int column = 0; argument.type.is_matrix() && column < argument.type.columns; ++column) {
      flat.push_back(column_of(argument, column));
    }
    if (!argument.type.is_matrix()) flat.push_back(std::move(argument));
  }
  return flat;
}

Expr regrouped(const Type& type, const std::vector<Expr>& flat) {
  std::vector<Expr> columns;
  std::size_t next = 0;
  int taken = 0;
  while (std::ssize(columns) < type.columns) {
    std::vector<Expr> parts;
    for (int row = 0; row < type.rows;) {
      const Expr& source = flat.at(next);
      const int count = std::min(source.type.rows - taken, type.rows - row);
      parts.push_back(converted(components_of(source, taken, count), type.base));
      row += count;
      taken = (taken + count) % source.type.rows;
      if (taken == 0) ++next;
    }
    columns.push_back(parts.size() == 1
                          ? std::move(parts[0])
                          : make_construct(vector_type(type.rows, type.base), std::move(parts)));
  }
  return type.is_matrix() ? make_construct(type, std::move(columns)) : std::move(columns[0]);
}

void simplify_constructor(Module& module, Expr& expr, Language language) {
  const Type type = expr.type;
  Expr& first = expr.operands[0];
  const bool keeps_diagonal = language != Language::hlsl && type.rows == type.columns;
  if (expr.operands.size() == 1 && first.type.is_scalar() &&
      (!type.is_matrix() || keeps_diagonal)) {
    if (type.is_scalar()) {
      expr = converted(std::move(first), type.base);
    } else {
      first = converted(std::move(first), type.base);
    }
  } else if (!needs_splitting(expr) || std::ranges::all_of(expr.operands, is_cheap)) {
    expr = regrouped(type, flat_arguments(expr));
  } else {
    // Within the helper, the arguments are plain variables.
    std::vector<std::string> names;
    for (std::size_t i = 0; i < expr.operands.size(); ++i) names.emplace_back(1, 'a' + i);
    expr = call_helper(module, "to_" + glsl_name(type), type, joined(names, " "),
                       fmt::format("return T({});", joined(names)), std::move(expr.operands));
  }
}

}  // namespace

void simplify_constructors(Module& module, Language language) {
  for_each_expr(module, [&](Expr& expr) {
    if (expr.kind == Expr::Kind::construct && expr.type.is_plain()) {
      simplify_constructor(module, expr, language);
    }
  });
}

}  // namespace whorl::convert

#include <fmt/core.h>

#include <iterator>
#include <set>
#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"

namespace whorl::convert {
namespace {

bool is_array_list(const Expr& expr) {
  return expr.kind == Expr::Kind::construct && expr.type.is_array();
}

void assign_elements(Module& module, const Expr& target, Expr value, Block& block) {
  if (!is_array_list(value)) {
    block.push_back(make_count(module, target.type.length, [&](const Expr& index) {
      return Block{
          make_statement(make_assign(make_index(target, index), make_index(value, index)))};
    }));
    return;
  }
  for (int i = 0; i < target.type.length; ++i) {
    block.push_back(make_statement(make_assign(make_index(target, make_number(i, Base::integer)),
                                               std::move(value.operands[i]))));
  }
}

void declare_array(Module& module, Stmt declaration, Language language, Block& block) {
  Variable* array = declaration.variable;
  std::optional<Expr> value;
  if (language == Language::es100) value.swap(declaration.value);
  block.push_back(std::move(declaration));
  if (value) assign_elements(module, make_use(array), *std::move(value), block);
}

/// Gives each list of elements within `expr` a variable, declared before the statement.
void name_lists(Module& module, Expr& expr, Language language, Block& block) {
  for_each_expr(expr, [&](Expr& list) {
    if (!is_array_list(list)) return;
    Variable* array = module.add_variable({.name = "list", .type = list.type});
    declare_array(module, make_declaration(array, std::exchange(list, make_use(array))), language,
                  block);
  });
}

void split_statement(Module& module, Stmt statement, Language language, Block& block) {
  if (statement.variable != nullptr && statement.variable->type.is_array()) {
    return declare_array(module, std::move(statement), language, block);
  }
  const bool runs_once = statement.body.empty() || statement.kind == Stmt::Kind::branch;
  if (!statement.value || !runs_once) return block.push_back(std::move(statement));
  Expr& expr = *statement.value;
  const bool assigns_array = statement.kind == Stmt::Kind::expression &&
                             expr.kind == Expr::Kind::assign && expr.type.is_array();
  const bool reads_array = assigns_array && any_expr(expr.operands[1], [](const Expr& one) {
                             return one.variable != nullptr && one.type.is_array();
                           });
  if (!assigns_array || reads_array) name_lists(module, expr, language, block);
  if (!assigns_array) return block.push_back(std::move(statement));
  assign_elements(module, expr.operands[0], std::move(expr.operands[1]), block);
}

/// An array that a function returns, or that is made in a loop's heading, is left over.
void refuse_array_values(Function& function, const char* language) {
  if (function.result.is_array()) {
    refuse(function.origin,
           fmt::format("'{}' returns an array, which {} cannot do", function.name, language));
  }
  for_each_expr(function.body, [&](Expr& expr) {
    const bool is_value = expr.kind == Expr::Kind::assign || expr.kind == Expr::Kind::select ||
                          expr.kind == Expr::Kind::binary;
    for (const Expr& operand : expr.operands) {
      if (is_array_list(operand) || (is_value && operand.type.is_array())) {
        refuse(operand.origin, fmt::format("{} cannot use a whole array here", language));
      }
    }
  });
}

}  // namespace

void split_arrays(Module& module, Language language) {
  for_each_block(module, [&](Block& block) {
    for (Stmt& statement : std::exchange(block, {})) {
      split_statement(module, std::move(statement), language, block);
    }
  });
  for (Function* function : module.functions) {
    refuse_array_values(*function, language == Language::hlsl ? "HLSL" : "GLSL ES 1.00");
  }
}

}  // namespace whorl::convert

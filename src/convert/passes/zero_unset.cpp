#include <algorithm>
#include <iterator>
#include <span>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"

namespace whorl::convert {
namespace {

bool holds_array(const Type& type) {
  return type.is_array() ||
         (type.structure != nullptr &&
          std::ranges::any_of(type.structure->members, holds_array, &Structure::Member::type));
}

Block zeroing(Module& module, const Expr& target) {
  if (!holds_array(target.type))
    return {make_statement(make_assign(target, make_zero(target.type)))};
  if (target.type.is_array()) {
    return {make_count(module, target.type.length, [&](const Expr& index) {
      return zeroing(module, make_index(target, index));
    })};
  }
  Block block;
  for (const Structure::Member& member : target.type.structure->members) {
    std::ranges::move(zeroing(module, make_member(target, member.name)), std::back_inserter(block));
  }
  return block;
}

/// Whether the first of these statements that matters assigns the whole variable.
bool is_assigned_first(const Variable* variable, std::span<const Stmt> statements) {
  const auto leaves = [&](const Stmt& one) {
    return one.kind == Stmt::Kind::label ||
           (variable->storage == Storage::out && one.is_jump("return"));
  };
  for (const Stmt& statement : statements) {
    if (any_stmt(statement, leaves)) return false;
    if (!mentions(statement, variable)) continue;
    return statement.kind == Stmt::Kind::expression &&
           statement.value->is(Expr::Kind::assign, "=") &&
           statement.value->operands[0].variable == variable &&
           !any_expr(statement.value->operands[1],
                     [&](const Expr& one) { return one.variable == variable; });
  }
  return false;
}

void insert_at(Block& block, std::size_t index, const Block& more) {
  block.insert(block.begin() + static_cast<std::ptrdiff_t>(index), more.begin(), more.end());
}

void zero_locals(Module& module, Block& block) {
  // Looking further ahead would take quadratic time, to save only an initialiser.
  constexpr std::size_t look_ahead = 16;
  for (std::size_t i = 0; i < block.size(); ++i) {
    Stmt& statement = block[i];
    if (statement.kind == Stmt::Kind::for_loop) zero_locals(module, statement.other);
    if (statement.kind != Stmt::Kind::declaration || statement.value) continue;
    const auto rest = std::span(block).subspan(i + 1, std::min(look_ahead, block.size() - i - 1));
    if (is_assigned_first(statement.variable, rest)) continue;
    if (holds_array(statement.variable->type)) {
      insert_at(block, i + 1, zeroing(module, make_use(statement.variable)));
    } else {
      statement.value = make_zero(statement.variable->type);
    }
  }
}

bool ends_in_return(const Block& block) {
  const auto last = std::ranges::find_last_if(
      block, [](const Stmt& one) { return one.kind != Stmt::Kind::empty; });
  return !last.empty() && last.front().is_jump("return");
}

}  // namespace

void zero_unset(Module& module) {
  for (Function* function : module.functions) {
    Block& body = function->body;
    if (function->result.base != Base::none && !ends_in_return(body)) {
      Variable* result = module.add_variable({.name = "zero", .type = function->result});
      if (holds_array(result->type)) body.push_back(make_declaration(result));
      body.push_back(make_jump(
          "return", holds_array(result->type) ? make_use(result) : make_zero(result->type)));
    }
    for_each_block(body, [&](Block& block) { zero_locals(module, block); });
    for (Variable* parameter : function->parameters) {
      if (parameter->storage != Storage::out || is_assigned_first(parameter, body)) continue;
      insert_at(body, 0, zeroing(module, make_use(parameter)));
    }
  }
  for (Variable* global : module.globals) {
    if (global->storage != Storage::plain || global->value) continue;
    if (holds_array(global->type)) {
      insert_at(global->owner->body, 0, zeroing(module, make_use(global)));
    } else {
      global->value = make_zero(global->type);
    }
  }
}

}  // namespace whorl::convert

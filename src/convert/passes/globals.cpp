// settle_globals and thread_globals.

#include <algorithm>
#include <map>
#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// The built-in functions that every target's compiler allows in a constant.
constexpr std::string_view constant_functions =
    "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt inversesqrt abs sign "
    "floor ceil fract mod min max clamp mix step smoothstep length distance dot cross normalize";

/// Godot takes a constructor among a call's arguments for a constant only if it holds numbers
/// alone.
bool has_computed_constructor(const Expr& call) {
  const auto is_computed = [](const Expr& one) {
    return one.kind != Expr::Kind::literal && one.kind != Expr::Kind::prefix &&
           one.kind != Expr::Kind::construct;
  };
  return any_expr(call, [&](const Expr& one) {
    return one.kind == Expr::Kind::construct && any_expr(one, is_computed);
  });
}

bool is_constant(const Expr& expr, Language language) {
  if (language == Language::godot && expr.kind == Expr::Kind::builtin &&
      has_computed_constructor(expr))
    return false;
  return !any_expr(expr, [&](const Expr& one) {
    if (one.type.is_array() && language == Language::es100) return true;
    switch (one.kind) {
      case Expr::Kind::variable:
        if (one.variable->storage == Storage::macro)
          return !is_constant(*one.variable->value, language);
        return one.variable->storage != Storage::constant;
      case Expr::Kind::builtin:
        return !is_listed(one.text, constant_functions);
      case Expr::Kind::select:
      case Expr::Kind::index:
        return language == Language::godot;
      default:
        return one.kind == Expr::Kind::call || one.kind == Expr::Kind::assign || one.text == ",";
    }
  });
}

std::set<Variable*> written_by(Function& function) {
  std::set<Variable*> written;
  for_each_expr(function.body, [&](Expr& expr) {
    for_each_written(expr, [&](Variable* variable) { written.insert(variable); });
  });
  return written;
}

void prepend(Function& function, Block start) {
  function.body.insert(function.body.begin(), std::make_move_iterator(start.begin()),
                       std::make_move_iterator(start.end()));
}

/// Turns the assignment that an owner starts with into the variable's declaration.
void declare_in_owner(Variable* variable) {
  Block& body = variable->owner->body;
  const auto first =
      std::ranges::find_if(body, [&](const Stmt& one) { return mentions(one, variable); });
  Stmt declaration = make_declaration(variable);
  declaration.comments = std::move(variable->comments);
  variable->global = false;
  if (first != body.end() && first->kind == Stmt::Kind::expression &&
      first->value->is(Expr::Kind::assign, "=") && first->value->operands[0].variable == variable) {
    declaration.value = std::move(first->value->operands[1]);
    *first = std::move(declaration);
  } else {
    body.insert(body.begin(), std::move(declaration));
  }
}

/// A variable that only its owner uses need not be global.
void localise(Module& module) {
  std::set<Variable*> shared;
  for (Function* function : module.functions) {
    for (Variable* global : uses_of(*function).globals) {
      if (global->owner != function) shared.insert(global);
    }
  }
  std::erase_if(module.globals, [&](Variable* global) {
    if (global->storage != Storage::plain || global->value || shared.contains(global)) return false;
    declare_in_owner(global);
    return true;
  });
}

}  // namespace

void settle_globals(Module& module, Language language) {
  std::set<Variable*> written;
  for (Function* function : module.functions) written.merge(written_by(*function));
  std::map<Function*, Block> starts;
  for (Variable* global : module.globals) {
    if (global->storage > Storage::constant || !global->value) continue;
    const bool constant = is_constant(*global->value, language);
    if (!constant) global->storage = Storage::plain;
    if (constant && !written.contains(global)) {
      global->storage = Storage::constant;
    } else if (!constant || language == Language::godot || global->owner->reentered) {
      Expr value = *std::exchange(global->value, {});
      starts[global->owner].push_back(
          make_statement(make_assign(make_use(global), std::move(value))));
    }
  }
  for (auto& [owner, start] : starts) prepend(*owner, std::move(start));
  for (Function* function : module.functions) {
    for_each_stmt(function->body, [&](Stmt& statement) {
      if (statement.variable != nullptr && statement.variable->storage == Storage::constant &&
          !is_constant(*statement.value, language)) {
        statement.variable->storage = Storage::plain;
      }
    });
  }
  localise(module);
}

void thread_globals(Module& module) {
  struct Needs {
    std::vector<Variable*> variables;
    std::set<Variable*> written;
  };
  std::map<Function*, Needs> needs;
  for (Function* function : module.functions) {
    Uses uses = uses_of(*function);
    Needs& own = needs[function] = {.written = written_by(*function)};
    for (Function* callee : uses.functions) {
      uses.globals.insert(needs[callee].variables.begin(), needs[callee].variables.end());
      own.written.insert(needs[callee].written.begin(), needs[callee].written.end());
    }
    for (Variable* global : module.globals) {
      if (global->storage != Storage::plain || global->owner == function ||
          !uses.globals.contains(global)) {
        continue;
      }
      own.variables.push_back(global);
      // The body goes on naming the global, which is printed with the parameter's name.
      function->parameters.push_back(module.add_variable(
          {.name = global->name,
           .type = global->type,
           .storage = own.written.contains(global) ? Storage::inout : Storage::plain}));
    }
    for_each_expr(function->body, [&](Expr& call) {
      if (call.kind != Expr::Kind::call) return;
      for (Variable* variable : needs[call.function].variables)
        call.operands.push_back(make_use(variable));
    });
  }
  std::erase_if(module.globals, [](Variable* global) {
    if (global->storage == Storage::plain) declare_in_owner(global);
    return global->storage == Storage::plain;
  });
}

}  // namespace whorl::convert

#include "convert/syntax/tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"

namespace whorl::convert {
namespace {

constexpr auto sampler_names =
    std::to_array<std::string_view>({"sampler2D", "samplerCube", "sampler3D", "sampler2DArray"});

std::map<std::string, Type, std::less<>> list_glsl_types() {
  std::map<std::string, Type, std::less<>> types = {{"void", {}}};
  for (int rows = 1; rows <= 4; ++rows) {
    for (const Base base : {Base::boolean, Base::integer, Base::natural, Base::real}) {
      types[glsl_name({base, rows})] = {base, rows};
    }
    for (int columns = 2; columns <= 4 && rows > 1; ++columns) {
      const Type matrix = {Base::real, rows, columns};
      types[glsl_name(matrix)] = types[fmt::format("mat{}x{}", columns, rows)] = matrix;
    }
  }
  for (std::size_t i = 0; i < sampler_names.size(); ++i) {
    types[std::string(sampler_names[i])] = {.base = Base::sampler,
                                            .kind = static_cast<TextureKind>(i)};
  }
  return types;
}

}  // namespace

Type Type::element() const {
  if (is_array()) return {base, rows, columns, 0, structure, kind};
  return {base, columns > 1 ? rows : 1};
}

std::string glsl_name(const Type& type) {
  if (type.base == Base::structure) return type.structure->name;
  if (type.base == Base::sampler) {
    return std::string(sampler_names.at(std::to_underlying(type.kind)));
  }
  if (type.columns > 1) {
    return type.columns == type.rows ? fmt::format("mat{}", type.rows)
                                     : fmt::format("mat{}x{}", type.columns, type.rows);
  }
  constexpr std::array scalars = {"void", "bool", "int", "uint", "float"};
  constexpr std::array vectors = {"", "bvec", "ivec", "uvec", "vec"};
  const auto base = static_cast<std::size_t>(type.base);
  return type.rows == 1 ? scalars.at(base) : fmt::format("{}{}", vectors.at(base), type.rows);
}

std::optional<Type> find_glsl_type(std::string_view name) {
  static const auto types = list_glsl_types();
  const auto found = types.find(name);
  return found == types.end() ? std::nullopt : std::optional(found->second);
}

std::optional<SourceLocation> Origin::location() const {
  return sources != nullptr ? sources->blame(place) : std::nullopt;
}

void refuse(const Origin& origin, const std::string& message) {
  throw Failure(Code::unsupported, message, origin.location());
}

const Structure::Member& Structure::member(std::string_view wanted) const {
  return members.at(std::ranges::find(members, wanted, &Member::name) - members.begin());
}

Variable* Module::add_variable(Variable variable) {
  return &all_variables_.emplace_back(std::move(variable));
}

Variable* Module::add_global(Variable variable) {
  variable.global = true;
  return globals.emplace_back(add_variable(std::move(variable)));
}

Function* Module::add_function(Function function) {
  return functions.emplace_back(&all_functions_.emplace_back(std::move(function)));
}

void for_each_expr(Expr& expr, const ExprVisitor& visit) {
  for (Expr& operand : expr.operands) for_each_expr(operand, visit);
  visit(expr);
}

void for_each_expr(Stmt& statement, const ExprVisitor& visit) {
  if (statement.value) for_each_expr(*statement.value, visit);
  if (statement.step) for_each_expr(*statement.step, visit);
  for_each_expr(statement.body, visit);
  for_each_expr(statement.other, visit);
}

void for_each_expr(Block& block, const ExprVisitor& visit) {
  for (Stmt& statement : block) for_each_expr(statement, visit);
}

void for_each_expr(Module& module, const ExprVisitor& visit) {
  for (Variable* global : std::vector(module.globals)) {
    if (global->value) for_each_expr(*global->value, visit);
  }
  // NOLINTNEXTLINE(modernize-loop-convert): the list may grow.
  for (std::size_t i = 0; i < module.functions.size(); ++i) {
    for_each_expr(module.functions[i]->body, visit);
  }
}

void for_each_stmt(Block& block, const std::function<void(Stmt&)>& visit) {
  for (Stmt& statement : block) {
    for_each_stmt(statement.body, visit);
    for_each_stmt(statement.other, visit);
    visit(statement);
  }
}

void for_each_block(Block& block, const std::function<void(Block&)>& visit) {
  for (Stmt& statement : block) {
    for_each_block(statement.body, visit);
    if (statement.kind == Stmt::Kind::branch) for_each_block(statement.other, visit);
  }
  visit(block);
}

void for_each_block(Module& module, const std::function<void(Block&)>& visit) {
  // NOLINTNEXTLINE(modernize-loop-convert): the list may grow.
  for (std::size_t i = 0; i < module.functions.size(); ++i) {
    for_each_block(module.functions[i]->body, visit);
  }
}

bool any_expr(const Expr& expr, const std::function<bool(const Expr&)>& test) {
  return test(expr) ||
         std::ranges::any_of(expr.operands, [&](const Expr& one) { return any_expr(one, test); });
}

bool any_stmt(const Stmt& statement, const std::function<bool(const Stmt&)>& test) {
  const auto within = [&](const Stmt& inner) { return any_stmt(inner, test); };
  return test(statement) || std::ranges::any_of(statement.body, within) ||
         std::ranges::any_of(statement.other, within);
}

bool mentions(const Stmt& statement, const Variable* variable) {
  const auto is_it = [&](const Expr& expr) { return expr.variable == variable; };
  return any_stmt(statement, [&](const Stmt& one) {
    return (one.value && any_expr(*one.value, is_it)) || (one.step && any_expr(*one.step, is_it));
  });
}

void for_each_written(const Expr& expr, const std::function<void(Variable*)>& visit) {
  const auto write = [&](const Expr& target) {
    const Expr* root = &target;
    while (!root->operands.empty()) root = root->operands.data();
    if (root->variable != nullptr) visit(root->variable);
  };
  if (expr.kind == Expr::Kind::assign || expr.text == "++" || expr.text == "--") {
    write(expr.operands[0]);
  } else if (expr.is(Expr::Kind::builtin, "modf")) {
    write(expr.operands[1]);
  } else if (expr.kind == Expr::Kind::call) {
    for (std::size_t i = 0; i < expr.operands.size(); ++i) {
      const Storage storage = expr.function->parameters[i]->storage;
      if (storage == Storage::out || storage == Storage::inout) write(expr.operands[i]);
    }
  }
}

bool is_pure(const Expr& expr) {
  return !any_expr(expr, [](const Expr& one) {
    bool changes = one.kind == Expr::Kind::call;
    for_each_written(one, [&](Variable*) { changes = true; });
    return changes;
  });
}

}  // namespace whorl::convert

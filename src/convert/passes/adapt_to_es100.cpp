#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// The function that does an integer operator's work on scalars, exactly where ints have 32 bits.
Function* integer_operator(Module& module, const std::string& operation) {
  const auto define = [&](std::string_view name, std::string_view body, const Bindings& bindings) {
    return parse_function(module, fmt::format("int {}(int a, int b) {{ {} }}", name, body),
                          bindings);
  };
  if (operation == "%") return define("remainder", "return a - a / b * b;", {});
  if (operation == "<<") return define("shift_left", "return a * int(exp2(float(b)) + 0.5);", {});
  Function* shift =
      define("shift_right",
             "if (b > 30) return a < 0 ? -1 : 0; int unit = int(exp2(float(b)) + 0.5);"
             "return a < 0 ? -1 - (-1 - a) / unit : a / unit;",
             {});
  if (operation == ">>") return shift;
  const char* name = operation == "&" ? "bit_and" : operation == "|" ? "bit_or" : "bit_xor";
  const char* test = operation == "&" ? "&&" : operation == "|" ? "||" : "!=";
  return define(name,
                fmt::format("int result = 0; int bit = 1; for (int i = 0; i < 32; i++) {{"
                            "if ((a / 2 * 2 != a) {} (b / 2 * 2 != b)) result += bit;"
                            "a = shift(a, 1); b = shift(b, 1); bit *= 2; }} return result;",
                            test),
                {.functions = {{"shift", shift}}});
}

Expr by_integer_operator(Module& module, const std::string& operation, Expr left, Expr right) {
  Function* function = integer_operator(module, operation);
  const int rows = std::max(left.type.rows, right.type.rows);
  if (rows > 1) {
    std::vector<std::string> parts;
    for (int i = 0; i < rows; ++i) parts.push_back(fmt::format("each(a.{0}, b.{0})", "xyzw"[i]));
    function =
        parse_function(module,
                       fmt::format("ivec{0} {1}(ivec{0} a, ivec{0} b) {{ return ivec{0}({2}); }}",
                                   rows, function->name, joined(parts)),
                       {.functions = {{"each", function}}});
  }
  return make_call(function,
                   list_of(widened(std::move(left), rows), widened(std::move(right), rows)));
}

void adapt_es100_node(Module& module, Expr& expr) {
  if (expr.type.base == Base::natural && expr.origin.sources != nullptr) {
    refuse(expr.origin, "GLSL ES 1.00, which GameMaker runs, has no unsigned integers ('uint')");
  }
  if (expr.kind == Expr::Kind::builtin && expr.text.contains("Bits")) {
    refuse(expr.origin, fmt::format("GLSL ES 1.00, which GameMaker runs, has no '{}'", expr.text));
  }
  if (expr.kind == Expr::Kind::literal && expr.type == int_type) {
    expr = make_number(fold_scalar(expr).value_or(0), Base::integer);
  } else if (expr.is(Expr::Kind::prefix, "~")) {
    expr = make_binary("-", make_number(-1, Base::integer), std::move(expr.operands[0]));
  } else if (expr.kind == Expr::Kind::binary && is_listed(expr.text, "% & | ^ << >>")) {
    const std::vector<double> numbers = fold(expr);
    expr = !numbers.empty() ? make_numbers(numbers, expr.type)
                            : by_integer_operator(module, expr.text, std::move(expr.operands[0]),
                                                  std::move(expr.operands[1]));
  } else if (expr.kind == Expr::Kind::assign && is_listed(expr.text, "%= &= |= ^= <<= >>=")) {
    if (!is_pure(expr.operands[0])) refuse(expr.origin, "this assignment cannot be converted");
    expr.text.pop_back();
    expr.operands[1] =
        by_integer_operator(module, expr.text, expr.operands[0], std::move(expr.operands[1]));
    expr.text = "=";
  }
}

bool breaks_out(const Stmt& statement) {
  if (statement.kind != Stmt::Kind::branch && statement.kind != Stmt::Kind::block) {
    return statement.is_jump("break");
  }
  return std::ranges::any_of(statement.body, breaks_out) ||
         std::ranges::any_of(statement.other, breaks_out);
}

/// Appends the statements up to the first jump, and returns whether there was one.
bool add_until_jump(std::span<const Stmt> statements, Block& block) {
  for (const Stmt& statement : statements) {
    if (statement.is_jump("break")) return true;
    if (statement.kind == Stmt::Kind::block) {
      if (add_until_jump(statement.body, block)) return true;
    } else if (breaks_out(statement)) {
      refuse(
          statement.origin,
          "GLSL ES 1.00 has no 'switch', and a 'break' within an 'if' in one cannot be converted");
    } else if (statement.kind != Stmt::Kind::label) {
      block.push_back(statement);
      if (statement.kind == Stmt::Kind::jump) return true;
    }
  }
  return false;
}

void switch_to_branches(Module& module, Stmt& statement) {
  Variable* selector = module.add_variable({.name = "selector", .type = statement.value->type});
  Block chain;
  std::vector<Stmt> branches;
  for (std::size_t i = 0; i < statement.body.size(); ++i) {
    const Stmt& label = statement.body[i];
    if (label.kind != Stmt::Kind::label) continue;
    if (label.value) {
      branches.push_back({.kind = Stmt::Kind::branch,
                          .value = make_binary("==", make_use(selector), *label.value)});
    }
    add_until_jump(std::span(statement.body).subspan(i),
                   label.value ? branches.back().body : chain);
  }
  for (; !branches.empty(); branches.pop_back()) {
    branches.back().other = std::exchange(chain, {});
    chain.push_back(std::move(branches.back()));
  }
  chain.insert(chain.begin(), make_declaration(selector, std::move(statement.value)));
  statement = {.kind = Stmt::Kind::block, .body = std::move(chain), .comments = statement.comments};
}

}  // namespace

void adapt_to_es100(Module& module) {
  for_each_expr(module, [&](Expr& expr) { adapt_es100_node(module, expr); });
  for (Function* function : module.functions) {
    for_each_stmt(function->body, [&](Stmt& statement) {
      if (statement.kind == Stmt::Kind::switch_on) switch_to_branches(module, statement);
    });
  }
  for_each_expr(module, [&](Expr& expr) {
    if (expr.type.base == Base::natural) {
      refuse(module.entry->origin, "GLSL ES 1.00, which GameMaker runs, has no unsigned integers");
    }
  });
}

}  // namespace whorl::convert

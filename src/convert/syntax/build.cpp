#include "convert/syntax/build.h"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>
#include <cmath>

#include "base/error.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// The passes are recursive, so this bounds their use of the stack.
constexpr int deepest_expression = 1000;

std::string float_text(double number) {
  const double held = std::isnan(number) ? 0 : std::min<double>(number, FLT_MAX);
  std::string text = fmt::format("{}", static_cast<float>(held));
  if (!text.contains('.')) text.insert(std::min(text.find('e'), text.size()), ".0");
  return text;
}

void to_common_base(Expr& left, Expr& right) {
  if (!left.type.is_plain() || !right.type.is_plain()) return;
  const Base base = std::max(left.type.base, right.type.base);
  left = converted(std::move(left), base);
  right = converted(std::move(right), base);
}

Type product_type(const Type& left, const Type& right) {
  if (left.is_matrix() && right.is_vector()) return vector_type(left.rows);
  if (left.is_vector() && right.is_matrix()) return vector_type(right.columns);
  if (left.is_matrix() && right.is_matrix()) return {Base::real, left.rows, right.columns};
  return left.is_scalar() ? right : left;
}

}  // namespace

Expr make_node(Expr::Kind kind, const Type& type, std::string text, std::vector<Expr> operands) {
  Expr expr = {kind, type, std::move(text), std::move(operands)};
  for (const Expr& operand : expr.operands) {
    expr.depth = std::max(expr.depth, operand.depth + 1);
    if (expr.origin.sources == nullptr) expr.origin = operand.origin;
  }
  if (expr.depth > deepest_expression) {
    throw Failure(Code::limit,
                  fmt::format("this expression is past the converter's limit of {} levels",
                              deepest_expression),
                  expr.origin.location());
  }
  return expr;
}

Expr make_number(double number, Base base) {
  if (base == Base::boolean) return {.type = bool_type, .text = number != 0 ? "true" : "false"};
  if (base == Base::integer && number <= INT32_MIN) {
    return make_binary("-", make_number(INT32_MIN + 1, base), make_number(1, base));
  }
  if (number < 0 && base != Base::natural) return make_prefix("-", make_number(-number, base));
  if (base == Base::real) return {.type = float_type, .text = float_text(std::abs(number))};
  const double most = base == Base::natural ? UINT32_MAX : INT32_MAX;
  const double whole = number > 0 ? std::min(std::trunc(number), most) : 0;
  return {.type = {base}, .text = fmt::format("{:.0f}{}", whole, base == Base::natural ? "u" : "")};
}

Expr make_numbers(std::span<const double> numbers, const Type& type) {
  if (type.is_scalar()) return make_number(numbers[0], type.base);
  std::vector<Expr> arguments;
  for (int i = 0; i < type.components(); ++i)
    arguments.push_back(make_number(numbers[i], type.base));
  return make_construct(type, std::move(arguments));
}

Expr make_zero(const Type& type) {
  if (type.is_scalar()) return make_number(0, type.base);
  if (type.is_plain()) return make_construct(type, list_of(make_number(0, type.base)));
  if (type.is_array()) {
    return make_construct(type, std::vector(type.length, make_zero(type.element())));
  }
  std::vector<Expr> members;
  for (const Structure::Member& member : type.structure->members) {
    members.push_back(make_zero(member.type));
  }
  return make_construct(type, std::move(members));
}

Expr make_use(Variable* variable) {
  return {.kind = Expr::Kind::variable, .type = variable->type, .variable = variable};
}

Expr make_construct(const Type& type, std::vector<Expr> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    Expr& argument = arguments[i];
    if (type.is_array()) {
      argument = converted(std::move(argument), type.base);
    } else if (type.base == Base::structure) {
      argument = converted(std::move(argument), type.structure->members.at(i).type.base);
    }
  }
  return make_node(Expr::Kind::construct, type, "", std::move(arguments));
}

Expr make_prefix(const std::string& operation, Expr operand) {
  if (operation == "+") return operand;
  if (operation == "-" && operand.is(Expr::Kind::prefix, "-"))
    return std::move(operand.operands[0]);
  const Type type = operand.type;
  return make_node(Expr::Kind::prefix, type, operation, list_of(std::move(operand)));
}

Expr make_binary(const std::string& operation, Expr left, Expr right) {
  const bool shifts = operation == "<<" || operation == ">>";
  if (shifts) right = converted(std::move(right), left.type.base);
  if (operation != ",") to_common_base(left, right);
  Type type = left.type.is_scalar() || operation == "," ? right.type : left.type;
  if (operation == "*") type = product_type(left.type, right.type);
  if (is_one_of(operation, {"==", "!=", "<", ">", "<=", ">="})) type = bool_type;
  // For truth values `^^` is `!=`, which every target has.
  return make_node(Expr::Kind::binary, type, operation == "^^" ? "!=" : operation,
                   list_of(std::move(left), std::move(right)));
}

Expr make_assign(Expr target, Expr value, const std::string& operation) {
  const Type type = target.type;
  return make_node(Expr::Kind::assign, type, operation,
                   list_of(std::move(target), converted(std::move(value), type.base)));
}

Expr make_select(Expr condition, Expr yes, Expr no) {
  to_common_base(yes, no);
  const Type type = yes.type;
  return make_node(Expr::Kind::select, type, "",
                   list_of(std::move(condition), std::move(yes), std::move(no)));
}

Expr make_member(Expr whole, std::string_view name) {
  if (whole.type.base == Base::structure) {
    const Type type = whole.type.structure->member(name).type;
    return make_node(Expr::Kind::member, type, std::string(name), list_of(std::move(whole)));
  }
  const Type type = vector_type(static_cast<int>(name.size()), whole.type.base);
  if (whole.type.is_scalar()) return widened(std::move(whole), type.rows);
  // HLSL has no `stpq`.
  std::string letters(name);
  for (char& letter : letters) {
    const std::size_t at = std::string_view("stpq").find(letter);
    if (at != std::string_view::npos) letter = "xyzw"[at];
  }
  if (whole.kind == Expr::Kind::swizzle) {
    for (char& letter : letters)
      letter = whole.text.at(std::string_view("xyzwrgba").find(letter) % 4);
    return make_node(Expr::Kind::swizzle, type, std::move(letters), std::move(whole.operands));
  }
  return make_node(Expr::Kind::swizzle, type, std::move(letters), list_of(std::move(whole)));
}

Expr make_index(Expr whole, Expr index) {
  const Type type = whole.type.element();
  return make_node(Expr::Kind::index, type, "", list_of(std::move(whole), std::move(index)));
}

Expr make_call(Function* function, std::vector<Expr> arguments) {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Variable& parameter = *function->parameters.at(i);
    if (parameter.storage != Storage::plain) continue;
    arguments[i] = converted(std::move(arguments[i]), parameter.type.base);
  }
  Expr call = make_node(Expr::Kind::call, function->result, "", std::move(arguments));
  call.function = function;
  return call;
}

Expr converted(Expr expr, Base base) {
  if (expr.type.base == base || !expr.type.is_plain()) return expr;
  const bool negated = expr.is(Expr::Kind::prefix, "-");
  if ((negated ? expr.operands[0] : expr).kind == Expr::Kind::literal) {
    const std::optional<double> number = fold_scalar(expr);
    if (number && (*number >= 0 || base != Base::natural) &&
        (*number <= INT32_MAX || base != Base::integer)) {
      return make_number(*number, base);
    }
  }
  const Type type = expr.type.with_base(base);
  return make_construct(type, list_of(std::move(expr)));
}

Expr widened(Expr expr, int rows) {
  if (!expr.type.is_scalar() || rows == 1) return expr;
  const Type type = vector_type(rows, expr.type.base);
  return make_construct(type, list_of(std::move(expr)));
}

Stmt make_statement(Expr expr) {
  return {.kind = Stmt::Kind::expression, .value = std::move(expr)};
}

Stmt make_declaration(Variable* variable, std::optional<Expr> value) {
  return {.kind = Stmt::Kind::declaration, .value = std::move(value), .variable = variable};
}

Stmt make_jump(std::string_view word, std::optional<Expr> value) {
  return {.kind = Stmt::Kind::jump, .value = std::move(value), .word = word};
}

Stmt make_count(Module& module, int count, const std::function<Block(const Expr&)>& make_body) {
  Variable* counter = module.add_variable({.name = "index", .type = int_type});
  const Expr index = make_use(counter);
  return {.kind = Stmt::Kind::for_loop,
          .value = make_binary("<", index, make_number(count, Base::integer)),
          .body = make_body(index),
          .other = {make_declaration(counter, make_zero(int_type))},
          .step = make_node(Expr::Kind::postfix, int_type, "++", list_of(index))};
}

}  // namespace whorl::convert

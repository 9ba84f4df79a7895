#include "convert/entry_point.h"

#include <algorithm>
#include <array>
#include <utility>

#include "convert/passes/passes.h"
#include "convert/syntax/build.h"

namespace whorl::convert {
namespace {

bool has_jump(const Block& block, std::string_view word) {
  return std::ranges::any_of(block, [&](const Stmt& statement) {
    return any_stmt(statement, [&](const Stmt& one) { return one.is_jump(word); });
  });
}

/// A host's wrapper calls the author's `main`, whose statements can then stand in for the call.
void splice_authors_main(Block& body) {
  const auto call = std::ranges::find_if(body, [](const Stmt& one) {
    return one.kind == Stmt::Kind::expression && one.value->function != nullptr &&
           one.value->function->name == "whorl_main";
  });
  if (call == body.end() || has_jump(call->value->function->body, "return")) return;
  const Block authors = call->value->function->body;
  body.insert(body.erase(call), authors.begin(), authors.end());
}

/// If the last statement declares `copy`, this takes it off and returns its value.
std::optional<Expr> take_copy(Block& body, const Expr& copy) {
  if (body.empty() || copy.variable == nullptr || body.back().variable != copy.variable ||
      !body.back().value)
    return std::nullopt;
  Expr original = *std::move(body.back().value);
  body.pop_back();
  return original;
}

/// Where only the last statement of `main` names the output, this takes that statement's value.
Expr take_color(const ParsedShader& shader) {
  int uses = 0;
  for (Function* function : reachable_from(*shader.main)) {
    for_each_expr(function->body,
                  [&](Expr& expr) { uses += expr.variable == shader.output ? 1 : 0; });
  }
  Block& body = shader.main->body;
  if (uses != 1 || body.empty() || body.back().kind != Stmt::Kind::expression ||
      has_jump(body, "return") || !body.back().value->is(Expr::Kind::assign, "=") ||
      body.back().value->operands[0].variable != shader.output) {
    return make_use(shader.output);
  }
  Expr color = std::move(body.back().value->operands[1]);
  body.pop_back();
  return take_copy(body, color).value_or(color);
}

}  // namespace

Expr finished(Module& module, Expr color, const Output& output) {
  const auto apply = [&](std::string_view name, std::string_view body) {
    color = call_helper(module, name, vector_type(4), "color", body, list_of(std::move(color)));
  };
  if (output.bytes)
    apply("to_bytes", "return floor(clamp(color, 0.0, 1.0) * 255.0 + 0.5) / 255.0;");
  if (output.premultiplied) apply("premultiply", "return vec4(color.rgb * color.a, color.a);");
  if (output.part) {
    color = call_helper(module, "part_of", vector_type(4), "color part",
                        "return vec4(floatBitsToUint(color) >> 11u * uint(part) & 2047u);",
                        list_of(std::move(color), *output.part));
    color.function->comments.before = {
        " A viewport holds 16-bit floats. This one is three pictures wide, and each has 11 bits of",
        " every 32-bit float."};
  }
  if (!output.background) return color;
  const auto [red, green, blue, alpha] = *output.background;
  return call_helper(
      module, "over", vector_type(4), "above below",
      "above = clamp(above, 0.0, 1.0); float alpha = mix(below.a, 1.0, above.a);"
      "return vec4(mix(below.rgb * below.a, above.rgb, above.a) / max(alpha, 0.000001), alpha);",
      list_of(std::move(color),
              make_numbers(std::array<double, 4>{red, green, blue, alpha}, vector_type(4))));
}

Function* make_entry_point(Module& module, const ParsedShader& shader, const std::string& name,
                           const Output& output) {
  Function* entry =
      module.add_function({.name = name, .result = vector_type(4), .reentered = !output.position});
  for (Variable* global : shader.globals) global->owner = entry;
  if (!output.position)
    entry->parameters = {module.add_variable({.name = "position", .type = vector_type(2)})};
  shader.frag_coord->value = make_construct(
      vector_type(4), list_of(output.position ? *output.position : make_use(entry->parameters[0]),
                              make_number(0.5), make_number(1)));

  splice_authors_main(shader.main->body);
  Variable* discarded = nullptr;
  if ((output.discards_to_zero || output.background) &&
      std::ranges::any_of(reachable_from(*shader.main),
                          [](Function* one) { return has_jump(one->body, "discard"); })) {
    discarded = module.add_global({.name = "discarded", .type = bool_type, .owner = entry});
    flag_discards(*shader.main, discarded);
  }
  Expr color = discarded == nullptr ? take_color(shader) : make_use(shader.output);
  if (discarded != nullptr)
    color = make_select(make_use(discarded), make_zero(vector_type(4)), std::move(color));
  if (has_jump(shader.main->body, "return")) {
    entry->body.push_back(make_statement(make_call(shader.main, {})));
  } else {
    entry->body = std::exchange(shader.main->body, {});
  }
  entry->body.push_back(make_jump("return", finished(module, std::move(color), output)));
  return entry;
}

}  // namespace whorl::convert

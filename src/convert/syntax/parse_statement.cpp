#include <fmt/core.h>

#include <iterator>
#include <utility>

#include "base/error.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parser.h"

namespace whorl::convert {
namespace {

/// The passes are recursive, so this bounds their use of the stack. Each `else if` is one level.
constexpr int deepest_statement = 500;

Block only(Stmt statement) {
  Block block;
  block.push_back(std::move(statement));
  return block;
}

/// Appends an expression whose value is not used, with its commas and conditions as statements.
void add_effects(Expr expr, Block& block) {
  if (expr.is(Expr::Kind::binary, ",")) {
    for (Expr& operand : expr.operands) add_effects(std::move(operand), block);
  } else if (is_pure(expr)) {
    return;
  } else if (expr.kind == Expr::Kind::select) {
    Stmt branch = {.kind = Stmt::Kind::branch, .value = std::move(expr.operands[0])};
    add_effects(std::move(expr.operands[1]), branch.body);
    add_effects(std::move(expr.operands[2]), branch.other);
    block.push_back(std::move(branch));
  } else {
    block.push_back(make_statement(std::move(expr)));
  }
}

}  // namespace

Comments Parser::comments_before() {
  return comments_.before(peek().place, glsl::token_at(tokens_, at_ - 1).place);
}

std::string Parser::comment_after() { return comments_.after(tokens_[at_ - 1].place); }

void Parser::statement(Block& block) {
  if (++nesting_ > deepest_statement) {
    throw Failure(
        Code::limit,
        fmt::format("statements are nested past the converter's limit of {}", deepest_statement),
        here().location());
  }
  Comments comments = comments_before();
  const Origin origin = here();
  Block made = bare_statement();
  --nesting_;
  if (made.empty() && comments.before.empty()) return;
  if (made.empty()) made.emplace_back();
  made.front().comments = std::move(comments);
  made.front().origin = origin;
  if (made.back().body.empty()) made.back().comments.after = comment_after();
  std::ranges::move(made, std::back_inserter(block));
}

Block Parser::braces() {
  Block block;
  expect("{");
  while (!peek().is("}")) statement(block);
  if (Comments last = comments_before(); !last.before.empty()) {
    block.push_back({.comments = std::move(last)});
  }
  expect("}");
  return block;
}

Block Parser::scoped_statement() {
  scopes_.emplace_back();
  Block block;
  if (peek().is("{")) {
    block = braces();
  } else {
    statement(block);
  }
  scopes_.pop_back();
  return block;
}

Expr Parser::condition() {
  expect("(");
  Expr value = expression();
  expect(")");
  return value;
}

/// Godot's `for` starts with one declaration or with nothing, so any more goes before the loop.
Block Parser::for_loop() {
  scopes_.emplace_back();
  expect("(");
  Block start = bare_statement();
  Stmt loop = {.kind = Stmt::Kind::for_loop};
  if (!peek().is(";")) loop.value = expression();
  expect(";");
  if (!peek().is(")")) loop.step = expression();
  expect(")");
  loop.body = scoped_statement();
  scopes_.pop_back();
  if (start.size() == 1 && start[0].variable != nullptr && start[0].variable->type.is_plain()) {
    loop.other = std::exchange(start, {});
  }
  const bool declares = !start.empty() && start[0].variable != nullptr;
  start.push_back(std::move(loop));
  return declares ? only({.kind = Stmt::Kind::block, .body = std::move(start)}) : std::move(start);
}

Block Parser::bare_statement() {
  using Kind = Stmt::Kind;
  if (accept(";")) return {};
  if (peek().is("{")) return only({.kind = Kind::block, .body = scoped_statement()});
  if (accept("for")) return for_loop();
  Stmt made;
  if (accept("if")) {
    made = {.kind = Kind::branch, .value = condition(), .body = scoped_statement()};
    if (accept("else")) made.other = scoped_statement();
  } else if (accept("while")) {
    made = {.kind = Kind::while_loop, .value = condition(), .body = scoped_statement()};
  } else if (accept("do")) {
    made = {.kind = Kind::do_loop, .body = scoped_statement()};
    expect("while");
    made.value = condition();
    expect(";");
  } else if (accept("switch")) {
    made = {.kind = Kind::switch_on, .value = condition(), .body = scoped_statement()};
  } else if (peek().is_any({"case", "default"}) && !peek(1).is_any({"=", "."})) {
    made.kind = Kind::label;
    if (take() == "case") made.value = assignment();
    expect(":");
    const std::optional<double> label = made.value ? fold_scalar(*made.value) : std::nullopt;
    if (label) made.value = make_number(*label, made.value->type.base);
  } else if (peek().is_any({"break", "continue", "return", "discard"})) {
    for (const char* word : {"break", "continue", "return", "discard"}) {
      if (peek().is(word)) made = make_jump(word);
    }
    ++at_;
    if (!peek().is(";")) made.value = expression();
    if (made.value && current_ != nullptr) {
      made.value = converted(*std::move(made.value), current_->result.base);
    }
    expect(";");
  } else if (starts_declaration()) {
    const Storage storage = qualifiers();
    return declarators(type(), storage);
  } else {
    Block effects;
    add_effects(expression(), effects);
    expect(";");
    return effects;
  }
  return only(std::move(made));
}

}  // namespace whorl::convert

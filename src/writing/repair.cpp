#include "writing/repair.h"

#include <utility>

#include "glsl/outline.h"

namespace whorl::writing {
namespace {

using glsl::Token;

class Repairer {
 public:
  explicit Repairer(const glsl::Tokens& tokens) : tokens_(tokens) {}

  glsl::Tokens run(glsl::Place end) && {
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      place_ = tokens_[i].place;
      if (tokens_[i].starts_line) end_unfinished(i);
      take(tokens_[i]);
    }
    place_ = end;
    close_all();
    return std::move(result_);
  }

 private:
  struct Open {
    std::string_view closer;
    bool heads_loop = false;
  };

  [[nodiscard]] const Token& at(std::size_t i) const { return glsl::token_at(tokens_, i); }
  [[nodiscard]] const Token& last() const { return glsl::token_at(result_, result_.size() - 1); }
  [[nodiscard]] bool in_loop_head() const { return !open_.empty() && open_.back().heads_loop; }
  [[nodiscard]] bool in_block() const { return !open_.empty() && open_.front().closer == "}"; }

  void add(std::string_view text) { result_.push_back({.text = text, .place = place_}); }

  void close_one() {
    add(open_.back().closer);
    open_.pop_back();
  }

  void close_expression() {
    while (!open_.empty() && open_.back().closer != "}") close_one();
  }

  void end_statement() {
    close_expression();
    if (!result_.empty() && !last().is_any({";", "{", "}"})) add(";");
  }

  void close_all() {
    while (!open_.empty()) close_one();
  }

  /// A line that starts a declaration shows that whatever came before it is over.
  void end_unfinished(std::size_t i) {
    const bool has_type = at(i).is("void") || glsl::is_basic_type(at(i).text);
    if (!(has_type || at(i).is_any({"uniform", "varying"})) || !at(i + 1).is_word()) return;
    const bool is_function = at(i + 2).is("(");
    if (is_function) close_all();
    // Parameters and the heads of loops have declarations within brackets.
    if (in_loop_head() || (!open_.empty() && !in_block())) return;
    if (!last().is_any({"const", "uniform", "varying", "in", "out", "flat"})) end_statement();
  }

  void take(const Token& token) {
    if (token.kind != Token::Kind::symbol) return result_.push_back(token);
    if (token.is_any({"{", "}"}) || (token.is(";") && !in_loop_head())) close_expression();
    if (token.is_any({")", "]", "}"})) {
      if (open_.empty() || open_.back().closer != token.text) return;
      open_.pop_back();
    }
    if (token.is("(")) open_.push_back({")", last().is("for")});
    if (token.is("[")) open_.push_back({"]"});
    if (token.is("{")) open_.push_back({"}"});
    result_.push_back(token);
  }

  const glsl::Tokens& tokens_;
  glsl::Tokens result_;
  std::vector<Open> open_;
  glsl::Place place_;
};

}  // namespace

glsl::Tokens repair(const glsl::Tokens& tokens, glsl::Place end) {
  return Repairer(tokens).run(end);
}

}  // namespace whorl::writing

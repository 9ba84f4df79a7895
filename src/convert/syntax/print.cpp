#include "convert/syntax/print.h"

#include <fmt/core.h>

#include <set>

#include "convert/syntax/precedence.h"

namespace whorl::convert {
namespace {

class Printer {
 public:
  Printer(const Module& module, Language language, const Frame& frame)
      : module_(module), language_(language), frame_(frame) {}

  std::string run() && {
    comments({.before = module_.heading});
    blank_line();
    text_ += frame_.preamble;
    for (const Structure& one : module_.structures) {
      if (one.used) structure(one);
    }
    globals([](Storage storage) { return storage == Storage::uniform; });
    globals([](Storage storage) { return storage == Storage::macro; });
    globals([](Storage storage) { return storage <= Storage::constant; });
    for (const Function* one : module_.functions) function(*one);
    return std::move(text_);
  }

 private:
  static constexpr std::size_t width = 100;

  [[nodiscard]] std::string expr(const Expr& value, int lowest = precedence::comma) const {
    return print_expr(value, language_, lowest);
  }

  [[nodiscard]] std::string indentation(int more = 0) const {
    const std::size_t levels = depth_ + more;
    return language_ == Language::godot ? std::string(levels, '\t') : std::string(2 * levels, ' ');
  }

  void blank_line() {
    if (!text_.empty() && !text_.ends_with("\n\n") && !text_.ends_with("{\n")) text_ += '\n';
  }

  /// A long line is broken after a comma if there is one, or else at a space.
  void line(std::string_view code, const std::string& comment = "") {
    std::string margin = indentation();
    while (margin.size() + code.size() > width && !code.starts_with('#') &&
           margin.size() < width / 2) {
      const std::string_view fitting = code.substr(0, width - margin.size());
      std::size_t space = fitting.rfind(", ") + 1;
      if (space < fitting.size() / 2) space = fitting.rfind(' ');
      if (space == std::string_view::npos) break;
      text_ += fmt::format("{}{}\n", margin, code.substr(0, space));
      code.remove_prefix(space + 1);
      margin = indentation(2);
    }
    text_ += fmt::format("{}{}{}\n", margin, code, comment.empty() ? "" : " //" + comment);
  }

  void comments(const Comments& about) {
    if (about.follows_blank_line) blank_line();
    for (const std::string& one : about.before)
      text_ += fmt::format("{}//{}\n", indentation(), one);
  }

  [[nodiscard]] std::string declared(const Type& type, const std::string& name) const {
    return fmt::format("{} {}{}", print_type(type, language_), name,
                       type.is_array() ? fmt::format("[{}]", type.length) : "");
  }

  [[nodiscard]] std::string declaration(const Variable& variable,
                                        const std::optional<Expr>& value) const {
    const char* storage = variable.storage == Storage::constant ? "const "
                          : variable.storage == Storage::out    ? "out "
                          : variable.storage == Storage::inout  ? "inout "
                                                                : "";
    std::string text = value ? " = " + expr(*value, precedence::selection) : "";
    // Godot takes an array of structs only in braces.
    if (language_ == Language::godot && value && value->kind == Expr::Kind::construct &&
        value->type.is_array()) {
      const std::size_t open = text.find('(') + 1;
      text = fmt::format(" = {{{}}}", text.substr(open, text.size() - open - 1));
    }
    return storage + declared(variable.type, variable.name) + text;
  }

  void structure(const Structure& one) {
    blank_line();
    comments(one.comments);
    line(fmt::format("struct {} {{", one.name));
    ++depth_;
    for (const Structure::Member& member : one.members) {
      line(declared(member.type, member.printed_name) + ";");
    }
    --depth_;
    line("};");
  }

  void uniform(const Variable& variable) {
    const bool is_hlsl = language_ == Language::hlsl;
    std::string code = (is_hlsl ? "" : "uniform ") + declared(variable.type, variable.name);
    if (!is_hlsl && !variable.hint.empty()) code += " : " + variable.hint;
    if (variable.value) code += " = " + expr(*variable.value);
    text_ += fmt::format("{};{}\n", code,
                         variable.comments.after.empty() ? "" : " //" + variable.comments.after);
    if (is_hlsl && !variable.hint.empty() && sampler_states_.insert(variable.hint).second) {
      line(fmt::format("SamplerState {};", variable.hint));
    }
  }

  void globals(bool (*is_wanted)(Storage)) {
    blank_line();
    for (const Variable* variable : module_.globals) {
      if (!is_wanted(variable->storage)) continue;
      comments(variable->comments);
      if (variable->storage == Storage::uniform) {
        uniform(*variable);
      } else if (variable->storage == Storage::macro) {
        line(fmt::format("#define {} {}", variable->name,
                         expr(*variable->value, precedence::primary)),
             variable->comments.after);
      } else {
        line(fmt::format("{}{};", language_ == Language::hlsl ? "static " : "",
                         declaration(*variable, variable->value)),
             variable->comments.after);
      }
    }
  }

  void function(const Function& one) {
    blank_line();
    comments(one.comments);
    in_entry_ = &one == module_.entry;
    std::vector<std::string> parameters;
    for (const Variable* parameter : one.parameters)
      parameters.push_back(declaration(*parameter, {}));
    const std::string length = one.result.is_array() ? fmt::format("[{}]", one.result.length) : "";
    braced(in_entry_ ? std::string(frame_.entry)
                     : fmt::format("{}{} {}({})", print_type(one.result, language_), length,
                                   one.name, joined(parameters)),
           one.body);
    line("}");
  }

  /// All but the closing brace.
  void braced(const std::string& opening, const Block& block) {
    line(opening.empty() ? "{" : opening + " {");
    ++depth_;
    for (const Stmt& one : block) statement(one);
    --depth_;
  }

  [[nodiscard]] std::string simple_statement(const Stmt& one) const {
    if (one.kind == Stmt::Kind::declaration) return declaration(*one.variable, one.value) + ";";
    if (one.kind == Stmt::Kind::expression) return expr(*one.value) + ";";
    if (!one.value) return std::string(one.word) + ";";
    return fmt::format("{} {};", in_entry_ ? frame_.result : "return",
                       expr(*one.value, precedence::selection));
  }

  void branch(const Stmt& first) {
    std::string opening = fmt::format("if ({})", expr(*first.value));
    if (first.other.empty() && first.body.size() == 1 && first.body[0].kind == Stmt::Kind::jump &&
        first.body[0].comments.before.empty()) {
      return line(opening + " " + simple_statement(first.body[0]), first.body[0].comments.after);
    }
    const Stmt* one = &first;
    braced(opening, one->body);
    while (one->other.size() == 1 && one->other[0].kind == Stmt::Kind::branch &&
           one->other[0].comments.before.empty()) {
      one = one->other.data();
      braced(fmt::format("}} else if ({})", expr(*one->value)), one->body);
    }
    if (!one->other.empty()) braced("} else", one->other);
    line("}");
  }

  void statement(const Stmt& one) {
    using Kind = Stmt::Kind;
    comments(one.comments);
    const auto value = [&] { return one.value ? expr(*one.value) : ""; };
    switch (one.kind) {
      case Kind::empty:
        return;
      case Kind::branch:
        return branch(one);
      case Kind::label:
        return line(one.value ? fmt::format("case {}:", value()) : "default:");
      case Kind::do_loop:
        braced("do", one.body);
        return line(fmt::format("}} while ({});", value()));
      case Kind::for_loop:
        braced(
            fmt::format("for ({} {};{})", one.other.empty() ? ";" : simple_statement(one.other[0]),
                        value(), one.step ? " " + expr(*one.step) : ""),
            one.body);
        return line("}");
      case Kind::while_loop:
      case Kind::switch_on:
        braced(fmt::format("{} ({})", one.kind == Kind::switch_on ? "switch" : "while", value()),
               one.body);
        return line("}");
      case Kind::block:
        braced("", one.body);
        return line("}");
      default:
        line(simple_statement(one), one.comments.after);
    }
  }

  const Module& module_;
  Language language_;
  const Frame& frame_;
  std::string text_;
  int depth_ = 0;
  bool in_entry_ = false;
  std::set<std::string> sampler_states_;
};

}  // namespace

std::string print_module(const Module& module, Language language, const Frame& frame) {
  return Printer(module, language, frame).run();
}

}  // namespace whorl::convert

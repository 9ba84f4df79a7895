#include "glsl/messages.h"

#include <fmt/core.h>

#include <set>

#include "base/nearest_name.h"
#include "glsl/dialect.h"

namespace whorl::glsl {
namespace {

constexpr std::size_t npos = std::string_view::npos;

/// glslang's " temp highp 3-component vector of float" is "vec3".
std::string type_name(std::string_view text) {
  const auto number_before = [&](std::string_view word) {
    const std::size_t end = text.find(word);
    if (end == npos) return std::string_view();
    const std::size_t start = text.rfind(' ', end - 1) + 1;
    return text.substr(start, end - start);
  };
  if (text.contains("structure")) return "struct";
  const std::string_view scalar = text.substr(text.rfind(' ') + 1);
  std::string name(scalar);
  if (const auto count = number_before("-component"); !count.empty()) {
    name = fmt::format("{}vec{}", scalar == "float" ? "" : scalar.substr(0, 1), count);
  } else if (const auto shape = number_before(" matrix"); shape.size() == 3) {
    name = shape[0] == shape[2] ? fmt::format("mat{}", shape[0])
                                : fmt::format("mat{}x{}", shape[0], shape[2]);
  }
  const std::string_view length = number_before("-element");
  return length.empty() ? name : fmt::format("{}[{}]", name, length);
}

/// glslang's message is `'subject' : problem`, and the problem may quote more.
struct Parts {
  std::string subject;
  std::string problem;
  std::vector<std::string> quoted;
};

Parts split(const std::string& message) {
  const std::size_t end = message.find("' : ");
  if (!message.starts_with('\'') || end == npos) return {.problem = message};
  Parts parts = {.subject = message.substr(1, end - 1), .problem = message.substr(end + 4)};
  parts.problem.erase(0, parts.problem.find_first_not_of(' '));
  for (std::size_t open = 0; (open = parts.problem.find('\'', open)) != npos;) {
    const std::size_t close = parts.problem.find('\'', open + 1);
    if (close == npos) break;
    parts.quoted.push_back(parts.problem.substr(open + 1, close - open - 1));
    open = close + 1;
  }
  return parts;
}

class Explainer {
 public:
  Explainer(const Tokens& tokens, const Outline& outline, const Sources& sources, std::size_t at)
      : tokens_(tokens), outline_(outline), sources_(sources), at_(at) {}

  [[nodiscard]] Complaint run(const Parts& parts) const {
    const auto& [subject, problem, quoted] = parts;
    if (problem.contains("syntax error")) return syntax_error(problem);
    if (problem.contains("undeclared identifier")) return undeclared(subject);
    if (problem.contains("no matching overloaded function")) return no_such_call(subject);
    return {reworded(parts), place_of(subject == "assign" ? "=" : subject)};
  }

 private:
  static std::string reworded(const Parts& parts) {
    const auto& [subject, problem, quoted] = parts;
    if (problem.contains("cannot convert from") && quoted.size() == 2) {
      return fmt::format("cannot turn {} into {}", type_name(quoted[0]), type_name(quoted[1]));
    }
    if (problem.contains("wrong operand types") && quoted.size() == 3) {
      return fmt::format("'{}' does not work between {} and {}", subject, type_name(quoted[1]),
                         type_name(quoted[2]));
    }
    if (problem.contains("l-value required")) {
      const std::size_t reason = problem.find('(');
      return "this cannot be assigned to" + (reason == npos ? "" : " " + problem.substr(reason));
    }
    if (problem.starts_with("redefinition") || problem.contains("already has a body")) {
      return fmt::format("'{}' is defined twice", subject);
    }
    if (problem.contains("memory exhausted")) {
      return "operators or 'else' branches are chained past the parser's limit of 10000 tokens";
    }
    if (subject == "return" && problem.contains("convert")) {
      return "this is not of the type that the function returns";
    }
    if (problem.contains("swizzle")) return fmt::format("this value has no '.{}'", subject);
    if (problem.contains("not enough data")) return "this constructor is given too few values";
    if (problem.contains("too many arguments")) return "this constructor is given too many values";
    if (problem.contains("Recursion")) return "a function calls itself, which GLSL does not allow";
    if (problem.contains("No function definition")) {
      const std::string name = problem.substr(problem.rfind(' ') + 1);
      return fmt::format("'{}' is declared and called, but has no body",
                         name.substr(0, name.find('(')));
    }
    return subject.empty() ? problem : fmt::format("'{}': {}", subject, problem);
  }

  /// glslang often names the end of an expression, so this looks back for the token that it quotes.
  [[nodiscard]] Place place_of(std::string_view subject) const {
    if (at_ >= tokens_.size()) return {};
    for (std::size_t i = at_; i < tokens_.size() && (i == at_ || !tokens_[i].is(";")); --i) {
      if (tokens_[i].is(subject)) return tokens_[i].place;
    }
    return tokens_[at_].place;
  }

  [[nodiscard]] std::set<std::string> own_names(bool functions, std::size_t before) const {
    std::set<std::string> names;
    for (const Declaration& one : outline_.declarations) {
      if ((one.kind == Declaration::Kind::function) == functions && one.name_at < before &&
          !one.name.starts_with("whorl_")) {
        names.emplace(one.name);
      }
    }
    return names;
  }

  static std::string hint(const std::string& name, const std::set<std::string>& names) {
    const auto nearest = nearest_name(name, std::vector(names.begin(), names.end()));
    return nearest && *nearest != name ? fmt::format("; did you mean '{}'?", *nearest) : "";
  }

  [[nodiscard]] Complaint undeclared(const std::string& name) const {
    const std::set<std::string> names = own_names(false, at_);
    return {fmt::format("'{}' is not declared{}", name,
                        names.contains(name) ? " here" : hint(name, names)),
            place_of(name)};
  }

  [[nodiscard]] Complaint no_such_call(const std::string& name) const {
    std::set<std::string> names = own_names(true, at_);
    for (const std::string& built_in : built_in_functions()) names.insert(built_in);
    std::string message = fmt::format("there is no function '{}'{}", name, hint(name, names));
    if (names.contains(name) || Token{.text = name}.is_any({"texture", "texture2D", "textureLod",
                                                            "texelFetch", "textureGrad"})) {
      message = fmt::format("no version of '{}' takes arguments of these types", name);
    } else if (outline_.find_function_body(name) != nullptr) {
      message = fmt::format("'{}' is called before it is declared; move it up", name);
    }
    return {message, place_of(name)};
  }

  [[nodiscard]] Complaint syntax_error(const std::string& problem) const {
    const Token& token = token_at(tokens_, at_);
    const Token& last = token_at(tokens_, std::min(at_, tokens_.size()) - 1);
    if (token.place.file == 0) return {"the shader ends in the middle of a statement", last.place};
    const bool lacks_semicolon = problem.contains("SEMICOLON") && !token.is(";");
    const bool new_line = sources_.line(last.place) < sources_.line(token.place);
    if (lacks_semicolon && new_line && last.place.file == token.place.file) {
      return {fmt::format("expected ';' after '{}'", last.text), last.place};
    }
    if (lacks_semicolon) {
      return {fmt::format("expected ';' before '{}'", token.text), token.place};
    }
    if (token.is_word() && token_at(tokens_, at_ + 1).is_word() && !is_basic_type(token.text)) {
      return {fmt::format("unexpected '{}', which is not a type", token.text), token.place};
    }
    return {fmt::format("unexpected '{}'", token.text), token.place};
  }

  const Tokens& tokens_;
  const Outline& outline_;
  const Sources& sources_;
  std::size_t at_;  ///< Past the end for a fault of the whole shader.
};

}  // namespace

Complaint explain(const ShaderFault& fault, const Tokens& tokens, const Outline& outline,
                  const Sources& sources) {
  const std::size_t at = fault.line() >= first_token_line ? fault.line() - first_token_line : npos;
  Complaint complaint =
      Explainer(tokens, outline, sources, at).run(split(restore_names(fault.what())));
  complaint.message = restore_names(complaint.message);
  return complaint;
}

}  // namespace whorl::glsl

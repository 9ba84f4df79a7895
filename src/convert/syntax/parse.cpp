#include "convert/syntax/parse.h"

#include <fmt/core.h>

#include "base/text.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parser.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

template <typename Rule>
auto parse_own_text(Module& module, std::string_view text, const Bindings& bindings, Rule rule) {
  std::string storage;
  const glsl::Tokens tokens = glsl::lex(text, 0, storage).tokens;
  Parser parser(module, tokens, nullptr, bindings);
  return (parser.*rule)();
}

}  // namespace

Parser::Parser(Module& module, const glsl::Tokens& tokens, const glsl::Sources* sources,
               const Bindings& bindings)
    : module_(module),
      tokens_(tokens),
      sources_(sources),
      bindings_(bindings),
      comments_(sources, module.heading),
      scopes_(1),
      functions_(bindings.functions.begin(), bindings.functions.end()) {}

std::string_view Parser::take() {
  if (at_ >= tokens_.size()) fail();
  return tokens_[at_++].text;
}

bool Parser::accept(std::string_view text) {
  if (!peek().is(text)) return false;
  ++at_;
  return true;
}

void Parser::expect(std::string_view text) {
  if (!accept(text)) fail();
}

void Parser::fail() const {
  refuse(here(), fmt::format("'{}' cannot be converted here", excerpt(peek().text)));
}

ParsedShader parse_shader(Module& module, const glsl::ShaderText& text) {
  const Bindings none;
  return Parser(module, text.tokens, text.sources.get(), none).shader();
}

Expr parse_expression(Module& module, std::string_view text, const Bindings& bindings) {
  return parse_own_text(module, text, bindings, &Parser::expression);
}

Function* parse_function(Module& module, const std::string& text, const Bindings& bindings,
                         const std::string& key) {
  Function*& function = module.helpers[key + text];
  if (function == nullptr) {
    function = parse_own_text(module, text, bindings, &Parser::function_definition);
  }
  return function;
}

Expr call_helper(Module& module, std::string_view name, const Type& result,
                 std::string_view parameters, std::string_view body, std::vector<Expr> arguments) {
  Bindings bindings = {.types = {{"T", result}}};
  const auto key_of = [](const Type& type) {
    return fmt::format("{}[{}]{}", glsl_name(type), type.length,
                       static_cast<const void*>(type.structure));
  };
  std::string key = key_of(result);
  std::vector<std::string> declared;
  for (const Expr& argument : arguments) {
    const std::string_view word = parameters.substr(0, parameters.find(' '));
    parameters.remove_prefix(std::min(word.size() + 1, parameters.size()));
    const std::string type = fmt::format("T{}", declared.size());
    bindings.types[type] = argument.type;
    declared.push_back(fmt::format("{} {}", type, word));
    key += key_of(argument.type);
  }
  const std::string text = fmt::format("T {}({}) {{ {} }}", name, joined(declared), body);
  return make_call(parse_function(module, text, bindings, key), std::move(arguments));
}

}  // namespace whorl::convert

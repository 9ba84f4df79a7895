#include "writing/host_names.h"

#include <algorithm>
#include <map>
#include <utility>

#include "writing/help.h"
#include "writing/scanned_text.h"

namespace whorl::writing {
namespace {

Symbol bare_symbol(CodeName::Kind kind, std::string_view name) {
  return {{.kind = kind, .name = std::string(name), .signature = std::string(name)}};
}

bool is_named(const Symbols& symbols, std::string_view name) {
  return std::ranges::any_of(symbols, [&](const Symbol& one) { return one.shown.name == name; });
}

/// A built-in's text may declare helpers, which are Whorl's and not the host's.
void add_builtin(const hosts::Builtin& builtin, Symbols& symbols) {
  if (is_named(symbols, builtin.name)) return;
  const ScannedText scanned(builtin.text, "");
  for (const Symbol& symbol : scanned.symbols()) {
    if (symbol.is_global() && symbol.shown.name == builtin.name) symbols.push_back(symbol);
  }
}

/// A macro that only renames something is shown as that thing, under its new name.
void add_host_macro(std::string_view definition, Symbols& symbols) {
  const std::string name(definition.substr(0, definition.find_first_of("(=")));
  const std::string_view value = definition.substr(std::min(name.size() + 1, definition.size()));
  Symbols renamed;
  for (const Symbols* known : {&std::as_const(symbols), &glsl_symbols()}) {
    std::ranges::copy_if(*known, std::back_inserter(renamed),
                         [&](const Symbol& one) { return one.shown.name == value; });
  }
  if (renamed.empty() || value.starts_with("whorl_")) {
    symbols.push_back(bare_symbol(CodeName::Kind::macro, name));
    return;
  }
  for (Symbol& symbol : renamed) {
    std::string& signature = symbol.shown.signature;
    signature.replace(signature.find(value), value.size(), name);
    symbol.shown.name = name;
    symbols.push_back(std::move(symbol));
  }
}

}  // namespace

void add_host_names(const hosts::Vocabulary& vocabulary, Surroundings::State& state) {
  Symbols given;
  for (const hosts::Builtin& builtin : vocabulary.builtins) add_builtin(builtin, given);
  for (const std::string& definition : vocabulary.setup.defines) add_host_macro(definition, given);
  for (const std::string& word : vocabulary.keywords) {
    given.push_back(bare_symbol(CodeName::Kind::keyword, word));
  }
  for (const std::string_view name : vocabulary.undeclared) {
    state.undeclared.push_back(bare_symbol(CodeName::Kind::variable, name));
  }
  for (Symbols* symbols : {&given, &state.undeclared}) {
    std::erase_if(*symbols, [](const Symbol& one) {
      return one.shown.name.starts_with("whorl_") || is_named(glsl_symbols(), one.shown.name);
    });
    for (Symbol& symbol : *symbols) symbol.shown.help = host_help(state.host, symbol.shown.name);
  }
  // A shorter name is as a rule the commoner, as `iTime` is beside `iTimeOffset`.
  std::multimap<std::size_t, Symbol> by_length;
  for (const Symbol& symbol : given) by_length.emplace(symbol.shown.name.size(), symbol);
  for (auto& [length, symbol] : by_length) state.symbols.push_back(std::move(symbol));
  std::ranges::copy_if(glsl_symbols(), std::back_inserter(state.symbols), [&](const Symbol& one) {
    return std::ranges::none_of(vocabulary.lacks, [&](std::string_view start) {
      return one.shown.name.starts_with(start);
    });
  });
}

}  // namespace whorl::writing

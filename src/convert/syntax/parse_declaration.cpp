#include <algorithm>
#include <utility>

#include "convert/syntax/build.h"
#include "convert/syntax/parser.h"

namespace whorl::convert {
namespace {

constexpr int unsized = -1;

bool is_qualifier(const glsl::Token& token) {
  return token.is_any({"const", "uniform", "in", "out", "inout"});
}

bool has_same_parameters(const Function& function, const std::vector<Variable*>& parameters) {
  return std::ranges::equal(function.parameters, parameters, {}, &Variable::type, &Variable::type);
}

}  // namespace

std::optional<Type> Parser::find_type(std::string_view name) const {
  for (std::size_t i = scopes_.size(); i-- > 0;) {
    const auto found = scopes_[i].structures.find(name);
    if (found == scopes_[i].structures.end()) continue;
    return Type{.base = Base::structure, .structure = found->second};
  }
  const auto bound = bindings_.types.find(name);
  return bound != bindings_.types.end() ? bound->second : find_glsl_type(name);
}

bool Parser::starts_declaration() const {
  if (is_qualifier(peek()) || peek().is("struct")) return true;
  if (!peek().is_word() || !find_type(peek().text)) return false;
  std::size_t next = 1;
  for (int open = 0; at_ + next < tokens_.size() && (open > 0 || peek(next).is("[")); ++next) {
    open += static_cast<int>(peek(next).is("[")) - static_cast<int>(peek(next).is("]"));
  }
  return peek(next).is_word() || peek(next).is(";");
}

Storage Parser::qualifiers() {
  Storage storage = Storage::plain;
  for (;;) {
    if (peek().is("layout") && peek(1).is("(")) {
      while (take() != ")") continue;
    } else if (is_qualifier(peek())) {
      const std::string_view word = take();
      if (word == "const") storage = Storage::constant;
      if (word == "uniform") storage = Storage::uniform;
      if (word == "out") storage = Storage::out;
      if (word == "inout") storage = Storage::inout;
    } else if (peek(1).is_word() && peek().is_any({"flat", "smooth", "precise", "centroid"})) {
      ++at_;
    } else {
      return storage;
    }
  }
}

Type Parser::type() {
  if (accept("struct")) return with_length(structure());
  const std::optional<Type> named = find_type(peek().text);
  if (!named) fail();
  ++at_;
  return with_length(*named);
}

Type Parser::structure() {
  Structure made = {.name = peek().is("{") ? "Fields" : std::string(take())};
  expect("{");
  while (!accept("}")) {
    qualifiers();
    const Type shared = type();
    do {
      const std::string member(take());
      if (shared.base == Base::sampler) refuse(here(), "a sampler in a struct cannot be converted");
      made.members.push_back({member, with_length(shared), member});
    } while (accept(","));
    expect(";");
  }
  Structure& kept = module_.structures.emplace_back(std::move(made));
  scopes_.back().structures[kept.name] = &kept;
  return {.base = Base::structure, .structure = &kept};
}

Type Parser::with_length(Type type) {
  const Origin origin = here();
  if (!accept("[")) return type;
  const bool was_array = type.is_array();
  type.length = unsized;
  if (!peek().is("]")) {
    const std::optional<double> length = fold_scalar(assignment());
    if (!length) refuse(origin, "the converter cannot work out this array's length");
    type.length = static_cast<int>(*length);
  }
  expect("]");
  if (was_array || peek().is("[")) refuse(origin, "an array of arrays cannot be converted");
  return type;
}

/// An array without a length gets that of its initialiser.
Expr Parser::initialiser(Type& type) {
  if (!accept("{")) {
    Expr value = converted(assignment(), type.base);
    type.length = value.type.length;
    return value;
  }
  std::vector<Expr> parts;
  while (!accept("}")) {
    const bool has_members = type.base == Base::structure && !type.is_array();
    Type part = has_members ? type.structure->members.at(parts.size()).type : type.element();
    parts.push_back(initialiser(part));
    accept(",");
  }
  if (type.is_array()) type.length = static_cast<int>(parts.size());
  return make_construct(type, std::move(parts));
}

Variable* Parser::declare(Variable variable) {
  const bool global = scopes_.size() == 1 && sources_ != nullptr;
  Variable* made =
      global ? module_.add_global(std::move(variable)) : module_.add_variable(std::move(variable));
  if (global) shader_.globals.push_back(made);
  return scopes_.back().variables[made->name] = made;
}

Block Parser::declarators(const Type& shared, Storage storage) {
  Block declarations;
  while (!accept(";")) {
    const Origin origin = here();
    Variable variable = {.name = std::string(take()), .storage = storage, .origin = origin};
    variable.type = with_length(shared);
    std::optional<Expr> value;
    if (accept("=")) value = initialiser(variable.type);
    if (variable.type.length == unsized) refuse(origin, "an array needs a length to be converted");
    if (value && storage == Storage::constant) variable.numbers = fold(*value);
    declarations.push_back(make_declaration(declare(std::move(variable)), std::move(value)));
    declarations.back().origin = origin;
    accept(",");
  }
  return declarations;
}

Function* Parser::function(const Type& result) {
  const Origin origin = here();
  const std::string called(take());
  scopes_.emplace_back();
  expect("(");
  accept("void");
  std::vector<Variable*> parameters;
  while (!accept(")")) {
    const Storage storage = qualifiers();
    const Type shared = type();
    const Origin place = here();
    const std::string parameter(peek().is_word() ? take() : "unused");
    parameters.push_back(
        declare({.name = parameter,
                 .type = with_length(shared),
                 .storage = storage == Storage::constant ? Storage::plain : storage,
                 .origin = place}));
    accept(",");
  }
  current_ = nullptr;
  for (auto [one, end] = functions_.equal_range(called); one != end; ++one) {
    if (has_same_parameters(*one->second, parameters)) current_ = one->second;
  }
  if (current_ == nullptr) {
    current_ = module_.add_function({.name = called, .result = result, .parameters = parameters});
    functions_.emplace(called, current_);
  }
  if (!accept(";")) {
    current_->parameters = parameters;
    current_->origin = origin;
    current_->body = braces();
  }
  scopes_.pop_back();
  return current_;
}

Function* Parser::function_definition() { return function(type()); }

/// A block with a name is a struct. The members of one without are uniforms like any other.
void Parser::uniform_block() {
  const Type block = structure();
  if (!accept(";")) {
    declarators(block, Storage::uniform);
    return;
  }
  for (const Structure::Member& member : block.structure->members) {
    declare({.name = member.name, .type = member.type, .storage = Storage::uniform});
  }
}

void Parser::global_declaration() {
  Comments comments = comments_before();
  const Storage storage = qualifiers();
  if (storage == Storage::uniform && peek(1).is("{") && !peek().is("struct"))
    return uniform_block();
  const bool defines_structure = peek().is("struct");
  const Type shared = type();
  if (defines_structure) shared.structure->comments = std::exchange(comments, {});
  if (peek(1).is("(")) {
    Function* declared = function(shared);
    if (!comments.before.empty()) declared->comments = std::move(comments);
    return;
  }
  Block declarations = declarators(shared, storage == Storage::out ? Storage::plain : storage);
  for (Stmt& declaration : declarations) {
    declaration.variable->value = std::move(declaration.value);
    declaration.variable->comments = std::exchange(comments, {});
    if (storage == Storage::out) shader_.output = declaration.variable;
  }
  if (!declarations.empty()) declarations.back().variable->comments.after = comment_after();
}

ParsedShader Parser::shader() {
  shader_.frag_coord = declare({.name = "gl_FragCoord", .type = vector_type(4)});
  shader_.frag_coord->name = "frag_coord";
  shader_.output = declare({.name = "whorl_output", .type = vector_type(4)});
  while (at_ < tokens_.size()) {
    if (!accept(";")) global_declaration();
  }
  comments_.finish();
  shader_.main = functions_.find("main")->second;
  return shader_;
}

}  // namespace whorl::convert

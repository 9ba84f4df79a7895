#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "glsl/sources.h"
#include "graph/sampling.h"

// A shader as a typed syntax tree. Names are resolved to pointers and every conversion is explicit,
// so a pass may move code freely; unique names are chosen only just before printing.

namespace whorl::convert {

struct Structure;
struct Variable;
struct Function;

/// The numeric ones are in the order in which desktop GLSL converts them.
enum class Base : std::uint8_t { none, boolean, integer, natural, real, sampler, structure };

struct Type {
  Base base = Base::none;
  int rows = 1;     ///< A vector's length, or a matrix's height.
  int columns = 1;  ///< Above 1 for a matrix.
  int length = 0;   ///< Above 0 for an array.
  Structure* structure = nullptr;
  TextureKind kind = TextureKind::flat;  ///< Of a sampler.

  bool operator==(const Type&) const = default;

  [[nodiscard]] bool is_array() const { return length != 0; }
  /// A scalar, a vector or a matrix.
  [[nodiscard]] bool is_plain() const {
    return !is_array() && base >= Base::boolean && base <= Base::real;
  }
  [[nodiscard]] bool is_scalar() const { return is_plain() && rows == 1; }
  [[nodiscard]] bool is_vector() const { return is_plain() && rows > 1 && columns == 1; }
  [[nodiscard]] bool is_matrix() const { return is_plain() && columns > 1; }
  [[nodiscard]] bool is_whole() const { return base == Base::integer || base == Base::natural; }
  [[nodiscard]] int components() const { return rows * columns; }
  [[nodiscard]] Type with_base(Base other) const { return {other, rows, columns}; }
  /// What indexing gives.
  [[nodiscard]] Type element() const;
};

constexpr Type bool_type = {Base::boolean};
constexpr Type int_type = {Base::integer};
constexpr Type float_type = {Base::real};
constexpr Type vector_type(int size, Base base = Base::real) { return {base, size}; }

/// As GLSL spells it, without an array's length.
std::string glsl_name(const Type& type);
std::optional<Type> find_glsl_type(std::string_view name);

/// Where something stands in the user's files. It is empty for code that the converter wrote.
struct Origin {
  const glsl::Sources* sources = nullptr;
  glsl::Place place;

  [[nodiscard]] std::optional<SourceLocation> location() const;
};

/// Throws the Failure for something that the target cannot do.
[[noreturn]] void refuse(const Origin& origin, const std::string& message);

/// The author's comments on a statement or a declaration, line by line and without their markers.
struct Comments {
  std::vector<std::string> before;
  std::string after;
  bool follows_blank_line = false;
};

struct Expr {
  enum class Kind : std::uint8_t {
    literal,
    variable,
    builtin,  ///< A call of the built-in function that `text` names.
    call,     ///< A call of `function`.
    construct,
    prefix,
    postfix,
    binary,  ///< The comma is one too.
    assign,  ///< `text` is `=`, `+=` and so on.
    select,
    member,  ///< `text` is its name in the source.
    swizzle,
    index,
  };

  Kind kind = Kind::literal;
  Type type;
  std::string text;
  std::vector<Expr> operands;
  Variable* variable = nullptr;
  Function* function = nullptr;
  Origin origin;
  int depth = 0;  ///< Of the tree below it, when it was built.

  [[nodiscard]] bool is(Kind wanted, std::string_view spelling) const {
    return kind == wanted && text == spelling;
  }
};

struct Stmt;
using Block = std::vector<Stmt>;

struct Stmt {
  enum class Kind : std::uint8_t {
    empty,  ///< It only holds comments.
    expression,
    declaration,
    block,
    branch,    ///< `other` is its `else`.
    for_loop,  ///< `other` holds the declaration that it starts with, if any.
    while_loop,
    do_loop,
    switch_on,
    label,  ///< `case`, or without a value, `default`.
    jump,   ///< `word` is `break`, `continue`, `return` or `discard`.
  };

  Kind kind = Kind::empty;
  std::optional<Expr> value;  ///< Also an initialiser, a condition or a result.
  Block body;
  Block other;
  std::optional<Expr> step;
  Variable* variable = nullptr;
  std::string_view word;
  Comments comments;
  Origin origin;

  [[nodiscard]] bool is_jump(std::string_view which) const {
    return kind == Kind::jump && word == which;
  }
};

enum class Storage : std::uint8_t {
  plain,  ///< Also an `in` parameter.
  constant,
  out,
  inout,
  uniform,
  macro,     ///< It is written as a `#define`.
  external,  ///< The target provides it, and its name is any primary expression.
};

struct Variable {
  std::string name;
  Type type;
  Storage storage = Storage::plain;
  bool global = false;
  bool keeps_name = false;      ///< Code outside the shader knows it by this name.
  std::optional<Expr> value;    ///< A global's initialiser, or a uniform's default.
  std::vector<double> numbers;  ///< A constant's components, where they could be worked out.
  Function* owner = nullptr;    ///< For a global: the entry point at whose start it is set.
  std::string hint;             ///< What the target says about a uniform, in its own syntax.
  Comments comments;
  Origin origin;
};

struct Structure {
  struct Member {
    std::string name;  ///< As Expr::text has it.
    Type type;
    std::string printed_name;
  };

  std::string name;
  std::vector<Member> members;
  Comments comments;
  bool used = true;

  [[nodiscard]] const Member& member(std::string_view wanted) const;
};

struct Function {
  std::string name;
  Type result;
  std::vector<Variable*> parameters;
  Block body;
  Comments comments;
  Origin origin;
  bool reentered = false;  ///< An entry point that runs several times, so its globals start afresh.
};

/// All that goes into one shader file, which may be several of Whorl's shaders.
struct Module {
  Module() = default;
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;

  Variable* add_variable(Variable variable);
  /// Also lists it among `globals`.
  Variable* add_global(Variable variable);
  /// Also lists it among `functions`.
  Function* add_function(Function function);

  std::vector<std::string> heading;  ///< The comments that the author's files start with.
  std::deque<Structure> structures;
  std::vector<Variable*> globals;  ///< Each may use those before it.
  std::vector<Function*> functions;
  Function* entry = nullptr;
  std::map<std::string, Function*> helpers;  ///< See call_helper.

 private:
  std::deque<Variable> all_variables_;
  std::deque<Function> all_functions_;
};

using ExprVisitor = std::function<void(Expr&)>;

/// These visit the parts of something before the whole, which the visitor may then replace.
void for_each_expr(Expr& expr, const ExprVisitor& visit);
void for_each_expr(Stmt& statement, const ExprVisitor& visit);
void for_each_expr(Block& block, const ExprVisitor& visit);
/// It also reaches the functions that the visitor adds.
void for_each_expr(Module& module, const ExprVisitor& visit);
void for_each_stmt(Block& block, const std::function<void(Stmt&)>& visit);
void for_each_block(Block& block, const std::function<void(Block&)>& visit);
void for_each_block(Module& module, const std::function<void(Block&)>& visit);

bool any_expr(const Expr& expr, const std::function<bool(const Expr&)>& test);
bool any_stmt(const Stmt& statement, const std::function<bool(const Stmt&)>& test);
bool mentions(const Stmt& statement, const Variable* variable);

/// Calls `visit` with each variable that this one node writes to, wholly or in part.
void for_each_written(const Expr& expr, const std::function<void(Variable*)>& visit);
/// Whether evaluating it changes nothing. A call of the author's function is assumed to.
bool is_pure(const Expr& expr);

}  // namespace whorl::convert

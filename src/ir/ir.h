#pragma once

// Whorl's intermediate form: scalar SSA values in a tree of structured statements.
// docs/architecture.md explains its shape.

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "base/memory.h"
#include "graph/sampling.h"
#include "ir/ops.h"

namespace whorl::ir {

enum class Value : std::uint32_t { none };
enum class Label : std::uint32_t {};
enum class VariableId : std::uint32_t {};
enum class FunctionId : std::uint32_t { entry };

using Values = std::vector<Value>;

template <typename Id>
constexpr std::size_t index_of(Id id) {
  return static_cast<std::size_t>(id);
}

/// A dense map from ids. A missing entry reads as T{}.
template <typename Id, typename T>
class IdMap {
 public:
  T& operator[](Id id) {
    if (index_of(id) >= entries_.size()) entries_.resize(index_of(id) * 3 / 2 + 16);
    return entries_[index_of(id)].value;
  }
  [[nodiscard]] T at(Id id) const {
    return index_of(id) < entries_.size() ? entries_[index_of(id)].value : T{};
  }

 private:
  struct Entry {
    T value{};
  };
  std::vector<Entry> entries_;
};

struct Definition {
  Op op = Op::bound;
  Type type = Type::real;
  std::uint32_t bits = 0;  ///< A constant's value, a uniform's word, a table or a TexelWord.
  std::array<Value, 3> operands = {};

  [[nodiscard]] std::span<const Value> inputs() const {
    return std::span(operands).first(traits(op).arity);
  }
  bool operator==(const Definition&) const = default;
};

struct DefinitionHash {
  std::size_t operator()(const Definition& definition) const;
};

/// A pixel's private memory.
struct Variable {
  std::vector<Type> words;
  bool shared = false;  ///< More than one function uses it.
};

/// The word `offset + index * stride` of a variable.
struct Address {
  VariableId variable{};
  int offset = 0;
  Value index = Value::none;  ///< Already clamped below `count`.
  int stride = 0;
  int count = 1;
};

enum class Axis : std::uint8_t { x, y };

enum class SampleMode : std::uint8_t {
  implicit,  ///< `level` is a bias, or none.
  level,
  gradient,
  fetch,  ///< Integer coordinates and level.
  size,   ///< Gives the size of `level`.
};

/// Unused operands are Value::none.
struct SampleRequest {
  SampleMode mode = SampleMode::implicit;
  TextureKind kind = TextureKind::flat;
  Type result = Type::real;
  Value sampler{};  ///< An index into Interface::samplers.
  Value level{};
  Value reference{};  ///< What a shadow sampler compares with.
  std::array<Value, 3> coordinates = {};
  std::array<Value, 3> offset = {};
  std::array<Value, 3> along_x = {};
  std::array<Value, 3> along_y = {};
};

struct Statement;

/// Statements that run in order. The last one, and no other, is a Jump or a Loop. A value is
/// visible from its statement to the end of its block.
using Block = std::vector<Statement>;

struct Compute {
  Value value;
};
struct Load {
  Value result;
  Address address;
};
struct Store {
  Address address;
  Value value;
};
/// Sets every word to zero.
struct Clear {
  VariableId variable;
};
/// The difference across the pixel's quad: within its own row or column if both pixels of that
/// are here, else within the other one if both of those are, else zero.
struct Derivative {
  Value result;
  Value operand;
  Axis axis;
};
struct Sample {
  std::array<Value, 4> results;
  SampleRequest request;
};
struct Call {
  FunctionId callee;
  Values arguments;
  Values results;
};
/// Shows values to whoever watches the interpreter. No code is generated from a module with one.
struct Trace {
  std::uint32_t site = 0;
  Values values;
};
/// Leaves an enclosing Scope with these results, or repeats a Loop with these parameters.
struct Jump {
  Label label;
  Values values;
};
/// Pixels that enter `body` leave by its jumps; the others go on.
struct If {
  Value condition;
  Block body;
};
struct Scope {
  Label label{};
  Values results;
  Block body;
};
/// Only the last statement of `body` may repeat it. It is left by jumps to enclosing scopes.
struct Loop {
  Label label{};
  Values parameters;
  Values initial;
  Block body;
  int line = 0;
  bool finite = false;  ///< Known to end, so it can be dropped if nothing needs it.
};

struct Statement : std::variant<Compute, Load, Store, Clear, Derivative, Sample, Call, Trace, Jump,
                                If, Scope, Loop> {
  using variant::variant;
};

/// Returning is a jump to the label of `scope`.
struct Function {
  std::string name;
  Values parameters;
  Scope scope;
};

/// One shader. The entry function takes the pixel's centre, x and y, and gives its colour's words
/// and then whether it was discarded.
///
/// A value that depends only on constants and the frame's inputs is per-frame: it has no
/// statement, is visible everywhere, and is computed once before any pixel.
class Module {
 public:
  Module();

  std::vector<Function> functions;  ///< Callers come before those that they call.
  std::vector<Variable> variables;

  [[nodiscard]] const Definition& operator[](Value value) const {
    return values_[index_of(value)].definition;
  }
  [[nodiscard]] const Function& operator[](FunctionId id) const { return functions[index_of(id)]; }
  [[nodiscard]] const Variable& operator[](VariableId id) const { return variables[index_of(id)]; }

  [[nodiscard]] bool per_frame(Value value) const { return values_[index_of(value)].per_frame; }
  [[nodiscard]] bool never_nan(Value value) const { return values_[index_of(value)].never_nan; }
  [[nodiscard]] bool never_negative(Value value) const {
    return values_[index_of(value)].never_negative;
  }
  [[nodiscard]] std::optional<std::uint32_t> constant_bits(Value value) const;
  [[nodiscard]] std::optional<float> constant_real(Value value) const;
  [[nodiscard]] std::vector<Type> types_of(std::span<const Value> values) const;
  /// Ids are handed out in order, so a value's operands come before it.
  [[nodiscard]] std::size_t value_count() const { return values_.size(); }
  [[nodiscard]] std::size_t label_count() const { return labels_; }
  /// Its entries are per-frame.
  [[nodiscard]] const Values& table(std::uint32_t id) const { return tables_[id]; }

  /// A new value that some statement will define.
  Value add(const Definition& definition);
  /// The one per-frame value with this definition.
  Value intern(const Definition& definition);
  std::uint32_t intern_table(const Values& entries);
  Label add_label() { return Label{labels_++}; }
  VariableId add_variable(Variable variable);

 private:
  struct Entry {
    Definition definition;
    bool per_frame = false;
    bool never_nan = false;
    bool never_negative = false;  ///< It may be NaN.
  };
  [[nodiscard]] bool cannot_be_nan(const Definition& definition) const;
  [[nodiscard]] bool cannot_be_negative(const Definition& definition) const;

  Reservation memory_;
  std::vector<Entry> values_;
  std::unordered_map<Definition, Value, DefinitionHash> interned_;
  std::vector<Values> tables_;
  std::map<Values, std::uint32_t> table_ids_;
  std::uint32_t labels_ = 0;
};

}  // namespace whorl::ir

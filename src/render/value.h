#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "render/easing.h"
#include "render/expression.h"

namespace whorl::render {

/// What a value is for.
struct ValueShape {
  int rows = 1;
  int columns = 1;
  int elements = 1;       ///< An array may be given fewer.
  bool whole = false;     ///< Integers or booleans, which are rounded between key frames.
  bool fitted = false;    ///< Any count of numbers will do: it is cut short or padded with zeros.
  bool is_color = false;  ///< Three numbers will do for four, and leave it opaque.

  [[nodiscard]] std::size_t count() const {
    return static_cast<std::size_t>(rows) * columns * elements;
  }
};

/// The text of a UniformValue, or plain numbers, ready to evaluate.
class Value {
 public:
  /// Without a shape, the text decides the count. `variables` start with the built-in ones. Both
  /// constructors throw BadValue.
  Value(std::string_view text, const std::optional<ValueShape>& shape,
        std::span<const Variable> variables)
      : Value(text, shape, variables, 0) {}
  Value(std::span<const double> numbers, const ValueShape& shape);

  [[nodiscard]] std::size_t count() const { return numbers_.size(); }
  [[nodiscard]] bool is_color() const { return !keys_.empty() && keys_[0].list.is_color; }
  [[nodiscard]] bool is_constant() const { return constant_; }
  /// What its count() numbers follow. Any that were cut off do not count.
  [[nodiscard]] Dependence dependence() const { return dependence_; }

  /// count() numbers, which last until the next call.
  std::span<const double> evaluate();

 private:
  /// What stands between two commas. In brackets, it may have key frames of its own.
  using Part = std::variant<Expression, std::unique_ptr<Value>>;

  struct List {
    std::vector<Part> parts;
    std::vector<double> numbers;  ///< With room for all parts, and at least the shape's count.
    std::size_t given = 0;
    bool is_color = false;

    /// Appends one part, or all of a constructor's.
    void add(std::string_view text, std::span<const Variable> variables, int depth);
    std::span<const double> evaluate();
  };

  struct Key {
    double at = 0;
    Easing easing;
    List list;
  };

  Value(std::string_view text, const std::optional<ValueShape>& shape,
        std::span<const Variable> variables, int depth);
  static List parse(std::string_view text, const std::optional<ValueShape>& shape,
                    std::span<const Variable> variables, int depth);
  /// Returns whether the list is constant.
  bool note_inputs(const List& list);
  void interpolate(Key& from, Key& to);

  std::vector<Key> keys_;          ///< In order. A plain value has one, and plain numbers none.
  const double* clock_ = nullptr;  ///< The time or the progress, where there are several keys.
  std::vector<double> numbers_;
  Dependence dependence_;
  bool is_sweep_ = false;  ///< Unlike key frames, a sweep goes on past its ends.
  bool animated_ = false;
  bool whole_ = false;
  bool constant_ = false;
};

}  // namespace whorl::render

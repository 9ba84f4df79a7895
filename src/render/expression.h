#pragma once

#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "base/memory.h"

namespace whorl::render {

/// Which kinds of built-in variable something follows, directly or through a scene's parameters.
struct Dependence {
  bool time = false;  ///< Or anything else that moves with it, such as the date.
  bool progress = false;
  bool size = false;
  bool pointer = false;
  bool button = false;  ///< Such a value follows the pointer too.

  Dependence& operator|=(const Dependence& other) {
    time |= other.time;
    progress |= other.progress;
    size |= other.size;
    pointer |= other.pointer;
    button |= other.button;
    return *this;
  }
};

/// Something that an expression may name. Its numbers are read at each evaluation.
struct Variable {
  std::string name;
  std::span<const double> numbers;
  bool is_color = false;
  Dependence dependence;
};

/// Why some text is not a value. The catcher knows whose value it was meant to be.
class BadValue : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One formula. Over a variable with several numbers it works on each in turn, as GLSL does;
/// `name.x` or `name.r` picks one.
class Expression {
 public:
  /// Later variables hide earlier ones; their numbers must outlive this. Throws BadValue.
  Expression(std::string_view text, std::span<const Variable> variables);
  Expression(Expression&&) noexcept;
  Expression& operator=(Expression&&) noexcept;
  ~Expression();

  [[nodiscard]] std::size_t count() const { return count_; }
  /// The variables that it names.
  [[nodiscard]] const std::vector<Variable>& inputs() const { return inputs_; }

  /// Writes count() numbers.
  void evaluate(double* numbers) const;

 private:
  struct Formula;
  void parse(const std::string& text, std::span<const Variable> variables);

  Reservation memory_;
  std::vector<Variable> inputs_;
  std::unique_ptr<Formula> formula_;  ///< Null for a constant or a bare name.
  double constant_ = 0;
  std::size_t count_ = 1;
};

}  // namespace whorl::render

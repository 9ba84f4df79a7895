#include "hosts/godot/values.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>
#include <vector>

#include "hosts/names.h"

namespace whorl::hosts::godot {
namespace {

using Numbers = std::vector<double>;

std::size_t rows_of(std::string_view type) {
  return type.back() >= '2' && type.back() <= '4' ? type.back() - '0' : 1;
}

bool is_matrix(const Uniform& uniform) { return uniform.type.starts_with("mat"); }

std::size_t numbers_in(const Uniform& uniform) {
  return rows_of(uniform.type) * (is_matrix(uniform) ? rows_of(uniform.type) : 1);
}

/// One of Godot's transforms as a 4x4 matrix, column by column. Empty for any other value.
Numbers as_matrix(const Variant& value) {
  const Numbers& n = value.numbers;
  if (value.text == "Transform2D" && n.size() == 6) {
    return {n[0], n[1], 0, 0, n[2], n[3], 0, 0, 0, 0, 1, 0, n[4], n[5], 0, 1};
  }
  if (value.text == "Projection" && n.size() == 16) return n;
  if (!is_one_of(value.text, {"Basis", "Transform", "Transform3D"}) || n.size() < 9) return {};
  // A basis is written row by row, and any origin follows it.
  Numbers matrix = {n[0], n[3], n[6], 0, n[1], n[4], n[7], 0, n[2], n[5], n[8], 0, 0, 0, 0, 1};
  if (n.size() == 12) std::copy_n(n.begin() + 9, 3, matrix.begin() + 12);
  return matrix;
}

/// Exactly as many numbers as one element of the uniform takes.
Numbers element_numbers(const Uniform& uniform, const Variant& value) {
  const std::size_t rows = rows_of(uniform.type);
  Numbers numbers = value.flattened();
  if (const Numbers matrix = as_matrix(value); is_matrix(uniform) && !matrix.empty()) {
    numbers.clear();
    for (std::size_t i = 0; i < rows * rows; ++i)
      numbers.push_back(matrix[i / rows * 4 + i % rows]);
  } else if (uniform.type.starts_with("bvec") && numbers.size() == 1) {
    const double flags = numbers[0];
    numbers.clear();
    for (std::size_t i = 0; i < rows; ++i) {
      numbers.push_back(std::fmod(std::floor(flags / (1 << i)), 2));
    }
  }
  if (uniform.parameter.is_color && numbers.size() == 3) numbers.push_back(1);
  numbers.resize(numbers_in(uniform));
  return numbers;
}

Numbers array_numbers(const Uniform& uniform, const Variant& value) {
  const std::size_t each = numbers_in(uniform);
  const bool has_colors = contains_any(value.text, {"Color", "Vector4"});
  const std::size_t stride = has_colors ? 4 : contains_any(value.text, {"Vector3"}) ? 3 : each;
  Numbers numbers;
  const auto add = [&](const Variant& element) {
    const Numbers more = element_numbers(uniform, element);
    numbers.append_range(more);
  };
  if (!value.elements().empty() && value.elements()[0].kind == Variant::Kind::constructor) {
    for (const Variant& element : value.elements()) add(element);
  } else {
    const Numbers flat = value.flattened();
    for (auto at = flat.begin(); flat.end() - at >= static_cast<int>(stride);) {
      const auto start = std::exchange(at, at + static_cast<int>(stride));
      add({.numbers = {start, at}});
    }
  }
  if (uniform.array_length > 0) {
    numbers.resize(std::min(numbers.size(), each * *uniform.array_length));
  }
  return numbers;
}

}  // namespace

std::optional<std::string> stored_value(const Uniform& uniform, const Variant& value) {
  if (value.flattened().empty()) return std::nullopt;
  const Numbers numbers =
      uniform.array_length ? array_numbers(uniform, value) : element_numbers(uniform, value);
  if (numbers.empty()) return std::nullopt;
  if (uniform.type == "bool" && numbers.size() == 1) return numbers[0] != 0 ? "true" : "false";
  return fmt::format("{}", fmt::join(numbers, ", "));
}

std::string unset_value(const Uniform& uniform, bool is_godot_3) {
  if (uniform.type == "bool") return "false";
  if (is_matrix(uniform)) return uniform.type + (is_godot_3 ? "(0)" : "(1)");
  if (uniform.parameter.is_color && uniform.type == "vec4") return "0, 0, 0, 1";
  return fmt::format("{}", fmt::join(Numbers(numbers_in(uniform)), ", "));
}

}  // namespace whorl::hosts::godot

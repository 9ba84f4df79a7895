#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "hints.h"
#include "whorl/result.h"

namespace whorl::frei0r {

/// A failure of the library's, as text that is ready to print.
class Errors : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Throws Errors if the result is a failure.
inline void check(const Result<>& result) {
  if (result) return;
  std::string text;
  for (const Diagnostic& error : result.errors()) text += to_string(error, cli::spell_flag);
  throw Errors(text);
}

template <typename T>
T checked(Result<T> result) {
  check(result);
  return *std::move(result);
}

}  // namespace whorl::frei0r

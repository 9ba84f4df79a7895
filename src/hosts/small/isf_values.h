#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hosts/json.h"
#include "whorl/parameter.h"

// The values in an ISF header, as Whorl's expressions.
namespace whorl::hosts {

/// Whether a flag is set, with its key in capitals or in lower case.
bool is_true(const Json& object, std::string_view key);

/// A buffer's width or height. In it, `$WIDTH` is the frame's and `$name` is an input.
std::string size_expression(const Json& value, const std::string& otherwise);

/// `numbers` stand in for those that `value` lacks.
std::string vector_default(const Json& value, std::vector<double> numbers);

/// It is kept within the parameter's range. Without a default, it is the middle of that.
std::string float_default(const Json& input, const Parameter& parameter);

/// Also lists the menu's choices in `parameter`.
std::string menu_default(const Json& input, Parameter& parameter);

}  // namespace whorl::hosts

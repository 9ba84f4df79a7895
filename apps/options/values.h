#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whorl/color.h"
#include "whorl/image.h"

// Readers of options' values. Each throws UsageError with what it expected.

namespace whorl::cli {

/// An option's value, as it was typed.
using Text = const std::string&;

double read_number(std::string_view text);
std::int64_t read_count(std::string_view text);
int read_int(std::string_view text);

/// A number of bytes, perhaps with a unit: `1MB` is a million, and `1MiB` is 1024 x 1024.
std::int64_t read_bytes(std::string_view text);

/// A number, or a ratio such as `30000/1001`.
double read_rate(std::string_view text);

/// As many whole numbers as `form`, such as "X,Y", has names, with its separator between them.
std::vector<int> read_ints(std::string_view text, std::string_view form, char separator = ',');

Size read_size(std::string_view text);
Point read_point(std::string_view text);
Color read_color(std::string_view text);

/// `NAME=VALUE`, split at the first `=`.
std::pair<std::string, std::string> read_assignment(const std::string& text, std::string_view form);

/// `text`, if it is one of `choices`.
std::string read_choice(const std::string& text, const std::vector<std::string>& choices);

/// "a, b, c".
std::string joined(const std::vector<std::string>& words);

}  // namespace whorl::cli

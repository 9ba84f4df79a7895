#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

// What can be learnt from a Lua file without running it.
namespace whorl::hosts::love {

/// A string that is written out, or joined with `..` from others and from constants.
struct LuaString {
  std::string name;  ///< What it, or the call that takes it, is assigned to. May be empty.
  /// Padded with blanks, so that its lines and columns are those of the file.
  std::string text;
};

struct LuaValue {
  std::vector<double> numbers;  ///< `true` and `false` are 1 and 0.
  int line = 0;
};

struct LuaFile {
  /// Only those for which the caller's test holds.
  std::vector<LuaString> strings;
  /// By uniform: the first constant in a call `send("NAME", ...)` or in a table called `defaults`.
  std::map<std::string, LuaValue> values;
};

/// `text` has "\n" for its line endings. It accepts any text. Throws Failure past the size limit.
LuaFile read_lua(std::string_view text, bool (*is_wanted)(std::string_view));

}  // namespace whorl::hosts::love

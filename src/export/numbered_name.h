#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace whorl::exporting {

/// A file name with `%d` or `%04d` in the place of a frame's number.
struct NumberedName {
  std::string before;
  int digits = 0;
  std::string after;

  [[nodiscard]] std::filesystem::path with(std::int64_t number) const;
  /// The numbers whose files are there, in order.
  [[nodiscard]] std::vector<std::int64_t> existing() const;
};

/// `%04d` always stands for a number, and so do `%d` and `%4d` unless a letter follows. Names such
/// as `my%20doc.png` and `100%dark.png` are therefore themselves.
std::optional<NumberedName> numbered_name(const std::string& name);

/// The N of a GameMaker strip, `name_stripN.png`. Throws Failure past the limit.
std::optional<int> strip_frames(const std::filesystem::path& path);

}  // namespace whorl::exporting

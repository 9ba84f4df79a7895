#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace whorl::os {

/// Results of compilation, kept between runs in a folder that only this user can enter.
/// Safe between threads and processes. It never fails: a damaged entry is a miss, and an entry
/// that cannot be written is dropped.
class DiskCache {
 public:
  /// Now and then, the entries unused for longest are dropped until `capacity` bytes remain.
  explicit DiskCache(std::filesystem::path folder, std::uintmax_t capacity = UINTMAX_MAX);

  /// `key` is any bytes, of any length, that decide the value wholly.
  [[nodiscard]] std::optional<std::string> find(std::string_view key) const;
  void store(std::string_view key, std::string_view value) const;

 private:
  std::filesystem::path folder_;
  std::uintmax_t capacity_;
};

}  // namespace whorl::os

#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <utility>

namespace whorl::cli {

/// Waits for files to change. It looks at each by name, ten times a second, so it also follows
/// editors that replace a file, files that are not there yet, and network drives.
class Watch {
 public:
  /// Call it before the file is read, so that a save in between is not missed.
  void add(const std::filesystem::path& file);

  /// Returns true once a file has changed and the saving has paused, or false if it is interrupted.
  bool wait();

 private:
  using Stamp = std::pair<std::filesystem::file_time_type, std::uintmax_t>;

  static Stamp stamp_of(const std::filesystem::path& file);
  /// Returns whether any stamp was out of date.
  bool refresh();

  std::map<std::filesystem::path, Stamp> stamps_;
};

}  // namespace whorl::cli

#pragma once

#include <filesystem>

namespace whorl::os {

/// A new folder that only this user can enter. It is removed with all that is in it.
class TemporaryFolder {
 public:
  /// Throws Failure.
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace whorl::os

#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <system_error>

namespace whorl::hosts {

/// What the file system said when an input was first read. Setting a knob reads the input again,
/// and must find the same, whatever has become of the files or the working folder since. Any number
/// of threads may use one.
class FileMemo {
 public:
  /// The first answer for each path.
  template <typename Answer>
  class Answers {
   public:
    template <typename Ask>
    Answer recall(const std::filesystem::path& path, const Ask& ask) {
      const std::scoped_lock lock(mutex_);
      const auto found = answers_.find(path.native());
      if (found != answers_.end()) return found->second;
      return answers_.emplace(path.native(), ask()).first->second;
    }

   private:
    std::mutex mutex_;
    std::map<std::string, Answer> answers_;
  };

  FileMemo() {
    std::error_code ignored;
    working_folder = std::filesystem::current_path(ignored);
  }

  std::filesystem::path working_folder;  ///< Empty if it has been deleted.
  Answers<std::optional<std::filesystem::path>> real_paths;
  Answers<std::filesystem::file_type> types;
  Answers<bool> has_vertex_shader;  ///< By folder.
  Answers<std::string> bytes;       ///< By real path.
};

}  // namespace whorl::hosts

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "whorl/export.h"

namespace whorl::exporting {

/// What a program was made from.
struct Provenance {
  /// Every file that the input names, whether or not it is drawn, in the order of first mention.
  std::vector<std::filesystem::path> files;
  /// Whatever else decides its pictures, such as macros and unsaved text. It is only ever compared.
  std::string settings;
  std::vector<std::filesystem::path> allowed_folders;
};

/// The program's files, then those that the options name or lead to. Some may not exist.
std::vector<std::filesystem::path> input_files(const Provenance& program,
                                               const RenderOptions& render,
                                               const ExportOptions& options);

/// The files that a job must leave as they are. Any number of threads may use one.
class ProtectedFiles {
 public:
  explicit ProtectedFiles(const std::vector<std::filesystem::path>& files);

  /// Throws Failure if `output` is one of them, by any name.
  void check(const std::filesystem::path& output) const;

 private:
  /// Two names of one file have one time, so an output is compared with few of the inputs.
  std::multimap<std::filesystem::file_time_type, std::filesystem::path> by_time_;
};

}  // namespace whorl::exporting

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace whorl::cli {

/// One line of a batch.
struct JobLine {
  std::int64_t number = 0;  ///< From 1.
  std::string id = "null";  ///< JSON, as it was written, so that no number is rounded.
  std::vector<std::string> words;
  std::string fault;  ///< Why the line is no job, if it is none.
};

/// Gives each job as soon as its line has come, in memory that does not grow.
class JobFile {
 public:
  /// `-` is standard input. Throws std::system_error.
  explicit JobFile(const std::string& name);
  JobFile(const JobFile&) = delete;
  JobFile& operator=(const JobFile&) = delete;
  ~JobFile();

  /// Waits for a line that is not blank. Nothing at the end, or after an interruption. Throws
  /// std::system_error.
  std::optional<JobLine> next();

 private:
  /// Without its ending. Past the limit, the rest of it is dropped.
  std::optional<std::string> read_line();
  bool read_more();

  int descriptor_;
  std::string block_;
  std::size_t taken_ = 0;  ///< Of `block_`.
  bool has_ended_ = false;
  std::int64_t lines_ = 0;
};

}  // namespace whorl::cli

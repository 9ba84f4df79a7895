#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

#include "export/plan.h"

namespace whorl::exporting {

/// Tells the stills of one render from any others. Each gets a label, which is a digest of the
/// inputs' contents, the options, the frame's time and the file's own bytes. So a file passes only
/// if it is whole and would be drawn the same again, whichever machine or shard drew it.
class FrameLabels {
 public:
  /// `plan` outlives it. It reads every input.
  explicit FrameLabels(const Plan& plan);

  /// `index` is the frame's, in the timetable.
  void attach(const std::filesystem::path& file, std::int64_t index) const;
  [[nodiscard]] bool matches(const std::filesystem::path& file, std::int64_t index) const;

 private:
  [[nodiscard]] std::string label(const std::filesystem::path& file, std::int64_t index) const;

  const Plan& plan_;
  std::string render_;  ///< A digest of what all the frames share.
};

/// Says how many of `frames` were kept, and how many other files are replaced.
void report_resuming(const Monitor& monitor, std::int64_t kept, std::int64_t stale,
                     std::optional<std::int64_t> frames);

}  // namespace whorl::exporting

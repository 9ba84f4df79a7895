#pragma once

#include <atomic>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "media/clip.h"
#include "media/image.h"
#include "os/descriptor.h"
#include "os/process.h"

namespace whorl::media {

using Words = std::vector<std::string>;

/// A command line for ffmpeg or ffprobe. Files reach it as open descriptors, so no name can be
/// taken for an option, a protocol or a pattern.
class FfmpegCommand {
 public:
  explicit FfmpegCommand(const std::string& program, const std::atomic<bool>* cancel);

  void add(const Words& words);

  /// Returns the number by which the program knows a descriptor that the caller keeps open.
  int share(int descriptor);

  /// Adds a user's file as the next input. It may only be of a kind that holds its own data:
  /// playlists and scripts, which name other files or addresses, are refused.
  void add_input(const std::filesystem::path& file);

  /// `purpose` ends the sentence "ffmpeg is needed to" in the Failure where it is missing.
  [[nodiscard]] std::unique_ptr<os::Process> start(std::string_view purpose) const;

 private:
  os::ProcessOptions options_;
  std::vector<os::Descriptor> inputs_;
};

/// Throws Failure, with ffmpeg's own reason, unless it succeeded. `purpose` is as for `start`.
void check_finished(const os::ProcessResult& result, std::string_view purpose);

struct Probe {
  Clip clip;
  bool still = false;
};

/// Asks ffprobe what a file holds. Throws Failure if it is neither pictures nor sound, or is cut
/// short.
Probe probe(const std::filesystem::path& file, const std::atomic<bool>* cancel);

/// Decodes a still that `probe` has described.
Image decode_still(const Clip& clip, const std::atomic<bool>* cancel);

}  // namespace whorl::media

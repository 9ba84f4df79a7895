#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "whorl/image.h"
#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

struct CompareOptions {
  double tolerance = 0;  ///< How far a channel may be off, in 255ths.
  /// A PNG to write: the first picture faded, with the pixels that differ in red. An animation
  /// gives its first frame that differs. For compare_files it may be a folder, which gets one for
  /// each picture or frame that differs. Those that an earlier comparison left are deleted.
  std::optional<std::filesystem::path> difference_picture;

  // These are for compare_files.
  std::int64_t max_pixels = 0;  ///< How many pixels of a picture or frame may be further off.
  /// XML to write, with a test for each file, or with one error if the comparison fails.
  std::optional<std::filesystem::path> junit_report;
  const std::atomic<bool>* cancel = nullptr;  ///< As in Monitor.
};

/// Pictures of different sizes are compared no further.
struct Comparison {
  Size first_size;
  Size second_size;
  std::int64_t different_pixels = 0;  ///< Those past the tolerance.
  double largest_difference = 0;      ///< In 255ths.
};

/// Compares two stills pixel by pixel. Colour under zero alpha is ignored.
Result<Comparison> compare_pictures(const std::filesystem::path& first,
                                    const std::filesystem::path& second,
                                    const CompareOptions& options = {});

struct FrameDifference {
  std::int64_t frame = 0;  ///< From 0.
  std::int64_t different_pixels = 0;
  double largest_difference = 0;
};

/// Two pictures or animations. A picture has one frame.
struct FileComparison {
  enum class Outcome : std::uint8_t { same, different, only_in_first, only_in_second, unreadable };

  std::filesystem::path name;  ///< Within the folders, or else the second file's.
  Outcome outcome = Outcome::same;
  Comparison pixels;  ///< Over all the frames that both have.
  std::int64_t first_frames = 0;
  std::int64_t second_frames = 0;
  std::vector<FrameDifference> frames;  ///< Those that differ.
  /// The first frame that ends over 10 ms sooner in one than in the other.
  std::optional<std::int64_t> mistimed_frame;
  std::vector<Diagnostic> errors;  ///< Why it is unreadable.
  bool different_tags = false;     ///< Two sheets name different animations.
};

/// Compares two pictures, two animations frame by frame, or all those in two folders and the
/// folders within them, by name. An animation may be a video, a sheet's JSON or `frames/%04d.png`.
/// It fails if there is nothing to compare.
Result<std::vector<FileComparison>> compare_files(const std::filesystem::path& first,
                                                  const std::filesystem::path& second,
                                                  const CompareOptions& options = {});

/// The enumerator's name.
std::string to_string(FileComparison::Outcome outcome);

/// How the two differ, in words. An animation has a further line for each frame that differs.
std::string describe(const FileComparison& file, const CompareOptions& options);

}  // namespace whorl

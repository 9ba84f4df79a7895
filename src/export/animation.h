#pragma once

#include <atomic>
#include <filesystem>
#include <optional>
#include <vector>

#include "media/clip.h"

// Animations that are stored as still pictures: a sprite sheet, a strip, or numbered frames.

namespace whorl::exporting {

struct AnimationOptions {
  double fps = 30;  ///< For those that have no timing of their own.
  /// A strip is an animation where it is filtered, and otherwise a picture for a shader to index.
  bool cuts_strips = false;
  std::vector<std::filesystem::path> allowed_folders;
  const std::atomic<bool>* cancel = nullptr;
};

/// A clip whose frames are the cells or the files. Nothing if `file` names no such animation.
/// Throws Failure.
std::optional<media::Clip> open_animation(const std::filesystem::path& file,
                                          const AnimationOptions& options);

/// A sheet's picture, or the numbered frames that are there. None for any other or damaged file.
std::vector<std::filesystem::path> pictures_of(
    const std::filesystem::path& file, const std::vector<std::filesystem::path>& allowed_folders);

}  // namespace whorl::exporting

#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <variant>

#include "backend/backend.h"
#include "media/input.h"

namespace whorl::render {

using OpenFile = std::variant<media::Image, media::Clip>;
using OpenFiles = std::map<std::filesystem::path, std::shared_ptr<const OpenFile>>;

/// What a player is given to work with, so that it knows no back end and no kind of file.
struct Services {
  std::shared_ptr<const backend::Backend> backend;
  /// Opens all the files of one job, which may be built-in textures. Throws Failure.
  std::function<OpenFiles(const std::set<std::filesystem::path>&)> open_files;
};

}  // namespace whorl::render

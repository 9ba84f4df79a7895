#include "convert/new_files.h"

#include <fmt/core.h>

#include <list>

#include "base/error.h"
#include "hosts/input.h"
#include "os/atomic_file.h"

namespace whorl::convert {
namespace {

namespace fs = std::filesystem;

/// Whether the file is there just as it would be written. Throws Failure if another is in its way.
bool is_already_there(const fs::path& path, const std::string& content, bool replaces) {
  std::error_code error;
  if (!fs::exists(fs::symlink_status(path, error))) return false;
  const std::size_t megabytes = (content.size() >> 20) + 1;
  if (hosts::is_file(path) && fs::file_size(path, error) == content.size() &&
      hosts::read_file(path, megabytes, {}) == content) {
    return true;
  }
  if (replaces && hosts::is_file(path)) return false;
  throw Failure(
      Code::would_overwrite,
      fmt::format("'{}' is already there and differs, so nothing was written; name another folder",
                  path.string()));
}

}  // namespace

std::vector<fs::path> write_new_files(const fs::path& folder, const Files& files, bool replaces) {
  std::vector<fs::path> paths;
  std::vector<std::string> missing;
  for (const auto& [name, content] : files) {
    if (!is_already_there(paths.emplace_back(folder / name), content, replaces))
      missing.push_back(name);
  }
  std::error_code error;
  if (!folder.empty()) fs::create_directories(folder, error);
  if (error) {
    throw Failure(Code::cannot_write,
                  fmt::format("cannot make the folder '{}': {}", folder.string(), error.message()));
  }
  // None gets its name until all are written, so a full disk leaves no half of an effect.
  std::list<os::AtomicFile> written;
  for (const std::string& name : missing) written.emplace_back(folder / name).write(files.at(name));
  for (os::AtomicFile& file : written) file.commit();
  return paths;
}

}  // namespace whorl::convert

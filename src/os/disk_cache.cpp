#include "os/disk_cache.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include <algorithm>
#include <cstdint>
#include <system_error>
#include <utility>
#include <vector>

#include "os/atomic_file.h"
#include "os/descriptor.h"
#include "os/digest.h"

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largest_entry = 256 << 20;

/// Stands before the value in an entry, and also ties the value to its key.
std::string checksum(std::string_view key, std::string_view value) {
  return digest(value, XXH3_64bits(key.data(), key.size()));
}

/// Entries hold machine code, so a folder that someone else could write to is never used.
bool is_private(const fs::path& folder) {
  struct stat status{};
  return ::stat(folder.c_str(), &status) == 0 && status.st_uid == ::geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

bool is_entry(const fs::path& path) {
  const std::string name = path.filename();
  return name.size() == digest_length &&
         name.find_first_not_of("0123456789abcdef") == std::string::npos;
}

/// Removes the entries that have gone unused longest, until the rest fit in `capacity` bytes.
void trim(const fs::path& folder, std::uintmax_t capacity) {
  std::vector<std::pair<fs::file_time_type, fs::path>> entries;
  std::error_code error;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (is_entry(entry)) entries.emplace_back(entry.last_write_time(error), entry);
  }
  std::ranges::sort(entries, std::greater());
  std::uintmax_t total = 0;
  for (const auto& [time, path] : entries) {
    const std::uintmax_t size = fs::file_size(path, error);
    if (!error && (total += size) > capacity) fs::remove(path, error);
  }
}

/// Listing the folder is slow, so the key's hash picks the stores that do it: on average, one for
/// each 32nd of the capacity that is written.
bool is_time_to_trim(std::string_view key, std::size_t bytes, std::uintmax_t capacity) {
  constexpr int trims_a_filling = 32;
  return XXH3_64bits(key.data(), key.size()) % (capacity / trims_a_filling + 1) < bytes;
}

}  // namespace

DiskCache::DiskCache(fs::path folder, std::uintmax_t capacity)
    : folder_(std::move(folder)), capacity_(capacity) {}

std::optional<std::string> DiskCache::find(std::string_view key) const {
  if (!is_private(folder_)) return std::nullopt;
  const Descriptor file(::open((folder_ / digest(key)).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  std::optional<std::string> entry = file.read_all(largest_entry);
  if (!entry || entry->size() < digest_length) return std::nullopt;
  if (!entry->starts_with(checksum(key, std::string_view(*entry).substr(digest_length)))) {
    return std::nullopt;
  }
  ::futimens(file.get(), nullptr);  // Marks it as in use, for `trim`.
  entry->erase(0, digest_length);
  return entry;
}

void DiskCache::store(std::string_view key, std::string_view value) const {
  std::error_code ignored;
  fs::create_directories(folder_.parent_path(), ignored);
  ::mkdir(folder_.c_str(), S_IRWXU);
  if (!is_private(folder_)) return;
  try {
    const std::string name = digest(key);
    // What a cancelled job has compiled is still worth keeping.
    const WriteScope scope(nullptr);
    AtomicFile file(folder_ / name);
    file.write(checksum(key, value));
    file.write(value);
    file.commit();
    if (is_time_to_trim(key, digest_length + value.size(), capacity_)) trim(folder_, capacity_);
  } catch (const std::runtime_error&) {  // NOLINT(bugprone-empty-catch): it only costs time.
  }
}

}  // namespace whorl::os

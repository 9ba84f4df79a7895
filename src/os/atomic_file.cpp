#include "os/atomic_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <random>
#include <system_error>
#include <tuple>
#include <utility>

#include "base/error.h"

namespace whorl::os {
namespace {

namespace fs = std::filesystem;

constexpr mode_t new_file_mode = 0666;

/// Unlike fs::canonical, this follows a link to a file that does not exist yet.
fs::path follow_links(fs::path path) {
  std::error_code error;
  while (fs::is_symlink(path, error)) path = path.parent_path() / fs::read_symlink(path, error);
  return path;
}

/// A fresh name beside a file. Whatever has that name at the end of its life is removed.
class SpareName {
 public:
  explicit SpareName(const fs::path& beside) {
    std::random_device random;
    path_ = beside.parent_path() / fmt::format(".whorl-{:08x}{:08x}", random(), random());
  }
  SpareName(const SpareName&) = delete;
  SpareName& operator=(const SpareName&) = delete;
  ~SpareName() { ::unlink(path_.c_str()); }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

Descriptor create(const fs::path& path) {
  return Descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, new_file_mode));
}

bool link_to(const Descriptor& file, const fs::path& path) {
  const std::string self = fmt::format("/proc/self/fd/{}", file.get());
  return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
}

const std::atomic<bool>*& cancel_of_this_thread() {
  thread_local const std::atomic<bool>* cancel = nullptr;
  return cancel;
}

}  // namespace

WriteScope::WriteScope(const std::atomic<bool>* cancel)
    : before_(std::exchange(cancel_of_this_thread(), cancel)) {}

WriteScope::~WriteScope() { cancel_of_this_thread() = before_; }

AtomicFile::AtomicFile(fs::path path) : path_(std::move(path)), cancel_(cancel_of_this_thread()) {
  struct stat status{};
  const bool exists = ::stat(path_.c_str(), &status) == 0;
  if (!exists && errno != ENOENT) fail();
  if (exists && !S_ISREG(status.st_mode)) {
    file_ = Descriptor(::open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
    if (!file_) fail();
    // A pipe may have waited long for its reader.
    check_not_cancelled();
    return;
  }
  // A rename would replace even a file that its owner has made read-only.
  if (exists && ::access(path_.c_str(), W_OK) != 0) fail();
  target_ = follow_links(fs::path(".") / path_);
  open_unnamed();
}

AtomicFile AtomicFile::standard_output() {
  AtomicFile output;
  output.path_ = "standard output";
  output.file_ = Descriptor(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0));
  if (!output.file_) output.fail();
  return output;
}

void AtomicFile::open_unnamed() {
  const fs::path folder = target_.parent_path();
  file_ = Descriptor(::open(folder.c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, new_file_mode));
  if (file_) return;
  // Network and FAT file systems lack O_TMPFILE. There `commit` copies from a deleted file.
  const SpareName spare(target_);
  file_ = create(spare.path());
  if (!file_) fail();
}

void AtomicFile::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    check_not_cancelled();
    const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
    if (count >= 0) bytes = bytes.subspan(count);
    if (count < 0 && errno != EINTR) fail();
  }
}

void AtomicFile::write_at(std::int64_t offset, std::span<const std::byte> bytes) {
  const off_t position = ::lseek(file_.get(), 0, SEEK_CUR);
  if (::lseek(file_.get(), offset, SEEK_SET) < 0) fail();
  write(bytes);
  ::lseek(file_.get(), position, SEEK_SET);
}

void AtomicFile::commit() {
  check_not_cancelled();
  if (in_place() || link_to(file_, target_)) return;
  const SpareName spare(target_);
  if (!link_to(file_, spare.path())) copy_to(spare.path());
  keep_permissions(spare.path());
  check_not_cancelled();
  if (::rename(spare.path().c_str(), target_.c_str()) != 0) fail();
}

void AtomicFile::commit_regardless() {
  cancel_ = nullptr;
  commit();
}

void AtomicFile::check_not_cancelled() const {
  if (cancel_ != nullptr && *cancel_) throw Failure(Code::cancelled, "cancelled");
}

void AtomicFile::keep_permissions(const fs::path& replacement) const {
  struct stat old{};
  if (::stat(target_.c_str(), &old) != 0) return;
  // Only root may give a file away, and some file systems have no permissions at all.
  if (::chown(replacement.c_str(), old.st_uid, old.st_gid) != 0) {
    std::ignore = ::chown(replacement.c_str(), static_cast<uid_t>(-1), old.st_gid);
  }
  ::chmod(replacement.c_str(), old.st_mode & ACCESSPERMS);
}

void AtomicFile::copy_to(const fs::path& path) const {
  const Descriptor copy = create(path);
  if (!copy) fail();
  constexpr std::size_t block = 1 << 30;
  off_t offset = 0;
  while (const ssize_t count = ::sendfile(copy.get(), file_.get(), &offset, block)) {
    if (count < 0 && errno != EINTR) fail();
  }
  // A network file system reports a full disk only now.
  if (::fsync(copy.get()) != 0) fail();
}

void AtomicFile::fail() const {
  const std::string reason = last_error();
  throw Failure(Code::cannot_write, fmt::format("cannot write '{}': {}", path_.string(), reason));
}

}  // namespace whorl::os

#include "os/descriptor.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>

#include "base/error.h"

namespace whorl::os {

Descriptor::~Descriptor() {
  if (number_ >= 0) ::close(number_);
}

std::optional<std::string> Descriptor::read_all(std::size_t most) const {
  std::string bytes;
  // A string that grows as it goes takes up to three times as much for a moment.
  if (struct stat status{}; ::fstat(number_, &status) == 0)
    bytes.reserve(std::min<std::size_t>(status.st_size, most));
  std::array<char, 65536> block;
  while (bytes.size() < most) {
    const ssize_t count =
        ::read(number_, block.data(), std::min(block.size(), most - bytes.size()));
    if (count == 0) break;
    if (count > 0) bytes.append(block.data(), count);
    if (count < 0 && errno != EINTR) return std::nullopt;
  }
  return bytes;
}

Descriptor open_regular_file(const std::filesystem::path& file) {
  // Without O_NONBLOCK, opening a pipe would wait for its writer.
  Descriptor descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY));
  struct stat status{};
  std::string reason;
  if (!descriptor || ::fstat(descriptor.get(), &status) != 0) {
    reason = last_error();
  } else if (!S_ISREG(status.st_mode)) {
    reason = S_ISDIR(status.st_mode) ? "it is a folder" : "it is a pipe or device";
  } else if (status.st_size == 0) {
    reason = "it is empty";
  } else {
    return descriptor;
  }
  throw Failure(Code::unreadable_file, fmt::format("cannot read '{}': {}", file.string(), reason));
}

std::string read_file(const std::filesystem::path& file, std::size_t most) {
  const Descriptor descriptor(::open(file.c_str(), O_RDONLY | O_CLOEXEC));
  std::optional<std::string> bytes = descriptor ? descriptor.read_all(most) : std::nullopt;
  if (!bytes)
    throw Failure(Code::unreadable_file,
                  fmt::format("cannot read '{}': {}", file.string(), last_error()));
  return std::move(*bytes);
}

Pipe make_pipe() {
  std::array<int, 2> ends{};
  if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw Failure(Code::system, last_error());
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::size_t read_fully(int descriptor, std::span<std::byte> bytes,
                       const std::atomic<bool>* cancel) {
  constexpr int poll_milliseconds = 20;
  std::size_t filled = 0;
  while (filled < bytes.size()) {
    if (cancel != nullptr && *cancel) throw Failure(Code::cancelled, "cancelled");
    if (pollfd watch{descriptor, POLLIN, 0}; ::poll(&watch, 1, poll_milliseconds) <= 0) continue;
    const ssize_t count = ::read(descriptor, &bytes[filled], bytes.size() - filled);
    if (count == 0) break;
    if (count > 0) filled += count;
    if (count < 0 && errno != EINTR && errno != EAGAIN)
      throw Failure(Code::unreadable_file, "cannot read: " + last_error());
  }
  return filled;
}

bool widen_pipe(int descriptor) {
  ::fcntl(descriptor, F_SETPIPE_SZ, 1 << 20);
  return ::fcntl(descriptor, F_GETPIPE_SZ) > 0;
}

std::string last_error() { return std::generic_category().message(errno); }

}  // namespace whorl::os

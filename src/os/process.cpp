#include "os/process.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "base/error.h"
#include "os/child.h"

namespace whorl::os {
namespace {

using End = ProcessResult::End;

constexpr off_t kept_error_bytes = 65536;
constexpr int poll_milliseconds = 20;

[[noreturn]] void fail_to_start(const ProcessOptions& options) {
  const std::string reason = last_error();
  throw Failure(Code::system,
                fmt::format("cannot start '{}': {}", options.program.string(), reason));
}

/// Sockets, because a write to a pipe with no reader raises SIGPIPE in the caller's process.
std::pair<Descriptor, Descriptor> connected_pair(const ProcessOptions& options) {
  std::array<int, 2> ends{};
  if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    fail_to_start(options);
  constexpr int buffer_bytes = 4 << 20;
  for (const int end : ends) {
    ::setsockopt(end, SOL_SOCKET, SO_SNDBUF, &buffer_bytes, sizeof buffer_bytes);
  }
  return {Descriptor(ends[0]), Descriptor(ends[1])};
}

}  // namespace

Process::Process(const ProcessOptions& options)
    : errors_(::memfd_create("errors", MFD_CLOEXEC)), cancel_(options.cancel) {
  if (!errors_) fail_to_start(options);
  auto [input, its_input] = connected_pair(options);
  auto [output, its_output] = connected_pair(options);
  std::vector<int> streams = {its_input.get(), its_output.get(), errors_.get()};
  streams.append_range(options.shared_descriptors);
  std::vector<std::string> words = {options.program.string()};
  words.append_range(options.arguments);
  try {
    child_ = std::make_unique<Child>(std::move(words), streams);
  } catch (const std::system_error& error) {
    errno = error.code().value();
    fail_to_start(options);
  }
  input_ = std::move(input);
  output_ = std::move(output);
  if (options.time_limit) deadline_ = std::chrono::steady_clock::now() + *options.time_limit;
}

Process::~Process() = default;

bool Process::write(std::span<const std::byte> bytes) {
  while (!bytes.empty()) {
    if (!wait_until_ready(input_, POLLOUT)) return false;
    const ssize_t count =
        ::send(input_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (count >= 0) bytes = bytes.subspan(count);
    if (count < 0 && errno != EINTR && errno != EAGAIN) return false;
  }
  return true;
}

std::size_t Process::read(std::span<std::byte> bytes) {
  std::size_t filled = 0;
  while (filled < bytes.size() && wait_until_ready(output_, POLLIN)) {
    const ssize_t count = ::read(output_.get(), &bytes[filled], bytes.size() - filled);
    if (count > 0) filled += count;
    if (count == 0 || (count < 0 && errno != EINTR)) break;
  }
  return filled;
}

ProcessResult Process::finish() {
  input_ = Descriptor();
  ProcessResult result;
  std::array<char, 65536> block;
  while (const std::size_t count = read(std::as_writable_bytes(std::span(block)))) {
    result.output.append(block.data(), count);
  }
  const int status = child_->wait();
  result.end = stopped_.value_or(WIFSIGNALED(status) ? End::signalled : End::exited);
  result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
  const off_t error_bytes = ::lseek(errors_.get(), 0, SEEK_END);
  ::lseek(errors_.get(), std::max<off_t>(0, error_bytes - kept_error_bytes), SEEK_SET);
  result.errors = errors_.read_all(kept_error_bytes).value_or("");
  return result;
}

bool Process::wait_until_ready(const Descriptor& stream, short event) {
  while (!stopped_) {
    if (cancel_ != nullptr && *cancel_) {
      stopped_ = End::cancelled;
    } else if (deadline_ && std::chrono::steady_clock::now() > *deadline_) {
      stopped_ = End::timed_out;
    } else if (pollfd watch{stream.get(), event, 0}; ::poll(&watch, 1, poll_milliseconds) > 0) {
      return true;
    }
  }
  child_->kill();
  return false;
}

}  // namespace whorl::os

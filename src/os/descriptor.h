#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace whorl::os {

/// Owns a file descriptor.
class Descriptor {
 public:
  Descriptor() = default;
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  [[nodiscard]] int get() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

  /// Reads to the end, or until it has `most` bytes. On failure, errno says why.
  [[nodiscard]] std::optional<std::string> read_all(std::size_t most) const;

 private:
  int number_ = -1;
};

constexpr int standard_input = 0;

/// Throws Failure if it cannot be read, or is a folder, a pipe, a device or an empty file.
Descriptor open_regular_file(const std::filesystem::path& file);

/// The file's bytes, or the first `most` of them. Throws Failure.
std::string read_file(const std::filesystem::path& file, std::size_t most);

struct Pipe {
  Descriptor reader;
  Descriptor writer;
};

/// Throws Failure.
Pipe make_pipe();

/// Fills `bytes` from a pipe or file. Returns how many came: fewer only at the end. Throws Failure
/// on an error, or once `cancel`, which may be null, is true.
std::size_t read_fully(int descriptor, std::span<std::byte> bytes, const std::atomic<bool>* cancel);

/// Lets a pipe hold a megabyte, so that its ends take turns less often. False if it is no pipe.
bool widen_pipe(int descriptor);

/// The system's words for errno.
std::string last_error();

}  // namespace whorl::os

#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "os/descriptor.h"

namespace whorl::os {

class Child;

struct ProcessOptions {
  std::filesystem::path program;       ///< A bare name is looked up in PATH.
  std::vector<std::string> arguments;  ///< Passed as they are: no shell sees them.
  /// The program gets these as its descriptors 3, 4 and so on.
  std::vector<int> shared_descriptors;
  std::optional<std::chrono::milliseconds> time_limit;  ///< It is killed this long after its start.
  const std::atomic<bool>* cancel = nullptr;            ///< It is killed once this is true.
};

/// The path by which a program opens one of its shared descriptors.
inline std::string path_of_descriptor(int number) { return "/dev/fd/" + std::to_string(number); }

struct ProcessResult {
  enum class End : std::uint8_t { exited, signalled, timed_out, cancelled };
  End end = End::exited;
  int code = 0;        ///< The exit status, or the signal's number.
  std::string output;  ///< The standard output that `read` had not taken.
  std::string errors;  ///< The last 64 KB of standard error.

  [[nodiscard]] bool succeeded() const { return end == End::exited && code == 0; }
};

/// A running program. It is killed if it is dropped before `finish`, or if Whorl ends. It must not
/// fill its standard output while it is being written to. Used by one thread at a time.
class Process {
 public:
  /// Throws Failure if the program cannot be started.
  explicit Process(const ProcessOptions& options);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Sends bytes to its standard input. False if it has stopped reading; `finish` tells why.
  /// Never raises SIGPIPE.
  [[nodiscard]] bool write(std::span<const std::byte> bytes);

  /// Fills `bytes` from its standard output. Returns how many came: fewer only at the end.
  std::size_t read(std::span<std::byte> bytes);

  /// Ends its input and waits for it to exit. Call it once, last. Throws Failure if it went past
  /// the memory limit.
  ProcessResult finish();

 private:
  /// False, with the program killed, once the time is up or the caller has cancelled.
  bool wait_until_ready(const Descriptor& stream, short event);

  Descriptor input_;
  Descriptor output_;
  Descriptor errors_;
  std::optional<std::chrono::steady_clock::time_point> deadline_;
  const std::atomic<bool>* cancel_;
  std::optional<ProcessResult::End> stopped_;
  std::unique_ptr<Child> child_;
};

}  // namespace whorl::os

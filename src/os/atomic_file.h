#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "os/descriptor.h"

namespace whorl::os {

/// Ties each AtomicFile that this thread opens meanwhile to a job's Monitor::cancel, which may be
/// null. Once that is true the file takes no more bytes and no name, so a caller that has given up
/// waiting for the job knows that its output will not appear later.
class WriteScope {
 public:
  explicit WriteScope(const std::atomic<bool>* cancel);
  WriteScope(const WriteScope&) = delete;
  WriteScope& operator=(const WriteScope&) = delete;
  ~WriteScope();

 private:
  const std::atomic<bool>* before_;
};

/// A file that appears whole or not at all. Until `commit` it has no name, so neither a failure
/// nor a signal leaves anything behind or damages the file that it replaces. That file's
/// permissions are kept, and symbolic links are followed. A pipe or device is written in place.
/// Every function throws Failure with the path and the system's reason.
class AtomicFile {
 public:
  explicit AtomicFile(std::filesystem::path path);
  /// Written in place, wherever it leads.
  static AtomicFile standard_output();

  void write(std::span<const std::byte> bytes);
  void write(std::string_view text) { write(std::as_bytes(std::span(text))); }
  /// Overwrites earlier bytes. Fails on a pipe.
  void write_at(std::int64_t offset, std::span<const std::byte> bytes);

  /// Whether this is a pipe or device, whose reader sees each byte as it is written.
  [[nodiscard]] bool in_place() const { return target_.empty(); }
  /// For another program to write to: see ProcessOptions::shared_descriptors.
  [[nodiscard]] int descriptor() const { return file_.get(); }

  /// Gives the file its name. Call it once, last.
  void commit();
  /// The same even after a cancellation, for a file that belongs with one just committed.
  void commit_regardless();

 private:
  AtomicFile() = default;

  void open_unnamed();
  void check_not_cancelled() const;
  void keep_permissions(const std::filesystem::path& replacement) const;
  void copy_to(const std::filesystem::path& path) const;
  [[noreturn]] void fail() const;

  std::filesystem::path path_;    ///< As the user spelt it.
  std::filesystem::path target_;  ///< With links resolved.
  Descriptor file_;
  const std::atomic<bool>* cancel_ = nullptr;
};

}  // namespace whorl::os

#pragma once

#include <cstddef>
#include <span>

namespace whorl::os {

/// One mapping for generated code and, after it, its constants. Both start writable.
class CodeMemory {
 public:
  /// Throws std::bad_alloc.
  CodeMemory(std::size_t code_bytes, std::size_t constant_bytes);
  CodeMemory(const CodeMemory&) = delete;
  CodeMemory& operator=(const CodeMemory&) = delete;
  ~CodeMemory();

  /// Each starts on a page.
  [[nodiscard]] std::span<std::byte> code() const { return whole_.first(code_bytes_); }
  [[nodiscard]] std::span<std::byte> constants() const { return whole_.subspan(code_bytes_); }

  /// Makes both read-only, and the code executable. Throws Failure if the system forbids that.
  void seal();

 private:
  std::size_t code_bytes_;
  std::span<std::byte> whole_;
};

}  // namespace whorl::os

#pragma once

#include <memory>
#include <string_view>

#include "backend/cpu/row_job.h"

namespace llvm {
class RTDyldMemoryManager;
}

namespace whorl::cpu {

/// An object file, linked into executable memory.
class LoadedCode {
 public:
  /// Throws Failure if the system will not run generated code.
  explicit LoadedCode(std::string_view object);
  ~LoadedCode();

  [[nodiscard]] RowFunction function() const { return function_; }

 private:
  std::unique_ptr<llvm::RTDyldMemoryManager> memory_;
  RowFunction function_ = nullptr;
};

}  // namespace whorl::cpu

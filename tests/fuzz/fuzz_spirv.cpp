// Feeds any words to the reader of SPIR-V. It may accept them or throw ShaderFault, and nothing
// else.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <vector>

#include "base/error.h"
#include "ir/spirv/translate.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  std::vector<std::uint32_t> words(size / sizeof(std::uint32_t));
  if (words.empty()) return 0;
  std::memcpy(words.data(), bytes, words.size() * sizeof(std::uint32_t));
  try {
    whorl::ir::spirv::translate(whorl::ir::spirv::Program(words), true);
  } catch (const whorl::ShaderFault&) {
    return 0;
  }
  return 0;
}

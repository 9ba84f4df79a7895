#include "backend/cpu/codegen/loaded_code.h"

#include <llvm/ExecutionEngine/RuntimeDyld.h>
#include <llvm/ExecutionEngine/SectionMemoryManager.h>
#include <llvm/Object/ObjectFile.h>

#include <cmath>
#include <cstring>
#include <map>

#include "base/error.h"

namespace whorl::cpu {
namespace {

/// Generated code can call nothing but these, which LLVM uses where it has no instruction.
class Linker : public llvm::SectionMemoryManager {
 public:
  std::uint64_t getSymbolAddress(const std::string& name) override {
    const auto address = [](auto* function) { return reinterpret_cast<std::uint64_t>(function); };
    const std::map<std::string, std::uint64_t> functions = {
        {"memset", address(std::memset)}, {"fmaf", address(::fmaf)},
        {"floorf", address(::floorf)},    {"ceilf", address(::ceilf)},
        {"truncf", address(::truncf)},    {"nearbyintf", address(::nearbyintf)},
    };
    const auto found = functions.find(name);
    return found == functions.end() ? 0 : found->second;
  }

  // Nothing unwinds through generated code.
  void registerEHFrames(std::uint8_t*, std::uint64_t, std::size_t) override {}
};

}  // namespace

LoadedCode::LoadedCode(std::string_view object) : memory_(std::make_unique<Linker>()) {
  auto file = llvm::object::ObjectFile::createObjectFile({object, "shader"});
  if (!file) throw std::logic_error(llvm::toString(file.takeError()));
  llvm::RuntimeDyld linker(*memory_, *memory_);
  linker.loadObject(**file);
  if (!linker.hasError()) linker.resolveRelocations();
  if (linker.hasError()) throw std::logic_error(linker.getErrorString().str());
  if (std::string error; memory_->finalizeMemory(&error)) {
    throw Failure(Code::system, "this system does not allow generated code to run: " + error);
  }
  function_ = reinterpret_cast<RowFunction>(linker.getSymbol(row_function_name).getAddress());
}

LoadedCode::~LoadedCode() = default;

}  // namespace whorl::cpu

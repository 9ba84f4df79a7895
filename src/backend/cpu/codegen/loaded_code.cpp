#include "backend/cpu/codegen/loaded_code.h"

#include <llvm/ExecutionEngine/RTDyldMemoryManager.h>
#include <llvm/Object/ObjectFile.h>

#include <cmath>
#include <cstring>
#include <map>

#include "os/code_memory.h"

namespace whorl::cpu {
namespace {

/// Hands out consecutive parts of a block of memory.
struct Arena {
  std::span<std::byte> rest;

  std::uint8_t* take(std::uintptr_t size, unsigned alignment) {
    const std::size_t gap = llvm::offsetToAlignedAddr(rest.data(), llvm::assumeAligned(alignment));
    if (gap + size > rest.size()) throw std::logic_error("the code is larger than the linker said");
    auto* start = reinterpret_cast<std::uint8_t*>(rest.data() + gap);
    rest = rest.subspan(gap + size);
    return start;
  }
};

/// Code reaches its constants by 32-bit offsets. LLVM's own memory manager maps them separately,
/// and in a large process they can end up too far apart, so this one makes a single mapping.
class Linker : public llvm::RTDyldMemoryManager {
 public:
  bool needsToReserveAllocationSpace() override { return true; }

  void reserveAllocationSpace(std::uintptr_t code_bytes, llvm::Align, std::uintptr_t constant_bytes,
                              llvm::Align, std::uintptr_t table_bytes, llvm::Align) override {
    // The linker's estimate leaves out the addresses of the C library's functions.
    constexpr std::size_t address_table_bytes = 1024;
    memory_.emplace(code_bytes, constant_bytes + table_bytes + address_table_bytes);
    code_ = {memory_->code()};
    data_ = {memory_->constants()};
  }

  std::uint8_t* allocateCodeSection(std::uintptr_t size, unsigned alignment, unsigned,
                                    llvm::StringRef) override {
    return code_.take(size, alignment);
  }

  std::uint8_t* allocateDataSection(std::uintptr_t size, unsigned alignment, unsigned,
                                    llvm::StringRef, bool) override {
    return data_.take(size, alignment);
  }

  /// Returns true on failure, as LLVM's interface does.
  bool finalizeMemory(std::string* /*reason*/) override {
    memory_->seal();
    return false;
  }

  /// Generated code can call nothing but these, which LLVM uses where it has no instruction.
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

 private:
  std::optional<os::CodeMemory> memory_;
  Arena code_;
  Arena data_;
};

}  // namespace

LoadedCode::LoadedCode(std::string_view object) : memory_(std::make_unique<Linker>()) {
  auto file = llvm::object::ObjectFile::createObjectFile({object, "shader"});
  if (!file) throw std::logic_error(llvm::toString(file.takeError()));
  llvm::RuntimeDyld linker(*memory_, *memory_);
  linker.loadObject(**file);
  if (!linker.hasError()) linker.resolveRelocations();
  if (linker.hasError()) throw std::logic_error(linker.getErrorString().str());
  memory_->finalizeMemory();
  function_ = reinterpret_cast<RowFunction>(linker.getSymbol(row_function_name).getAddress());
}

LoadedCode::~LoadedCode() = default;

}  // namespace whorl::cpu

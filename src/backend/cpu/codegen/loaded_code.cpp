#include "backend/cpu/codegen/loaded_code.h"

#include <llvm/ExecutionEngine/RTDyldMemoryManager.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Memory.h>
#include <llvm/Support/Process.h>

#include <cmath>
#include <cstring>
#include <map>

#include "base/error.h"

namespace whorl::cpu {
namespace {

using SystemMemory = llvm::sys::Memory;

/// Hands out consecutive parts of a block of memory.
struct Arena {
  std::uint8_t* next = nullptr;
  std::uint8_t* end = nullptr;

  std::uint8_t* take(std::uintptr_t size, unsigned alignment) {
    std::uint8_t* start = next + llvm::offsetToAlignedAddr(next, llvm::assumeAligned(alignment));
    if (start + size > end) throw std::logic_error("the code is larger than the linker said");
    next = start + size;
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
    const std::size_t page = llvm::sys::Process::getPageSizeEstimate();
    code_bytes = llvm::alignTo(code_bytes, page);
    const std::size_t data_bytes =
        llvm::alignTo(constant_bytes + table_bytes + address_table_bytes, page);
    std::error_code error;
    mapping_ = llvm::sys::OwningMemoryBlock(SystemMemory::allocateMappedMemory(
        code_bytes + data_bytes, nullptr, SystemMemory::MF_READ | SystemMemory::MF_WRITE, error));
    if (error) throw std::bad_alloc();
    auto* start = static_cast<std::uint8_t*>(mapping_.base());
    code_ = {start, start + code_bytes};
    data_ = {code_.end, code_.end + data_bytes};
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
  bool finalizeMemory(std::string* reason) override {
    auto* start = static_cast<std::uint8_t*>(mapping_.base());
    std::error_code error =
        SystemMemory::protectMappedMemory(mapping_.getMemoryBlock(), SystemMemory::MF_READ);
    if (!error) {
      error = SystemMemory::protectMappedMemory(llvm::sys::MemoryBlock(start, code_.end - start),
                                                SystemMemory::MF_READ | SystemMemory::MF_EXEC);
    }
    *reason = error.message();
    return static_cast<bool>(error);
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
  llvm::sys::OwningMemoryBlock mapping_;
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
  if (std::string error; memory_->finalizeMemory(&error)) {
    throw Failure(Code::system, "this system does not allow generated code to run: " + error);
  }
  function_ = reinterpret_cast<RowFunction>(linker.getSymbol(row_function_name).getAddress());
}

LoadedCode::~LoadedCode() = default;

}  // namespace whorl::cpu

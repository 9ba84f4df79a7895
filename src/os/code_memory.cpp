#include "os/code_memory.h"

#include <sys/mman.h>
#include <unistd.h>

#include <new>

#include "base/error.h"
#include "os/descriptor.h"

namespace whorl::os {
namespace {

std::size_t whole_pages(std::size_t bytes) {
  const auto page = static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
  return (bytes + page - 1) / page * page;
}

std::byte* map_pages(std::size_t bytes) {
  void* start = ::mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) throw std::bad_alloc();
  return static_cast<std::byte*>(start);
}

}  // namespace

CodeMemory::CodeMemory(std::size_t code_bytes, std::size_t constant_bytes)
    : code_bytes_(whole_pages(code_bytes)) {
  const std::size_t bytes = code_bytes_ + whole_pages(constant_bytes);
  whole_ = {map_pages(bytes), bytes};
}

CodeMemory::~CodeMemory() { ::munmap(whole_.data(), whole_.size()); }

void CodeMemory::seal() {
  if (::mprotect(whole_.data(), whole_.size(), PROT_READ) != 0 ||
      ::mprotect(whole_.data(), code_bytes_, PROT_READ | PROT_EXEC) != 0) {
    throw Failure(Code::system,
                  "this system does not allow generated code to run: " + last_error());
  }
  auto* const start = reinterpret_cast<char*>(whole_.data());
  __builtin___clear_cache(start, start + code_bytes_);
}

}  // namespace whorl::os

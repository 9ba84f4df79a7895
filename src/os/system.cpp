#include "os/system.h"

#include <dlfcn.h>
#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <fstream>
#include <memory>

#include "base/error.h"

namespace whorl::os {
namespace {

/// The folder of the program or shared library that this code is in. Unlike dladdr, the kernel
/// gives the true path, whatever link or relative path loaded the file.
std::filesystem::path own_folder() {
  const auto here = reinterpret_cast<std::uintptr_t>(&own_folder);
  std::ifstream mappings("/proc/self/maps");
  // Each line is START-END, some fields with no slash, and the file.
  for (std::string line; std::getline(mappings, line);) {
    std::uintptr_t end = 0;
    std::from_chars(&line[line.find('-') + 1], &line.back(), end, 16);
    const std::size_t file = line.find('/');
    if (here < end && file != line.npos)
      return std::filesystem::path(line.substr(file)).parent_path();
  }
  throw Failure(Code::system, "cannot tell where Whorl is installed, because /proc is not mounted");
}

/// Version 2 of control groups, and then version 1. "max" is no number, and so no limit.
std::int64_t find_memory_size() {
  std::int64_t size = std::int64_t{::sysconf(_SC_PHYS_PAGES)} * ::sysconf(_SC_PAGESIZE);
  for (const char* file :
       {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    if (std::int64_t limit = 0; std::ifstream(file) >> limit) size = std::min(size, limit);
  }
  return size;
}

}  // namespace

std::filesystem::path find_own_part(std::string_view name, std::string_view job) {
  static const std::filesystem::path home = own_folder();
  for (const char* way : {".", WHORL_HELPER_FROM_PROGRAM, WHORL_HELPER_FROM_LIBRARY}) {
    std::error_code error;
    if (is_regular_file(home / way / name, error)) return home / way / name;
  }
  throw Failure(
      Code::system,
      fmt::format("cannot find '{}', the part of Whorl that {}; it belongs in '{}' or '{}'", name,
                  job, home.string(),
                  (home / WHORL_HELPER_FROM_PROGRAM).lexically_normal().string()));
}

void* library_function(const char* library, const char* function) {
  void* const handle = ::dlopen(library, RTLD_NOW | RTLD_LOCAL);
  void* const found = handle != nullptr ? ::dlsym(handle, function) : nullptr;
  if (found == nullptr) throw Failure(Code::system, ::dlerror());
  return found;
}

void prefer_huge_pages(void* memory, std::size_t bytes) {
  // The advice must start on a page's boundary.
  if (std::align(::getpagesize(), 1, memory, bytes) != nullptr) {
    ::madvise(memory, bytes, MADV_HUGEPAGE);
  }
}

int process_id() { return ::getpid(); }

std::int64_t memory_size() {
  static const std::int64_t size = find_memory_size();
  return size;
}

std::string signal_name(int signal) { return ::strsignal(signal); }

}  // namespace whorl::os

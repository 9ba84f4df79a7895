#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace whorl::os {

/// A helper program or module of Whorl's: beside this code, as in a build folder, or where an
/// install under any prefix has it. `job` ends "the part of Whorl that" in the Failure.
std::filesystem::path find_own_part(std::string_view name, std::string_view job);

/// A function of a shared library, which stays loaded. Throws Failure with the loader's reason.
void* library_function(const char* library, const char* function);

/// Asks for huge pages behind this memory. The system is free to ignore it.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// It differs in a process that has been forked.
int process_id();

/// The machine's memory in bytes, or the container's if that is less.
std::int64_t memory_size();

/// Such as "Segmentation fault".
std::string signal_name(int signal);

}  // namespace whorl::os

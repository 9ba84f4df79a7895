#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace whorl::os {

/// The folder of the program or shared library that this code is in. Throws Failure.
std::filesystem::path own_folder();

/// A function of a shared library, which stays loaded. Throws Failure with the loader's reason.
void* library_function(const char* library, const char* function);

/// Asks for huge pages behind this memory. The system is free to ignore it.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Such as "Segmentation fault".
std::string signal_name(int signal);

}  // namespace whorl::os

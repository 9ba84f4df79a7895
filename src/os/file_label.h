#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// A label is a few bytes that are kept with a file, outside its content. It is an extended
// attribute, or on a file system that has none, a file of the same name in the folder `.whorl`.

namespace whorl::os {

/// A label that cannot be stored is dropped.
void write_label(const std::filesystem::path& file, std::string_view label);

/// Empty if there is none. The file may have changed since it was labelled.
std::string read_label(const std::filesystem::path& file);

}  // namespace whorl::os

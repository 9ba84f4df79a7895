#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace whorl::os {

constexpr std::size_t digest_length = 32;

/// A 128-bit hash in hex digits. It tells contents apart, but is not proof against an attacker.
std::string digest(std::string_view bytes, std::uint64_t seed = 0);

/// A digest of a file's content. Empty if it is not an ordinary file that can be read.
std::string digest_of_file(const std::filesystem::path& file);

}  // namespace whorl::os

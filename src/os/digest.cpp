#include "os/digest.h"

#include <fmt/core.h>
#include <xxhash.h>

#include <fstream>

namespace whorl::os {

std::string digest(std::string_view bytes, std::uint64_t seed) {
  const XXH128_hash_t hash = XXH3_128bits_withSeed(bytes.data(), bytes.size(), seed);
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

std::string digest_of_file(const std::filesystem::path& file) {
  std::error_code error;
  if (!std::filesystem::is_regular_file(file, error)) return {};
  std::ifstream stream(file, std::ios::binary);
  std::string block(1 << 16, '\0');
  std::string digests;
  while (stream.read(block.data(), std::ssize(block)).gcount() > 0) {
    digests += digest(std::string_view(block).substr(0, stream.gcount()));
  }
  return stream.eof() ? digest(digests) : std::string();
}

}  // namespace whorl::os

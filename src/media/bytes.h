#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace whorl::media {

using Bytes = std::vector<std::uint8_t>;

inline void append(Bytes& out, std::span<const std::uint8_t> bytes) { out.append_range(bytes); }

inline void append(Bytes& out, std::string_view text) {
  for (const char letter : text) out.push_back(letter);
}

/// Appends the low `count` bytes of a number, the least significant first.
inline void append_little(Bytes& out, std::uint64_t number, int count) {
  for (int i = 0; i < count; ++i) out.push_back(number >> (8 * i));
}

/// Appends the low `count` bytes of a number, the most significant first.
inline void append_big(Bytes& out, std::uint64_t number, int count) {
  for (int i = count - 1; i >= 0; --i) out.push_back(number >> (8 * i));
}

inline std::span<const std::byte> view_of(const Bytes& bytes) {
  return std::as_bytes(std::span(bytes));
}

}  // namespace whorl::media

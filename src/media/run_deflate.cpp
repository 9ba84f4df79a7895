// RFC 1951 describes the format.

#include "media/run_deflate.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <queue>
#include <vector>

namespace whorl::media {
namespace {

constexpr int end_of_block = 256;
constexpr int symbol_count = 286;
constexpr std::uint32_t shortest_copy = 3;
constexpr std::uint32_t longest_copy = 258;
/// One less than Deflate allows, so that four codes fit in a word beside 7 unwritten bits.
constexpr int longest_code = 14;

using Counts = std::array<std::uint32_t, symbol_count>;
using CodeLengths = std::array<std::uint8_t, symbol_count>;

/// Some bytes as they are, and then the last of them repeated.
struct Stretch {
  std::uint32_t literals = 0;
  std::uint32_t repeats = 0;  ///< At most `longest_copy`.
};

std::uint64_t word_at(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

/// It looks at 8 bytes at a time. A shorter run takes fewer bits as single bytes.
std::vector<Stretch> find_stretches(std::span<const std::uint8_t> plain) {
  const std::uint8_t* bytes = plain.data();
  const auto size = static_cast<std::uint32_t>(plain.size());
  const auto changes_at = [&](std::uint32_t at) {
    return word_at(bytes + at) ^ word_at(bytes + at - 1);
  };
  std::vector<Stretch> stretches;
  std::uint32_t done = 0;
  for (std::uint32_t at = 1; at + 8 <= size;) {
    if (changes_at(at) != 0) {
      at += 8;
      continue;
    }
    std::uint32_t start = at;
    if (at > 8) start = std::max(done + 1, at - std::countl_zero(changes_at(at - 8)) / 8);
    while (at + 8 <= size && changes_at(at) == 0) at += 8;
    if (at + 8 <= size) at += std::countr_zero(changes_at(at)) / 8;
    while (at - start >= shortest_copy) {
      const std::uint32_t repeats = std::min(at - start, longest_copy);
      stretches.push_back({start - done, repeats});
      done = start += repeats;
    }
    ++at;
  }
  stretches.push_back({size - done, 0});
  return stretches;
}

/// A copy's length is a symbol and some extra bits.
struct CopyLength {
  int symbol = 0;
  int extra_bits = 0;
  std::uint32_t extra = 0;
};

CopyLength copy_length(std::uint32_t length) {
  if (length == longest_copy) return {symbol_count - 1};
  const std::uint32_t rest = length - shortest_copy;
  const int extra_bits = std::max(0, static_cast<int>(std::bit_width(rest)) - 3);
  return {end_of_block + 1 + 4 * extra_bits + static_cast<int>(rest >> extra_bits), extra_bits,
          rest & ((1U << extra_bits) - 1)};
}

Counts count_symbols(const std::uint8_t* bytes, std::span<const Stretch> stretches) {
  // Neighbours are often equal, and would wait for each other if they shared a counter.
  std::array<Counts, 8> counts{};
  for (const auto [literals, repeats] : stretches) {
    const std::uint8_t* end = bytes + literals;
    for (; end - bytes >= 8; bytes += 8) {
      for (int i = 0; i < 8; ++i) ++counts[i][bytes[i]];
    }
    for (int i = 0; bytes < end; ++i) ++counts[i][*bytes++];
    if (repeats > 0) ++counts[0][copy_length(repeats).symbol];
    bytes += repeats;
  }
  Counts total{};
  total[end_of_block] = 1;
  for (const Counts& part : counts) {
    for (int symbol = 0; symbol < symbol_count; ++symbol) total[symbol] += part[symbol];
  }
  return total;
}

/// Huffman's method. If a code is too long, the rarest symbols count for more and it starts again.
CodeLengths code_lengths(const Counts& counts, std::uint32_t least_count = 1) {
  using Tree = std::pair<std::uint32_t, int>;  // Its count, and its root.
  std::priority_queue<Tree, std::vector<Tree>, std::greater<>> trees;
  for (int symbol = 0; symbol < symbol_count; ++symbol) {
    if (counts[symbol] > 0) trees.emplace(std::max(counts[symbol], least_count), symbol);
  }
  std::array<int, 2 * symbol_count> parents{};
  for (int root = symbol_count; trees.size() > 1; ++root) {
    std::uint32_t count = 0;
    for (int child = 0; child < 2; ++child, trees.pop()) {
      count += trees.top().first;
      parents[trees.top().second] = root;
    }
    trees.emplace(count, root);
  }
  CodeLengths lengths{};
  for (int symbol = 0; symbol < symbol_count; ++symbol) {
    for (int node = symbol; parents[node] != 0; node = parents[node]) ++lengths[symbol];
  }
  return std::ranges::max(lengths) <= longest_code ? lengths
                                                   : code_lengths(counts, 4 * least_count);
}

/// Deflate stores a Huffman code with its highest bit first, and everything else the other way.
std::uint32_t reversed(std::uint32_t code, int length) {
  std::uint32_t result = 0;
  for (int bit = 0; bit < length; ++bit) result = result << 1 | (code >> bit & 1);
  return result;
}

std::array<std::uint16_t, symbol_count> canonical_codes(const CodeLengths& lengths) {
  std::array<std::uint16_t, symbol_count> codes{};
  std::uint32_t next = 0;
  for (int length = 1; length <= longest_code; ++length, next <<= 1) {
    for (int symbol = 0; symbol < symbol_count; ++symbol) {
      if (lengths[symbol] == length) codes[symbol] = reversed(next++, length);
    }
  }
  return codes;
}

struct BitPacker {
  std::uint8_t* next;  ///< It may write up to 8 bytes past the last that it keeps.
  std::uint64_t pending = 0;
  unsigned pending_bits = 0;

  /// Takes up to 56 bits.
  void put(std::uint64_t bits, unsigned count) {
    pending |= bits << pending_bits;
    pending_bits += count;
    std::memcpy(next, &pending, sizeof pending);
    next += pending_bits / 8;
    pending >>= pending_bits & ~7U;
    pending_bits %= 8;
  }
};

void put_block_header(BitPacker& packer, const CodeLengths& lengths) {
  packer.put(0b100, 3);  // Not the last block, and with codes of its own.
  packer.put(symbol_count - 257, 5);
  packer.put(2 - 1, 5);   // Two distances, since some decoders refuse a lone code.
  packer.put(19 - 4, 4);  // Each length from 0 to 15 is given in 4 bits, and none by repetition.
  for (int i = 0; i < 19; ++i) packer.put(i < 3 ? 0 : 4, 3);
  for (const std::uint8_t length : lengths) packer.put(reversed(length, 4), 4);
  for (int distance = 1; distance <= 2; ++distance) packer.put(reversed(1, 4), 4);
}

}  // namespace

void append_run_block(Bytes& out, std::span<const std::uint8_t> plain) {
  const std::vector<Stretch> stretches = find_stretches(plain);
  const CodeLengths lengths = code_lengths(count_symbols(plain.data(), stretches));
  const auto codes = canonical_codes(lengths);
  constexpr std::size_t most_header_bytes = 256;
  const auto block =
      std::make_unique_for_overwrite<std::uint8_t[]>(2 * plain.size() + most_header_bytes);
  BitPacker header{block.get()};
  put_block_header(header, lengths);

  // A copy whose address is never taken stays in registers.
  BitPacker packer = header;
  const std::uint8_t* bytes = plain.data();
  for (const auto [literals, repeats] : stretches) {
    const std::uint8_t* end = bytes + literals;
    for (; end - bytes >= 4; bytes += 4) {
      std::uint64_t bits = 0;
      unsigned count = 0;
      for (int i = 3; i >= 0; --i) {
        bits = bits << lengths[bytes[i]] | codes[bytes[i]];
        count += lengths[bytes[i]];
      }
      packer.put(bits, count);
    }
    for (; bytes < end; ++bytes) packer.put(codes[*bytes], lengths[*bytes]);
    if (repeats == 0) continue;
    const auto [symbol, extra_bits, extra] = copy_length(repeats);
    // The last bit is 0, for a distance of 1.
    packer.put(codes[symbol] | extra << lengths[symbol], lengths[symbol] + extra_bits + 1);
    bytes += repeats;
  }
  packer.put(codes[end_of_block], lengths[end_of_block]);
  // An empty stored block reaches the next whole byte.
  packer.put(0, 3);
  packer.put(0, -packer.pending_bits % 8);
  packer.put(0xffff0000, 32);
  append(out, {block.get(), packer.next});
}

}  // namespace whorl::media

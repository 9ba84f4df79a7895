#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace whorl::cpu {

/// `generic` is four-lane vectors in whatever instructions the processor has (NEON on ARM64).
enum class Isa : std::uint8_t { generic, avx2, avx512 };

/// What this processor can run, the fastest first. `generic` is always there.
std::vector<Isa> supported_isas();

std::string_view name_of(Isa isa);
std::optional<Isa> isa_named(std::string_view name);

}  // namespace whorl::cpu

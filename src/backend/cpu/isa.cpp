#include "backend/cpu/isa.h"

namespace whorl::cpu {

std::vector<Isa> supported_isas() {
  std::vector<Isa> isas;
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
      __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vl")) {
    isas.push_back(Isa::avx512);
  }
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
      __builtin_cpu_supports("bmi2")) {
    isas.push_back(Isa::avx2);
  }
#endif
  isas.push_back(Isa::generic);
  return isas;
}

std::string_view name_of(Isa isa) {
  return isa == Isa::avx512 ? "avx512" : isa == Isa::avx2 ? "avx2" : "generic";
}

std::optional<Isa> isa_named(std::string_view name) {
  for (const Isa isa : {Isa::generic, Isa::avx2, Isa::avx512}) {
    if (name == name_of(isa)) return isa;
  }
#ifdef __aarch64__
  if (name == "neon") return Isa::generic;
#endif
  return std::nullopt;
}

}  // namespace whorl::cpu

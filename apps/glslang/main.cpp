// Compiles the fragment shader on standard input to SPIR-V on standard output.
//
// A few lines of GLSL can make glslang take gigabytes or overflow its stack, so it runs here, in a
// process of its own, and never in the caller's.

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <string>
#include <string_view>
#include <vector>

#include "glsl/helper_protocol.h"

namespace {

using whorl::glsl::helper::Status;

/// Skips all destructors: freeing glslang's tables takes as long as a small shader does.
[[noreturn]] void finish(Status status, const char* message = "") {
  // The caller keeps only the last 64 KB, and the first errors matter most.
  std::fprintf(stderr, "%.60000s", message);
  std::fflush(stdout);
  std::_Exit(static_cast<int>(status));
}

void set_limit(int resource, rlim_t most) {
  rlimit limit{};
  ::getrlimit(resource, &limit);
  limit.rlim_cur = std::min(most, limit.rlim_max);
  ::setrlimit(resource, &limit);
}

void contain(rlim_t memory) {
  namespace helper = whorl::glsl::helper;
  set_limit(RLIMIT_CORE, 0);
  set_limit(RLIMIT_DATA, memory);
  set_limit(RLIMIT_STACK, rlim_t{helper::stack_megabytes} << 20);
  set_limit(RLIMIT_CPU, helper::seconds);
  std::set_new_handler([] { finish(Status::out_of_memory); });
}

/// Page faults take a fifth of a small shader's time, so the heap starts on huge pages.
void prepare_heap() {
  constexpr std::size_t huge_page = 2 << 20;
  constexpr std::size_t size = 4 * huge_page;
  ::mallopt(M_MMAP_THRESHOLD, 4 * size);
  ::mallopt(M_TRIM_THRESHOLD, 4 * size);
  char* block = static_cast<char*>(std::malloc(size));
  if (block == nullptr) finish(Status::out_of_memory);
  const std::size_t gap = -reinterpret_cast<std::uintptr_t>(block) % huge_page;
  ::madvise(block + gap, size - huge_page, MADV_HUGEPAGE);
  // Shrinking frees the huge pages for use, and keeps the small ones before them out of it.
  [[maybe_unused]] static void* const kept = std::realloc(block, gap + 1);
}

std::string read_input() {
  std::string text;
  std::array<char, 65536> block;
  while (const std::size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
    text.append(block.data(), count);
  }
  return text;
}

}  // namespace

int main(int count, char** arguments) {
  namespace helper = whorl::glsl::helper;
  contain(count > 1 ? std::strtoull(arguments[1], nullptr, 10) : helper::most_memory);
  const bool goes_on = count > 2 && std::string_view(arguments[2]) == helper::every_error;
  prepare_heap();
  const std::string text = read_input();
  const char* start = text.data();
  const int length = static_cast<int>(text.size());

  // glslang refuses ES 1.00 and 3.00 for a SPIR-V target, so it is given none. The translation
  // works all the same, and keeps uniforms that stand outside a block.
  glslang::InitializeProcess();
  glslang::TShader shader(EShLangFragment);
  shader.setStringsWithLengths(&start, &length, 1);
  const auto rules = static_cast<EShMessages>(EShMsgRelaxedErrors | EShMsgSuppressWarnings |
                                              (goes_on ? EShMsgCascadingErrors : EShMsgDefault));
  if (!shader.parse(GetDefaultResources(), 100, false, rules)) {
    finish(Status::refused, shader.getInfoLog());
  }
  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(rules)) finish(Status::refused, program.getInfoLog());

  glslang::SpvOptions options;
  options.generateDebugInfo = true;
  options.disableOptimizer = true;
  std::vector<unsigned> words;
  glslang::GlslangToSpv(*program.getIntermediate(EShLangFragment), words, &options);
  std::fwrite(words.data(), sizeof(unsigned), words.size(), stdout);
  finish(Status::compiled);
}

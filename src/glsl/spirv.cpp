#include "glsl/spirv.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <string>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "glsl/helper_protocol.h"
#include "os/disk_cache.h"
#include "os/process.h"
#include "os/system.h"

namespace whorl::glsl {
namespace {

namespace fs = std::filesystem;

/// An answer is one of these letters, then the SPIR-V or glslang's messages.
constexpr char compiled_mark = 'S';
constexpr char refused_mark = 'E';

enum class Errors : std::uint8_t { first, every };

std::string cache_key(const fs::path& program, std::string_view text, Errors errors) {
  std::error_code error;
  return fmt::format("spirv {} {} {}\n{}", errors == Errors::every, fs::file_size(program, error),
                     fs::last_write_time(program, error).time_since_epoch().count(), text);
}

[[noreturn]] void explain_death(const os::ProcessResult& result, std::int64_t memory) {
  using End = os::ProcessResult::End;
  if (result.end == End::cancelled) throw Failure(Code::cancelled, "cancelled");
  if (result.end == End::timed_out || (result.end == End::signalled && result.code == SIGXCPU)) {
    throw ShaderFault(
        Code::limit,
        fmt::format("compiling this shader takes longer than the limit of {} s", helper::seconds));
  }
  if (result.end == End::exited && result.code == static_cast<int>(helper::Status::out_of_memory)) {
    std::vector<Hint> hints;
    if (memory < helper::most_memory)
      hints.push_back({OptionId::max_memory, "SIZE", "to allow more"});
    throw ShaderFault(
        Code::limit,
        "compiling this shader takes more memory than the limit of " + in_units(memory), 0, hints);
  }
  if (result.end == End::signalled && result.code == SIGSEGV) {
    throw ShaderFault(Code::limit, fmt::format("the GLSL compiler crashed on this shader; the "
                                               "usual cause is an expression too long for "
                                               "its stack limit of {} MB",
                                               helper::stack_megabytes));
  }
  throw Failure(Code::system,
                fmt::format("the GLSL compiler stopped with {} {}",
                            result.end == End::signalled ? "signal" : "status", result.code));
}

std::string run_helper(const fs::path& program, std::string_view text, Errors errors,
                       const SpirvOptions& options) {
  const std::int64_t memory = std::min(helper::most_memory, memory_available());
  // The program cannot say that it lacks memory until it has started.
  constexpr std::int64_t least_memory = 10'000'000;
  if (memory < least_memory)
    refuse_memory("compiling a shader", least_memory, MemoryBudget::current()->limit().bytes);
  std::vector<std::string> arguments = {std::to_string(memory)};
  if (errors == Errors::every) arguments.emplace_back(helper::every_error);
  os::Process process({.program = program,
                       .arguments = arguments,
                       .time_limit = std::chrono::seconds(helper::seconds + 10),
                       .cancel = options.cancel});
  // If it stops reading, its status says why.
  static_cast<void>(process.write(std::as_bytes(std::span(text))));
  const os::ProcessResult result = process.finish();
  // In a host program that ignores SIGCHLD every status reads as 0, so the streams decide.
  if (result.succeeded() && !result.output.empty()) return compiled_mark + result.output;
  const bool refused = result.end == os::ProcessResult::End::exited &&
                       result.code == static_cast<int>(helper::Status::refused);
  if (refused || (result.succeeded() && !result.errors.empty()))
    return refused_mark + result.errors;
  explain_death(result, memory);
}

std::string ask_helper(std::string_view text, Errors errors, const SpirvOptions& options) {
  const fs::path program = os::find_own_part("whorl-glslang", "compiles GLSL");
  const std::string key = cache_key(program, text, errors);
  std::string answer = options.cache != nullptr ? options.cache->find(key).value_or("") : "";
  if (answer.empty()) {
    answer = run_helper(program, text, errors, options);
    // Refusals are kept too, since a shader may be tried at several versions.
    if (options.cache != nullptr) options.cache->store(key, answer);
  }
  return answer;
}

constexpr std::string_view error_heading = "ERROR: ";

/// glslang writes `ERROR: 0:LINE: message`, with no place for a fault of the whole shader.
ShaderFault first_error(std::string_view log) {
  if (const std::size_t start = log.find(error_heading); start != std::string_view::npos) {
    log.remove_prefix(start + error_heading.size());
  }
  // The name of a function without a body stands on a line of its own.
  std::size_t length = log.find('\n');
  if (log.substr(0, length).ends_with("found: ")) length = log.find('\n', length + 1);
  log = log.substr(0, length);
  int line = 0;
  if (const std::size_t end = log.find(": "); log.starts_with("0:") && end != log.npos) {
    std::from_chars(&log[2], &log[end], line);
    log.remove_prefix(end + 2);
  }
  return ShaderFault(Code::shader_error, std::string(log.substr(0, log.find_last_not_of(' ') + 1)),
                     line);
}

}  // namespace

std::vector<std::uint32_t> compile_to_spirv(std::string_view text, const SpirvOptions& options) {
  const std::string answer = ask_helper(text, Errors::first, options);
  const std::string_view body = std::string_view(answer).substr(1);
  if (answer.front() == refused_mark) throw first_error(body);
  std::vector<std::uint32_t> words(body.size() / sizeof(std::uint32_t));
  std::memcpy(words.data(), body.data(), words.size() * sizeof(std::uint32_t));
  return words;
}

std::vector<ShaderFault> find_faults(std::string_view text, const SpirvOptions& options) {
  const std::string answer = ask_helper(text, Errors::every, options);
  std::vector<ShaderFault> faults;
  if (answer.front() != refused_mark) return faults;
  for (const std::string_view line : split_lines(std::string_view(answer).substr(1))) {
    if (!line.starts_with(error_heading) || contains_any(line, {"compilation terminated"}))
      continue;
    if (ShaderFault fault = first_error(line); fault.line() > 0) faults.push_back(std::move(fault));
  }
  return faults;
}

}  // namespace whorl::glsl

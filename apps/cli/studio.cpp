#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <memory>

#include "commands.h"
#include "console.h"
#include "studio_options.h"

namespace whorl::cli {
namespace {

/// It is a program of its own, so that the other commands start without Qt.
int start_studio(const StudioRequest& request) {
  std::error_code error;
  const std::filesystem::path program =
      std::filesystem::read_symlink("/proc/self/exe", error).replace_filename("whorl-studio");
  std::vector<std::string> words = {program};
  for (const GivenOption& option : request.given) words.push_back(option.word());
  if (!request.input.empty()) words.insert(words.end(), {"--", request.input});
  std::vector<char*> pointers(words.size() + 1);
  std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
  ::execv(program.c_str(), pointers.data());
  const int reason = errno;
  print_error(
      reason == ENOENT
          ? fmt::format("the studio is not at '{}'; install the package whorl-studio, or in "
                        "a clone use 'scripts/run studio'",
                        program.string())
          : fmt::format("cannot start '{}': {}", program.string(), std::strerror(reason)));
  return exit_failed;
}

}  // namespace

Command studio_command() {
  const auto request = std::make_shared<StudioRequest>();
  Command command = describe_studio(*request);
  command.run = [request] { return start_studio(*request); };
  return command;
}

}  // namespace whorl::cli

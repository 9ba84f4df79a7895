#include "whorl/compare.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <memory>

#include "commands.h"
#include "compare_options.h"
#include "console.h"
#include "interruption.h"
#include "whorl/text.h"

namespace whorl::cli {
namespace {

// As for diff.
constexpr int exit_same = 0;
constexpr int exit_different = 1;
constexpr int exit_trouble = 2;

constexpr const char* compare_examples = R"(Exit status: 0 same, 1 different, 2 trouble.

Examples:
  whorl compare expected.png actual.png --tolerance 2 --diff diff.png
  whorl compare expected actual --diff differences --junit report.xml)";

using Outcome = FileComparison::Outcome;

void print_as_text(const std::vector<FileComparison>& files, const CompareRequest& request) {
  const bool are_folders = std::filesystem::is_directory(request.first);
  for (const FileComparison& file : files) {
    std::ranges::for_each(file.errors, print);
    const bool is_same = file.outcome == Outcome::same;
    if (file.outcome == Outcome::unreadable || (is_same && are_folders)) continue;
    const std::string heading =
        are_folders ? printable(file.name.string()) : to_string(file.outcome);
    std::puts(fmt::format("{}: {}", heading, describe(file, request.options)).c_str());
  }
  if (!are_folders) return;
  const auto differing =
      std::ssize(files) - std::ranges::count(files, Outcome::same, &FileComparison::outcome);
  std::puts(fmt::format("{}: {} of {} files differ", differing == 0 ? "same" : "different",
                        differing, files.size())
                .c_str());
}

int compare(const CompareRequest& request) {
  const Result<std::vector<FileComparison>> files =
      compare_files(request.first, request.second, request.options);
  if (cancelled()) return exit_trouble;
  if (request.json) {
    print_json(comparison_json(files, request.options));
  } else if (files) {
    print_as_text(*files, request);
  } else {
    report_failure(files.errors());
  }
  if (!files) return exit_trouble;
  const auto count = [&](Outcome outcome) {
    return std::ranges::count(*files, outcome, &FileComparison::outcome);
  };
  if (count(Outcome::unreadable) > 0) return exit_trouble;
  return count(Outcome::same) == std::ssize(*files) ? exit_same : exit_different;
}

}  // namespace

Command compare_command() {
  const auto shared = std::make_shared<CompareRequest>();
  CompareRequest& request = *shared;
  request.options.cancel = &cancelled();
  return {.name = "compare",
          .summary = "Compare two pictures, animations or folders, for tests",
          .groups = compare_options(request),
          .examples = compare_examples,
          .run = [shared] { return compare(*shared); }};
}

}  // namespace whorl::cli

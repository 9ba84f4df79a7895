#include "whorl/compare.h"

#include <fmt/core.h>
#include <strings.h>

#include <cstdio>
#include <memory>

#include "commands.h"
#include "console.h"
#include "values.h"

namespace whorl::cli {
namespace {

// As for diff.
constexpr int exit_same = 0;
constexpr int exit_different = 1;
constexpr int exit_trouble = 2;

constexpr const char* compare_examples = R"(Exit status: 0 same, 1 different, 2 trouble.

Example:
  whorl compare expected.png actual.png --tolerance 2 --diff diff.png)";

struct CompareRequest {
  std::string first;
  std::string second;
  CompareOptions options;
  std::int64_t max_pixels = 0;
};

int compare(const CompareRequest& request) {
  if (request.options.tolerance < 0 || request.max_pixels < 0) {
    throw UsageError("--tolerance and --max-pixels cannot be negative");
  }
  const auto& picture = request.options.difference_picture;
  if (picture && ::strcasecmp(picture->extension().c_str(), ".png") != 0) {
    throw UsageError("--diff writes a PNG, so its name must end in .png");
  }
  const Result<Comparison> result =
      compare_pictures(request.first, request.second, request.options);
  if (!result) {
    report_failure(result.errors());
    return exit_trouble;
  }
  const Size size = result->first_size;
  if (size != result->second_size) {
    std::puts(fmt::format("different: the sizes are {}x{} and {}x{}", size.width, size.height,
                          result->second_size.width, result->second_size.height)
                  .c_str());
    return exit_different;
  }
  const bool same = result->different_pixels <= request.max_pixels;
  std::puts(fmt::format(
                "{}: {} of {} pixels differ by over {:g}; the largest difference is {:.4g} of 255",
                same ? "same" : "different", result->different_pixels,
                static_cast<std::int64_t>(size.width) * size.height, request.options.tolerance,
                result->largest_difference)
                .c_str());
  return same ? exit_same : exit_different;
}

}  // namespace

Command compare_command() {
  const auto shared = std::make_shared<CompareRequest>();
  CompareRequest& request = *shared;
  return {
      .name = "compare",
      .summary = "Compare two pictures, for tests",
      .groups = {{"Options",
                  {{"A", "FILE", "A picture", [&](Text text) { request.first = text; }, false,
                    true},
                   {"B", "FILE", "Another", [&](Text text) { request.second = text; }, false, true},
                   {"--tolerance", "N", "How far a channel may be off, of 255; default 0",
                    [&](Text text) { request.options.tolerance = read_number(text); }},
                   {"--max-pixels", "N", "How many pixels may be further off; default 0",
                    [&](Text text) { request.max_pixels = read_count(text); }},
                   {"--diff", "FILE", "Write a PNG with those pixels in red",
                    [&](Text text) { request.options.difference_picture = text; }}}}},
      .examples = compare_examples,
      .run = [shared] { return compare(*shared); }};
}

}  // namespace whorl::cli

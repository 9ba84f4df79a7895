#include "export/compare_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/text.h"

namespace whorl::exporting {
namespace {

using Outcome = FileComparison::Outcome;

std::string describe_pixels(std::int64_t different, double largest, Size size, double tolerance) {
  return fmt::format("{} of {} pixels differ by over {:g}; the largest difference is {:.4g} of 255",
                     different, std::int64_t{size.width} * size.height, tolerance, largest);
}

std::string describe_frames(const FileComparison& file, double tolerance) {
  std::string text = fmt::format("{} of {} frames differ", file.frames.size(),
                                 std::min(file.first_frames, file.second_frames));
  if (file.first_frames != file.second_frames)
    text +=
        fmt::format("; the lengths are {} and {} frames", file.first_frames, file.second_frames);
  if (file.mistimed_frame)
    text += fmt::format("; the timing differs from frame {} on", *file.mistimed_frame);
  if (file.different_tags) text += "; the named animations differ";
  for (const FrameDifference& one : file.frames) {
    text += fmt::format("\n  frame {}: {}", one.frame,
                        describe_pixels(one.different_pixels, one.largest_difference,
                                        file.pixels.first_size, tolerance));
  }
  return text;
}

/// For an attribute or an element. What XML cannot hold at all becomes U+FFFD.
std::string xml_text(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text[0]);
    const std::string_view character =
        text.substr(0, std::max<std::size_t>(character_length(text), 1));
    if (is_one_of(character, {"&", "<", ">", "\"", "\t", "\n", "\r"})) {
      result += fmt::format("&#{};", static_cast<int>(byte));
    } else if (byte < ' ' || (byte >= 0x80 && character.size() == 1) ||
               is_one_of(character, {"\xEF\xBF\xBE", "\xEF\xBF\xBF"})) {
      result += "\uFFFD";
    } else {
      result += character;
    }
    text.remove_prefix(character.size());
  }
  return result;
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array names = {"same", "different", "only_in_first", "only_in_second",
                                "unreadable"};
  return names.at(static_cast<std::size_t>(outcome));
}

std::string describe_comparison(const FileComparison& file, const CompareOptions& options) {
  if (file.outcome == Outcome::only_in_first) return "it is only in the first folder";
  if (file.outcome == Outcome::only_in_second) return "it is only in the second folder";
  if (file.outcome == Outcome::unreadable) return file.errors.at(0).message;
  const auto& [first, second, different, largest] = file.pixels;
  if (first != second)
    return fmt::format("the sizes are {}x{} and {}x{}", first.width, first.height, second.width,
                       second.height);
  if (file.first_frames > 1 || file.second_frames > 1 || file.mistimed_frame || file.different_tags)
    return describe_frames(file, options.tolerance);
  return describe_pixels(different, largest, first, options.tolerance);
}

std::string junit_report(std::span<const FileComparison> files, std::string_view suite,
                         const CompareOptions& options) {
  const auto errors = std::ranges::count(files, Outcome::unreadable, &FileComparison::outcome);
  const auto passes = std::ranges::count(files, Outcome::same, &FileComparison::outcome);
  std::string xml = fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\">\n",
      xml_text(suite), files.size(), std::ssize(files) - passes - errors, errors);
  for (const FileComparison& file : files) {
    xml += fmt::format(R"(    <testcase classname="whorl.compare" name="{}">)",
                       xml_text(file.name.string()));
    if (file.outcome != Outcome::same) {
      const std::string text = describe_comparison(file, options);
      xml += fmt::format(R"(<{0} type="{1}" message="{2}">{3}</{0}>)",
                         file.outcome == Outcome::unreadable ? "error" : "failure",
                         name_of(file.outcome), xml_text(text.substr(0, text.find('\n'))),
                         xml_text(text));
    }
    xml += "</testcase>\n";
  }
  return xml + "  </testsuite>\n</testsuites>\n";
}

}  // namespace whorl::exporting

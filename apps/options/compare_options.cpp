#include "compare_options.h"

#include "values.h"

namespace whorl::cli {
namespace {

nlohmann::ordered_json difference_json(const FileComparison& file, const CompareOptions& options) {
  using Outcome = FileComparison::Outcome;
  nlohmann::ordered_json json = {{"name", file.name.string()},
                                 {"outcome", to_string(file.outcome)},
                                 {"message", describe(file, options)}};
  if (file.outcome == Outcome::unreadable) json["diagnostics"] = file.errors;
  if (file.outcome != Outcome::same && file.outcome != Outcome::different) return json;
  auto frames = nlohmann::ordered_json::array();
  for (const FrameDifference& one : file.frames) {
    frames.push_back({{"frame", one.frame},
                      {"different_pixels", one.different_pixels},
                      {"largest_difference", one.largest_difference}});
  }
  json.update({{"sizes", {file.pixels.first_size, file.pixels.second_size}},
               {"lengths", {file.first_frames, file.second_frames}},
               {"different_pixels", file.pixels.different_pixels},
               {"largest_difference", file.pixels.largest_difference},
               {"frames", frames},
               {"mistimed_frame", file.mistimed_frame},
               {"different_tags", file.different_tags}});
  return json;
}

}  // namespace

std::vector<OptionGroup> compare_options(CompareRequest& request) {
  return {{"Options",
           {{"A", "FILE", "A picture, an animation, frames/%04d.png, or a folder",
             [&](Text text) { request.first = text; }, false, true},
            {"B", "FILE", "Another", [&](Text text) { request.second = text; }, false, true},
            {"--tolerance", "N", "How far a channel may be off, of 255; default 0",
             [&](Text text) { request.options.tolerance = read_number(text); }},
            {"--max-pixels", "N", "How many pixels of a frame may be further off; default 0",
             [&](Text text) { request.options.max_pixels = read_count(text); }},
            {"--diff", "FILE", "Draw those pixels in red, in a PNG or a folder of them",
             [&](Text text) { request.options.difference_picture = text; }},
            {"--json", "", "Print an object that lists the differences",
             [&](Text) { request.json = true; }},
            {"--junit", "FILE", "Write a JUnit report, with a test for each file",
             [&](Text text) { request.options.junit_report = text; }}}}};
}

nlohmann::ordered_json comparison_json(const Result<std::vector<FileComparison>>& files,
                                       const CompareOptions& options) {
  const std::vector<FileComparison> none;
  const std::vector<FileComparison>& all = files ? *files : none;
  auto differences = nlohmann::ordered_json::array();
  for (const FileComparison& file : all) {
    if (file.outcome != FileComparison::Outcome::same)
      differences.push_back(difference_json(file, options));
  }
  return {{"same", files && differences.empty()},
          {"compared", all.size()},
          {"differences", differences},
          {"diagnostics", files.errors()}};
}

}  // namespace whorl::cli

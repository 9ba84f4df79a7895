#include "export/compare_files.h"

#include <fmt/core.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <map>
#include <memory>
#include <numeric>
#include <set>
#include <tuple>
#include <utility>
#include <variant>

#include "base/file_name.h"
#include "base/report.h"
#include "export/animation.h"
#include "export/compare.h"
#include "export/compare_report.h"
#include "export/difference_labels.h"
#include "export/folder.h"
#include "export/inputs.h"
#include "export/sheet_file.h"
#include "media/input.h"
#include "media/video_reader.h"
#include "os/atomic_file.h"
#include "render/parallel.h"

namespace whorl::exporting {
namespace {

namespace fs = std::filesystem;
using Outcome = FileComparison::Outcome;

/// A picture or an animation, whose frames are read in order.
class ComparedFrames {
 public:
  /// A sheet's picture may lie anywhere under `folders`.
  ComparedFrames(const fs::path& file, const std::vector<fs::path>& folders,
                 const std::atomic<bool>* cancel) {
    std::optional<media::Clip> clip =
        open_animation(file, {.allowed_folders = folders, .cancel = cancel});
    is_timed_ = !clip;
    if (clip && names_sheet(file)) {
      SheetFile sheet = read_sheet(file, folders);
      is_timed_ = std::ranges::any_of(sheet.cells, &SheetCell::milliseconds);
      tags_ = std::move(sheet.tags);
    }
    if (!clip) {
      std::variant<media::Image, media::Clip> opened = media::open_input(file, cancel);
      if (auto* image = std::get_if<media::Image>(&opened)) {
        still_ = std::move(*image);
        is_timed_ = false;
        return;
      }
      clip = std::get<media::Clip>(std::move(opened));
    }
    if (!clip->video)
      throw Failure(Code::invalid_value,
                    fmt::format("'{}' has sound, but no pictures", file.string()));
    track_ = *clip->video;
    reader_ = media::open_video(*clip, cancel);
  }

  [[nodiscard]] Size size() const { return reader_ ? track_.size : still_.size(); }
  [[nodiscard]] std::int64_t count() const {
    if (!reader_) return 1;
    return track_.times ? std::ssize(*track_.times) - 1
                        : std::max(std::llround(track_.duration * track_.fps), 1LL);
  }
  /// Whether the file itself says when its frames show.
  [[nodiscard]] bool is_timed() const { return is_timed_; }
  [[nodiscard]] double start_of(std::int64_t index) const {
    return track_.times ? track_.times->at(index) : static_cast<double>(index) / track_.fps;
  }

  /// Only two sheets have tags to differ in.
  [[nodiscard]] bool has_other_tags_than(const ComparedFrames& other) const {
    const auto parts = [](const SheetTag& tag) {
      return std::tie(tag.name, tag.frames, tag.loops);
    };
    return tags_ && other.tags_ && !std::ranges::equal(*tags_, *other.tags_, {}, parts, parts);
  }

  /// It lasts until the next call.
  const media::Image& frame(std::int64_t index) {
    return reader_ ? *reader_->frame_at(std::midpoint(start_of(index), start_of(index + 1))).image
                   : still_;
  }

 private:
  media::Image still_;
  media::VideoTrack track_;
  std::unique_ptr<media::VideoReader> reader_;
  bool is_timed_ = false;
  std::optional<std::vector<SheetTag>> tags_;
};

/// Adds the media and sheets under `root / name`, without hidden files and folders. Links are
/// followed, unless they lead back to one of the `enclosing` folders.
void add_media(const fs::path& root, const fs::path& name, std::set<fs::path> enclosing,
               std::vector<fs::path>& names) {
  if (!enclosing.insert(fs::canonical(root / name)).second) return;
  for (const fs::directory_entry& entry : fs::directory_iterator(root / name)) {
    const fs::path last = entry.path().filename();
    if (last.native().starts_with('.')) continue;
    if (std::error_code ignored; entry.is_directory(ignored)) {
      add_media(root, name / last, enclosing, names);
    } else if (has_media_ending(last) || looks_like_sheet(entry.path())) {
      names.push_back(name / last);
    }
  }
}

std::vector<fs::path> media_within(const fs::path& folder) {
  std::vector<fs::path> names;
  add_media(folder, {}, {}, names);
  return names;
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  const fs::path way =
      fs::weakly_canonical(fs::absolute(path)).lexically_relative(fs::canonical(folder));
  return !way.empty() && *way.begin() != "..";
}

/// One call of compare_paths.
class PathComparison {
 public:
  PathComparison(fs::path first, fs::path second, const CompareOptions& options)
      : first_(std::move(first)),
        second_(std::move(second)),
        options_(options),
        are_folders_(fs::is_directory(first_)),
        files_(list_files()),
        inputs_(input_paths()),
        labels_(first_) {}

  std::vector<FileComparison> run() && {
    check_outputs();
    remove_earlier_differences();
    render::for_each_in_parallel(files_.size(), [&](std::size_t i) {
      // A thread that waits within one pair must not open another meanwhile.
      if (files_[i].outcome == Outcome::same)
        tbb::this_task_arena::isolate([&] { try_pair(files_[i]); });
    });
    return std::move(files_);
  }

 private:
  [[nodiscard]] std::vector<FileComparison> list_files() const {
    if (are_folders_ != fs::is_directory(second_)) {
      const fs::path& other = are_folders_ ? second_ : first_;
      throw Failure(Code::unreadable_file,
                    fmt::format("'{}' is a folder, but '{}' is {}",
                                (are_folders_ ? first_ : second_).string(), other.string(),
                                fs::exists(other) ? "a file" : "not there"));
    }
    if (!are_folders_) return {{.name = second_}};
    std::map<fs::path, Outcome> names;
    for (const fs::path& name : media_within(first_)) names[name] = Outcome::only_in_first;
    for (const fs::path& name : media_within(second_)) {
      const Outcome outcome = names.contains(name) ? Outcome::same : Outcome::only_in_second;
      names[name] = outcome;
    }
    // A test that compared nothing must not pass.
    if (names.empty()) {
      throw Failure(Code::unreadable_file,
                    fmt::format("there is no picture or animation in '{}' or '{}'", first_.string(),
                                second_.string()));
    }
    std::vector<FileComparison> files;
    for (const auto& [name, outcome] : names) files.push_back({.name = name, .outcome = outcome});
    return files;
  }

  [[nodiscard]] fs::path within(const fs::path& side, const FileComparison& file) const {
    return are_folders_ ? side / file.name : side;
  }

  [[nodiscard]] std::vector<fs::path> input_paths() const {
    std::vector<fs::path> paths;
    for (const fs::path& side : {first_, second_}) {
      for (const FileComparison& file : files_) {
        paths.push_back(within(side, file));
        if (are_folders_ && !names_sheet(file.name)) continue;
        paths.append_range(pictures_of(within(side, file), {side}));
      }
    }
    return paths;
  }

  [[nodiscard]] bool draws_one_difference() const {
    return options_.difference_picture && ending_of(*options_.difference_picture) == ".png";
  }

  void check_outputs() const {
    if (options_.junit_report) inputs_.check(*options_.junit_report);
    if (!options_.difference_picture) return;
    const fs::path& path = *options_.difference_picture;
    if (are_folders_ &&
        (draws_one_difference() || lies_within(path, first_) || lies_within(path, second_))) {
      throw Failure(Code::invalid_option,
                    "the differences of two folders go into a folder outside both");
    }
    if (!are_folders_ && !draws_one_difference() && path.has_extension() &&
        !fs::is_directory(path)) {
      throw Failure(Code::invalid_option,
                    "differences are drawn in a .png, or in a folder of them");
    }
    inputs_.check(path);
  }

  [[nodiscard]] fs::path short_name(const FileComparison& file) const {
    return are_folders_ ? file.name : file.name.filename();
  }

  void remove_earlier_differences() const {
    if (!options_.difference_picture) return;
    std::set<fs::path> names;
    for (const FileComparison& file : files_) names.insert(short_name(file));
    labels_.remove_earlier(*options_.difference_picture, names, inputs_);
  }

  void try_pair(FileComparison& file) const {
    try {
      compare_pair(file);
    } catch (const Failure& failure) {
      const Code code = failure.diagnostics()[0].code;
      if (code == Code::cancelled || code == Code::cannot_write || code == Code::would_overwrite)
        throw;
      file = {.name = file.name, .outcome = Outcome::unreadable, .errors = failure.diagnostics()};
    }
  }

  void compare_pair(FileComparison& file) const {
    ComparedFrames one(within(first_, file), {first_}, options_.cancel);
    ComparedFrames other(within(second_, file), {second_}, options_.cancel);
    file.pixels = {one.size(), other.size()};
    file.different_tags = one.has_other_tags_than(other);
    file.first_frames = one.count();
    file.second_frames = other.count();
    const std::int64_t shared =
        one.size() == other.size() ? std::min(one.count(), other.count()) : 0;
    // A GIF counts in hundredths of a second.
    constexpr double coarsest_tick = 0.0101;
    for (std::int64_t i = 0; i < shared; ++i) {
      check_not_cancelled({.cancel = options_.cancel});
      compare_frame(one.frame(i), other.frame(i), i, file);
      if (!file.mistimed_frame && one.is_timed() && other.is_timed() &&
          std::abs(one.start_of(i + 1) - other.start_of(i + 1)) > coarsest_tick) {
        file.mistimed_frame = i;
      }
    }
    if (shared != one.count() || shared != other.count() || !file.frames.empty() ||
        file.mistimed_frame || file.different_tags) {
      file.outcome = Outcome::different;
    }
  }

  void compare_frame(const media::Image& one, const media::Image& other, std::int64_t index,
                     FileComparison& file) const {
    const Comparison found = compare_images(one, other, options_.tolerance);
    file.pixels.different_pixels += found.different_pixels;
    file.pixels.largest_difference =
        std::max(file.pixels.largest_difference, found.largest_difference);
    const bool differs = found.different_pixels > options_.max_pixels;
    if (differs) file.frames.push_back({index, found.different_pixels, found.largest_difference});
    if (!options_.difference_picture) return;
    const bool is_still = file.first_frames == 1 && file.second_frames == 1;
    fs::path path = *options_.difference_picture;
    if (draws_one_difference()) {
      const bool is_first_difference = differs && file.frames.size() == 1;
      if (!is_still && !is_first_difference) return;
    } else {
      if (!differs) return;
      path /= short_name(file);
      if (!is_still) path += fmt::format(".{:04}", index);
      if (ending_of(path) != ".png") path += ".png";
      // Opening the file reports any failure, with the reason.
      std::error_code ignored;
      fs::create_directories(path.parent_path(), ignored);
    }
    inputs_.check(path);
    write_difference(one, other, options_.tolerance, path);
    labels_.attach(path, short_name(file));
  }

  fs::path first_;
  fs::path second_;
  const CompareOptions& options_;
  bool are_folders_;
  std::vector<FileComparison> files_;
  ProtectedFiles inputs_;
  DifferenceLabels labels_;
};

void write_report(const std::vector<FileComparison>& files, const std::string& suite,
                  const CompareOptions& options) {
  const fs::path& path = options.junit_report.value();
  // Opening the file reports any failure, with the reason.
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  os::AtomicFile report(path);
  report.write(junit_report(files, suite, options));
  report.commit();
}

/// After a failure the inputs are not all known, so whatever could be one is left alone.
bool may_be_input(const fs::path& path, const fs::path& first, const fs::path& second) {
  std::error_code ignored;
  return fs::exists(path, ignored) &&
         (has_media_ending(path) || looks_like_sheet(path) ||
          fs::equivalent(path, first, ignored) || fs::equivalent(path, second, ignored));
}

}  // namespace

std::vector<FileComparison> compare_paths(const fs::path& first, const fs::path& second,
                                          const CompareOptions& options) {
  const std::string suite = fmt::format("{} and {}", first.string(), second.string());
  std::vector<FileComparison> files;
  try {
    if (std::isnan(options.tolerance) || options.tolerance < 0 || options.max_pixels < 0) {
      throw Failure(Code::invalid_option, "a tolerance or a number of pixels cannot be negative");
    }
    files = PathComparison(first, second, options).run();
  } catch (const std::exception& error) {
    // An earlier report that passed would otherwise stand for this comparison.
    if (options.junit_report && !may_be_input(*options.junit_report, first, second)) {
      write_report(
          {{.name = suite, .outcome = Outcome::unreadable, .errors = {{.message = error.what()}}}},
          suite, options);
    }
    throw;
  }
  if (options.junit_report) write_report(files, suite, options);
  return files;
}

}  // namespace whorl::exporting

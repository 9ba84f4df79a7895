#include "export/animation.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <memory>
#include <utility>

#include "base/error.h"
#include "export/numbered_name.h"
#include "export/sheet_file.h"
#include "media/input.h"
#include "media/pixels.h"
#include "media/video_reader.h"

namespace whorl::exporting {
namespace {

namespace fs = std::filesystem;

using LoadFrame = std::function<media::Image(std::size_t index, const std::atomic<bool>* cancel)>;

class AnimationReader final : public media::VideoReader {
 public:
  AnimationReader(media::VideoTrack track, LoadFrame load, const std::atomic<bool>* cancel)
      : track_(std::move(track)), load_(std::move(load)), cancel_(cancel) {}

  [[nodiscard]] Size size() const override { return track_.size; }

  media::VideoFrame frame_at(double seconds) override {
    const std::int64_t index = index_at(seconds);
    if (index != shown_) image_ = load_(index, cancel_);
    shown_ = index;
    return {&image_, index};
  }

 private:
  [[nodiscard]] std::int64_t index_at(double seconds) const {
    // A time that rounding has left just short of a frame's start belongs to that frame.
    constexpr double rounding = 1e-7;
    const double time = std::max(std::min(seconds + rounding, track_.duration - rounding), 0.0);
    if (!track_.times) return static_cast<std::int64_t>(time * track_.fps);
    return std::ranges::upper_bound(*track_.times, time) - track_.times->begin() - 1;
  }

  media::VideoTrack track_;
  LoadFrame load_;
  const std::atomic<bool>* cancel_;
  media::Image image_;
  std::int64_t shown_ = -1;
};

media::VideoTrack even_track(Size size, PixelFormat format, std::size_t frames, double fps) {
  return {.size = size,
          .fps = fps,
          .duration = static_cast<double>(frames) / fps,
          .has_alpha = true,
          .format = format};
}

media::Clip clip_of(const fs::path& file, media::VideoTrack track, const LoadFrame& load) {
  track.open = [track, load](const std::atomic<bool>* cancel) {
    return std::make_unique<AnimationReader>(track, load, cancel);
  };
  return {.file = file, .video = track, .duration = track.duration};
}

/// The whole frame, with what trimming took away put back.
media::Image cut_out(const media::Image& picture, const SheetCell& cell, Size size) {
  media::Image frame(size, picture.format());
  std::ranges::fill(frame.bytes(), std::byte{});
  if (!cell.rotated) {
    media::copy_pixels(picture, cell.area, frame, cell.offset);
    return frame;
  }
  const auto [origin, upright] = cell.area;
  for (int y = 0; y < upright.height; ++y) {
    for (int x = 0; x < upright.width; ++x) {
      const Point stored = {origin.x + upright.height - 1 - y, origin.y + x};
      media::copy_pixels(picture, {stored, {1, 1}}, frame, {cell.offset.x + x, cell.offset.y + y});
    }
  }
  return frame;
}

media::Clip clip_of_cells(const fs::path& file, media::Image picture, SheetFile sheet, double fps) {
  media::VideoTrack track = even_track(sheet.frame, picture.format(), sheet.cells.size(), fps);
  if (std::ranges::any_of(sheet.cells, &SheetCell::milliseconds)) {
    std::vector<double> times = {0};
    for (const SheetCell& cell : sheet.cells) {
      times.push_back(times.back() +
                      (cell.milliseconds > 0 ? cell.milliseconds / 1000.0 : 1 / fps));
    }
    track.set_times(std::move(times));
  }
  const auto parts = std::make_shared<const std::pair<media::Image, SheetFile>>(std::move(picture),
                                                                                std::move(sheet));
  return clip_of(file, track, [parts](std::size_t index, const std::atomic<bool>*) {
    return cut_out(parts->first, parts->second.cells.at(index), parts->second.frame);
  });
}

media::Clip open_sheet(const fs::path& file, const AnimationOptions& options) {
  SheetFile sheet = read_sheet(file, options.allowed_folders);
  media::Image picture = media::load_image(sheet.picture, options.cancel);
  const auto [width, height] = picture.size();
  for (const SheetCell& cell : sheet.cells) {
    Size stored = cell.area.size;
    if (cell.rotated) std::swap(stored.width, stored.height);
    if (cell.area.origin.x + stored.width <= width && cell.area.origin.y + stored.height <= height)
      continue;
    throw Failure(Code::invalid_input,
                  fmt::format("frame {} reaches outside '{}', which is {}x{}",
                              &cell - sheet.cells.data(), sheet.picture.string(), width, height),
                  SourceLocation{.file = file.string()});
  }
  return clip_of_cells(file, std::move(picture), std::move(sheet), options.fps);
}

media::Clip open_strip(const fs::path& file, int frames, const AnimationOptions& options) {
  media::Image picture = media::load_image(file, options.cancel);
  const auto [width, height] = picture.size();
  if (frames == 0 || width % frames != 0) {
    throw Failure(
        Code::invalid_input,
        fmt::format("the name of '{}' says {} frames, which do not divide its width of {}",
                    file.string(), frames, width));
  }
  SheetFile sheet = {.frame = {width / frames, height}};
  for (int i = 0; i < frames; ++i)
    sheet.cells.push_back({.area = {{i * sheet.frame.width, 0}, sheet.frame}});
  return clip_of_cells(file, std::move(picture), std::move(sheet), options.fps);
}

/// A file that is there is itself, whatever is in its name.
std::optional<NumberedName> numbered_input(const fs::path& file) {
  std::error_code error;
  return exists(file, error) ? std::nullopt : numbered_name(file.string());
}

media::Clip open_numbered(const fs::path& file, const NumberedName& name,
                          const AnimationOptions& options) {
  const std::vector<std::int64_t> numbers = name.existing();
  if (numbers.empty()) {
    throw Failure(Code::unreadable_file, fmt::format("no file matches '{}'", file.string()));
  }
  const auto before_gap =
      std::ranges::adjacent_find(numbers, [](auto one, auto next) { return next != one + 1; });
  if (before_gap != numbers.end()) {
    throw Failure(Code::missing_media, fmt::format("'{}' is missing from the numbered frames",
                                                   name.with(*before_gap + 1).string()));
  }
  const media::Image first = media::load_image(name.with(numbers.front()), options.cancel);
  const media::VideoTrack track =
      even_track(first.size(), first.format(), numbers.size(), options.fps);
  const auto load = [name, track, start = numbers.front()](std::size_t index,
                                                           const std::atomic<bool>* cancel) {
    const fs::path path = name.with(start + static_cast<std::int64_t>(index));
    media::Image frame = media::load_image(path, cancel);
    if (frame.size() == track.size) return frame;
    throw Failure(
        Code::invalid_value,
        fmt::format("'{}' is {}x{}, but the first frame is {}x{}", path.string(),
                    frame.size().width, frame.size().height, track.size.width, track.size.height));
  };
  return clip_of(file, track, load);
}

}  // namespace

std::optional<media::Clip> open_animation(const fs::path& file, const AnimationOptions& options) {
  if (const auto name = numbered_input(file)) return open_numbered(file, *name, options);
  if (names_sheet(file)) return open_sheet(file, options);
  const std::optional<int> frames = options.cuts_strips ? strip_frames(file) : std::nullopt;
  return frames ? std::optional(open_strip(file, *frames, options)) : std::nullopt;
}

std::vector<fs::path> pictures_of(const fs::path& file,
                                  const std::vector<fs::path>& allowed_folders) {
  std::vector<fs::path> pictures;
  if (const auto name = numbered_input(file)) {
    for (const std::int64_t number : name->existing()) pictures.push_back(name->with(number));
    return pictures;
  }
  if (!names_sheet(file)) return pictures;
  try {
    return {read_sheet(file, allowed_folders).picture};
  } catch (const Failure&) {
    // Opening it as an animation reports the fault.
    return pictures;
  }
}

}  // namespace whorl::exporting

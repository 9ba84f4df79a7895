#include "media/video_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "base/error.h"
#include "media/ffmpeg.h"
#include "media/frame_converter.h"

namespace whorl::media {
namespace {

void add_decoder(FfmpegCommand& command, const Clip& clip) {
  const VideoTrack& track = clip.video.value();
  // ffmpeg's own decoders for these drop the alpha.
  if (track.has_alpha && track.coding.codec == "vp9") command.add({"-codec:v", "libvpx-vp9"});
  if (track.has_alpha && track.coding.codec == "vp8") command.add({"-codec:v", "libvpx"});
  // Some releases would also obey a rotation inside a frame, which the size does not allow for.
  if (!track.coding.turns) command.add({"-noautorotate"});
  command.add_input(clip.file);
  // Packing raw frames is only a copy, which threads of its own make dearer.
  command.add(
      {"-map", fmt::format("0:{}", track.coding.stream), "-threads", "1", "-f", "rawvideo"});
}

std::string purpose_of(const Clip& clip) { return fmt::format("decode '{}'", clip.file.string()); }

/// ffmpeg sends every frame once, whatever the rate, and each frame's time stamp ahead of it on a
/// pipe of its own.
class ClipReader final : public VideoReader {
 public:
  ClipReader(const Clip& clip, const std::atomic<bool>* cancel)
      : clip_(clip), track_(clip_.video.value()), cancel_(cancel), converter_(track_) {}

  [[nodiscard]] Size size() const override { return track_.size; }

  VideoFrame frame_at(double seconds) override {
    // Containers round time stamps, often to milliseconds.
    const double time = std::max(seconds, 0.0) + std::min(0.0015, 0.25 / track_.fps);
    const bool far_ahead = next_time_ && time > *next_time_ + longest_skip;
    if (serial_ == 0 || time < shown_time_ || far_ahead) seek(time);
    const std::int64_t before = serial_;
    while (next_time_ && *next_time_ <= time) read_frame();
    if (serial_ != before) converter_.convert();
    return {&converter_.image(), serial_};
  }

 private:
  /// Up to this many seconds, reading on is quicker than starting again.
  static constexpr double longest_skip = 4;

  /// Starts the decoder at a frame no later than `time`.
  void seek(double time) {
    for (double lead = 0.25;; lead *= 8) {
      const double from = std::min(time, track_.duration) - lead;
      start(from > 1 ? from : 0);
      if (next_time_ && *next_time_ <= time) return;
      if (from <= 1)
        throw Failure(Code::damaged_file, fmt::format("'{}' has no frames", clip_.file.string()));
    }
  }

  void start(double from) {
    os::Pipe stamps = os::make_pipe();
    decoder_.reset();
    next_time_.reset();
    stamps_ = std::move(stamps.reader);
    {
      const os::Descriptor its_end = std::move(stamps.writer);
      FfmpegCommand command("ffmpeg", cancel_);
      if (from > 0) command.add({"-copyts", "-ss", fmt::format("{:.6f}", clip_.lead + from)});
      add_decoder(command, clip_);
      command.add({"-fps_mode", "passthrough", "-vf",
                   fmt::format("settb=1/1000000,metadata=delete,metadata=add:key=k:value=v,"
                               "metadata=print:direct=1:file='pipe\\:{}',{},setpts=N/TB",
                               command.share(its_end.get()), converter_.filters()),
                   "pipe:1"});
      decoder_ = command.start(purpose_of(clip_));
    }
    origin_ = from > 0 ? std::optional(track_.coding.first_stamp) : std::nullopt;
    read_stamp();
  }

  /// Each frame has two lines: `frame:N pts:MICROSECONDS pts_time:SECONDS`, and `k=v`.
  void read_stamp() {
    std::string lines;
    for (char letter = 0; !lines.ends_with("k=v\n"); lines += letter) {
      if (os::read_fully(stamps_.get(), std::as_writable_bytes(std::span(&letter, 1)), cancel_) ==
          0) {
        return end();
      }
    }
    const std::size_t at = std::min(lines.find("pts:"), lines.size() - 4) + 4;
    std::int64_t microseconds = 0;
    if (std::from_chars(&lines[at], &lines.back(), microseconds).ec != std::errc()) {
      next_time_ = next_time_.value_or(0) + 1 / track_.fps;
      return;
    }
    const double stamp = static_cast<double>(microseconds) / 1e6;
    origin_ = origin_.value_or(stamp);
    next_time_ = stamp - *origin_;
  }

  void read_frame() {
    const std::span<std::byte> target = converter_.input();
    if (decoder_->read(target) < target.size()) {
      end();
      throw Failure(Code::damaged_file,
                    fmt::format("ffmpeg stopped within a frame of '{}'", clip_.file.string()));
    }
    shown_time_ = next_time_.value();
    ++serial_;
    read_stamp();
  }

  void end() {
    const std::optional<double> reached = std::exchange(next_time_, std::nullopt);
    const os::ProcessResult result = std::exchange(decoder_, nullptr)->finish();
    check_finished(result, purpose_of(clip_));
    // A download may have its full size long before its end is filled in.
    constexpr double slack_seconds = 0.5;
    const double last = track_.times ? track_.times->end()[-2] : track_.duration - 1 / track_.fps;
    if (reached && *reached < last - slack_seconds && !result.errors.empty()) {
      throw Failure(Code::damaged_file,
                    fmt::format("'{}' is damaged: its pictures stop after {:.1f} of its {:.1f} s",
                                clip_.file.string(), *reached, track_.duration));
    }
  }

  Clip clip_;
  const VideoTrack& track_;
  const std::atomic<bool>* cancel_;
  FrameConverter converter_;

  std::unique_ptr<os::Process> decoder_;
  os::Descriptor stamps_;
  std::optional<double> origin_;     ///< The stamp of the clip's first frame.
  std::optional<double> next_time_;  ///< Empty after the last frame.
  double shown_time_ = 0;
  std::int64_t serial_ = 0;
};

}  // namespace

Image decode_still(const Clip& clip, const std::atomic<bool>* cancel) {
  const VideoTrack& track = clip.video.value();
  check_readable_size(track.size.width, track.size.height, track.format, clip.file.string());
  FrameConverter converter(track);
  FfmpegCommand command("ffmpeg", cancel);
  add_decoder(command, clip);
  command.add({"-frames:v", "1", "-vf", converter.filters(), "pipe:1"});
  const auto decoder = command.start(purpose_of(clip));
  const std::size_t length = decoder->read(converter.input());
  check_finished(decoder->finish(), purpose_of(clip));
  if (length < converter.input().size()) {
    throw Failure(Code::damaged_file,
                  fmt::format("ffmpeg can decode no picture in '{}'", clip.file.string()));
  }
  converter.convert();
  return std::move(converter.image());
}

std::unique_ptr<VideoReader> open_video(const Clip& clip, const std::atomic<bool>* cancel) {
  const VideoTrack& track = clip.video.value();
  return track.open ? track.open(cancel) : std::make_unique<ClipReader>(clip, cancel);
}

}  // namespace whorl::media

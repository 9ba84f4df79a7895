#include "media/video_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "media/bytes.h"
#include "media/ffmpeg.h"
#include "media/webp_decoder.h"
#include "media/yuv.h"

namespace whorl::media {
namespace {

bool is_high_range(const VideoTrack& track) {
  return track.transfer == "smpte2084" || track.transfer == "arib-std-b67";
}

/// As the scale filter spells it. An untagged video gets what players give it.
std::string matrix_of(const VideoTrack& track) {
  if (track.matrix == "bt709" || track.matrix == "smpte240m" || track.matrix == "fcc") {
    return track.matrix;
  }
  if (track.matrix.starts_with("bt2020")) return "bt2020";
  const auto [shorter, longer] = std::minmax(track.stored_size.width, track.stored_size.height);
  const bool high_definition = longer >= 1280 || shorter > 576;
  return track.matrix == "unknown" && high_definition ? "bt709" : "bt601";
}

/// Filters that give full-range RGB of the size that is shown.
std::string rgb_filters(const VideoTrack& track, const std::string& matrix,
                        std::string_view format) {
  const std::string tone_map = is_high_range(track)
                                   ? "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,"
                                     "tonemap=mobius:desat=0,zscale=t=bt709,"
                                   : "";
  return fmt::format(
      "{}scale={}:{}:in_color_matrix={}:flags=bicubic+accurate_rnd+full_chroma_int,format={}",
      tone_map, track.size.width, track.size.height, matrix, format);
}

void add_decoder(FfmpegCommand& command, const Clip& clip) {
  const VideoTrack& track = clip.video.value();
  // ffmpeg's own decoders for these drop the alpha.
  if (track.has_alpha && track.codec == "vp9") command.add({"-codec:v", "libvpx-vp9"});
  if (track.has_alpha && track.codec == "vp8") command.add({"-codec:v", "libvpx"});
  command.add_input(clip.file);
  command.add({"-map", fmt::format("0:{}", track.stream), "-f", "rawvideo"});
}

std::string purpose_of(const Clip& clip) { return fmt::format("decode '{}'", clip.file.string()); }

/// ffmpeg sends every frame once, whatever the rate, and each frame's time stamp ahead of it on a
/// pipe of its own.
class ClipReader final : public VideoReader {
 public:
  ClipReader(const Clip& clip, const std::atomic<bool>* cancel)
      : clip_(clip), track_(clip.video.value()), cancel_(cancel), image_(track_.size) {
    const std::string matrix = matrix_of(track_);
    const bool plain_planes =
        (track_.pixel_format == "yuv420p" || track_.pixel_format == "yuvj420p") &&
        !track_.has_alpha && !is_high_range(track_);
    if (plain_planes && track_.size == track_.stored_size && track_.size.width % 2 == 0 &&
        track_.size.height % 2 == 0 && (matrix == "bt709" || matrix == "bt601")) {
      weights_ = matrix == "bt709" ? bt709 : bt601;
      planes_.resize(yuv420_bytes(track_.size));
      const char* range = track_.full_range ? "pc" : "tv";
      // Scaling does nothing unless the size changes along the way.
      filters_ = fmt::format("scale={}:{}:in_range={}:out_range={},format={}", track_.size.width,
                             track_.size.height, range, range, track_.pixel_format);
    } else {
      filters_ = rgb_filters(track_, matrix, "rgba");
    }
  }

  [[nodiscard]] Size size() const override { return track_.size; }

  VideoFrame frame_at(double seconds) override {
    // Containers round time stamps, often to milliseconds.
    const double time = std::max(seconds, 0.0) + std::min(0.0015, 0.25 / track_.fps);
    const bool far_ahead = next_time_ && time > *next_time_ + longest_skip;
    if (serial_ == 0 || time < shown_time_ || far_ahead) seek(time);
    const std::int64_t before = serial_;
    while (next_time_ && *next_time_ <= time) read_frame();
    if (serial_ != before && !planes_.empty()) {
      yuv420_to_rgba(planes_.data(), weights_, track_.full_range, image_);
    }
    return {&image_, serial_};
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
    stamps_ = std::move(stamps.reader);
    {
      const os::Descriptor its_end = std::move(stamps.writer);
      FfmpegCommand command("ffmpeg", cancel_);
      if (from > 0)
        command.add({"-copyts", "-ss", fmt::format("{:.6f}", track_.first_time + from)});
      add_decoder(command, clip_);
      command.add({"-fps_mode", "passthrough", "-vf",
                   fmt::format("settb=1/1000000,metadata=delete,metadata=add:key=k:value=v,"
                               "metadata=print:direct=1:file='pipe\\:{}',{},setpts=N/TB",
                               command.share(its_end.get()), filters_),
                   "pipe:1"});
      decoder_ = command.start(purpose_of(clip_));
    }
    origin_ = from > 0 ? std::optional(track_.first_stamp) : std::nullopt;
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
    const auto target =
        planes_.empty() ? image_.bytes() : std::as_writable_bytes(std::span(planes_));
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
    next_time_.reset();
    check_finished(std::exchange(decoder_, nullptr)->finish(), purpose_of(clip_));
  }

  Clip clip_;
  VideoTrack track_;
  const std::atomic<bool>* cancel_;
  std::string filters_;
  Bytes planes_;  ///< Empty where ffmpeg sends RGBA.
  LumaWeights weights_{};
  Image image_;

  std::unique_ptr<os::Process> decoder_;
  os::Descriptor stamps_;
  std::optional<double> origin_;     ///< The stamp of the clip's first frame.
  std::optional<double> next_time_;  ///< Empty after the last frame.
  double shown_time_ = 0;
  std::int64_t serial_ = 0;
};

class RawReader final : public VideoReader {
 public:
  RawReader(int descriptor, Size size, double fps, const std::atomic<bool>* cancel)
      : descriptor_(descriptor), fps_(fps), cancel_(cancel), image_(size) {
    os::widen_pipe(descriptor);
  }

  [[nodiscard]] Size size() const override { return image_.size(); }

  VideoFrame frame_at(double seconds) override {
    const double wanted = index_at(seconds);
    while (!ended_ && static_cast<double>(count_) <= wanted) read_frame();
    return {&image_, count_};
  }

  bool ended_before(double seconds) override {
    return static_cast<double>(frame_at(seconds).serial) <= index_at(seconds);
  }

 private:
  [[nodiscard]] double index_at(double seconds) const {
    return std::floor(std::max(seconds, 0.0) * fps_ + 1e-3);
  }

  void read_frame() {
    const std::size_t length = os::read_fully(descriptor_, image_.bytes(), cancel_);
    ended_ = length < image_.bytes().size();
    if (!ended_) {
      ++count_;
    } else if (length > 0) {
      throw Failure(
          Code::damaged_file,
          fmt::format("standard input ended {} bytes into frame {}; is it raw RGBA of {}x{}?",
                      length, count_, size().width, size().height))
          .with({OptionId::size});
    } else if (count_ == 0) {
      throw Failure(Code::damaged_file, "standard input holds no frames");
    }
  }

  int descriptor_;
  double fps_;
  const std::atomic<bool>* cancel_;
  Image image_;
  std::int64_t count_ = 0;
  bool ended_ = false;
};

/// ffmpeg sends green, blue, red and alpha planes.
Image interleave_floats(const float* planes, Size size, bool has_alpha) {
  Image image(size, PixelFormat::rgba32f);
  const std::size_t count = image.pixel_count();
  for (std::size_t i = 0; i < count; ++i) {
    const std::array pixel = {planes[2 * count + i], planes[i], planes[count + i],
                              has_alpha ? planes[3 * count + i] : 1};
    std::ranges::copy(pixel, image.row<float>(0) + 4 * i);
  }
  return image;
}

}  // namespace

Image decode_still(const Clip& clip, const std::atomic<bool>* cancel) {
  const VideoTrack& track = clip.video.value();
  const bool deep = track.pixel_format.ends_with("le") || track.pixel_format.ends_with("be");
  const PixelFormat format = deep ? PixelFormat::rgba32f : PixelFormat::rgba8;
  check_readable_size(track.size.width, track.size.height, format, clip.file.string());
  Image pixels(track.size, format);
  // Any conversion would clamp floats, so they come as they are.
  const bool floats = track.pixel_format == "gbrpf32le" || track.pixel_format == "gbrapf32le";
  const bool alpha = !floats || track.has_alpha;
  const std::string matrix = track.matrix == "unknown" ? "bt601" : matrix_of(track);

  FfmpegCommand command("ffmpeg", cancel);
  add_decoder(command, clip);
  command.add(
      {"-frames:v", "1", "-vf",
       rgb_filters(track, matrix, floats ? track.pixel_format : (deep ? "gbrapf32le" : "rgba")),
       "pipe:1"});
  const auto decoder = command.start(purpose_of(clip));
  const std::size_t length = decoder->read(pixels.bytes());
  check_finished(decoder->finish(), purpose_of(clip));
  if (length < pixels.bytes().size() / 4 * (alpha ? 4 : 3)) {
    throw Failure(Code::damaged_file,
                  fmt::format("ffmpeg can decode no picture in '{}'", clip.file.string()));
  }
  return deep ? interleave_floats(pixels.row<float>(0), track.size, alpha) : std::move(pixels);
}

std::unique_ptr<VideoReader> open_video(const Clip& clip, const std::atomic<bool>* cancel) {
  if (clip.video.value().codec == webp_animation_codec) return open_webp_animation(clip, cancel);
  return std::make_unique<ClipReader>(clip, cancel);
}

std::unique_ptr<VideoReader> open_raw_video(int descriptor, Size size, double fps,
                                            const std::atomic<bool>* cancel) {
  return std::make_unique<RawReader>(descriptor, size, fps, cancel);
}

}  // namespace whorl::media

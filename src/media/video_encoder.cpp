#include "media/video_encoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/report.h"
#include "media/matroska.h"
#include "media/pixels.h"
#include "media/side_tracks.h"
#include "os/atomic_file.h"

namespace whorl::media {
namespace {

/// They convert nothing. Some encoders read them from their options, and some from each frame.
Words bt709_tags() {
  return {"-vf",
          "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709",
          "-colorspace",
          "bt709",
          "-color_primaries",
          "bt709",
          "-color_trc",
          "bt709",
          "-color_range",
          "tv"};
}

Words container_words(Container container, const Codec& codec, bool seekable) {
  if (container == Container::mkv) return {"-f", "matroska"};
  if (container == Container::webm) return {"-f", "webm"};
  Words words = {"-f", ending_of(container), "-movflags",
                 seekable ? "+faststart" : "+frag_keyframe+empty_moov"};
  // Apple's players know H.265 only by this name.
  if (codec.kind == Codec::Kind::h265) words.insert(words.end(), {"-tag:v", "hvc1"});
  return words;
}

/// Repeats the last column and row to fill a size that is larger by at most one.
Frame padded(const Frame& frame, Size size) {
  if (frame->size() == size) return frame;
  const auto [width, height] = frame->size();
  auto larger = std::make_shared<Image>(size, frame->format());
  copy_pixels(*frame, {.size = frame->size()}, *larger, {});
  copy_pixels(*frame, {{width - 1, 0}, {size.width - width, height}}, *larger, {width, 0});
  copy_pixels(*larger, {{0, height - 1}, {size.width, size.height - height}}, *larger, {0, height});
  return larger;
}

/// Whether its alpha would be 255 throughout, as bytes.
bool looks_opaque(const Image& image) {
  if (image.format() == PixelFormat::rgba8) return alpha_of(image) == Alpha::opaque;
  for (std::size_t i = 0; i < image.pixel_count(); ++i) {
    if (image.row<float>(0)[4 * i + 3] < 254.5F / 255) return false;
  }
  return true;
}

class VideoEncoder final : public Encoder {
 public:
  VideoEncoder(const Stream& stream, Container container, const Soundtrack& sound)
      : stream_(stream),
        container_(container),
        codec_(find_codec(container, stream.options.codec)),
        file_(stream.path),
        purpose_(fmt::format("write '{}'", stream.path.string())),
        side_(plan_side_tracks(sound, container, stream)),
        planes_{stream.size,
                {codec_.kind == Codec::Kind::prores ? Chroma::yuv444 : stream.chroma,
                 stream.options.depth.value_or(codec_.usual_depth)},
                codec_.holds_alpha && !stream.opaque} {
    if (sound.original) original_ = sound.original->clip.file;
    for (const Mix& mix : side_.sent) mixers_.emplace_back(mix, stream.monitor.cancel);
    if (codec_.kind == Codec::Kind::h264 || codec_.kind == Codec::Kind::h265) make_size_even();
    // VP9 holds either alpha or finer colour, so the first frame decides.
    const bool must_choose =
        codec_.kind == Codec::Kind::vp9 && planes_.has_alpha && planes_.detail != ColorDetail{};
    if (!must_choose) start();
  }

  Compress accept(Frame frame) override {
    if (!ffmpeg_) choose_alpha_or_detail(*frame);
    return [this, frame, index = accepted_++]() -> Write {
      if (assumes_opaque_) check_still_opaque(*frame, index);
      if (!sends_planes()) return [this, frame, index] { write(index, frame->bytes()); };
      const std::size_t length = planes_.byte_count();
      const auto memory = std::make_shared<Reservation>(length, "a frame for ffmpeg");
      const std::shared_ptr<std::uint8_t[]> bytes =
          std::make_unique_for_overwrite<std::uint8_t[]>(length);
      rgba_to_planes(*padded(frame, planes_.size), planes_, bytes.get());
      return [this, memory, bytes, length, index] {
        write(index, std::as_bytes(std::span(bytes.get(), length)));
      };
    };
  }

  void finish() override {
    check_finished(ffmpeg_->finish(), purpose_);
    file_.commit();
  }

 private:
  [[nodiscard]] bool sends_planes() const { return codec_.kind != Codec::Kind::png; }

  void make_size_even() {
    const Size size = planes_.size;
    const Size even{size.width + size.width % 2, size.height + size.height % 2};
    if (even == size || planes_.detail.chroma == Chroma::yuv444) return;
    note(stream_.monitor, Code::adjusted,
         fmt::format("{} needs an even size, so {}x{} is padded to {}x{}", codec_.name, size.width,
                     size.height, even.width, even.height));
    planes_.size = even;
  }

  void choose_alpha_or_detail(const Image& first) {
    assumes_opaque_ = looks_opaque(first);
    planes_.has_alpha = !assumes_opaque_;
    if (planes_.has_alpha) {
      planes_.detail = {};
      note(stream_.monitor, Code::adjusted,
           "vp9 holds alpha only beside 8-bit 4:2:0 colour, so that is what it has; .mov holds "
           "more");
    }
    start();
  }

  static void check_still_opaque(const Image& frame, std::int64_t index) {
    if (looks_opaque(frame)) return;
    throw Failure(Code::unsupported,
                  fmt::format("frame {} is the first with alpha, which vp9 holds only beside 8-bit "
                              "4:2:0 colour",
                              index))
        .with({OptionId::depth, "8", "to keep the alpha"})
        .with({OptionId::background, "COLOR", "to keep the colour"});
  }

  void add_inputs(FfmpegCommand& command) const {
    if (stream_.times.empty()) {
      // This is exact, where the times in the stream are rounded.
      const Ratio rate = nearest_ratio(stream_.fps, 120000);
      command.add({"-r", fmt::format("{}/{}", rate.numerator, rate.denominator)});
    }
    command.add({"-f", "matroska", "-fpsprobesize", "0", "-i", "pipe:0"});
    if (!side_.input_words) return;
    command.add(*side_.input_words);
    command.add_input(original_);
  }

  void start() {
    const std::size_t pixels = static_cast<std::size_t>(planes_.size.width) * planes_.size.height;
    if ((sends_planes() ? planes_.byte_count() : 4 * pixels) > most_matroska_block_bytes) {
      throw Failure(Code::limit, "a frame of this size is past the limit of 256 MB for video");
    }
    FfmpegCommand command("ffmpeg", stream_.monitor.cancel);
    const int output = command.share(file_.descriptor());
    add_inputs(command);
    const std::string rgb = planes_.has_alpha ? "rgba" : "rgb24";
    command.add({"-y", "-map", "0:0", "-pix_fmt", sends_planes() ? planes_.name() : rgb, "-codec:v",
                 std::string(codec_.encoder)});
    command.add(codec_words(codec_, stream_.options.quality, !stream_.times.empty()));
    if (!stream_.times.empty())
      command.add({"-fps_mode", "passthrough", "-enc_time_base:v", "1/90000"});
    if (stream_.threads > 0)
      command.add({"-threads", std::to_string(std::min(stream_.threads, 64))});
    if (sends_planes()) command.add(bt709_tags());
    command.add(side_.output_words);
    command.add(container_words(container_, codec_, !file_.in_place()));
    command.add({file_.in_place() ? fmt::format("pipe:{}", output)
                                  : "file:" + os::path_of_descriptor(output)});
    ffmpeg_ = command.start(purpose_);

    std::vector<SoundFormat> sounds(mixers_.size());
    std::ranges::transform(mixers_, sounds.begin(), &Mixer::format);
    send(view_of(matroska_header(planes_.size,
                                 sends_planes() ? std::optional(planes_) : std::nullopt,
                                 stream_.fps, sounds)));
  }

  void write(std::int64_t index, std::span<const std::byte> picture) {
    const double end = stream_.start_of(index + 1);
    send_block(1, stream_.start_of(index), picture);
    // ffmpeg gives the last frame the usual length, so a longer one is shown again at the end.
    const double step = 1 / stream_.fps;
    if (index + 1 == stream_.frames && stream_.seconds_of(index) > 1.5 * step) {
      send_sound_until(end - step);
      send_block(1, end - step, picture);
    }
    send_sound_until(end);
  }

  void send_sound_until(double seconds) {
    for (int i = 0; i < std::ssize(mixers_); ++i) {
      Mixer& mixer = mixers_[i];
      const std::int64_t rate = mixer.format().rate;
      const std::int64_t end = std::llround(seconds * static_cast<double>(rate));
      while (mixer.position() < end) {
        const double now = static_cast<double>(mixer.position()) / static_cast<double>(rate);
        send_block(i + 2, now, std::as_bytes(mixer.play(std::min(end - mixer.position(), rate))));
      }
    }
  }

  void send_block(int track, double seconds, std::span<const std::byte> data) {
    send(view_of(matroska_block_header(track, seconds, data.size())));
    send(data);
  }

  void send(std::span<const std::byte> bytes) {
    if (ffmpeg_->write(bytes)) return;
    check_finished(ffmpeg_->finish(), purpose_);
    throw Failure(Code::ffmpeg, fmt::format("ffmpeg failed to {}: it stopped early", purpose_));
  }

  Stream stream_;
  Container container_;
  const Codec& codec_;
  os::AtomicFile file_;
  std::string purpose_;
  SideTracks side_;
  Planes planes_;
  std::filesystem::path original_;
  std::vector<Mixer> mixers_;
  bool assumes_opaque_ = false;  ///< The frames may have alpha, and the video does not.
  std::int64_t accepted_ = 0;
  std::unique_ptr<os::Process> ffmpeg_;
};

}  // namespace

std::unique_ptr<Encoder> video_encoder(const Stream& stream, Container container,
                                       const Soundtrack& sound) {
  return std::make_unique<VideoEncoder>(stream, container, sound);
}

}  // namespace whorl::media

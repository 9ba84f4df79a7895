#include "media/video_encoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "base/error.h"
#include "base/nearest_name.h"
#include "base/report.h"
#include "media/bytes.h"
#include "media/pixels.h"
#include "media/yuv.h"
#include "os/atomic_file.h"

namespace whorl::media {
namespace {

using Kind = Codec::Kind;

constexpr Codec h264{Kind::h264, "h264", "libx264", false, 8, 10};
constexpr Codec h265{Kind::h265, "h265", "libx265", false, 8, 10};
constexpr Codec av1{Kind::av1, "av1", "libaom-av1", false, 8, 10};
constexpr Codec vp9{Kind::vp9, "vp9", "libvpx-vp9", true, 8, 8};
constexpr Codec prores{Kind::prores, "prores", "prores_ks", true, 10, 10};
constexpr Codec png{Kind::png, "png", "png", true, 8, 8};

/// The usual one first.
std::vector<const Codec*> codecs_in(Container container) {
  if (container == Container::mp4) return {&h264, &h265, &av1};
  if (container == Container::webm) return {&vp9, &av1};
  if (container == Container::mkv) return {&h264, &h265, &av1, &vp9, &prores};
  return {&prores, &h264, &h265, &png};
}

const char* name_of(Container container) {
  return std::array{"mp4", "webm", "mov", "mkv"}[static_cast<int>(container)];
}

bool needs_even_size(const Codec& codec) {
  return codec.kind == Kind::h264 || codec.kind == Kind::h265;
}

Words codec_words(const Codec& codec, std::optional<int> quality) {
  // Quality 80 is the default. 100 gives `best`, and 0 would give `worst`.
  const auto rate_factor = [&](double worst, double usual, double best) {
    const double level = quality.value_or(80);
    return std::to_string(std::lround(level < 80 ? std::lerp(worst, usual, level / 80)
                                                 : std::lerp(usual, best, (level - 80) / 20)));
  };
  switch (codec.kind) {
    case Kind::h264:  // 0 would pick a lossless profile that few players know.
      return {"-crf", rate_factor(45, 18, 1), "-preset", "fast"};
    case Kind::h265:
      return {"-crf", rate_factor(45, 20, 1), "-preset",        "fast", "-tag:v",
              "hvc1", "-x265-params",         "log-level=error"};
    case Kind::av1:
      return {"-crf", rate_factor(63, 22, 1), "-b:v", "0", "-cpu-used", "8", "-row-mt", "1"};
    case Kind::vp9:
      return {"-crf", rate_factor(63, 22, 0), "-b:v", "0", "-cpu-used", "5", "-row-mt", "1"};
    case Kind::prores:  // A fixed quantiser is several times quicker than the search for a bit
                        // rate.
      return {"-profile:v", "4444", "-vendor", "apl0", "-qscale:v", rate_factor(32, 4, 1)};
    case Kind::png:
      return {"-pred", "up"};
  }
  return {};
}

std::string stored_format(const Codec& codec, bool alpha, bool deep) {
  if (codec.kind == Kind::png) return alpha ? "rgba" : "rgb24";
  if (codec.kind == Kind::prores) return alpha ? "yuva444p10le" : "yuv444p10le";
  if (alpha) return "yuva420p";
  return deep ? "yuv420p10le" : "yuv420p";
}

/// The conversion tags nothing, and the tags convert nothing. Some encoders read them from their
/// options, and some from each frame.
Words color_words(bool converted) {
  const std::string convert =
      "scale=out_color_matrix=bt709:out_range=tv:flags=bicubic+accurate_rnd+full_chroma_inp,";
  const std::string tag =
      "setparams=range=tv:colorspace=bt709:color_primaries=bt709:color_trc=bt709";
  return {"-vf",
          converted ? tag : convert + tag,
          "-colorspace",
          "bt709",
          "-color_primaries",
          "bt709",
          "-color_trc",
          "bt709",
          "-color_range",
          "tv"};
}

Words container_words(Container container, bool seekable, bool sound) {
  Words words = {"-f",
                 container == Container::mkv ? "matroska" : name_of(container),
                 "-map_metadata",
                 "-1",
                 "-map_chapters",
                 "-1"};
  if (container == Container::mp4 || container == Container::mov) {
    words.insert(words.end(), {"-movflags", seekable ? "+faststart" : "+frag_keyframe+empty_moov"});
  }
  if (sound) {
    const char* codec =
        std::array{"aac", "libopus", "pcm_s16le", "aac"}[static_cast<int>(container)];
    words.insert(words.end(), {"-codec:a", codec, "-b:a", "192k"});
  }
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

class VideoEncoder final : public Encoder {
 public:
  VideoEncoder(const Stream& stream, Container container, const Soundtrack& sound)
      : file_(stream.path),
        purpose_(fmt::format("write '{}'", stream.path.string())),
        size_(stream.size) {
    const Codec& codec = find_codec(container, stream.options.codec);
    if (needs_even_size(codec)) make_size_even(codec, stream.monitor);
    const bool deep = stream.format == PixelFormat::rgba32f;
    const std::string stored = stored_format(codec, codec.holds_alpha && !stream.opaque, deep);
    sends_planes_ = stored == "yuv420p" && size_.width % 2 == 0 && size_.height % 2 == 0;

    FfmpegCommand command("ffmpeg", stream.monitor.cancel);
    const int output = command.share(file_.descriptor());
    const Ratio rate = nearest_ratio(stream.fps, 120000);
    // Without -xerror, ffmpeg exits with success after failing to write the end of a file.
    command.add({"-xerror", "-y", "-f", "rawvideo", "-pixel_format",
                 sends_planes_ ? "yuv420p" : (deep ? "rgba64be" : "rgba"), "-video_size",
                 fmt::format("{}x{}", size_.width, size_.height), "-framerate",
                 fmt::format("{}/{}", rate.numerator, rate.denominator), "-i", "pipe:0"});
    std::optional<double> seconds;
    if (stream.frames) seconds = static_cast<double>(*stream.frames) / stream.fps;
    const SoundInputs sound_inputs = add_sound_inputs(command, sound, seconds);

    command.add({"-map", "0:v", "-pix_fmt", stored, "-codec:v", std::string(codec.encoder)});
    command.add(codec_words(codec, stream.options.quality));
    if (stream.threads > 0) command.add({"-threads", std::to_string(std::min(stream.threads, 64))});
    if (codec.kind != Kind::png) command.add(color_words(sends_planes_));
    command.add(sound_inputs.output_words);
    command.add(container_words(container, !file_.in_place(), !sound.empty()));
    command.add({file_.in_place() ? fmt::format("pipe:{}", output)
                                  : "file:" + os::path_of_descriptor(output)});
    ffmpeg_ = command.start(purpose_);
  }

  Compress accept(Frame frame) override {
    return [this, frame]() -> Write {
      const Frame whole = padded(frame, size_);
      if (!sends_planes_ && whole->format() == PixelFormat::rgba8) {
        return [this, whole] { send(whole->bytes()); };
      }
      const std::size_t length =
          sends_planes_ ? Planes{size_}.byte_count() : 8 * whole->pixel_count();
      const std::shared_ptr<std::uint8_t[]> bytes =
          std::make_unique_for_overwrite<std::uint8_t[]>(length);
      if (sends_planes_) {
        rgba_to_planes(*whole, {size_}, bytes.get());
      } else {
        to_big_endian_words(whole->row<float>(0), length / 2, bytes.get());
      }
      return [this, bytes, length] { send(std::as_bytes(std::span(bytes.get(), length))); };
    };
  }

  void finish() override {
    check_finished(ffmpeg_->finish(), purpose_);
    file_.commit();
  }

 private:
  void make_size_even(const Codec& codec, const Monitor& monitor) {
    const Size even{size_.width + size_.width % 2, size_.height + size_.height % 2};
    if (even == size_) return;
    note(monitor, Code::adjusted,
         fmt::format("{} needs an even size, so {}x{} is padded to {}x{}", codec.name, size_.width,
                     size_.height, even.width, even.height));
    size_ = even;
  }

  void send(std::span<const std::byte> bytes) {
    if (ffmpeg_->write(bytes)) return;
    check_finished(ffmpeg_->finish(), purpose_);
    throw Failure(Code::ffmpeg, fmt::format("ffmpeg failed to {}: it stopped early", purpose_));
  }

  os::AtomicFile file_;
  std::string purpose_;
  Size size_;
  bool sends_planes_ = false;
  std::unique_ptr<os::Process> ffmpeg_;
};

}  // namespace

const Codec& find_codec(Container container, const std::optional<std::string>& name) {
  const auto codecs = codecs_in(container);
  if (!name) return *codecs.front();
  std::string wanted;
  for (const unsigned char letter : *name) {
    if (letter != '.') wanted += static_cast<char>(std::tolower(letter));
  }
  std::vector<std::string> names;
  for (const Codec* codec : codecs) {
    if (wanted == codec->name || wanted == codec->encoder || (codec == &h265 && wanted == "hevc")) {
      return *codec;
    }
    names.emplace_back(codec->name);
  }
  throw Failure(Code::invalid_option, fmt::format("'{}' is not a codec for .{}{}", *name,
                                                  name_of(container), suggestion(*name, names)));
}

std::unique_ptr<Encoder> video_encoder(const Stream& stream, Container container,
                                       const Soundtrack& sound) {
  return std::make_unique<VideoEncoder>(stream, container, sound);
}

}  // namespace whorl::media

// libwebp compresses each frame. The container is written here, because its animation encoder
// holds every frame in memory and works on one at a time.

#include <fmt/core.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <algorithm>
#include <atomic>
#include <utility>

#include "base/error.h"
#include "base/report.h"
#include "media/color_sample.h"
#include "media/encoder.h"
#include "media/pixels.h"
#include "media/stills.h"
#include "os/atomic_file.h"

namespace whorl::media {
namespace {

constexpr std::size_t riff_header_bytes = 12;
constexpr std::size_t extended_header_bytes = 18;

constexpr int quality_when_large = 90;

WebPConfig configuration(int quality) {
  WebPConfig config;
  WebPConfigInit(&config);
  if (quality == 100) {
    WebPConfigLosslessPreset(&config, 1);
  } else {
    config.quality = static_cast<float>(quality);
  }
  return config;
}

Bytes encode_area(const Image& image, Region area, const WebPConfig& config) {
  // Measured on noise, with libwebp 1.2.
  constexpr std::int64_t bytes_a_pixel = 40;
  const Reservation memory(bytes_a_pixel * area.size.width * area.size.height,
                           "compressing a WebP");
  Bytes file;
  WebPPicture picture;
  WebPPictureInit(&picture);
  const std::unique_ptr<WebPPicture, void (*)(WebPPicture*)> owner(&picture, WebPPictureFree);
  picture.use_argb = config.lossless;
  picture.width = area.size.width;
  picture.height = area.size.height;
  picture.custom_ptr = &file;
  picture.writer = [](const std::uint8_t* data, std::size_t count, const WebPPicture* from) {
    append(*static_cast<Bytes*>(from->custom_ptr), {data, count});
    return 1;
  };
  if (WebPPictureImportRGBA(&picture, image.row(area.origin.y) + 4 * area.origin.x,
                            static_cast<int>(image.row_bytes())) == 0 ||
      WebPEncode(&config, &picture) == 0) {
    throw Failure(Code::cannot_write, fmt::format("cannot make a WebP: libwebp error {}",
                                                  static_cast<int>(picture.error_code)));
  }
  return file;
}

/// How an animation's frames are compressed.
struct WebpMethod {
  WebPConfig usual{};
  /// Where Whorl chose loss unasked: for the frames in which it would show.
  std::optional<WebPConfig> exact;
};

/// By default a large animation gets the fastest methods, and is lossy if that halves `first`.
WebpMethod choose_method(const Stream& stream, const Image& first) {
  if (stream.options.quality) return {configuration(*stream.options.quality)};
  WebPConfig exact = configuration(100);
  if (!stream.is_large()) return {exact};
  WebPConfigLosslessPreset(&exact, 0);
  if (stream.pixel_art) return {exact};
  WebPConfig lossy = configuration(quality_when_large);
  lossy.method = 0;
  const Region whole = {.size = first.size()};
  if (2 * encode_area(first, whole, lossy).size() > encode_area(first, whole, exact).size()) {
    return {exact};
  }
  return {lossy, exact};
}

/// Lossy WebP halves the resolution of colour, which smears sharp coloured edges at any quality.
bool loss_shows(const Image& image, Region area, const Bytes& lossy) {
  // At quality 90, smooth pictures have next to no values that are this far off.
  constexpr int visible_error = 32;
  constexpr std::size_t values_for_each_error = 500;
  Image decoded(area.size);
  if (WebPDecodeRGBAInto(lossy.data(), lossy.size(), decoded.row(0), decoded.bytes().size(),
                         static_cast<int>(decoded.row_bytes())) == nullptr) {
    return true;
  }
  return count_differences(image, area.origin, decoded, visible_error) * values_for_each_error >
         3 * decoded.pixel_count();
}

/// A still's alpha and picture chunks, without the file's headers.
std::span<const std::uint8_t> picture_chunks(const Bytes& still) {
  const auto chunks = std::span(still).subspan(riff_header_bytes);
  const bool extended = std::ranges::equal(chunks.first(4), std::string_view("VP8X"));
  return chunks.subspan(extended ? extended_header_bytes : 0);
}

class WebpEncoder final : public Encoder {
 public:
  explicit WebpEncoder(const Stream& stream) : stream_(stream), file_(stream.path) {
    if (is_still()) return;
    if (file_.in_place()) {
      throw Failure(Code::invalid_option,
                    fmt::format("an animated WebP starts with its length, so '{}' must be a file",
                                stream.path.string()));
    }
    write(header());
  }

  Compress accept(Frame frame) override {
    if (is_still()) {
      write(encode_webp(*frame, stream_.options));
      return {};
    }
    if (accepted_ == 0) method_ = choose_method(stream_, *frame);
    const Frame previous = std::exchange(previous_, frame);
    return [this, frame, previous, index = accepted_++]() -> Write {
      return [this, data = frame_chunk(*frame, previous.get(), index)] { write(data); };
    };
  }

  void finish() override {
    if (!is_still()) file_.write_at(0, view_of(header()));
    file_.commit();
    if (!chose_loss_) return;
    note(stream_.monitor, Code::adjusted,
         fmt::format(
             "an animation this large is compressed at quality {} where the loss does not show",
             quality_when_large),
         {{OptionId::quality, "100", "to lose nothing"}});
  }

 private:
  [[nodiscard]] bool is_still() const { return stream_.frames == 1; }

  [[nodiscard]] Bytes header() const {
    constexpr int animated = 0x02;
    constexpr int has_alpha = 0x10;
    Bytes out;
    append(out, "RIFF");
    append_little(out, length_ - 8, 4);
    append(out, "WEBPVP8X");
    append_little(out, 10, 4);
    append_little(out, animated | (stream_.opaque ? 0 : has_alpha), 4);
    append_little(out, stream_.size.width - 1, 3);
    append_little(out, stream_.size.height - 1, 3);
    append(out, "ANIM");
    append_little(out, 6, 4);
    append_little(out, 0, 6);  // A transparent background; plays for ever.
    return out;
  }

  [[nodiscard]] Bytes compress_area(const Image& frame, Region area) {
    if (!method_.exact) return encode_area(frame, area, method_.usual);
    // A frame with few colours is pixel art or a diagram, and compresses well without loss.
    if (!count_colors(frame)) {
      Bytes lossy = encode_area(frame, area, method_.usual);
      if (!loss_shows(frame, area, lossy)) {
        chose_loss_ = true;
        return lossy;
      }
    }
    return encode_area(frame, area, *method_.exact);
  }

  [[nodiscard]] Bytes frame_chunk(const Image& frame, const Image* previous, std::int64_t index) {
    Region area =
        previous != nullptr ? changed_area(*previous, frame) : Region{.size = frame.size()};
    // Offsets are stored halved.
    area.size.width += area.origin.x % 2;
    area.size.height += area.origin.y % 2;
    area.origin = {area.origin.x & ~1, area.origin.y & ~1};
    const Bytes still = compress_area(frame, area);
    const auto chunks = picture_chunks(still);

    Bytes out;
    append(out, "ANMF");
    append_little(out, 16 + chunks.size(), 4);
    for (const int number :
         {area.origin.x / 2, area.origin.y / 2, area.size.width - 1, area.size.height - 1}) {
      append_little(out, number, 3);
    }
    append_little(out, std::min<std::int64_t>(frame_ticks(stream_, index, 1000), 0xffffff), 3);
    out.push_back(0x02);  // It replaces what is under it, and stays in place.
    append(out, chunks);
    return out;
  }

  void write(const Bytes& bytes) {
    length_ += bytes.size();
    if (length_ > 0xfffffff0)
      throw Failure(Code::limit, "the WebP has passed the format's limit of 4 GB");
    file_.write(view_of(bytes));
  }

  Stream stream_;
  WebpMethod method_;  ///< Chosen at the first frame.
  std::atomic<bool> chose_loss_ = false;
  os::AtomicFile file_;
  Frame previous_;
  std::int64_t accepted_ = 0;
  std::uint64_t length_ = 0;
};

}  // namespace

Bytes encode_webp(const Image& image, const EncoderOptions& options) {
  return encode_area(image, {.size = image.size()}, configuration(options.quality.value_or(100)));
}

std::unique_ptr<Encoder> webp_encoder(const Stream& stream) {
  return std::make_unique<WebpEncoder>(stream);
}

}  // namespace whorl::media

#include "media/webp_decoder.h"

#include <fmt/core.h>
#include <webp/demux.h>

#include <algorithm>
#include <cstring>
#include <vector>

#include "base/error.h"
#include "media/decoders.h"
#include "media/video_reader.h"

namespace whorl::media {
namespace {

/// A WebP in memory. Each frame is drawn over those before it, so they are decoded in order.
class WebpReader final : public VideoReader {
 public:
  WebpReader(const std::filesystem::path& file, const std::atomic<bool>* cancel)
      : name_(file.string()), content_(read_picture_file(file)), cancel_(cancel) {
    const WebPData data = {reinterpret_cast<const std::uint8_t*>(content_.bytes.data()),
                           content_.bytes.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> container(WebPDemux(&data),
                                                                         WebPDemuxDelete);
    check(container != nullptr);
    const std::int64_t width = WebPDemuxGetI(container.get(), WEBP_FF_CANVAS_WIDTH);
    const std::int64_t height = WebPDemuxGetI(container.get(), WEBP_FF_CANVAS_HEIGHT);
    check_readable_size(width, height, PixelFormat::rgba8, name_);
    stored_size_ = {static_cast<int>(width), static_cast<int>(height)};
    tags_ = {.orientation = exif_orientation(chunk(*container, "EXIF")),
             .profile = std::string(chunk(*container, "ICCP"))};
    read_frame_headers(*container);
    // libwebp keeps this frame and the last, and decodes into a third.
    canvases_.resize(3 * 4 * width * height, fmt::format("decoding '{}'", name_));
    decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
    check(decoder_ != nullptr);
  }

  [[nodiscard]] Size size() const override { return upright_size(stored_size_, tags_.orientation); }
  [[nodiscard]] bool has_alpha() const { return has_alpha_; }
  /// When each frame starts, and then when the last one ends.
  [[nodiscard]] const std::vector<double>& times() const { return times_; }

  VideoFrame frame_at(double seconds) override {
    // The file rounds times to milliseconds.
    constexpr double rounding = 0.0015;
    const std::int64_t wanted =
        std::upper_bound(times_.begin() + 1, times_.end() - 1, seconds + rounding) - times_.begin();
    if (wanted != decoded_) image_ = decode_through(wanted);
    return {&image_, wanted};
  }

  /// Frames count from 1.
  Image decode_through(std::int64_t frame) {
    if (frame <= decoded_) {
      WebPAnimDecoderReset(decoder_.get());
      decoded_ = 0;
    }
    std::uint8_t* canvas = nullptr;
    for (int end = 0; decoded_ < frame; ++decoded_) {
      if (cancel_ != nullptr && *cancel_) throw Failure(Code::cancelled, "cancelled");
      check(WebPAnimDecoderGetNext(decoder_.get(), &canvas, &end) != 0);
    }
    Image stored(stored_size_);
    std::memcpy(stored.row(0), canvas, stored.bytes().size());
    return as_shown(std::move(stored), tags_);
  }

 private:
  static std::string_view chunk(const WebPDemuxer& container, const char* type) {
    WebPChunkIterator found;
    if (WebPDemuxGetChunk(&container, type, 1, &found) == 0) return {};
    const std::string_view content(reinterpret_cast<const char*>(found.chunk.bytes),
                                   found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return content;
  }

  void read_frame_headers(const WebPDemuxer& container) {
    // Browsers show a frame of 10 ms or less for 100 ms.
    constexpr int longest_slowed = 10;
    constexpr int slowed = 100;
    WebPIterator frame;
    check(WebPDemuxGetFrame(&container, 1, &frame) != 0);
    has_alpha_ = Size{frame.width, frame.height} != stored_size_;
    std::int64_t milliseconds = 0;
    do {
      has_alpha_ |= frame.has_alpha != 0 || frame.dispose_method == WEBP_MUX_DISPOSE_BACKGROUND;
      milliseconds += frame.duration <= longest_slowed ? slowed : frame.duration;
      times_.push_back(static_cast<double>(milliseconds) / 1000);
    } while (WebPDemuxNextFrame(&frame) != 0);
    WebPDemuxReleaseIterator(&frame);
  }

  void check(bool succeeded) const {
    if (!succeeded) throw Failure(Code::damaged_file, fmt::format("'{}' is a damaged WebP", name_));
  }

  std::string name_;
  PictureFile content_;
  Reservation canvases_;
  const std::atomic<bool>* cancel_;
  Size stored_size_;
  PictureTags tags_;
  bool has_alpha_ = false;
  std::vector<double> times_ = {0};
  std::unique_ptr<WebPAnimDecoder, void (*)(WebPAnimDecoder*)> decoder_{nullptr,
                                                                        WebPAnimDecoderDelete};
  std::int64_t decoded_ = 0;
  Image image_;
};

}  // namespace

std::variant<Image, Clip> open_webp(const std::filesystem::path& file) {
  WebpReader reader(file, nullptr);
  if (reader.times().size() == 2) return reader.decode_through(1);
  VideoTrack track{.size = reader.size(), .has_alpha = reader.has_alpha()};
  track.set_times(reader.times());
  track.open = [file](const std::atomic<bool>* cancel) {
    return std::make_unique<WebpReader>(file, cancel);
  };
  return Clip{.file = file, .video = track, .duration = track.duration};
}

}  // namespace whorl::media

#include <libdeflate.h>
#include <zlib.h>

#include <utility>

#include "media/encoder.h"
#include "media/pixels.h"
#include "media/png_rows.h"
#include "media/stills.h"
#include "os/atomic_file.h"

namespace whorl::media {
namespace {

/// The chunk's data is `head`, then `body`.
void append_chunk(Bytes& out, std::string_view type, const Bytes& head, const Bytes& body = {}) {
  out.reserve(out.size() + head.size() + body.size() + 24);
  append_big(out, head.size() + body.size(), 4);
  const std::size_t start = out.size();
  append(out, type);
  append(out, head);
  append(out, body);
  append_big(out, libdeflate_crc32(0, &out[start], out.size() - start), 4);
}

Bytes chunk(std::string_view type, const Bytes& head, const Bytes& body = {}) {
  Bytes out;
  append_chunk(out, type, head, body);
  return out;
}

Bytes file_header(Size size, PixelFormat format, bool alpha) {
  Bytes header;
  append_big(header, size.width, 4);
  append_big(header, size.height, 4);
  header.push_back(format == PixelFormat::rgba8 ? 8 : 16);
  header.push_back(alpha ? 6 : 2);
  append_big(header, 0, 3);  // Deflate, the usual filters, no interlacing.
  Bytes out;
  append(out, "\x89PNG\r\n\x1a\n");
  append_chunk(out, "IHDR", header);
  return out;
}

/// Each frame after the first replaces only the rectangle that changed.
class ApngEncoder final : public Encoder {
 public:
  explicit ApngEncoder(const Stream& stream) : stream_(stream), file_(stream.path) {
    const Bytes header = file_header(stream.size, stream.format, !stream.opaque);
    control_offset_ = std::ssize(header);
    file_.write(view_of(header));
    file_.write(view_of(animation_control(stream.frames.value_or(0))));
  }

  Compress accept(Frame frame) override {
    const Frame previous = std::exchange(previous_, frame);
    return [this, frame, previous]() -> Write {
      const Region area =
          previous ? changed_area(*previous, *frame) : Region{.size = frame->size()};
      return [this, area,
              data = compress_png_rows({*frame, area, !stream_.opaque}, stream_.options.quality)] {
        write_frame(area, data);
      };
    };
  }

  void finish() override {
    file_.write(view_of(chunk("IEND", {})));
    if (written_ != stream_.frames) {
      file_.write_at(control_offset_, view_of(animation_control(written_)));
    }
    file_.commit();
  }

 private:
  static Bytes animation_control(std::int64_t frames) {
    Bytes control;
    append_big(control, frames, 4);
    append_big(control, 0, 4);  // Plays for ever.
    return chunk("acTL", control);
  }

  Bytes next_sequence_number() {
    Bytes number;
    append_big(number, sequence_++, 4);
    return number;
  }

  void write_frame(Region area, const Bytes& data) {
    Bytes control = next_sequence_number();
    for (const int number : {area.size.width, area.size.height, area.origin.x, area.origin.y}) {
      append_big(control, number, 4);
    }
    const Ratio delay = nearest_ratio(stream_.seconds_of(written_), 65535);
    append_big(control, delay.numerator, 2);
    append_big(control, delay.denominator, 2);
    append_big(control, 0, 2);  // It stays in place, and replaces what is under it.
    file_.write(view_of(chunk("fcTL", control)));
    file_.write(view_of(written_++ == 0 ? chunk("IDAT", data)
                                        : chunk("fdAT", next_sequence_number(), data)));
  }

  Stream stream_;
  os::AtomicFile file_;
  std::int64_t control_offset_ = 0;
  Frame previous_;
  std::int64_t written_ = 0;
  std::uint32_t sequence_ = 0;
};

class BandedPngEncoder final : public Encoder {
 public:
  explicit BandedPngEncoder(const Stream& stream) : stream_(stream), file_(stream.path) {
    file_.write(view_of(file_header(stream.size, stream.format, !stream.opaque)));
    file_.write(view_of(chunk("IDAT", zlib_start())));
  }

  Compress accept(Frame band) override {
    return [this, band]() -> Write {
      const PngRows rows{*band, {.size = band->size()}, !stream_.opaque};
      const PngPiece piece =
          compress_png_piece(rows, choose_png_method(rows, stream_.options.quality));
      return [this, checksum = piece.checksum, length = piece.length,
              data = chunk("IDAT", piece.blocks)] {
        checksum_ = adler32_combine(checksum_, checksum, length);
        file_.write(view_of(data));
      };
    };
  }

  void finish() override {
    file_.write(view_of(chunk("IDAT", zlib_end(checksum_))));
    file_.write(view_of(chunk("IEND", {})));
    file_.commit();
  }

 private:
  Stream stream_;
  os::AtomicFile file_;
  uLong checksum_ = 1;
};

}  // namespace

Bytes encode_png(const Image& image, bool with_alpha, const EncoderOptions& options) {
  Bytes file = file_header(image.size(), image.format(), with_alpha);
  append_chunk(file, "IDAT",
               compress_png_rows({image, {.size = image.size()}, with_alpha}, options.quality));
  append(file, chunk("IEND", {}));
  return file;
}

std::unique_ptr<Encoder> apng_encoder(const Stream& stream) {
  return std::make_unique<ApngEncoder>(stream);
}

std::unique_ptr<Encoder> banded_png_encoder(const Stream& stream) {
  return std::make_unique<BandedPngEncoder>(stream);
}

}  // namespace whorl::media

#include <algorithm>
#include <bit>
#include <deque>
#include <utility>

#include "base/report.h"
#include "media/encoder.h"
#include "media/lzw.h"
#include "media/palette.h"
#include "media/pixels.h"
#include "os/atomic_file.h"

namespace whorl::media {
namespace {

using SharedPalette = std::shared_ptr<const Palette>;

/// The index after a palette's last colour.
int transparent_index(const Palette& palette) { return static_cast<int>(palette.colors().size()); }

int index_bits(const Palette& palette) {
  return std::max<int>(2, std::bit_width(palette.colors().size()));
}

void append_color_table(Bytes& out, const Palette& palette) {
  for (const Rgb color : palette.colors()) append_little(out, color, 3);
  out.resize(out.size() + 3 * ((1 << index_bits(palette)) - palette.colors().size()));
}

Bytes file_header(Size size, const Palette& palette) {
  Bytes out;
  append(out, "GIF89a");
  append_little(out, size.width, 2);
  append_little(out, size.height, 2);
  out.push_back(0xf0 | (index_bits(palette) - 1));  // A global table of 8-bit colours.
  out.push_back(transparent_index(palette));        // The background.
  out.push_back(0);
  append_color_table(out, palette);
  append(out, "\x21\xff\x0bNETSCAPE2.0\x03\x01");
  append_little(out, 0, 3);  // Plays for ever.
  return out;
}

/// Everything that decides one frame's bytes.
struct GifFrame {
  Frame image;
  Frame under;  ///< What the screen shows beforehand; empty if it is clear.
  SharedPalette palette;
  bool own_table = false;  ///< The palette is not the one in the file's header.
  bool has_holes = false;
  bool cleared_after = false;
  std::int64_t centiseconds = 0;
};

/// Lets what is on the screen show through where it is still right, in runs of at least `shortest`.
void keep_unchanged(const std::uint32_t* row, const std::uint32_t* under, int width, int shortest,
                    int transparent, std::uint8_t* indices) {
  for (int x = 0; x + shortest <= width;) {
    if (row[x + shortest - 1] != under[x + shortest - 1]) {
      x += shortest;
      continue;
    }
    const int end = static_cast<int>(std::mismatch(row + x, row + width, under + x).first - row);
    if (end - x >= shortest) std::fill(indices + x, indices + end, transparent);
    x = end + 1;
  }
}

Bytes indices_of(const GifFrame& frame, Region area) {
  const auto [width, height] = area.size;
  const int transparent = transparent_index(*frame.palette);
  // Scattered transparent pixels compress badly. Redrawing them changes nothing, unless the
  // palette has changed.
  const int shortest_run = frame.own_table ? 1 : 8;
  Bytes indices(static_cast<std::size_t>(width) * height);
  for (int y = 0; y < height; ++y) {
    const Point start{area.origin.x, area.origin.y + y};
    const std::uint32_t* row = frame.image->row<std::uint32_t>(start.y) + start.x;
    std::uint8_t* to = &indices[static_cast<std::size_t>(y) * width];
    frame.palette->map_row({row, row + width}, start, to);
    for (int x = 0; frame.has_holes && x < width; ++x) {
      to[x] = row[x] >> 24 == 0 ? transparent : to[x];
    }
    if (!frame.under) continue;
    keep_unchanged(row, frame.under->row<std::uint32_t>(start.y) + start.x, width, shortest_run,
                   transparent, to);
  }
  return indices;
}

Bytes encode(const GifFrame& frame) {
  // Clearing reaches only as far as the frame does.
  const Region area = frame.under && !frame.cleared_after ? changed_area(*frame.under, *frame.image)
                                                          : Region{.size = frame.image->size()};
  const Palette& palette = *frame.palette;
  Bytes out = {0x21, 0xf9, 4};
  out.push_back((frame.cleared_after ? 2 : 1) << 2 | 1);  // Disposal; has a transparent index.
  append_little(out, frame.centiseconds, 2);
  out.push_back(transparent_index(palette));
  out.push_back(0);

  out.push_back(0x2c);
  for (const int number : {area.origin.x, area.origin.y, area.size.width, area.size.height}) {
    append_little(out, number, 2);
  }
  out.push_back(frame.own_table ? 0x80 | (index_bits(palette) - 1) : 0);
  if (frame.own_table) append_color_table(out, palette);
  append_lzw(out, indices_of(frame, area), index_bits(palette));
  return out;
}

/// One palette serves for as long as it fits, because a change of palette shows as flicker.
class PaletteKeeper {
 public:
  static constexpr int remembered_samples = 12;

  explicit PaletteKeeper(const EncoderOptions& options)
      : count_(std::max(2, options.quality.value_or(100) * Palette::most_colors / 100)),
        dither_(options.dither.value_or(true)) {}

  void remember(ColorSample sample) {
    if (samples_.size() == remembered_samples) samples_.pop_front();
    samples_.push_back(std::move(sample));
  }

  SharedPalette palette_for(const Image& image) {
    ColorSample sample = sample_colors(image);
    if (palette_ && palette_->error(sample) <= 2 * usual_error_) return palette_;
    remember(std::move(sample));
    ColorSample all;
    for (const ColorSample& one : samples_) all.insert(all.end(), one.begin(), one.end());
    palette_ = std::make_shared<Palette>(std::move(all), count_, dither_);
    usual_error_ = 0;
    for (const ColorSample& one : samples_) {
      usual_error_ = std::max(usual_error_, palette_->error(one));
    }
    return palette_;
  }

 private:
  int count_;
  bool dither_;
  std::deque<ColorSample> samples_;
  SharedPalette palette_;
  double usual_error_ = 0;
};

/// It works one frame behind, because a frame must be cleared away if the next one has holes.
class GifEncoder final : public Encoder {
 public:
  GifEncoder(const Stream& stream, bool cut_out)
      : stream_(stream), cut_out_(cut_out), file_(stream.path), palettes_(stream.options) {}

  [[nodiscard]] int previews_wanted() const override {
    const std::int64_t frames = stream_.frames.value_or(1);
    return static_cast<int>(std::min<std::int64_t>(
        frames - 1,
        std::clamp<std::int64_t>(frames / 8, 3, PaletteKeeper::remembered_samples - 1)));
  }

  void preview(const Image& frame) override {
    const Frame borrowed(Frame(), &frame);
    palettes_.remember(sample_colors(*with_simple_alpha(borrowed).image));
  }

  Compress accept(Frame image) override {
    GifFrame frame = with_simple_alpha(std::move(image));
    frame.palette = palettes_.palette_for(*frame.image);
    frame.centiseconds = std::clamp<std::int64_t>(frame_ticks(stream_, count_, 100), 2, 65535);
    if (count_++ == 0) {
      file_.write(view_of(file_header(stream_.size, *frame.palette)));
      first_has_holes_ = frame.has_holes;
      waiting_ = frame;
      return {};
    }
    frame.own_table = waiting_.own_table || frame.palette != waiting_.palette;
    waiting_.cleared_after = frame.has_holes;
    if (!frame.has_holes) frame.under = waiting_.image;
    return [this, ready = std::exchange(waiting_, frame)]() -> Write {
      return [this, bytes = encode(ready)] { file_.write(view_of(bytes)); };
    };
  }

  void finish() override {
    waiting_.cleared_after = first_has_holes_;
    file_.write(view_of(encode(waiting_)));
    file_.write(";");
    file_.commit();
  }

 private:
  /// A frame each of whose pixels is opaque or wholly transparent.
  GifFrame with_simple_alpha(Frame image) {
    const Alpha alpha = stream_.opaque ? Alpha::opaque : alpha_of(*image);
    if (alpha == Alpha::partial && !cut_out_ && !std::exchange(flattening_, true)) {
      note(stream_.monitor, Code::adjusted,
           "a GIF cannot be partly transparent, so the picture is flattened onto black; .webp and "
           ".apng keep the alpha",
           {{OptionId::background, "COLOR", "for another colour"},
            {OptionId::background, "transparent", "to cut it out"}});
    }
    if (alpha == Alpha::opaque) return {.image = std::move(image)};
    if (alpha == Alpha::on_or_off && !flattening_) {
      return {.image = std::move(image), .has_holes = true};
    }
    auto copy = std::make_shared<Image>(image->size());
    copy_pixels(*image, {.size = image->size()}, *copy, {});
    if (flattening_) {
      put_over(*copy, Color{});
    } else {
      for (std::uint32_t& pixel : std::span(copy->row<std::uint32_t>(0), copy->pixel_count())) {
        pixel = pixel >> 31 != 0 ? pixel | 0xff000000 : 0;
      }
    }
    return {.image = std::move(copy), .has_holes = !flattening_};
  }

  Stream stream_;
  bool cut_out_;
  os::AtomicFile file_;
  PaletteKeeper palettes_;
  bool flattening_ = false;
  bool first_has_holes_ = false;
  std::int64_t count_ = 0;
  GifFrame waiting_;
};

}  // namespace

std::unique_ptr<Encoder> gif_encoder(const Stream& stream, bool cut_out) {
  return std::make_unique<GifEncoder>(stream, cut_out);
}

}  // namespace whorl::media

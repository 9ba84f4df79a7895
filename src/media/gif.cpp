#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

#include "base/report.h"
#include "media/encoder.h"
#include "media/gif_blocks.h"
#include "media/pixels.h"
#include "media/steady_pixels.h"
#include "os/atomic_file.h"

namespace whorl::media {
namespace {

/// One palette serves for as long as it fits, because a change of palette shows as flicker.
class PaletteKeeper {
 public:
  static constexpr int remembered_samples = 12;

  explicit PaletteKeeper(const EncoderOptions& options)
      : count_(std::max(2, options.quality.value_or(100) * most_gif_colors / 100)),
        dither_(options.dither.value_or(true) ? Dither::against_bands : Dither::none) {}

  void remember(ColorSample sample) {
    if (samples_.size() == remembered_samples) samples_.pop_front();
    samples_.push_back(std::move(sample));
  }

  SharedPalette palette_for(const Image& image) {
    ColorSample sample = sample_colors(image);
    if (palette_ && palette_->error(sample) <= 2 * usual_error_) return palette_;
    remember(std::move(sample));
    ColorSample all;
    for (const ColorSample& one : samples_) all.append_range(one);
    palette_ = std::make_shared<Palette>(Palette::best_for(std::move(all), count_, dither_));
    usual_error_ = 0;
    for (const ColorSample& one : samples_) {
      usual_error_ = std::max(usual_error_, palette_->error(one));
    }
    return palette_;
  }

 private:
  int count_;
  Dither dither_;
  std::deque<ColorSample> samples_;
  SharedPalette palette_;
  double usual_error_ = 0;
};

/// How far a pixel may be from its true colour before it is drawn again. It follows the palette's
/// own error, which hides it, and so it is 0 for a picture that the palette holds exactly. The
/// factors and ceilings are where grain began to show in the built-in effects.
int redraw_tolerance(const Stream& stream, const Palette& palette) {
  const double error = palette.typical_error();
  if (const auto quality = stream.options.quality) {
    return static_cast<int>(std::min(std::min(2.5, (100 - *quality) / 10.0) * error, 14.0));
  }
  return static_cast<int>(stream.is_large() ? std::min(3 * error, 8.0) : std::min(error, 4.0));
}

/// Whether it is a shape on a clear background, whose partly transparent pixels are few beside its
/// opaque ones. The smooth edge of a disc 10 pixels wide has about half as many.
bool has_only_soft_edges(const Image& image) {
  std::size_t clear = 0;
  std::size_t opaque = 0;
  for (const std::uint32_t pixel : std::span(image.row<std::uint32_t>(0), image.pixel_count())) {
    clear += pixel >> 24 == 0 ? 1 : 0;
    opaque += pixel >> 24 == 255 ? 1 : 0;
  }
  return clear > 0 && 2 * (image.pixel_count() - clear - opaque) <= opaque;
}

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
    frame.image =
        steady_.next(frame.image, frame.has_holes ? 0 : redraw_tolerance(stream_, *frame.palette));
    frame.centiseconds = std::clamp<std::int64_t>(frame_ticks(stream_, count_, 100), 2, 65535);
    has_written_holes_ =
        has_written_holes_ || (frame.has_holes && !sample_colors(*frame.image).empty());
    if (count_++ == 0) {
      file_.write(view_of(gif_header(stream_.size, *frame.palette)));
      first_has_holes_ = frame.has_holes;
      waiting_ = frame;
      return {};
    }
    frame.same_palette = frame.palette == waiting_.palette;
    frame.own_table = waiting_.own_table || !frame.same_palette;
    waiting_.cleared_after = frame.has_holes;
    if (!frame.has_holes) frame.under = waiting_.image;
    return [this, ready = std::exchange(waiting_, frame)]() -> Write {
      const Reservation memory(std::ssize(ready.image->bytes()), "compressing a GIF");
      return [this, bytes = encode_gif_frame(ready)] { file_.write(view_of(bytes)); };
    };
  }

  void finish() override {
    waiting_.cleared_after = first_has_holes_;
    file_.write(view_of(encode_gif_frame(waiting_)));
    file_.write(";");
    file_.commit();
  }

 private:
  /// A sprite keeps its transparency, and so does an animation that has shown some already. A glow
  /// would be ruined by cutting it out.
  void choose_for_partial_alpha(const Image& image) {
    cut_out_ = has_written_holes_ || has_only_soft_edges(image);
    flattening_ = !cut_out_;
    std::vector<Hint> hints = {{OptionId::background, "COLOR", "to put it over a colour"}};
    if (flattening_) hints.push_back({OptionId::background, "transparent", "to cut it out"});
    note(stream_.monitor, Code::adjusted,
         fmt::format("a GIF cannot be partly transparent, so the picture is {}; .webp and .apng "
                     "keep the alpha",
                     cut_out_ ? "cut out at half alpha" : "flattened onto black"),
         hints);
  }

  /// A frame each of whose pixels is opaque or wholly transparent.
  GifFrame with_simple_alpha(Frame image) {
    const Alpha alpha = stream_.opaque ? Alpha::opaque : alpha_of(*image);
    if (alpha == Alpha::partial && !cut_out_ && !flattening_) choose_for_partial_alpha(*image);
    if (alpha == Alpha::opaque) return {.image = std::move(image)};
    if (alpha == Alpha::on_or_off && !flattening_) {
      return {.image = std::move(image), .has_holes = true};
    }
    auto copy = std::make_shared<Image>(to_rgba8(*image));
    if (flattening_) {
      put_over(*copy, Color{});
    } else {
      harden_alpha(*copy);
    }
    return {.image = std::move(copy), .has_holes = !flattening_};
  }

  Stream stream_;
  bool cut_out_;
  os::AtomicFile file_;
  PaletteKeeper palettes_;
  SteadyPixels steady_;
  bool flattening_ = false;
  bool has_written_holes_ = false;  ///< In a frame that also showed something.
  bool first_has_holes_ = false;
  std::int64_t count_ = 0;
  GifFrame waiting_;
};

}  // namespace

std::unique_ptr<Encoder> gif_encoder(const Stream& stream, bool cut_out) {
  return std::make_unique<GifEncoder>(stream, cut_out);
}

}  // namespace whorl::media

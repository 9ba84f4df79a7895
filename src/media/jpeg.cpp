// clang-format off
#include <cstdio>  // jpeglib.h needs it first.
#include <jpeglib.h>
#include <jerror.h>
// clang-format on
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdlib>
#include <memory>

#include "base/error.h"
#include "media/decoders.h"
#include "media/stills.h"

namespace whorl::media {
namespace {

/// libjpeg leaves a failed call through a callback that must not return. An exception could not be
/// relied on to cross its C and assembly, so the callback jumps back to `attempt`.
struct JpegErrors : jpeg_error_mgr {
  JpegErrors() : jpeg_error_mgr() {
    jpeg_std_error(this);
    error_exit = leave;
    emit_message = [](j_common_ptr, int) {};
  }

  [[noreturn]] static void leave(j_common_ptr codec) {
    auto& errors = *static_cast<JpegErrors*>(codec->err);
    errors.format_message(codec, errors.reason.data());
    std::longjmp(errors.way_out, 1);
  }

  /// Whether `calls` ran to its end. It must hold nothing that has a destructor.
  template <typename Calls>
  bool attempt(const Calls& calls) {
    if (setjmp(way_out) != 0) return false;
    calls();
    return true;
  }

  std::jmp_buf way_out{};
  std::array<char, JMSG_LENGTH_MAX> reason{};
};

/// Cameras and editors leave padding, or a few bytes, after a scan. More than that is the rest of
/// a scan in which the decoder lost its place.
bool is_harmless_gap(const jpeg_decompress_struct& decoder, int length) {
  constexpr int most_stray_bytes = 16;
  if (decoder.input_scan_number == 0 || length <= most_stray_bytes) return true;
  const JOCTET* end = decoder.src->next_input_byte;
  return std::all_of(end - most_stray_bytes, end, [&](JOCTET byte) { return byte == end[-1]; });
}

/// libjpeg only warns of a cut or corrupt file, and makes the missing pixels up.
void fail_on_lost_pixels(j_common_ptr codec, int level) {
  const int code = codec->err->msg_code;
  const bool harmless =
      level >= 0 || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
      code == JWRN_NOT_SEQUENTIAL || code == JWRN_BOGUS_ICC ||
      (code == JWRN_EXTRANEOUS_DATA &&
       is_harmless_gap(*reinterpret_cast<j_decompress_ptr>(codec), codec->err->msg_parm.i[0]));
  if (!harmless) JpegErrors::leave(codec);
}

class JpegDecoder {
 public:
  JpegDecoder(std::string_view content, const std::string& name) : content_(content), name_(name) {
    errors_.emit_message = fail_on_lost_pixels;
    decoder_.err = &errors_;
  }
  JpegDecoder(const JpegDecoder&) = delete;
  JpegDecoder& operator=(const JpegDecoder&) = delete;
  ~JpegDecoder() { jpeg_destroy_decompress(&decoder_); }

  Image decode() {
    run([&] {
      jpeg_create_decompress(&decoder_);
      jpeg_mem_src(&decoder_, reinterpret_cast<const unsigned char*>(content_.data()),
                   content_.size());
      jpeg_save_markers(&decoder_, exif_marker, 0xffff);
      jpeg_save_markers(&decoder_, profile_marker, 0xffff);
      jpeg_read_header(&decoder_, TRUE);
    });
    const PictureTags tags = read_tags();
    Image image =
        blank_picture(decoder_.image_width, decoder_.image_height, PixelFormat::rgba8, name_);
    // Across several scans, libjpeg keeps two bytes for each sample.
    const std::int64_t samples =
        static_cast<std::int64_t>(image.pixel_count()) * decoder_.num_components;
    const Reservation scans(jpeg_has_multiple_scans(&decoder_) != 0 ? 2 * samples : 0,
                            fmt::format("decoding '{}'", name_));
    // Photoshop and its followers store each ink inverted, as ColorModel::cmyk is.
    decoder_.out_color_space = tags.model == ColorModel::cmyk ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_progress_mgr progress{.progress_monitor = limit_scans};
    decoder_.progress = &progress;
    run([&] {
      jpeg_start_decompress(&decoder_);
      while (decoder_.output_scanline < decoder_.output_height) {
        JSAMPROW row = image.row(static_cast<int>(decoder_.output_scanline));
        jpeg_read_scanlines(&decoder_, &row, 1);
      }
      jpeg_finish_decompress(&decoder_);
    });
    decoder_.progress = nullptr;
    return as_shown(std::move(image), tags);
  }

 private:
  static constexpr int exif_marker = JPEG_APP0 + 1;
  static constexpr int profile_marker = JPEG_APP0 + 2;
  /// Each scan goes over the whole picture. This is TurboJPEG's limit; real files have about 10.
  static constexpr int most_scans = 500;

  static void limit_scans(j_common_ptr codec) {
    if (reinterpret_cast<j_decompress_ptr>(codec)->input_scan_number > most_scans)
      JpegErrors::leave(codec);
  }

  template <typename Calls>
  void run(const Calls& calls) {
    if (errors_.attempt(calls)) return;
    if (decoder_.input_scan_number > most_scans) {
      throw Failure(Code::limit, fmt::format("'{}' is past the limit of {} scans for a JPEG", name_,
                                             most_scans));
    }
    const int code = errors_.msg_code;
    if (code == JERR_BAD_PRECISION || code == JERR_SOF_UNSUPPORTED ||
        code == JERR_FRACT_SAMPLE_NOTIMPL) {
      throw Failure(Code::unsupported,
                    fmt::format("cannot read the JPEG '{}': {}", name_, errors_.reason.data()));
    }
    throw Failure(Code::damaged_file,
                  fmt::format("'{}' is a damaged JPEG: {}", name_, errors_.reason.data()));
  }

  PictureTags read_tags() {
    PictureTags tags;
    if (decoder_.num_components == 1) tags.model = ColorModel::grey;
    if (decoder_.num_components == 4) tags.model = ColorModel::cmyk;
    for (auto* marker = decoder_.marker_list; marker != nullptr; marker = marker->next) {
      const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (marker->marker != exif_marker || !data.starts_with("Exif")) continue;
      tags.orientation = exif_orientation(data);
      break;
    }
    JOCTET* profile = nullptr;
    unsigned length = 0;
    run([&] { jpeg_read_icc_profile(&decoder_, &profile, &length); });
    const std::unique_ptr<void, void (*)(void*)> owner(profile, std::free);
    tags.profile.assign(profile, profile + length);
    return tags;
  }

  std::string_view content_;
  const std::string& name_;
  JpegErrors errors_;
  jpeg_decompress_struct decoder_{};
};

}  // namespace

Image decode_jpeg(std::string_view content, const std::string& name) {
  return JpegDecoder(content, name).decode();
}

Bytes encode_jpeg(const Image& image, const EncoderOptions& options) {
  const int quality = options.quality.value_or(95);
  // Halving the colour's resolution blurs a shader's sharp edges, so only small files do it.
  constexpr int least_quality_with_full_colour = 90;
  // Noise takes half as much again as its pixels, because the buffer doubles and is then copied.
  const Reservation memory(std::ssize(image.bytes()) * 3 / 2, "compressing a JPEG");
  JpegErrors errors;
  jpeg_compress_struct encoder{.err = &errors};
  unsigned char* file = nullptr;
  unsigned long length = 0;
  const bool done = errors.attempt([&] {
    jpeg_create_compress(&encoder);
    jpeg_mem_dest(&encoder, &file, &length);
    encoder.image_width = image.size().width;
    encoder.image_height = image.size().height;
    encoder.input_components = 4;
    encoder.in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, quality, TRUE);
    if (quality >= least_quality_with_full_colour) {
      encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;
    }
    jpeg_start_compress(&encoder, TRUE);
    for (int y = 0; y < image.size().height; ++y) {
      auto* row = const_cast<JSAMPROW>(image.row(y));
      jpeg_write_scanlines(&encoder, &row, 1);
    }
    jpeg_finish_compress(&encoder);
  });
  // The buffer moves as it grows, and only this call says where it ended up.
  if (!done && encoder.dest != nullptr) encoder.dest->term_destination(&encoder);
  jpeg_destroy_compress(&encoder);
  const std::unique_ptr<void, void (*)(void*)> owner(file, std::free);
  if (!done)
    throw Failure(Code::cannot_write, fmt::format("cannot make a JPEG: {}", errors.reason.data()));
  return {file, file + length};
}

}  // namespace whorl::media

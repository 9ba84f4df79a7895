#include "media/codec_module.h"

#include <fmt/core.h>

#include <new>
#include <stdexcept>

#include "base/error.h"
#include "media/decoders.h"
#include "media/stills.h"
#include "os/system.h"

namespace whorl::media {
namespace {

const CodecModule& codec_module() {
  static const CodecModule* const loaded = [] {
    const auto path = os::find_own_part("whorl-codecs.so", "reads TIFF and reads and writes EXR");
    return reinterpret_cast<decltype(&whorl_codec_module)>(
        os::library_function(path.c_str(), "whorl_codec_module"))();
  }();
  return *loaded;
}

Image decode_in_module(CodecModule::Read read, std::string_view kind, std::string_view content,
                       const std::string& name) {
  Image image;
  Reservation blocks;
  const auto allocate = [&](std::int64_t width, std::int64_t height, PixelFormat format) {
    image = blank_picture(width, height, format, name);
    // A strip or tile may be as large as the picture.
    blocks.resize(std::ssize(image.bytes()), fmt::format("decoding '{}'", name));
    return image.view();
  };
  PictureTags tags;
  try {
    tags = read(content, allocate);
  } catch (const Failure&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::domain_error& error) {
    throw Failure(Code::unsupported,
                  fmt::format("cannot read the {} '{}': {}", kind, name, error.what()));
  } catch (const std::exception& error) {
    throw Failure(Code::damaged_file,
                  fmt::format("'{}' is a damaged {}: {}", name, kind, error.what()));
  }
  blocks = {};
  return as_shown(std::move(image), tags);
}

}  // namespace

Image decode_tiff(std::string_view content, const std::string& name) {
  return decode_in_module(codec_module().read_tiff, "TIFF", content, name);
}

Image decode_exr(std::string_view content, const std::string& name) {
  return decode_in_module(codec_module().read_exr, "EXR", content, name);
}

Bytes encode_exr(const Image& image, const EncoderOptions& options) {
  const ImageView view = {const_cast<float*>(image.row<float>(0)), image.size(), image.format()};
  const Reservation copies(2 * std::ssize(image.bytes()), "compressing an EXR");
  const std::string file = codec_module().write_exr(view, options.depth == 16);
  return {file.begin(), file.end()};
}

}  // namespace whorl::media

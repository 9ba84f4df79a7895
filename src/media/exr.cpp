#include <fmt/core.h>
#include <tinyexr.h>

#include <array>
#include <cstdlib>
#include <memory>
#include <vector>

#include "base/error.h"
#include "media/stills.h"

namespace whorl::media {

Bytes encode_exr(const Image& image, const EncoderOptions& options) {
  // A file lists its channels in alphabetical order, which is the reverse of ours.
  constexpr std::string_view names = "ABGR";
  const std::size_t count = image.pixel_count();
  std::vector<float> values(4 * count);
  std::array<unsigned char*, 4> planes{};
  std::array<EXRChannelInfo, 4> channels{};
  std::array<int, 4> given{};
  std::array<int, 4> stored{};
  for (int c = 0; c < 4; ++c) {
    float* plane = &values[c * count];
    for (std::size_t i = 0; i < count; ++i) plane[i] = image.row<float>(0)[4 * i + 3 - c];
    planes[c] = reinterpret_cast<unsigned char*>(plane);
    channels[c].name[0] = names[c];
    given[c] = TINYEXR_PIXELTYPE_FLOAT;
    stored[c] = options.depth == 16 ? TINYEXR_PIXELTYPE_HALF : TINYEXR_PIXELTYPE_FLOAT;
  }

  EXRHeader header;
  InitEXRHeader(&header);
  header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;
  header.num_channels = 4;
  header.channels = channels.data();
  header.pixel_types = given.data();
  header.requested_pixel_types = stored.data();
  EXRImage picture;
  InitEXRImage(&picture);
  picture.num_channels = 4;
  picture.images = planes.data();
  picture.width = image.size().width;
  picture.height = image.size().height;

  unsigned char* file = nullptr;
  const char* error = nullptr;
  const std::size_t length = SaveEXRImageToMemory(&picture, &header, &file, &error);
  const std::unique_ptr<void, void (*)(void*)> owner(file, std::free);
  const std::unique_ptr<const char, void (*)(const char*)> reason(error, FreeEXRErrorMessage);
  if (length == 0)
    throw Failure(Code::cannot_write, fmt::format("cannot make an EXR: {}", reason ? error : ""));
  return {file, file + length};
}

}  // namespace whorl::media

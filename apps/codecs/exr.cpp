#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStdIO.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <stdexcept>
#include <vector>

#include "codecs.h"

namespace whorl::codecs {
namespace {

using FloatPixel = std::array<float, 4>;
using ChannelNames = std::array<std::string, 4>;

ChannelNames rgba_names(const std::string& prefix) {
  return {prefix + "R", prefix + "G", prefix + "B", prefix + "A"};
}

/// The unnamed layer if it has colour, else the finished picture among a renderer's passes.
ChannelNames choose_channels(const Imf::ChannelList& channels) {
  const auto has = [&](const std::string& name) { return channels.findChannel(name) != nullptr; };
  if (has("R") || has("G") || has("B")) return rgba_names("");
  if (has("Y")) return {"Y", "", "", "A"};
  std::set<std::string> layers;
  channels.layers(layers);
  std::erase_if(layers, [&](const std::string& layer) { return !has(layer + ".R"); });
  // Blender calls the finished picture "Combined".
  const auto combined = std::ranges::find_if(
      layers, [](const std::string& layer) { return layer.ends_with("Combined"); });
  if (!layers.empty())
    return rgba_names((combined != layers.end() ? *combined : *layers.begin()) + ".");
  if (channels.begin() == channels.end()) throw std::runtime_error("it has no channels");
  // A depth map or a mask is shown as grey.
  return {channels.begin().name(), "", "", ""};
}

/// Notes a read past the end, which newer releases of OpenEXR make up for with zeros.
struct WatchedStream : Imf::StdISStream {
  bool ran_out = false;

  bool read(char* bytes, int count) override {
    try {
      return Imf::StdISStream::read(bytes, count);
    } catch (...) {
      ran_out = true;
      throw;
    }
  }
};

std::int64_t width_of(const Imath::Box2i& box) { return std::int64_t{box.max.x} - box.min.x + 1; }
std::int64_t height_of(const Imath::Box2i& box) { return std::int64_t{box.max.y} - box.min.y + 1; }

/// Fills a row as wide as the data window.
using ReadRow = std::function<void(int y, std::vector<FloatPixel>& row)>;

/// A file stores its data window, which may be larger or smaller than the picture that it shows.
void copy_windows(const Imf::Header& header, const ReadRow& read_row, const ImageView& picture) {
  const Imath::Box2i& data = header.dataWindow();
  const Imath::Box2i& shown = header.displayWindow();
  const int left = std::max(data.min.x, shown.min.x);
  const int right = std::min(data.max.x, shown.max.x);
  if (left > right) return;
  std::vector<FloatPixel> row(width_of(data));
  auto* pixels = static_cast<FloatPixel*>(picture.pixels);
  for (int y = std::max(data.min.y, shown.min.y); y <= std::min(data.max.y, shown.max.y); ++y) {
    read_row(y, row);
    std::copy_n(&row[left - data.min.x], right - left + 1,
                pixels + (y - shown.min.y) * width_of(shown) + (left - shown.min.x));
  }
}

void read_channels(Imf::InputFile& file, const ImageView& picture) {
  const ChannelNames names = choose_channels(file.header().channels());
  const bool grey = names[1].empty();
  const int left = file.header().dataWindow().min.x;
  bool bound = false;
  const auto read_row = [&](int y, std::vector<FloatPixel>& row) {
    if (!bound) {
      Imf::FrameBuffer buffer;
      for (int c = 0; c < 4; ++c) {
        if (names[c].empty()) continue;
        // With no stride between rows, each lands in the same place.
        char* origin = reinterpret_cast<char*>(&row[0][c]) - left * std::ptrdiff_t{sizeof row[0]};
        buffer.insert(names[c],
                      Imf::Slice(Imf::FLOAT, origin, sizeof row[0], 0, 1, 1, c == 3 ? 1 : 0));
      }
      file.setFrameBuffer(buffer);
      bound = true;
    }
    file.readPixels(y);
    if (!grey) return;
    for (FloatPixel& pixel : row) {
      pixel = {pixel[0], pixel[0], pixel[0], names[3].empty() ? 1 : pixel[3]};
    }
  };
  copy_windows(file.header(), read_row, picture);
}

/// Only OpenEXR's simple interface rebuilds colour from luminance and subsampled chroma.
void read_luminance_and_chroma(WatchedStream& stream, const ImageView& picture) {
  stream.seekg(0);
  Imf::RgbaInputFile file(stream);
  stream.ran_out = false;
  std::vector<Imf::Rgba> halves(width_of(file.dataWindow()), Imf::Rgba(0, 0, 0));
  file.setFrameBuffer(halves.data() - file.dataWindow().min.x, 1, 0);
  const auto read_row = [&](int y, std::vector<FloatPixel>& row) {
    file.readPixels(y);
    std::ranges::transform(halves, row.begin(), [](const Imf::Rgba& pixel) {
      return FloatPixel{pixel.r, pixel.g, pixel.b, pixel.a};
    });
  };
  copy_windows(file.header(), read_row, picture);
}

/// A value that is too bright for a half stays as bright as it can, since infinity spreads.
template <typename Sample>
Sample narrowed(float value) {
  const float highest = std::numeric_limits<Sample>::max();
  return Sample(std::isinf(value) ? value : std::clamp(value, -highest, highest));
}

template <typename Sample>
std::string write_samples(const ImageView& picture, Imf::PixelType type) {
  const auto [width, height] = picture.size;
  std::vector<std::array<Sample, 4>> row(width);
  Imf::Header header(width, height);
  Imf::FrameBuffer buffer;
  const ChannelNames names = rgba_names("");
  for (int c = 0; c < 4; ++c) {
    header.channels().insert(names[c], Imf::Channel(type));
    buffer.insert(names[c],
                  Imf::Slice(type, reinterpret_cast<char*>(&row[0][c]), sizeof row[0], 0));
  }
  Imf::StdOSStream stream;
  {
    // The file is complete once this is destroyed.
    Imf::OutputFile file(stream, header);
    file.setFrameBuffer(buffer);
    const auto* pixel = static_cast<const FloatPixel*>(picture.pixels);
    for (int y = 0; y < height; ++y) {
      for (std::array<Sample, 4>& stored : row) {
        const auto [red, green, blue, alpha] = *pixel++;
        const float coverage = std::min(alpha, 1.0F);
        const auto covered = [&](float value) {
          return narrowed<Sample>(coverage > 0 ? value * coverage : 0);
        };
        stored = {covered(red), covered(green), covered(blue), narrowed<Sample>(alpha)};
      }
      file.writePixels();
    }
  }
  return stream.str();
}

}  // namespace

media::PictureTags read_exr(std::string_view content, const media::AllocatePixels& allocate) {
  WatchedStream stream;
  stream.str(std::string(content));
  Imf::InputFile file(stream);
  // The header is read in blocks, which may pass the end of a small file.
  stream.ran_out = false;
  const Imf::Header& header = file.header();
  // Both windows must be within the limits, since the stored one decides how much work there is.
  if (header.dataWindow() != header.displayWindow()) {
    allocate(width_of(header.dataWindow()), height_of(header.dataWindow()), PixelFormat::rgba32f);
  }
  const ImageView picture = allocate(width_of(header.displayWindow()),
                                     height_of(header.displayWindow()), PixelFormat::rgba32f);
  if (header.channels().findChannel("RY") != nullptr) {
    read_luminance_and_chroma(stream, picture);
  } else {
    read_channels(file, picture);
  }
  if (stream.ran_out) throw std::runtime_error("it ends too soon");
  return {.premultiplied = true};
}

std::string write_exr(const ImageView& picture, bool halves) {
  return halves ? write_samples<half>(picture, Imf::HALF)
                : write_samples<float>(picture, Imf::FLOAT);
}

}  // namespace whorl::codecs

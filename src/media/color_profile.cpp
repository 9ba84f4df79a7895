#include "media/color_profile.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

namespace whorl::media {
namespace {

using IccProfile = std::unique_ptr<void, cmsBool (*)(cmsHPROFILE)>;
using IccTransform = std::unique_ptr<void, void (*)(cmsHTRANSFORM)>;

/// Little CMS's names for an Image's pixels. Grey is read from the first channel.
cmsUInt32Number icc_layout(ColorModel model, PixelFormat format) {
  const cmsUInt32Number sample =
      format == PixelFormat::rgba8 ? BYTES_SH(1) : FLOAT_SH(1) | BYTES_SH(4);
  if (model == ColorModel::grey)
    return COLORSPACE_SH(PT_GRAY) | CHANNELS_SH(1) | EXTRA_SH(3) | sample;
  if (model == ColorModel::cmyk) return COLORSPACE_SH(PT_CMYK) | CHANNELS_SH(4) | sample;
  if (model == ColorModel::lab) return TYPE_LabA_FLT;
  return COLORSPACE_SH(PT_RGB) | CHANNELS_SH(3) | EXTRA_SH(1) | sample;
}

IccTransform transform_to_srgb(const IccProfile& from, ColorModel model, PixelFormat format) {
  const IccProfile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  // The tables that Little CMS would make for grey are too coarse in the shadows.
  const cmsUInt32Number flags = model == ColorModel::grey ? cmsFLAGS_NOOPTIMIZE : 0;
  return {cmsCreateTransform(from.get(), icc_layout(model, format), srgb.get(),
                             icc_layout(ColorModel::rgb, format), INTENT_PERCEPTUAL, flags),
          cmsDeleteTransform};
}

/// The many profiles that mean sRGB differ in their rounding, so they are known by their effect.
bool acts_as_srgb(const IccProfile& profile, ColorModel model) {
  if (model != ColorModel::rgb && model != ColorModel::grey) return false;
  const IccTransform transform = transform_to_srgb(profile, model, PixelFormat::rgba8);
  if (!transform) return false;
  std::vector<std::array<std::uint8_t, 4>> probes;
  for (int level = 0; level < 256; level += 5) {
    const auto value = static_cast<std::uint8_t>(level);
    probes.push_back({value, value, value, 0});
    for (int c = 0; c < 3 && model == ColorModel::rgb; ++c) {
      probes.push_back({64, 64, 64, 0});
      probes.back()[c] = value;
    }
  }
  auto results = probes;
  cmsDoTransform(transform.get(), probes.data(), results.data(), probes.size());
  const auto is_close = [](int one, int other) { return std::abs(one - other) <= 1; };
  return std::ranges::equal(probes, results, [&](const auto& probe, const auto& result) {
    return std::ranges::equal(probe, result, is_close);
  });
}

/// Little CMS counts ink upwards from bare paper, to 255 or to 100.0.
template <typename Sample>
void convert_inks(Image& image, const IccTransform& transform, Sample full, Sample full_ink) {
  std::vector<Sample> inks(4 * static_cast<std::size_t>(image.size().width));
  for (int y = 0; y < image.size().height; ++y) {
    Sample* row = image.row<Sample>(y);
    for (std::size_t i = 0; i < inks.size(); ++i) inks[i] = (full - row[i]) * (full_ink / full);
    std::fill_n(row, inks.size(), full);
    cmsDoTransform(transform.get(), inks.data(), row, image.size().width);
  }
}

}  // namespace

bool convert_to_srgb(Image& image, ColorModel model, std::string_view profile) {
  const bool lab = model == ColorModel::lab;
  if (profile.empty() && !lab) return false;
  const IccProfile from(
      lab ? cmsCreateLab4Profile(nullptr) : cmsOpenProfileFromMem(profile.data(), profile.size()),
      cmsCloseProfile);
  if (!from) return false;
  // Editors often leave an RGB profile on a picture that they save as grey.
  if (model == ColorModel::grey && cmsGetColorSpace(from.get()) == cmsSigRgbData)
    model = ColorModel::rgb;
  if (acts_as_srgb(from, model)) return false;
  const IccTransform transform = transform_to_srgb(from, model, image.format());
  if (!transform) return false;
  if (model != ColorModel::cmyk) {
    cmsDoTransform(transform.get(), image.row(0), image.row(0), image.pixel_count());
  } else if (image.format() == PixelFormat::rgba8) {
    convert_inks<std::uint8_t>(image, transform, 255, 255);
  } else {
    convert_inks<float>(image, transform, 1, 100);
  }
  return true;
}

}  // namespace whorl::media

#include "media/video_codecs.h"

#include <fmt/core.h>

#include <array>
#include <cctype>
#include <cmath>
#include <vector>

#include "base/error.h"
#include "base/nearest_name.h"

namespace whorl::media {
namespace {

using Kind = Codec::Kind;

constexpr Codec h264{Kind::h264, "h264", "libx264", false, 8, 10};
constexpr Codec h265{Kind::h265, "h265", "libx265", false, 8, 10};
constexpr Codec av1{Kind::av1, "av1", "libaom-av1", false, 8, 10};
constexpr Codec vp9{Kind::vp9, "vp9", "libvpx-vp9", true, 8, 10};
constexpr Codec prores{Kind::prores, "prores", "prores_ks", true, 10, 10};
constexpr Codec png{Kind::png, "png", "png", true, 8, 8};

/// The usual one first.
std::vector<const Codec*> codecs_in(Container container) {
  if (container == Container::mp4) return {&h264, &h265, &av1};
  if (container == Container::webm) return {&vp9, &av1};
  if (container == Container::mkv) return {&h264, &h265, &av1, &vp9, &prores};
  return {&prores, &h264, &h265, &png};
}

}  // namespace

std::string ending_of(Container container) {
  return std::array{"mp4", "webm", "mov", "mkv"}[static_cast<int>(container)];
}

const Codec& find_codec(Container container, const std::optional<std::string>& name) {
  const auto codecs = codecs_in(container);
  if (!name) return *codecs.front();
  std::string wanted;
  for (const unsigned char letter : *name) {
    if (letter != '.') wanted += static_cast<char>(std::tolower(letter));
  }
  std::vector<std::string> names;
  for (const Codec* codec : codecs) {
    if (wanted == codec->name || wanted == codec->encoder || (codec == &h265 && wanted == "hevc")) {
      return *codec;
    }
    names.emplace_back(codec->name);
  }
  throw Failure(Code::invalid_option, fmt::format("'{}' is not a codec for .{}{}", *name,
                                                  ending_of(container), suggestion(*name, names)));
}

Words codec_words(const Codec& codec, std::optional<int> quality, bool uneven) {
  // Quality 80 is the default. 100 gives `best`, and 0 would give `worst`.
  const auto rate_factor = [&](double worst, double usual, double best) {
    const double level = quality.value_or(80);
    return std::to_string(std::lround(level < 80 ? std::lerp(worst, usual, level / 80)
                                                 : std::lerp(usual, best, (level - 80) / 20)));
  };
  // An MP4 states the wrong length if frames of different lengths are stored out of order.
  const std::string reordering = uneven ? "bframes=0" : "";
  switch (codec.kind) {
    case Kind::h264:  // 0 would pick a lossless profile that few players know.
      return {"-crf", rate_factor(51, 18, 1), "-preset", "fast", "-x264-params", reordering};
    case Kind::h265:
      return {"-crf", rate_factor(51, 20, 1), "-preset",
              "fast", "-x265-params",         "log-level=error:" + reordering};
    case Kind::av1:
      return {"-crf", rate_factor(63, 22, 1), "-b:v", "0", "-cpu-used", "8", "-row-mt", "1"};
    case Kind::vp9:
      return {"-crf", rate_factor(63, 22, 0), "-b:v", "0", "-cpu-used", "5", "-row-mt", "1"};
    case Kind::prores:
      // A fixed quantiser is several times quicker than the search for a bit rate.
      return {"-profile:v", "4444", "-vendor", "apl0", "-qscale:v", rate_factor(32, 4, 1)};
    case Kind::png:
      return {"-pred", "up"};
  }
  return {};
}

}  // namespace whorl::media

#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

OptionGroup output_options(ExportOptions& options) {
  EncoderOptions& encoder = options.encoder;
  const std::vector<std::string> codecs = {"h264", "h265", "av1", "vp9", "prores", "png"};
  return {
      "Output",
      {setting(OptionId::output, {"-o,--output", "FILE",
                                  ".png .jpg .exr .gif .apng .webp .mp4 .webm .mov .wav .rgba,\n"
                                  "frames/%04d.png, name_strip8.png, or - for raw RGBA",
                                  [&](Text text) { options.output = text; }, false, true}),
       setting(OptionId::background, {"--background", "COLOR",
                                      "What shows through; default: nothing if the format allows",
                                      [&](Text text) { options.background = read_color(text); }}),
       setting(OptionId::antialias, {"--aa", "N", "N x N samples a pixel",
                                     [&](Text text) { options.antialias = read_int(text); }}),
       setting(OptionId::motion_blur, {"--motion-blur", "N", "N samples a frame",
                                       [&](Text text) { options.motion_blur = read_int(text); }}),
       setting(OptionId::sheet_columns,
               {"--sheet", "COLUMNS", "The frames as one sprite sheet, with its .json and .tres",
                [&](Text text) { options.sheet_columns = read_int(text); }}),
       setting(OptionId::padding,
               {"--padding", "N", "In a sheet, N pixels around each cell repeat its edge",
                [&](Text text) { options.padding = read_int(text); }}),
       setting(OptionId::trim,
               {"--trim", "", "In a sheet, cut off the border that is always transparent",
                [&](Text) { options.trim = true; }}),
       setting(OptionId::quality, {"--quality", "N", "1 to 100",
                                   [&](Text text) { encoder.quality = read_int(text); }}),
       setting(OptionId::max_bytes,
               {"--max-bytes", "SIZE", "The best file that is no larger, such as 1MB or 256kB",
                [&](Text text) { options.max_bytes = read_bytes(text); }}),
       with_choices(setting(OptionId::codec, {"--codec", "NAME", joined(codecs),
                                              [&](Text text) { encoder.codec = text; }}),
                    codecs),
       setting(OptionId::depth,
               {"--depth", "BITS",
                "A channel: 16 for PNG or half-float EXR, 10 for video,\n32 for raw floats",
                [&](Text text) { encoder.depth = read_int(text); }}),
       {"--dither", "", "Hide banding, or mix a palette's colours; the default for GIF",
        [&](Text) { encoder.dither = true; }},
       {"--no-dither", "", "A smaller GIF", [&](Text) { encoder.dither = false; }}}};
}

}  // namespace whorl::cli

#include "export/output.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <vector>

#include "base/error.h"
#include "base/file_name.h"
#include "export/fitting.h"
#include "export/pixel_art.h"

namespace whorl::exporting {
namespace {

struct Ending {
  std::string_view text;
  Format format;
};

constexpr std::array endings = {
    Ending{".png", Format::png},   Ending{".jpg", Format::jpeg}, Ending{".jpeg", Format::jpeg},
    Ending{".exr", Format::exr},   Ending{".gif", Format::gif},  Ending{".apng", Format::apng},
    Ending{".webp", Format::webp}, Ending{".mp4", Format::mp4},  Ending{".webm", Format::webm},
    Ending{".mov", Format::mov},   Ending{".mkv", Format::mkv},  Ending{".wav", Format::wav},
    Ending{".rgba", Format::raw}};

void require(bool holds, OptionId option, const std::string& message) {
  if (!holds) throw Failure(Code::invalid_option, message).with({option});
}

Ending known_ending(const std::filesystem::path& path) {
  const std::string text = ending_of(path);
  if (path == "-" || (text.empty() && path.string().starts_with("/dev/"))) return endings.back();
  const auto* found = std::ranges::find(endings, text, &Ending::text);
  if (found != endings.end()) return *found;
  std::string known;
  for (const Ending& ending : endings) known += fmt::format("{}, ", ending.text);
  throw Failure(Code::invalid_option,
                fmt::format("the ending of '{}' names no format; use {}or - for standard output",
                            path.string(), known));
}

void choose_layout(const ExportOptions& options, Output& output) {
  const Format format = output.format;
  const bool only_still = format == Format::png || format == Format::jpeg || format == Format::exr;
  const bool can_be_still = only_still || format == Format::webp;
  output.strip_frames = strip_frames(options.output);
  if (const auto numbered = numbered_name(options.output.string())) {
    require(can_be_still, OptionId::output,
            "only .png, .jpg, .exr and .webp files can be numbered");
    require(!options.sheet_columns && !output.strip_frames, OptionId::output,
            "a sheet is one file, so it has no %d");
    output.layout = Layout::numbered;
    output.numbered = *numbered;
  } else if (options.sheet_columns || output.strip_frames) {
    require(can_be_still, OptionId::output, "a sheet is a .png, .jpg, .exr or .webp");
    output.layout = Layout::sheet;
  } else if (only_still) {
    output.layout = Layout::still;
  }
}

/// The usual one first.
std::vector<int> depths_of(const Output& output, const EncoderOptions& encoder) {
  if (output.container) {
    const media::Codec& codec = media::find_codec(*output.container, encoder.codec);
    if (codec.usual_depth == codec.highest_depth) return {codec.usual_depth};
    return {codec.usual_depth, codec.highest_depth};
  }
  if (output.format == Format::png || output.format == Format::apng) return {8, 16};
  if (output.format == Format::exr) return {32, 16};
  if (output.format == Format::wav) return {16, 32};
  if (output.format == Format::raw) return {8, 32};
  return {8};
}

void apply_encoder_options(const EncoderOptions& encoder, Output& output) {
  const Format format = output.format;
  require(!encoder.codec || output.container, OptionId::codec,
          "a codec is for .mp4, .webm, .mov and .mkv");
  const int quality = encoder.quality.value_or(100);
  require(quality >= 1 && quality <= 100, OptionId::quality, "the quality is from 1 to 100");
  require(
      !encoder.quality || (format != Format::raw && format != Format::exr && format != Format::wav),
      OptionId::quality, fmt::format("a quality has no meaning for {}", output.ending));

  const std::vector<int> depths = depths_of(output, encoder);
  const int depth = encoder.depth.value_or(depths.front());
  require(std::ranges::contains(depths, depth), OptionId::depth,
          fmt::format("the depth for this {} is {}{}", output.ending, depths.front(),
                      depths.size() > 1 ? fmt::format(" or {}", depths.back()) : ""));
  output.pixels = depth > 8 ? PixelFormat::rgba32f : PixelFormat::rgba8;
  output.holds_alpha = output.container
                           ? media::find_codec(*output.container, encoder.codec).holds_alpha
                           : format != Format::jpeg;
}

void check_timing(const Timing& timing, const Output& output) {
  const auto check_seconds = [](std::optional<double> seconds, OptionId option,
                                std::string_view name) {
    require(seconds.value_or(1) > 0, option, fmt::format("{} must be over 0", name));
    require(seconds.value_or(1) <= 1e9, option,
            fmt::format("{} is past the limit of 1e9 seconds", name));
  };
  check_seconds(timing.duration, OptionId::duration, "the duration");
  check_seconds(timing.loop, OptionId::loop, "the loop");
  check_seconds(timing.transition, OptionId::transition, "the transition");
  require(std::abs(timing.start) <= 1e9, OptionId::time,
          "the time is past the limit of 1e9 seconds");
  require(timing.crossfade >= 0, OptionId::crossfade, "a crossfade cannot be negative");
  require(timing.fps.value_or(1) > 0, OptionId::fps, "the frame rate must be over 0");
  require(timing.fps.value_or(1) <= 1e5, OptionId::fps,
          "the frame rate is past the limit of 100000");
  require(timing.fps.value_or(1) >= 1e-6, OptionId::fps,
          "the frame rate is under the limit of 0.000001");
  require(timing.frames.value_or(1) >= 1, OptionId::frames,
          "the number of frames must be at least 1");
  require(!timing.frames || !timing.duration, OptionId::frames,
          "give a number of frames or a duration, not both");

  const bool moves =
      timing.frames.value_or(1) > 1 || timing.duration || timing.loop || timing.crossfade > 0;
  if (output.layout == Layout::still && moves) {
    throw Failure(Code::invalid_option,
                  fmt::format("a {0} holds one frame; for more, number the files (frames/%04d{0}) "
                              "or write .gif, .apng, .webp or .mp4",
                              output.ending))
        .with({OptionId::sheet_columns, "COLUMNS", "for a sprite sheet"});
  }
  if (const auto frames = output.strip_frames) {
    require(*frames >= 1, OptionId::output, "a strip needs at least one frame");
    require(timing.frames.value_or(*frames) == *frames, OptionId::frames,
            fmt::format("the strip's name says {} frames, but another number is given", *frames));
  }
}

void check_sampling(const ExportOptions& options, const Output& output) {
  require(options.antialias >= 1, OptionId::antialias, "anti-aliasing must be at least 1");
  require(options.antialias <= 16, OptionId::antialias, "anti-aliasing is past the limit of 16");
  require(options.motion_blur >= 1, OptionId::motion_blur, "motion blur must be at least 1");
  require(options.motion_blur <= 1024, OptionId::motion_blur,
          "motion blur is past the limit of 1024");
  require(options.sheet_columns.value_or(1) >= 1, OptionId::sheet_columns,
          "a sheet needs at least 1 column");
  require(!output.strip_frames || options.sheet_columns.value_or(9999) >= *output.strip_frames,
          OptionId::sheet_columns, "a strip is one row, which takes more columns than are given");

  require(options.padding >= 0, OptionId::padding, "padding cannot be negative");
  require(options.padding <= 256, OptionId::padding, "padding is past the limit of 256 pixels");
  // A still's name becomes a sheet's if the picture that is filtered is one.
  if (output.layout != Layout::still) check_sheet_options(options, output);

  const auto [index, count] = options.shard;
  require(index >= 1 && index <= count, OptionId::shard, "shard I/N needs an I from 1 to N");
  const bool many_frames = output.layout == Layout::numbered || output.layout == Layout::stream;
  require(count == 1 || (many_frames && output.format != Format::wav), OptionId::shard,
          "shards share out the frames of an animation; a region splits a still");
  require(
      !options.skip_existing || output.layout == Layout::numbered || output.layout == Layout::still,
      OptionId::skip_existing, "resuming is for stills, such as frames/%04d.png");
  if (const auto& region = options.region) {
    require(region->origin.x >= 0 && region->origin.y >= 0 && region->size.width > 0 &&
                region->size.height > 0,
            OptionId::region,
            "a region needs an X and Y of at least 0, and a width and height of at least 1");
  }
}

}  // namespace

std::filesystem::path sheet_json_path(const std::filesystem::path& sheet) {
  return std::filesystem::path(sheet).replace_extension(".json");
}

std::filesystem::path sheet_resource_path(const std::filesystem::path& sheet) {
  return std::filesystem::path(sheet).replace_extension(".tres");
}

std::vector<std::filesystem::path> existing_outputs(const ExportOptions& options) {
  std::vector<std::filesystem::path> files;
  if (const auto numbered = numbered_name(options.output.string())) {
    for (const std::int64_t number : numbered->existing()) files.push_back(numbered->with(number));
    return files;
  }
  files.push_back(options.output);
  if (options.sheet_columns) {
    files.push_back(sheet_json_path(options.output));
    files.push_back(sheet_resource_path(options.output));
  }
  std::error_code error;
  std::erase_if(files, [&](const std::filesystem::path& file) { return !exists(file, error); });
  return files;
}

void check_sheet_options(const ExportOptions& options, const Output& output) {
  if (output.layout == Layout::sheet || (options.padding == 0 && !options.trim)) return;
  throw Failure(Code::invalid_option, fmt::format("{} is for the cells of a sprite sheet",
                                                  options.trim ? "trimming" : "padding"))
      .with({OptionId::sheet_columns, "COLUMNS", "to make one"});
}

Output describe_output(const ExportOptions& options) {
  const Ending ending = known_ending(options.output);
  Output output{.format = ending.format, .ending = std::string(ending.text)};
  if (output.format == Format::mp4) output.container = media::Container::mp4;
  if (output.format == Format::webm) output.container = media::Container::webm;
  if (output.format == Format::mov) output.container = media::Container::mov;
  if (output.format == Format::mkv) output.container = media::Container::mkv;
  choose_layout(options, output);
  // Browsers show a frame of 10 ms or less for 100 ms, and a GIF counts in hundredths.
  if (output.format == Format::gif) output.highest_fps = 50;
  if (output.format == Format::webp && output.layout == Layout::stream) output.highest_fps = 90;
  apply_encoder_options(options.encoder, output);
  check_timing(options.timing, output);
  check_sampling(options, output);
  check_pixel_art(options, output);
  check_max_bytes(options, output);
  return output;
}

}  // namespace whorl::exporting

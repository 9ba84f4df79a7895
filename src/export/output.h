#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "export/numbered_name.h"
#include "media/video_encoder.h"
#include "whorl/export.h"

namespace whorl::exporting {

enum class Format : std::uint8_t { raw, png, jpeg, exr, webp, gif, apng, mp4, webm, mov, mkv, wav };

constexpr int longest_webp_side = 16383;

/// How the frames are shared out among files.
enum class Layout : std::uint8_t { still, numbered, sheet, stream };

/// What the output's name and the encoder's options add up to.
struct Output {
  Format format = Format::raw;
  std::string ending;  ///< In lower case, with its dot.
  Layout layout = Layout::stream;
  NumberedName numbered;                    ///< For Layout::numbered.
  std::optional<int> strip_frames;          ///< The N of `_stripN.png`.
  PixelFormat pixels = PixelFormat::rgba8;  ///< What the encoder takes.
  bool holds_alpha = true;
  std::optional<media::Container> container;  ///< For video.
  media::Chroma chroma = media::Chroma::yuv420;
  std::optional<double> highest_fps;  ///< Viewers slow down anything faster.
};

/// Throws Failure for options that no input could make right. Touches no file.
Output describe_output(const ExportOptions& options);

/// The files that go with a sheet.
std::filesystem::path sheet_json_path(const std::filesystem::path& sheet);
std::filesystem::path sheet_resource_path(const std::filesystem::path& sheet);

/// See whorl::existing_outputs.
std::vector<std::filesystem::path> existing_outputs(const ExportOptions& options);

/// Throws Failure if an option for sheets is given for another kind of output.
void check_sheet_options(const ExportOptions& options, const Output& output);

}  // namespace whorl::exporting

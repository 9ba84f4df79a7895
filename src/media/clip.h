#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "whorl/image.h"

namespace whorl::media {

class VideoReader;

/// How many colour samples a video has beside its brightness: a quarter, half, or as many.
enum class Chroma : std::uint8_t { yuv420, yuv422, yuv444 };

/// How finely a video's colours are stored.
struct ColorDetail {
  Chroma chroma = Chroma::yuv420;
  int depth = 8;  ///< Bits a channel.

  bool operator==(const ColorDetail&) const = default;
};

/// What ffmpeg must be told to decode a track. The names are ffprobe's.
struct VideoCoding {
  int stream = 0;
  Size stored_size;        ///< Upright, but before its pixels are made square.
  bool turns = false;      ///< The file says to rotate or mirror it.
  double first_stamp = 0;  ///< The first frame's time stamp, in seconds.
  std::string codec;
  std::string pixel_format;
  std::string matrix;  ///< Empty for RGB and grey.
  std::string primaries;
  std::string transfer;
  bool full_range = false;
};

struct VideoTrack {
  Size size;        ///< As it is shown: upright, with square pixels.
  double fps = 30;  ///< The usual rate, where it varies.
  double duration = 0;
  bool has_alpha = false;
  PixelFormat format = PixelFormat::rgba8;  ///< Of the frames that a reader gives.
  ColorDetail detail;                       ///< What a video made from this one should keep.
  /// Where frames come unevenly: the second at which each begins, from 0, and then `duration`.
  std::shared_ptr<const std::vector<double>> times;
  VideoCoding coding;
  /// Makes a reader for frames that do not come from ffmpeg.
  std::function<std::unique_ptr<VideoReader>(const std::atomic<bool>* cancel)> open;

  /// Sets `duration`, `fps` and `times` from rising times: each frame's start, from 0, and then the
  /// last one's end. `stated_fps` is the exact rate to take, if the frames keep to it.
  void set_times(std::vector<double> starts_and_end, std::optional<double> stated_fps = {});
};

/// The median distance between rising times, of which there are at least two.
double median_step(const std::vector<double>& times);

/// A stream that is not the clip's picture.
struct Track {
  enum class Kind : std::uint8_t { sound, subtitles, attachment, other };

  Kind kind = Kind::other;
  int stream = 0;
  std::string codec;        ///< ffprobe's name. Empty if ffmpeg does not know it.
  std::string description;  ///< For messages, as in "sound track 2 (fra)".
  std::string language;
  std::string title;
  bool is_default = false;
  bool is_forced = false;
  // For sound.
  int sample_rate = 0;
  int channels = 0;
  int depth = 0;     ///< 0 for a lossy codec.
  double start = 0;  ///< Seconds from the clip's start, which is that of its first picture.
  double end = 0;
  bool has_padding = false;  ///< It has samples before the time stamp 0, which `start` leaves out.
};

/// A file with moving pictures, sound or both. VideoReader and SoundReader stream it.
struct Clip {
  std::filesystem::path file;
  std::optional<VideoTrack> video;  ///< Cover art does not count.
  double duration = 0;              ///< In seconds: that of the video, if there is one.
  double lead = 0;                  ///< Seconds from the file's start to the clip's.
  std::string container;            ///< The first of ffprobe's names for its format.
  std::string timecode;
  std::vector<std::string> tag_names;
  bool has_chapters = false;
  std::vector<Track> tracks;

  /// The sound that a player would pick. Null if there is none.
  [[nodiscard]] const Track* sound() const;
};

}  // namespace whorl::media

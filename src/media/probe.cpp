#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>
#include <sstream>

#include "base/error.h"
#include "media/ffmpeg.h"

namespace whorl::media {
namespace {

/// One line of ffprobe's compact output: a section's name, then `|key=value` for each field.
class Section {
 public:
  explicit Section(const std::string& line) {
    std::istringstream fields(line);
    std::getline(fields, name_, '|');
    for (std::string field; std::getline(fields, field, '|');) {
      const std::size_t equals = field.find('=');
      if (equals != std::string::npos)
        values_.emplace(field.substr(0, equals), field.substr(equals + 1));
    }
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  [[nodiscard]] std::string text(const std::string& key) const {
    const auto found = values_.find(key);
    return found == values_.end() ? "" : found->second;
  }

  /// A number, or a ratio written with `/` or `:`.
  [[nodiscard]] std::optional<double> number(const std::string& key) const {
    std::istringstream in(text(key));
    in.imbue(std::locale::classic());
    double value = 0;
    if (!(in >> value)) return std::nullopt;
    char separator = 0;
    if (double divisor = 0; in >> separator >> divisor) value /= divisor;
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  }

 private:
  std::string name_;
  std::map<std::string, std::string> values_;
};

std::string ask(const std::filesystem::path& file, const Words& question,
                const std::atomic<bool>* cancel) {
  FfmpegCommand command("ffprobe", cancel);
  command.add({"-of", "compact"});
  command.add(question);
  command.add_input(file);
  const std::string purpose = fmt::format("read '{}' as a picture, video or sound", file.string());
  os::ProcessResult result = command.start(purpose)->finish();
  check_finished(result, purpose);
  return std::move(result.output);
}

struct Extent {
  std::int64_t packets = 0;
  double seconds = 0;
};

/// For files whose header does not give a stream's length. Nothing is decoded.
Extent measure(const std::filesystem::path& file, int stream, double fps,
               const std::atomic<bool>* cancel) {
  std::istringstream lines(ask(
      file,
      {"-select_streams", std::to_string(stream), "-show_entries", "packet=pts_time,duration_time"},
      cancel));
  Extent extent;
  double first = std::numeric_limits<double>::infinity();
  double end = -first;
  for (std::string line; std::getline(lines, line);) {
    const Section packet(line);
    if (packet.name() != "packet") continue;
    const double length = packet.number("duration_time").value_or(1 / fps);
    ++extent.packets;
    extent.seconds += length;
    if (const auto start = packet.number("pts_time")) {
      first = std::min(first, *start);
      end = std::max(end, *start + length);
    }
  }
  if (end > first) extent.seconds = end - first;
  return extent;
}

double rate_of(const Section& stream) {
  const double nominal = stream.number("r_frame_rate").value_or(0);
  const double average = stream.number("avg_frame_rate").value_or(0);
  // The nominal rate is the exact one, unless the rate varies.
  const double rate =
      average <= 0 || std::abs(nominal - average) < 0.005 * average ? nominal : average;
  return rate > 0 && rate <= 1000 ? rate : 30;
}

bool format_has_alpha(const std::string& format) {
  return std::ranges::any_of(
      std::array{"yuva", "rgba", "bgra", "argb", "abgr", "gbrap", "ya8", "ya16", "pal8", "ayuv"},
      [&](const char* start) { return format.starts_with(start); });
}

VideoTrack video_track(const Section& stream, double file_start, const std::string& name) {
  const auto whole = [&](const char* key) { return std::llround(stream.number(key).value_or(0)); };
  VideoTrack track{.fps = rate_of(stream),
                   .duration = stream.number("duration").value_or(0),
                   .has_alpha = format_has_alpha(stream.text("pix_fmt")) ||
                                whole("tag:alpha_mode") == 1 || whole("tag:ALPHA_MODE") == 1,
                   .stream = static_cast<int>(whole("index")),
                   .first_stamp = stream.number("start_time").value_or(file_start),
                   .codec = stream.text("codec_name"),
                   .pixel_format = stream.text("pix_fmt"),
                   .matrix = stream.text("color_space"),
                   .transfer = stream.text("color_transfer"),
                   .full_range = stream.text("color_range") == "pc"};
  track.first_time = track.first_stamp - file_start;

  const std::int64_t width = whole("width");
  const std::int64_t height = whole("height");
  if (width <= 0 || height <= 0) {
    throw Failure(Code::damaged_file, fmt::format("ffmpeg can decode no picture in '{}'", name));
  }
  const double aspect = stream.number("sample_aspect_ratio").value_or(0);
  const std::int64_t shown_width =
      aspect > 0 ? std::max(1LL, std::llround(static_cast<double>(width) * aspect)) : width;
  check_readable_size(std::max(width, shown_width), height, PixelFormat::rgba8, name);
  track.stored_size = {static_cast<int>(width), static_cast<int>(height)};
  track.size = {static_cast<int>(shown_width), static_cast<int>(height)};
  if (std::abs(whole("rotation")) % 180 == 90) {
    std::swap(track.size.width, track.size.height);
    std::swap(track.stored_size.width, track.stored_size.height);
  }
  return track;
}

}  // namespace

Probe probe(const std::filesystem::path& file, const std::atomic<bool>* cancel) {
  std::istringstream lines(
      ask(file,
          {"-show_entries",
           "stream=index,codec_type,codec_name,width,height,pix_fmt,sample_aspect_ratio,"
           "r_frame_rate,avg_frame_rate,start_time,duration,nb_frames,color_space,color_range,"
           "color_transfer:stream_disposition=attached_pic:stream_tags=alpha_mode:"
           "stream_side_data=rotation:format=format_name,start_time,duration"},
          cancel));
  std::optional<Section> video;
  std::optional<Section> sound;
  Section format("");
  for (std::string line; std::getline(lines, line);) {
    const Section section(line);
    const std::string type = section.text("codec_type");
    if (section.name() == "format") format = section;
    if (type == "audio" && !sound) sound = section;
    if (type == "video" && !video && section.text("disposition:attached_pic") != "1")
      video = section;
  }
  if (!video && !sound) {
    throw Failure(Code::damaged_file,
                  fmt::format("'{}' holds no picture, video or sound", file.string()));
  }

  Probe found{.clip = {.file = file, .has_sound = sound.has_value()}};
  if (!video) {
    found.clip.duration = format.number("duration").value_or(0);
    if (found.clip.duration > 0) return found;
    const int index = static_cast<int>(sound->number("index").value_or(0));
    found.clip.duration = measure(file, index, 50, cancel).seconds;
    return found;
  }
  VideoTrack track = video_track(*video, format.number("start_time").value_or(0), file.string());
  const std::string container = format.text("format_name");
  found.still = container.ends_with("_pipe") || container == "image2";
  if (!found.still && (track.duration <= 0 || !video->number("nb_frames"))) {
    const Extent extent = measure(file, track.stream, track.fps, cancel);
    track.duration = extent.seconds > 0 ? extent.seconds : 1 / track.fps;
    found.still = extent.packets == 1 && !sound;
  }
  found.still |= video->number("nb_frames") == 1 && !sound;
  found.clip.duration = track.duration;
  found.clip.video = std::move(track);
  return found;
}

}  // namespace whorl::media

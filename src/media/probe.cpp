#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <initializer_list>

#include "base/error.h"
#include "base/text.h"
#include "media/ffmpeg.h"
#include "media/ffprobe_report.h"

namespace whorl::media {
namespace {

/// ffprobe lists the packets of a smaller file in about the time that it takes to start.
constexpr std::uintmax_t most_bytes_always_read = 32 << 20;
/// Float frames take 16 bytes a pixel, several times over, which is too much beyond 4K.
constexpr std::int64_t most_deep_pixels = 4096 * 2304;

bool is_picture(const Section& stream) {
  return stream.text("codec_type") == "video" && stream["disposition"].whole("attached_pic") == 0;
}

/// The one that a player would show.
std::optional<Section> picture_stream(const FfprobeReport& report) {
  std::optional<Section> chosen;
  const auto rank = [](const Section& stream) { return stream["disposition"].whole("default"); };
  for (const Section& stream : report.root().list("streams")) {
    if (is_picture(stream) && (!chosen || rank(stream) > rank(*chosen))) chosen = stream;
  }
  return chosen;
}

/// An MP4's index gives its exact length, and shows whether its rate is steady.
bool header_suffices(const FfprobeReport& report) {
  const std::optional<Section> picture = picture_stream(report);
  const Section format = report.root()["format"];
  if (!picture) return format.text("format_name") != "mp3" && format.number("duration") > 0;
  return format.text("format_name").starts_with("mov") && picture->number("nb_frames") &&
         picture->number("r_frame_rate") == picture->number("avg_frame_rate");
}

/// ffmpeg's names for formats of more than a byte a channel end with their byte order.
int depth_of(const std::string& format) {
  if (!format.ends_with("le") && !format.ends_with("be")) return 8;
  if (contains_any(format, {"565", "555", "rgb444", "bgr444"})) return 8;
  if (contains_any(format, {"10le", "10be"})) return 10;
  return contains_any(format, {"12le", "12be"}) ? 12 : 16;
}

/// An untagged video gets what players give it, and an untagged still what JPEG has.
std::string matrix_of(const Section& stream, bool still) {
  if (contains_any(stream.text("pix_fmt"),
                   {"rgb", "bgr", "gbr", "pal", "gray", "ya8", "ya16", "mono", "xyz", "bayer"})) {
    return "";
  }
  std::string tagged = stream.text("color_space");
  if (!tagged.empty() && tagged != "unknown" && tagged != "reserved") return tagged;
  const auto [shorter, longer] = std::minmax({stream.whole("width"), stream.whole("height")});
  return !still && (longer >= 1280 || shorter > 576) ? "bt709" : "smpte170m";
}

/// A GIF or an animated PNG is made into a video so that any player can show it.
Chroma chroma_of(const VideoCoding& coding) {
  if (coding.codec == "gif" || coding.codec == "apng" ||
      contains_any(coding.pixel_format, {"420", "410", "nv12", "nv21", "p010", "gray", "pal"})) {
    return Chroma::yuv420;
  }
  return contains_any(coding.pixel_format, {"422", "411"}) ? Chroma::yuv422 : Chroma::yuv444;
}

void read_shape(const Section& stream, const std::string& name, VideoTrack& track) {
  std::int64_t width = stream.whole("width");
  std::int64_t height = stream.whole("height");
  bool sideways = false;
  for (const Section& data : stream.list("side_data_list")) {
    track.coding.turns |= !data.text("displaymatrix").empty();
    sideways |= std::abs(data.whole("rotation")) % 180 == 90;
    // Only the releases that apply a container's crop report it.
    width -= std::int64_t{data.whole("crop_left")} + data.whole("crop_right");
    height -= std::int64_t{data.whole("crop_top")} + data.whole("crop_bottom");
  }
  if (width <= 0 || height <= 0 || stream.text("pix_fmt").empty()) {
    throw Failure(Code::damaged_file, fmt::format("ffmpeg can decode no picture in '{}'", name));
  }
  if (stream["disposition"].whole("dependent") != 0) {
    throw Failure(Code::unsupported,
                  fmt::format("'{}' is a grid of tiles; save it as a PNG or a JPEG", name));
  }
  const double aspect = stream.number("sample_aspect_ratio").value_or(0);
  const std::int64_t shown_width =
      aspect > 0 ? std::max(1LL, std::llround(static_cast<double>(width) * aspect)) : width;
  check_readable_size(std::max(width, shown_width), height, PixelFormat::rgba8, name);
  track.coding.stored_size = {static_cast<int>(width), static_cast<int>(height)};
  track.size = {static_cast<int>(shown_width), static_cast<int>(height)};
  if (!sideways) return;
  std::swap(track.size.width, track.size.height);
  std::swap(track.coding.stored_size.width, track.coding.stored_size.height);
}

VideoTrack video_track(const Section& stream, bool still, const std::string& name) {
  const std::string format = stream.text("pix_fmt");
  VideoTrack track{
      .has_alpha = contains_any(format, {"yuva", "rgba", "bgra", "argb", "abgr", "gbrap", "ya8",
                                         "ya16", "pal8", "ayuv"}) ||
                   stream.tag("alpha_mode") == "1",
      .coding = {.stream = stream.whole("index"),
                 .first_stamp = stream.number("start_time").value_or(0),
                 .codec = stream.text("codec_name"),
                 .pixel_format = format,
                 .matrix = matrix_of(stream, still),
                 .primaries = stream.text("color_primaries"),
                 .transfer = stream.text("color_transfer"),
                 .full_range = stream.text("color_range") == "pc" || format.starts_with("yuvj")}};
  read_shape(stream, name, track);
  track.detail = {chroma_of(track.coding), depth_of(format)};
  const std::int64_t pixels = std::int64_t{track.size.width} * track.size.height;
  if (track.detail.depth > 8 && (still || pixels <= most_deep_pixels)) {
    track.format = PixelFormat::rgba32f;
  }
  return track;
}

/// When each picture is shown, in order. Empty where the stamps cannot tell: some are missing, or
/// they start again, as where two transport streams were joined.
std::vector<double> picture_stamps(const PacketTimes& packets) {
  if (!std::ranges::is_sorted(packets.decoded)) return {};
  const bool all_shown = std::ssize(packets.shown) == packets.count;
  if (!all_shown && std::ssize(packets.decoded) != packets.count) return {};
  std::vector<double> stamps = all_shown ? packets.shown : packets.decoded;
  std::ranges::sort(stamps);
  stamps.erase(std::ranges::unique(stamps).begin(), stamps.end());
  // What comes before the first key frame cannot be decoded.
  if (all_shown && packets.first_key) {
    stamps.erase(stamps.begin(), std::ranges::lower_bound(stamps, *packets.first_key));
  }
  return stamps;
}

/// How long the last picture stays. Only an animation says so exactly; a video's figure is taken
/// only where it is clearly a pause.
double last_length(const Section& stream, const PacketTimes& packets, bool has_index,
                   const std::vector<double>& stamps, double fps) {
  double stated = packets.last_length;
  // In an MP4, packets' lengths follow the order of decoding, not that of showing.
  if (has_index && stream.number("nb_frames") && stream.number("duration")) {
    stated = stream.number("start_time").value_or(0) + *stream.number("duration") - stamps.back();
  }
  const std::string codec = stream.text("codec_name");
  if (stated > 0 && (codec == "gif" || codec == "apng" || stamps.size() == 1)) return stated;
  const double usual = stamps.size() > 1 ? median_step(stamps) : 1 / fps;
  return stated > 1.5 * usual ? stated : usual;
}

/// For a stream without stamps. Releases differ in which of the stated rates is right, so the
/// packets' lengths choose between them.
std::optional<double> counted_rate(const Section& stream, const PacketTimes& packets) {
  if (packets.total_length <= 0) return std::nullopt;
  const double measured = static_cast<double>(packets.count) / packets.total_length;
  const double stated = stream.number("r_frame_rate").value_or(0);
  // A stated rate may count fields, two to a frame.
  for (const double rate : {stated, stated / 2, stream.number("avg_frame_rate").value_or(0)}) {
    if (std::abs(rate - measured) < 0.01 * measured) return rate;
  }
  return measured;
}

void read_timing(const Section& stream, const FfprobeReport& report, Clip& clip) {
  VideoTrack& track = clip.video.value();
  if (const auto rate = stream.number("r_frame_rate"); rate > 0) track.fps = *rate;
  const auto packets = report.packets.find(track.coding.stream);
  if (packets == report.packets.end()) {
    track.duration = stream.number("duration").value_or(1 / track.fps);
    return;
  }
  std::vector<double> times = picture_stamps(packets->second);
  if (times.empty()) {
    track.fps = counted_rate(stream, packets->second).value_or(track.fps);
    track.duration =
        static_cast<double>(std::max<std::int64_t>(packets->second.count, 1)) / track.fps;
    return;
  }
  const double length =
      last_length(stream, packets->second, clip.container == "mov", times, track.fps);
  times.push_back(times.back() + length);
  const double first = times.front();
  if (std::ssize(packets->second.shown) == packets->second.count) track.coding.first_stamp = first;
  for (double& time : times) time -= first;
  track.set_times(std::move(times), track.fps);
}

Track::Kind kind_of(const Section& stream) {
  const std::string type = stream.text("codec_type");
  const bool known = !stream.text("codec_name").empty();
  if (type == "audio" && known && stream.whole("channels") > 0 && stream.whole("sample_rate") > 0) {
    return Track::Kind::sound;
  }
  if (type == "subtitle" && known) return Track::Kind::subtitles;
  return type == "attachment" ? Track::Kind::attachment : Track::Kind::other;
}

/// Sound that starts just before 0 starts with its codec's padding, which is not played.
double without_padding(double start) {
  constexpr double longest_padding = 0.1;
  return start > -longest_padding ? std::max(start, 0.0) : start;
}

/// `origin` is the time stamp at which the clip starts.
Track other_track(const Section& stream, const FfprobeReport& report, double origin) {
  const double first_stamp = stream.number("start_time").value_or(origin);
  Track track{
      .kind = kind_of(stream),
      .stream = stream.whole("index"),
      .codec = stream.text("codec_name"),
      .language = stream.tag("language") == "und" ? "" : stream.tag("language"),
      .title = stream.tag("title").empty() ? stream.tag("name") : stream.tag("title"),
      .is_default = stream["disposition"].whole("default") != 0,
      .is_forced = stream["disposition"].whole("forced") != 0,
      .sample_rate = stream.whole("sample_rate"),
      .channels = stream.whole("channels"),
      .depth = std::max(stream.whole("bits_per_sample"), stream.whole("bits_per_raw_sample")),
      .start = without_padding(first_stamp) - origin,
      .has_padding = without_padding(first_stamp) > first_stamp};
  const bool is_cover = stream["disposition"].whole("attached_pic") != 0;
  track.description =
      fmt::format("{} track {}", is_cover ? "cover art" : stream.text("codec_type"), track.stream);
  if (!track.language.empty()) track.description += fmt::format(" ({})", track.language);
  const auto stated = stream.number("duration");
  track.end = track.start + stated.value_or(report.root()["format"].number("duration").value_or(0));
  // An MP4's figure is exact. Others are missing, or estimated from the file's size.
  const bool exact = stated && report.root()["format"].text("format_name").starts_with("mov");
  if (const auto packets = report.packets.find(track.stream);
      !exact && packets != report.packets.end()) {
    const PacketTimes& times = packets->second;
    track.end = std::isfinite(times.end) ? times.end - origin : track.start + times.total_length;
  }
  return track;
}

void read_other_tracks(const FfprobeReport& report, Clip& clip) {
  const double file_start = report.root()["format"].number("start_time").value_or(0);
  const double origin = clip.video ? clip.video->coding.first_stamp : without_padding(file_start);
  clip.lead = std::max(origin - file_start, 0.0);
  clip.tag_names = report.root()["format"].tag_names();
  for (const Section& stream : report.root().list("streams")) {
    if (clip.timecode.empty()) clip.timecode = stream.tag("timecode");
    // An MP4 stores its time code and its chapters as tracks.
    const std::string type = stream.text("codec_tag_string");
    if (stream.text("codec_type") == "data" && (type == "tmcd" || type == "text")) continue;
    if (clip.video && stream.whole("index") == clip.video->coding.stream) continue;
    clip.tracks.push_back(other_track(stream, report, origin));
  }
}

bool is_still(const Section& stream, const FfprobeReport& report) {
  const std::string format = report.root()["format"].text("format_name");
  if (format.ends_with("_pipe") || format == "image2") return true;
  const auto packets = report.packets.find(stream.whole("index"));
  const bool single =
      packets != report.packets.end() ? packets->second.count == 1 : stream.whole("nb_frames") == 1;
  return single &&
         !std::ranges::contains(report.root().list("streams"), Track::Kind::sound, kind_of);
}

}  // namespace

Probe probe(const std::filesystem::path& file, const std::atomic<bool>* cancel) {
  std::error_code unreadable;
  const bool small = std::filesystem::file_size(file, unreadable) <= most_bytes_always_read;
  FfprobeReport report = run_ffprobe(file, small, cancel);
  if (!small && !header_suffices(report)) report = run_ffprobe(file, true, cancel);
  if (is_cut_short(file, report)) {
    throw Failure(
        Code::damaged_file,
        fmt::format("'{}' is cut short: it ends before the length that it states", file.string()));
  }

  const std::string format = report.root()["format"].text("format_name");
  Probe found{.clip = {.file = file,
                       .container = format.substr(0, format.find(',')),
                       .has_chapters = !report.root().list("chapters").empty()}};
  Clip& clip = found.clip;
  if (const std::optional<Section> stream = picture_stream(report)) {
    found.still = is_still(*stream, report);
    clip.video = video_track(*stream, found.still, file.string());
    read_timing(*stream, report, clip);
  }
  read_other_tracks(report, clip);
  if (!clip.video && clip.sound() == nullptr) {
    throw Failure(Code::damaged_file,
                  fmt::format("'{}' holds no picture, video or sound", file.string()));
  }
  clip.duration = clip.video ? clip.video->duration : clip.sound()->end;
  return found;
}

}  // namespace whorl::media

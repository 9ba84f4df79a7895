#include "media/side_tracks.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/report.h"
#include "base/text.h"

namespace whorl::media {
namespace {

/// Codecs work in blocks, so sound that was made for a picture may differ by this in length.
constexpr double codec_padding_seconds = 0.07;

/// Sound is copied only within a family of containers, since each has its own way to mark the
/// padding that a codec adds.
bool holds_sound(Container container, const Clip& clip, const std::string& codec) {
  if (container == Container::mkv) return clip.container == "matroska";
  if (container == Container::webm) {
    return clip.container == "matroska" && is_one_of(codec, {"opus", "vorbis"});
  }
  return clip.container == "mov" && (is_one_of(codec, {"aac", "mp3", "ac3", "eac3", "alac"}) ||
                                     (container == Container::mov && codec.starts_with("pcm_")));
}

/// Nothing if the container cannot hold them.
std::optional<std::string> subtitle_codec(Container container, const std::string& codec) {
  const bool is_text = is_one_of(codec, {"subrip", "ass", "ssa", "webvtt", "mov_text", "text"});
  if (container != Container::mkv) {
    if (!is_text) return std::nullopt;
    return container == Container::webm ? "webvtt" : "mov_text";
  }
  if (codec == "mov_text") return "subrip";
  if (is_text || is_one_of(codec, {"hdmv_pgs_subtitle", "dvd_subtitle", "dvb_subtitle"})) {
    return "copy";
  }
  return std::nullopt;
}

class SideTrackPlanner {
 public:
  SideTrackPlanner(const Soundtrack& sound, Container container, const Stream& stream)
      : original_(sound.original), container_(container), stream_(stream) {
    if (stream.frames) seconds_ = stream.start_of(*stream.frames);
    for (const Mix& mix : sound.mixes) add_mix(mix, sound.mixes.size() == 1);
    if (original_) {
      add_original(*original_);
    } else {
      add({"-map_metadata", "-1", "-map_chapters", "-1"});
    }
  }

  SideTracks take() { return std::move(plan_); }

 private:
  void add(const Words& words) { plan_.output_words.append_range(words); }

  /// Adds a stream to the output, and returns its number.
  std::string map(const std::string& source, const Track& label, const std::string& codec) {
    std::string place = std::to_string(streams_++);
    const char* role = label.is_default ? (label.is_forced ? "default+forced" : "default")
                                        : (label.is_forced ? "forced" : "0");
    add({"-map", source, "-codec:" + place, codec, "-disposition:" + place, role});
    if (!label.language.empty()) add({"-metadata:s:" + place, "language=" + label.language});
    if (!label.title.empty()) add({"-metadata:s:" + place, "title=" + label.title});
    return place;
  }

  /// Whether it is just a track of the original, whole and in its own place.
  [[nodiscard]] bool can_copy(const Mix& mix) const {
    if (!original_ || !seconds_ || stream_.sound_bitrate || mix.drawn || mix.parts.size() != 1) {
      return false;
    }
    const auto& [played, track] = mix.parts[0];
    const auto near = [](double a, double b) { return std::abs(a - b) < codec_padding_seconds; };
    return played.clip.file == original_->clip.file && played.start == 0 && original_->start == 0 &&
           played.until >= *seconds_ && near(*seconds_, played.clip.duration) &&
           near(track.start, 0) && near(track.end, *seconds_) &&
           holds_sound(container_, played.clip, track.codec);
  }

  void add_mix(const Mix& mix, bool is_only) {
    Track label = mix.parts.empty() ? Track{} : mix.parts[0].track;
    label.is_default |= is_only;
    if (can_copy(mix)) {
      map(fmt::format("1:{}", label.stream), label, "copy");
      return;
    }
    plan_.sent.push_back(mix);
    const std::string source = fmt::format("0:{}", plan_.sent.size());
    if (container_ == Container::mov && !stream_.sound_bitrate) {
      const bool deep =
          std::ranges::any_of(mix.parts, [](auto& part) { return part.track.depth > 16; });
      map(source, label, deep ? "pcm_s24le" : "pcm_s16le");
      return;
    }
    constexpr int bitrate_a_channel = 96000;
    const int bitrate =
        stream_.sound_bitrate.value_or(bitrate_a_channel * std::max(mix.format().channels, 2));
    const std::string place = map(source, label, container_ == Container::webm ? "libopus" : "aac");
    add({"-b:" + place, std::to_string(bitrate)});
  }

  /// A phone records where it was, which should not be published by accident. Says if it did.
  bool drop_location(const Clip& clip) {
    bool found = false;
    for (const std::string& name : clip.tag_names) {
      if (!contains_any(lower_case(name), {"location"})) continue;
      add({"-metadata", name + "="});
      found = true;
    }
    return found;
  }

  void add_original(const PlayedClip& played) {
    const Clip& clip = played.clip;
    const double skipped = clip.lead + played.start;
    plan_.input_words = played.start > 0 ? Words{"-ss", fmt::format("{:.6f}", skipped)}
                                         : Words{"-itsoffset", fmt::format("{:.6f}", -skipped)};
    // Times within the clip mean nothing once it has started again.
    const bool repeats = played.loops && (!seconds_ || played.start + *seconds_ >
                                                           clip.duration + codec_padding_seconds);
    add({"-map_metadata", "1", "-map_chapters", repeats ? "-1" : "1"});
    if (!clip.timecode.empty() && played.start == 0) {
      add({"-metadata:s:0", "timecode=" + clip.timecode});
    }
    std::vector<std::string> lost;
    if (drop_location(clip)) lost.emplace_back("the place where it was recorded");
    if (repeats && clip.has_chapters) lost.emplace_back("the chapters");
    bool has_times = clip.has_chapters;
    for (const Track& track : clip.tracks) {
      const auto codec = subtitle_codec(container_, track.codec);
      const bool attached = track.kind == Track::Kind::attachment && container_ == Container::mkv;
      if (track.kind == Track::Kind::subtitles && codec && !repeats) {
        map(fmt::format("1:{}", track.stream), track, *codec);
        has_times = true;
      } else if (track.kind != Track::Kind::sound && !attached) {
        lost.push_back(track.description);
      }
    }
    if (container_ == Container::mkv) add({"-map", "1:t?", "-codec:t", "copy"});
    // A subtitle from before the start would delay everything else.
    if (played.start > 0) add({"-bsf:s", "noise=drop=lt(pts\\,0)"});
    if (has_times && seconds_) add({"-t", fmt::format("{:.6f}", *seconds_)});
    note_not_kept(stream_.monitor, clip, lost);
  }

  const std::optional<PlayedClip>& original_;
  Container container_;
  const Stream& stream_;
  std::optional<double> seconds_;
  int streams_ = 1;  ///< The picture comes first.
  SideTracks plan_;
};

}  // namespace

void note_not_kept(const Monitor& monitor, const Clip& clip,
                   const std::vector<std::string>& parts) {
  if (parts.empty()) return;
  note(monitor, Code::adjusted,
       fmt::format("the output does not keep these parts of '{}': {}", clip.file.string(),
                   fmt::join(parts, ", ")));
}

SideTracks plan_side_tracks(const Soundtrack& sound, Container container, const Stream& stream) {
  return SideTrackPlanner(sound, container, stream).take();
}

}  // namespace whorl::media

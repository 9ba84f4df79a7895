#pragma once

#include "model/composer.h"
#include "whorl/key_frames.h"

namespace whorl::studio {

/// A value that may have key frames, placed on the time line: a parameter, or a layer's rect or
/// opacity.
struct Track {
  std::string name;  ///< In full, as in `foam.radius` or `foam.rect`.
  std::optional<Parameter> parameter;
  KeyedValue value;
  double origin = 0;  ///< The time at which KeyFrame::at is 0.
  double unit = 1;    ///< The seconds that it takes to grow by 1.

  [[nodiscard]] double seconds_of(const KeyFrame& key) const { return origin + key.at * unit; }
  [[nodiscard]] double at(double seconds) const { return (seconds - origin) / unit; }
  /// The key frame that is within half a frame of the playback's time.
  [[nodiscard]] std::optional<KeyFrame> key_now(const Playback& playback) const;
  /// Where a change that is made now goes.
  [[nodiscard]] double at_now(const Playback& playback) const;
};

/// `key` is `rect` or `opacity`.
Track layer_track(const Session& session, const Layer& layer, const std::string& key);
/// Those of one layer, or if it is null all that the input has.
std::vector<Track> tracks_of(const Composer& composer, const Layer* layer);

/// What it is at the present time. None if that is not known yet.
std::vector<double> numbers_now(const Session& session, const Track& track);

/// Makes a track's value that of its parameter or its layer.
void store(Composer& composer, const Track& track);
/// Gives it this value. If it has key frames, playing pauses and one is set at the present time.
void set_now(Composer& composer, Track track, const std::string& value);
/// Pauses, and removes the key frame at the present time, or else adds one with these numbers.
void toggle_key(Composer& composer, Track track, const std::vector<double>& numbers);

/// What a control's `text` makes of a parameter: itself, or its key frames with one set now.
std::string keyed_now(Session& session, const Parameter& parameter, const std::string& text);

/// With commas between them, and as few digits as a person would write.
std::string numbers_text(const std::vector<double>& numbers);

}  // namespace whorl::studio

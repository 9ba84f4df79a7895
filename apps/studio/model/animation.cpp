#include "model/animation.h"

#include <algorithm>
#include <cmath>

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// `layer` may be null.
Track placed(Track track, const Session& session, const Layer* layer) {
  const auto [start, end] = layer != nullptr ? times_of(*layer) : LayerTimes();
  if (!track.value.is_by_progress()) {
    track.origin = start;
  } else if (end) {
    track.origin = start;
    track.unit = *end - start;
  } else {
    track.unit =
        progress_seconds(session.program() ? session.program()->declared() : Declarations());
  }
  return track;
}

Track parameter_track(const Session& session, const std::vector<Layer>& layers,
                      const Parameter& parameter, const Assignments& chosen) {
  const auto layer = std::ranges::find_if(
      layers, [&](const Layer& one) { return parameter.name.starts_with(one.name + "."); });
  const auto found = chosen.find(parameter.name);
  const KeyedValue value(found != chosen.end() ? found->second
                                               : parameter.default_value.value_or(""));
  return placed({parameter.name, parameter, value}, session,
                layer != layers.end() ? &*layer : nullptr);
}

bool has_key_frames(const std::string& text) { return !KeyedValue(text).key_frames().empty(); }

/// Key frames, and a sweep, take the place of the whole value.
std::string with_value_now(Track track, Playback& playback, const std::string& value) {
  if (track.value.key_frames().empty() || has_key_frames(value) || qt(value).contains(".."))
    return value;
  playback.play(false);
  track.value.set(track.at_now(playback), value);
  return track.value.text();
}

}  // namespace

std::optional<KeyFrame> Track::key_now(const Playback& playback) const {
  for (const KeyFrame& key : value.key_frames()) {
    if (std::llround(seconds_of(key) * playback.fps()) == playback.frame()) return key;
  }
  return std::nullopt;
}

double Track::at_now(const Playback& playback) const {
  return key_now(playback).value_or(KeyFrame{at(playback.seconds())}).at;
}

Track layer_track(const Session& session, const Layer& layer, const std::string& key) {
  const KeyedValue value(key_of(layer, key, key == "rect" ? "0, 0, 1, 1" : "1"));
  return placed({layer.name + "." + key, std::nullopt, value}, session, &layer);
}

std::vector<Track> tracks_of(const Composer& composer, const Layer* layer) {
  const Session& session = composer.session;
  std::vector<Track> tracks;
  for (const Layer& one : composer.layers()) {
    if (layer != nullptr && &one != layer) continue;
    tracks.push_back(layer_track(session, one, "opacity"));
    if (!one.is_buffer) tracks.push_back(layer_track(session, one, "rect"));
  }
  if (!session.program()) return tracks;
  const Assignments chosen = session.values();
  for (const Parameter& parameter : session.program()->parameters()) {
    if (is_sampler(parameter) ||
        (layer != nullptr && !parameter.name.starts_with(layer->name + ".")))
      continue;
    tracks.push_back(parameter_track(session, composer.layers(), parameter, chosen));
  }
  return tracks;
}

std::vector<double> numbers_now(const Session& session, const Track& track) {
  // The text is ahead of the picture, so plain numbers are taken from there.
  std::vector<double> numbers;
  bool is_plain = !track.parameter;
  for (const std::string& part : track.value.plain_parts()) {
    if (is_plain) numbers.push_back(qt(part).toDouble(&is_plain));
  }
  if (is_plain) return numbers;
  std::string name = track.name;
  if (!track.parameter) name.insert(name.find('.') + 1, "@");
  const auto found = session.numbers().find(name);
  return found != session.numbers().end() ? found->second : std::vector<double>();
}

void store(Composer& composer, const Track& track) {
  if (track.parameter) return composer.session.set(*track.parameter, track.value.text());
  composer.change({.keys = {{track.name, track.value.text()}}}, "change " + qt(track.name));
}

void set_now(Composer& composer, Track track, const std::string& value) {
  track.value = KeyedValue(with_value_now(track, composer.session.playback, value));
  store(composer, track);
}

void toggle_key(Composer& composer, Track track, const std::vector<double>& numbers) {
  Playback& playback = composer.session.playback;
  playback.play(false);
  if (const std::optional<KeyFrame> key = track.key_now(playback)) {
    track.value.remove(key->at);
  } else if (!numbers.empty()) {
    track.value.add(track.at_now(playback), numbers_text(numbers));
  }
  store(composer, track);
}

std::string keyed_now(Session& session, const Parameter& parameter, const std::string& text) {
  const Assignments chosen = session.values();
  if (parameter_track(session, {}, parameter, chosen).value.key_frames().empty()) return text;
  const Result<std::vector<Layer>> layers =
      scene_layers(session.workspace.main().bytes().toStdString());
  return with_value_now(
      parameter_track(session, layers ? *layers : std::vector<Layer>(), parameter, chosen),
      session.playback, text);
}

std::string numbers_text(const std::vector<double>& numbers) {
  // A float has about this many digits, and the rest would be noise.
  constexpr int digits = 6;
  QStringList texts;
  for (const double number : numbers) texts << QString::number(number + 0.0, 'g', digits);
  return utf8(texts.join(", "));
}

}  // namespace whorl::studio

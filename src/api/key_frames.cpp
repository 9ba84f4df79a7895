#include "whorl/key_frames.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "render/easing.h"
#include "render/expression.h"
#include "render/value_text.h"

namespace whorl {
namespace {

double in_thousandths(double at) { return std::round(at * 1000) / 1000; }

auto is_at(double at) {
  return [at](const KeyFrame& key) { return in_thousandths(key.at) == in_thousandths(at); };
}

void sort_keys(std::vector<KeyFrame>& keys) {
  // Two at one time make a jump, and must keep their order.
  for (auto next = keys.begin(); next != keys.end(); ++next) {
    std::rotate(std::ranges::upper_bound(keys.begin(), next, next->at, {}, &KeyFrame::at), next,
                next + 1);
  }
}

void put_key(std::vector<KeyFrame>& keys, double at, std::string_view value) {
  const auto found = std::ranges::find_last_if(keys, is_at(at));
  (found.empty() ? keys.emplace_back(KeyFrame{in_thousandths(at)}) : found.front()).value = value;
  sort_keys(keys);
}

}  // namespace

std::vector<std::string> easing_names() {
  std::vector<std::string> names;
  for (const auto& [name, easing] : render::named_easings()) names.push_back(name);
  return names;
}

KeyedValue::KeyedValue(std::string_view text) {
  if (render::is_animated(text)) {
    tracks_ = {read_keys(text).value_or(Track{std::string(text)})};
    return;
  }
  for (const std::string_view part : render::split_outside_brackets(text, ",")) {
    const auto brackets = part.starts_with('(') ? render::as_constructor(part) : std::nullopt;
    const std::optional<Track> keyed = brackets ? read_keys(brackets->arguments) : std::nullopt;
    tracks_.push_back(keyed.value_or(Track{std::string(part)}));
  }
}

std::optional<KeyedValue::Track> KeyedValue::read_keys(std::string_view text) {
  render::KeyFrames frames;
  try {
    frames = render::read_key_frames(text);
  } catch (const render::BadValue&) {
    return std::nullopt;
  }
  const bool is_other_kind = !key_frames().empty() && frames.by_progress != by_progress_;
  if (!render::is_animated(text) || frames.is_sweep || is_other_kind) return std::nullopt;
  by_progress_ = frames.by_progress;
  Track track;
  for (const std::string_view key : render::split_outside_brackets(text, ";\n")) {
    if (key.empty()) continue;
    const std::string_view head = render::split_outside_brackets(key, ":")[0];
    const std::string_view easing = head.substr(std::min(head.find_first_of(" \t"), head.size()));
    const render::KeyText& read = frames.keys.at(track.keys.size());
    track.keys.push_back({read.at, std::string(trimmed(easing)), std::string(read.value)});
  }
  return track;
}

std::string KeyedValue::text_of(const Track& track) const {
  if (track.keys.empty()) return track.plain;
  std::string text;
  for (const KeyFrame& key : track.keys) {
    const std::string easing = text.empty() || key.easing.empty() ? "" : " " + key.easing;
    text +=
        fmt::format("{}{:.12g}{}{}: {}", text.empty() ? "" : "; ",
                    key.at * (by_progress_ ? 100 : 1), by_progress_ ? "%" : "", easing, key.value);
  }
  return tracks_.size() > 1 ? "(" + text + ")" : text;
}

std::string KeyedValue::text() const {
  std::string all;
  for (const Track& track : tracks_) all += (&track == tracks_.data() ? "" : ", ") + text_of(track);
  return all;
}

std::vector<KeyFrame> KeyedValue::key_frames() const {
  std::vector<KeyFrame> all;
  for (const Track& track : tracks_) {
    for (const KeyFrame& key : track.keys) {
      if (std::ranges::none_of(all, is_at(key.at))) all.push_back(key);
    }
  }
  sort_keys(all);
  return all;
}

std::vector<std::string> KeyedValue::plain_parts() const {
  std::vector<std::string> parts;
  for (const Track& track : tracks_) parts.push_back(track.keys.empty() ? track.plain : "");
  return parts;
}

void KeyedValue::set(double at, std::string_view plain) {
  std::vector<std::string_view> parts = render::split_outside_brackets(plain, ",");
  if (parts.size() != tracks_.size()) {
    parts = {plain};
    if (tracks_.size() > 1) tracks_ = {{}};
  }
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (tracks_[i].keys.empty()) {
      tracks_[i].plain = parts[i];
    } else {
      put_key(tracks_[i].keys, at, parts[i]);
    }
  }
}

void KeyedValue::add(double at, std::string_view plain) {
  if (key_frames().empty()) {
    tracks_ = {{}};
    put_key(tracks_[0].keys, at, plain);
  }
  set(at, plain);
}

void KeyedValue::move(double from, double to) {
  if (is_at(from)({to})) return;
  for (Track& track : tracks_) {
    if (std::ranges::none_of(track.keys, is_at(from))) continue;
    std::erase_if(track.keys, is_at(to));
    for (KeyFrame& key : track.keys) {
      if (is_at(from)(key)) key.at = in_thousandths(to);
    }
    sort_keys(track.keys);
  }
}

void KeyedValue::remove(double at) {
  for (Track& track : tracks_) {
    if (!track.keys.empty()) track.plain = track.keys.back().value;
    std::erase_if(track.keys, is_at(at));
  }
  by_progress_ = by_progress_ && !key_frames().empty();
}

void KeyedValue::ease(double at, const std::string& easing) {
  for (Track& track : tracks_) {
    const auto found = std::ranges::find_if(track.keys, is_at(at));
    if (found != track.keys.end()) found->easing = easing;
  }
}

}  // namespace whorl

#include "model/input_log.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <cmath>
#include <utility>

#include "model/drafts.h"

namespace whorl::studio {
namespace {

Point pixel_at(QPointF place, Size frame) {
  return {static_cast<int>(std::floor(place.x() * frame.width)),
          static_cast<int>(std::floor(place.y() * frame.height))};
}

QString recording_file(const QString& input) {
  return state_folder() + "/recordings/" + digest_of(input.toUtf8()) + ".json";
}

}  // namespace

void InputLog::add_pointer(Event::Kind kind, QPointF place) {
  const bool follows_move =
      !entries_.empty() && entries_.back().kind == Event::Kind::move && !entries_.back().seconds;
  if (follows_move) entries_.pop_back();
  entries_.push_back({kind, place});
}

void InputLog::stamp(double seconds) {
  const auto fresh = std::ranges::find(entries_, std::optional<double>(), &Entry::seconds);
  if (fresh == entries_.end() || kept_seconds_) return;
  if (!std::exchange(is_recording_, true)) recording_.assign(entries_.begin(), fresh);
  for (auto entry = fresh; entry != entries_.end(); ++entry) entry->seconds = seconds;
  recording_.insert(recording_.end(), fresh, entries_.end());
}

void InputLog::rewind() {
  settle();
  is_recording_ = false;
}

void InputLog::settle() {
  constexpr double long_ago = -1e6;
  std::vector<Entry> kept;
  for (Entry entry : entries_) {
    if (entry.seconds) entry.seconds = long_ago;
    if (entry.place && !kept.empty() && kept.back().kind == Event::Kind::move) kept.pop_back();
    kept.push_back(entry);
  }
  entries_ = std::move(kept);
}

InputLog InputLog::recall(const QString& input) {
  const QJsonDocument saved =
      QJsonDocument::fromJson(read_bytes(recording_file(input)).value_or(""));
  InputLog log;
  if (saved["seconds"].toDouble() <= 0) return log;
  log.kept_seconds_ = saved["seconds"].toDouble();
  const QJsonArray all = saved["events"].toArray();
  for (const auto& event : all) {
    const QJsonValue one = event;
    const int kind = std::clamp(one["kind"].toInt(), 0, static_cast<int>(Event::Kind::key_up));
    Entry entry = {static_cast<Event::Kind>(kind), {}, one["key"].toInt(), one["at"].toDouble()};
    if (one["x"].isDouble()) entry.place = QPointF(one["x"].toDouble(), one["y"].toDouble());
    log.recording_.push_back(entry);
  }
  return log;
}

void InputLog::remember(const QString& input) const {
  const QString path = recording_file(input);
  if (!kept_seconds_) return static_cast<void>(QFile::remove(path));
  QJsonArray all;
  for (const Entry& entry : recording_) {
    QJsonObject one = {{"at", entry.seconds.value()}, {"kind", static_cast<int>(entry.kind)}};
    one[entry.place ? "x" : "key"] = entry.place ? entry.place->x() : entry.key;
    if (entry.place) one["y"] = entry.place->y();
    all << one;
  }
  const QJsonDocument saved(QJsonObject{{"seconds", *kept_seconds_}, {"events", all}});
  if (QDir().mkpath(folder_of(path))) {
    static_cast<void>(write_bytes(path, saved.toJson(QJsonDocument::Compact)));
  }
}

std::vector<Event> InputLog::events_of(const std::vector<Entry>& entries, Size frame) {
  std::vector<Event> events;
  for (const Entry& entry : entries) {
    if (!entry.seconds) break;
    events.push_back({.seconds = *entry.seconds, .kind = entry.kind, .key = entry.key});
    if (entry.place) events.back().position = pixel_at(*entry.place, frame);
  }
  return events;
}

}  // namespace whorl::studio

#pragma once

#include <QPointF>
#include <QString>
#include <optional>
#include <vector>

#include "whorl/events.h"

namespace whorl::studio {

/// What the user has done with the pointer and the keys. Any renderer that is given its events, at
/// any size, sees the same.
class InputLog {
 public:
  /// `place` is in fractions of the frame.
  void add_pointer(Event::Kind kind, QPointF place);
  void add_key(Event::Kind kind, int key) { entries_.push_back({kind, std::nullopt, key}); }

  /// What has been added since the last call happens at this time.
  void stamp(double seconds);
  /// All that is stamped now lies before any frame: only the state that it leads to is kept.
  void settle();
  /// Time has gone back. It settles, and the next thing that is stamped starts a new recording.
  void rewind();

  /// The recording ends at this time, and from then on it is all that any picture sees.
  void keep_recording(double seconds) { kept_seconds_ = seconds; }
  [[nodiscard]] std::optional<double> kept_seconds() const { return kept_seconds_; }

  /// Each input's kept recording lasts between runs.
  static InputLog recall(const QString& input);
  void remember(const QString& input) const;

  /// What the present picture has seen.
  [[nodiscard]] std::vector<Event> events(Size frame) const {
    return events_of(kept_seconds_ ? recording_ : entries_, frame);
  }
  /// Every event at its own time, from the last run through time in which the user did anything.
  [[nodiscard]] std::vector<Event> recording(Size frame) const {
    return events_of(recording_, frame);
  }

 private:
  struct Entry {
    Event::Kind kind = Event::Kind::move;
    std::optional<QPointF> place;
    int key = 0;
    std::optional<double> seconds;
  };

  static std::vector<Event> events_of(const std::vector<Entry>& entries, Size frame);

  std::vector<Entry> entries_;
  std::vector<Entry> recording_;
  bool is_recording_ = false;
  std::optional<double> kept_seconds_;
};

}  // namespace whorl::studio

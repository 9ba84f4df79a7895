#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace [[gnu::visibility("default")]] whorl {

struct KeyFrame {
  double at = 0;       ///< Seconds, or from 0 to 1 if KeyedValue::is_by_progress.
  std::string easing;  ///< On the way from the key frame before. Empty is linear.
  std::string value;

  bool operator==(const KeyFrame&) const = default;
};

/// Every easing that has a name, the plainest first.
std::vector<std::string> easing_names();

/// A value, written as in RenderOptions::values, whose key frames can be edited. Its components may
/// have key frames of their own. A sweep, or what cannot be read, counts as having none.
///
/// `plain` is a value without key frames. `at` is a KeyFrame::at, to the nearest thousandth.
class KeyedValue {
 public:
  explicit KeyedValue(std::string_view text);

  [[nodiscard]] std::string text() const;
  /// In order, with one for each time at which any component has one.
  [[nodiscard]] std::vector<KeyFrame> key_frames() const;
  /// The text of each component, or of the whole if they share key frames. It is empty for one that
  /// has key frames.
  [[nodiscard]] std::vector<std::string> plain_parts() const;
  /// Its key frames are placed in percent.
  [[nodiscard]] bool is_by_progress() const { return by_progress_; }

  /// Makes it `plain` at that time. What has key frames gets one there, and the rest is replaced.
  void set(double at, std::string_view plain);
  /// The same, but a value that has no key frames gets its first.
  void add(double at, std::string_view plain);
  /// A key frame that was at `to` is lost.
  void move(double from, double to);
  /// The last one leaves its value behind.
  void remove(double at);
  /// The first key frame takes no easing.
  void ease(double at, const std::string& easing);

 private:
  /// The whole value, or one component.
  struct Track {
    std::string plain;  ///< If it has no key frames.
    std::vector<KeyFrame> keys;
  };

  std::optional<Track> read_keys(std::string_view text);
  [[nodiscard]] std::string text_of(const Track& track) const;

  std::vector<Track> tracks_;
  bool by_progress_ = false;
};

}  // namespace whorl

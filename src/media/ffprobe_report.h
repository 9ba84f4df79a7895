#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <vector>

namespace whorl::media {

/// An object in ffprobe's JSON. A field that is missing reads as empty.
class Section {
 public:
  explicit Section(const nlohmann::json& json) : json_(&json) {}

  [[nodiscard]] Section operator[](const char* key) const;
  [[nodiscard]] std::vector<Section> list(const char* key) const;
  [[nodiscard]] std::string text(const char* key) const;
  /// Also reads a number that is written as text, or as a ratio with `/` or `:`.
  [[nodiscard]] std::optional<double> number(const char* key) const;
  [[nodiscard]] int whole(const char* key) const;
  /// One of its tags, which containers spell in either case. `key` is in lower case.
  [[nodiscard]] std::string tag(const std::string& key) const;
  [[nodiscard]] std::vector<std::string> tag_names() const;

 private:
  const nlohmann::json* json_;
};

/// What one stream's packets say of its timing, in seconds.
struct PacketTimes {
  std::int64_t count = 0;
  std::vector<double> shown;    ///< Presentation stamps, in the file's order, where there are any.
  std::vector<double> decoded;  ///< Decoding stamps, likewise.
  double total_length = 0;
  double end = -std::numeric_limits<double>::infinity();
  double last_start = -std::numeric_limits<double>::infinity();
  double last_length = 0;  ///< Of the packet that starts last.
  std::optional<double> first_key;
};

/// All that ffprobe says of a file.
struct FfprobeReport {
  nlohmann::json json;
  std::map<int, PacketTimes> packets;  ///< By stream. Empty unless they were asked for.
  std::string errors;

  [[nodiscard]] Section root() const { return Section(json); }
};

/// `with_packets` reads the whole file, though it decodes nothing. Throws Failure.
FfprobeReport run_ffprobe(const std::filesystem::path& file, bool with_packets,
                          const std::atomic<bool>* cancel);

/// Whether the file ends before the place where its own headers say that it does.
bool is_cut_short(const std::filesystem::path& file, const FfprobeReport& report);

}  // namespace whorl::media

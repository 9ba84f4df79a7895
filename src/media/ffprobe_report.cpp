#include "media/ffprobe_report.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "media/ffmpeg.h"

namespace whorl::media {
namespace {

void add_packet(const Section& packet, PacketTimes& times) {
  const std::string flags = packet.text("flags");
  const std::optional<double> shown = packet.number("pts_time");
  const std::optional<double> decoded = packet.number("dts_time");
  if (!times.first_key && flags.starts_with('K')) times.first_key = shown;
  // An edit list marks the packets that are decoded but not shown.
  if (flags.contains('D')) return;
  const double length = packet.number("duration_time").value_or(0);
  ++times.count;
  times.total_length += length;
  if (shown) times.shown.push_back(*shown);
  if (decoded) times.decoded.push_back(*decoded);
  const std::optional<double> start = shown ? shown : decoded;
  if (!start || *start < times.last_start) return;
  times.last_start = *start;
  times.last_length = length;
  times.end = *start + length;
}

}  // namespace

Section Section::operator[](const char* key) const {
  static const nlohmann::json nothing;
  const auto found = json_->find(key);
  return Section(found == json_->end() ? nothing : *found);
}

std::vector<Section> Section::list(const char* key) const {
  const nlohmann::json& items = *(*this)[key].json_;
  return {items.begin(), items.end()};
}

std::string Section::text(const char* key) const {
  const nlohmann::json& value = *(*this)[key].json_;
  return value.is_string() ? value.get<std::string>() : "";
}

std::optional<double> Section::number(const char* key) const {
  if (const nlohmann::json& value = *(*this)[key].json_; value.is_number()) {
    return value.get<double>();
  }
  const std::string written = text(key);
  const char* end = written.data() + written.size();
  double value = 0;
  const auto [rest, error] = std::from_chars(written.data(), end, value);
  if (double divisor = 0; rest != end) {
    std::from_chars(rest + 1, end, divisor);
    value /= divisor;
  }
  return error == std::errc() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

int Section::whole(const char* key) const {
  return static_cast<int>(std::lround(std::clamp(number(key).value_or(0), -2e9, 2e9)));
}

std::string Section::tag(const std::string& key) const {
  for (const auto& item : (*this)["tags"].json_->items()) {
    if (lower_case(item.key()) == key && item.value().is_string()) return item.value();
  }
  return "";
}

std::vector<std::string> Section::tag_names() const {
  std::vector<std::string> names;
  for (const auto& item : (*this)["tags"].json_->items()) names.push_back(item.key());
  return names;
}

FfprobeReport run_ffprobe(const std::filesystem::path& file, bool with_packets,
                          const std::atomic<bool>* cancel) {
  FfmpegCommand command("ffprobe", cancel);
  command.add({"-of", "json=compact=1", "-show_streams", "-show_format", "-show_chapters"});
  if (with_packets) {
    command.add({"-show_entries", "packet=stream_index,pts_time,dts_time,duration_time,flags"});
  }
  command.add_input(file);
  const std::string purpose = fmt::format("read '{}' as a picture, video or sound", file.string());
  os::ProcessResult result = command.start(purpose)->finish();
  check_finished(result, purpose);

  FfprobeReport report{.errors = std::move(result.errors)};
  // A film has a million packets, so each is dropped as soon as it has been read.
  const auto keep = [&](int depth, nlohmann::json::parse_event_t event, nlohmann::json& item) {
    if (depth != 2 || event != nlohmann::json::parse_event_t::object_end ||
        !item.contains("stream_index")) {
      return true;
    }
    const Section packet(item);
    add_packet(packet, report.packets[packet.whole("stream_index")]);
    return false;
  };
  report.json = nlohmann::json::parse(result.output, keep, false);
  if (!report.json.is_object()) {
    throw Failure(Code::ffmpeg, fmt::format("ffprobe failed to {}: it gave no JSON", purpose));
  }
  return report;
}

}  // namespace whorl::media

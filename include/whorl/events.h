#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/image.h"
#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

/// Something that the user does. It shows in the first frame at or after its time.
struct Event {
  enum class Kind : std::uint8_t {
    move,   ///< The pointer jumps to `position`.
    glide,  ///< It arrives at `position`, moving steadily since the pointer's event before.
    press,  ///< The button goes down, at `position` if there is one.
    release,
    key_down,
    key_up,
  };

  double seconds = 0;
  Kind kind = Kind::move;
  std::optional<Point> position;
  int key = 0;  ///< A JavaScript key code, from 0 to 255.
};

/// Reads an event script. `name` stands for its file in messages. `max_memory` bounds the
/// reading, as LoadOptions::max_memory does a program's.
Result<std::vector<Event>> parse_events(std::string_view text, const std::string& name,
                                        std::optional<std::int64_t> max_memory = {});
Result<std::vector<Event>> read_events(const std::filesystem::path& file,
                                       std::optional<std::int64_t> max_memory = {});
/// The script that parse_events reads as these events.
std::string event_script(const std::vector<Event>& events);

/// A local date and time, with no zone.
struct Date {
  int year = 2000;
  int month = 1;       ///< From 1.
  int day = 1;         ///< From 1.
  double seconds = 0;  ///< Since midnight.

  bool operator==(const Date&) const = default;
};

/// Reads `2024-02-29`, `2024-02-29T18:30` or `2024-02-29T18:30:05.5`. A space may stand for the
/// `T`. A zone after the time is ignored: the shader sees the time as it is written.
std::optional<Date> parse_date(std::string_view text);

}  // namespace whorl

#include "whorl/events.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>

#include "api/budget.h"
#include "api/guarded.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/nearest_name.h"
#include "base/text.h"
#include "os/descriptor.h"

namespace whorl {
namespace {

constexpr std::size_t most_megabytes = 16;

struct Action {
  std::string_view word;
  Event::Kind kind;
  std::optional<Event::Kind> then;  ///< A second event at the same time.
};

constexpr std::array<Action, 8> actions = {{
    {"move", Event::Kind::move},
    {"glide", Event::Kind::glide},
    {"press", Event::Kind::press},
    {"release", Event::Kind::release},
    {"click", Event::Kind::press, Event::Kind::release},
    {"down", Event::Kind::key_down},
    {"up", Event::Kind::key_up},
    {"tap", Event::Kind::key_down, Event::Kind::key_up},
}};

struct Key {
  std::string_view word;
  int code = 0;
};

constexpr std::array<Key, 18> named_keys = {{
    {"backspace", 8},
    {"tab", 9},
    {"enter", 13},
    {"shift", 16},
    {"ctrl", 17},
    {"alt", 18},
    {"escape", 27},
    {"space", 32},
    {"pageup", 33},
    {"pagedown", 34},
    {"end", 35},
    {"home", 36},
    {"left", 37},
    {"up", 38},
    {"right", 39},
    {"down", 40},
    {"insert", 45},
    {"delete", 46},
}};

/// One line of a script, read word by word. Commas separate words, as spaces do.
class Line {
 public:
  Line(std::string_view text, const std::string& file, int number)
      : text_(text), rest_(text.substr(0, text.find('#'))), file_(file), number_(number) {
    next();
  }

  [[nodiscard]] std::string_view word() const { return word_; }

  void next() {
    constexpr std::string_view separators = " \t,";
    rest_.remove_prefix(std::min(rest_.find_first_not_of(separators), rest_.size()));
    word_ = rest_.substr(0, rest_.find_first_of(separators));
    rest_.remove_prefix(word_.size());
  }

  double number(const char* what) {
    const std::optional<double> value = parse_number<double>(word_);
    if (!value || !(std::abs(*value) < 1e9)) fail(fmt::format("expected {}", what));
    next();
    return *value;
  }

  /// The entry of `table` that the current word names.
  template <typename Table>
  const Table::value_type& choice(const Table& table, const char* what) {
    const std::string name = lower_case(word_);
    const auto entry = std::ranges::find(table, name, &Table::value_type::word);
    if (entry == table.end()) {
      std::vector<std::string> names;
      for (const auto& other : table) names.emplace_back(other.word);
      fail(fmt::format("expected {}{}", what, suggestion(name, names)));
    }
    next();
    return *entry;
  }

  [[noreturn]] void fail(const std::string& message) const {
    const int column = static_cast<int>(word_.data() - text_.data()) + 1;
    throw Failure(Code::invalid_input, message,
                  SourceLocation{file_, number_, column, std::string(text_)});
  }

 private:
  std::string_view text_;
  std::string_view rest_;
  std::string_view word_;
  const std::string& file_;
  int number_;
};

int read_key(Line& line) {
  const std::string word = lower_case(line.word());
  std::optional<int> code = parse_number<int>(word);
  if (word.size() == 1 && std::isalnum(static_cast<unsigned char>(word[0])) != 0) {
    code = std::toupper(word[0]);
  }
  if (!code) return line.choice(named_keys, "a letter, a digit, a key code or a key's name").code;
  if (*code < 0 || *code > 255) line.fail("key codes are from 0 to 255");
  line.next();
  return *code;
}

void read_line(Line line, std::vector<Event>& events) {
  if (line.word().empty()) return;
  Event event = {.seconds = line.number("a time in seconds")};
  if (parse_number<double>(line.word())) line.fail("expected an action; decimals take a point");
  const Action& action = line.choice(actions, "an action");
  event.kind = action.kind;
  if (event.kind == Event::Kind::key_down || event.kind == Event::Kind::key_up) {
    event.key = read_key(line);
  } else if (event.kind == Event::Kind::move || event.kind == Event::Kind::glide ||
             !line.word().empty()) {
    const auto pixel = [&] { return static_cast<int>(std::floor(line.number("X,Y in pixels"))); };
    event.position = Point{pixel(), pixel()};
  }
  if (!line.word().empty()) line.fail("expected the end of the line");
  events.push_back(event);
  if (action.then) {
    events.push_back({event.seconds, *action.then, std::nullopt, event.key});
  }
}

std::vector<Event> read_script(std::string_view bytes, const std::string& name) {
  if (bytes.size() > most_megabytes << 20) {
    throw Failure(Code::limit, fmt::format("an event script's limit is {} MB", most_megabytes),
                  SourceLocation{.file = name});
  }
  Reservation memory(2 * std::ssize(bytes), "an event script");
  const std::string text = plain_text(bytes, name);
  std::vector<Event> events;
  int number = 0;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    if (events.size() + 2 > events.capacity()) {
      // Growing, and then sorting, take as much again.
      const std::size_t room = events.size() + events.size() / 4 + 16;
      memory.resize(static_cast<std::int64_t>(2 * (bytes.size() + room * sizeof(Event))),
                    "an event script");
      events.reserve(room);
    }
    end = std::min(text.find('\n', start), text.size());
    read_line({std::string_view(text).substr(start, end - start), name, ++number}, events);
  }
  std::ranges::stable_sort(events, {}, &Event::seconds);
  return events;
}

std::string script_line(const Event& event) {
  const auto action = std::ranges::find_if(
      actions, [&](const Action& one) { return one.kind == event.kind && !one.then; });
  std::string line = fmt::format("{} {}", event.seconds, action->word);
  if (event.kind == Event::Kind::key_down || event.kind == Event::Kind::key_up) {
    // A single digit would be read as that digit's key, not as a key code.
    line += fmt::format(" {:02}", event.key);
  } else if (event.position) {
    line += fmt::format(" {},{}", event.position->x, event.position->y);
  }
  return line + '\n';
}

/// Takes exactly this many digits, and then `separator` if that is there.
std::optional<int> take_digits(std::string_view& text, std::size_t count, char separator) {
  const std::optional<unsigned> value = parse_number<unsigned>(text.substr(0, count));
  if (!value || text.size() < count) return std::nullopt;
  text.remove_prefix(count);
  if (text.size() > 1 && text[0] == separator) text.remove_prefix(1);
  return *value;
}

std::optional<double> parse_time_of_day(std::string_view text) {
  const std::size_t zone = text.find_first_of("Zz+-");
  if (zone != std::string_view::npos) {
    if (text.find_first_not_of("0123456789:", zone + 1) != std::string_view::npos) return {};
    text = text.substr(0, zone);
  }
  const std::optional<int> hours = take_digits(text, 2, ':');
  const std::optional<int> minutes = take_digits(text, 2, ':');
  const std::optional<double> seconds = text.empty() ? 0 : parse_number<double>(text);
  if (!hours || !minutes || !seconds || *hours > 23 || *minutes > 59 || !(*seconds < 60)) return {};
  return *hours * 3600 + *minutes * 60 + *seconds;
}

}  // namespace

Result<std::vector<Event>> parse_events(std::string_view text, const std::string& name,
                                        std::optional<std::int64_t> max_memory) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for_loading(max_memory));
    return read_script(text, name);
  });
}

Result<std::vector<Event>> read_events(const std::filesystem::path& file,
                                       std::optional<std::int64_t> max_memory) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for_loading(max_memory));
    // A file that is cut short by the budget is refused, since a script counts twice.
    const auto most = std::min<std::size_t>(most_megabytes << 20, memory_available());
    return read_script(os::read_file(file, most + 1), file.string());
  });
}

std::string event_script(const std::vector<Event>& events) {
  std::string script;
  for (const Event& event : events) script += script_line(event);
  return script;
}

std::optional<Date> parse_date(std::string_view text) {
  const std::optional<int> year = take_digits(text, 4, '-');
  const std::optional<int> month = take_digits(text, 2, '-');
  const std::optional<int> day = take_digits(text, 2, '\0');
  if (!year || !month || !day || !(std::chrono::year(*year) / *month / *day).ok()) return {};
  if (text.empty()) return Date{*year, *month, *day};
  if (text[0] != 'T' && text[0] != 't' && text[0] != ' ') return {};
  const std::optional<double> seconds = parse_time_of_day(text.substr(1));
  if (!seconds) return {};
  return Date{*year, *month, *day, *seconds};
}

}  // namespace whorl

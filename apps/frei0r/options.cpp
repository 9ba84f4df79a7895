#include "options.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "instance.h"
#include "values.h"

namespace whorl::frei0r {
namespace {

using cli::UsageError;
using Text = const std::string&;

/// Splits at spaces outside quotes. Nothing is expanded.
std::vector<std::string> words_of(std::string_view text) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (const char letter : text) {
    if (quote == 0 && std::string_view(" \t\r\n").contains(letter)) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 ? letter == '"' || letter == '\'' : letter == quote) {
      quote = quote == 0 ? letter : '\0';
    } else {
      words.back() += letter;
    }
  }
  if (quote != 0) throw UsageError(fmt::format("a {} in the options is never closed", quote));
  return words;
}

/// MLT cuts any text at its first `=`, so NAME:VALUE may stand for NAME=VALUE.
std::vector<std::string> with_equals_signs(std::vector<std::string> words) {
  constexpr std::array<std::string_view, 4> assigning = {"--set", "--texture", "--slider", "-D"};
  for (std::size_t i = 1; i < words.size(); ++i) {
    const std::size_t at = words[i].find_first_of("=:");
    if (at != std::string::npos && std::ranges::contains(assigning, words[i - 1])) {
      words[i][at] = '=';
    }
  }
  return words;
}

Slider read_slider(Text text) {
  if (!text.contains('=')) return {text};
  const auto [name, range] = cli::read_assignment(text, "NAME or NAME=A..B");
  const std::size_t dots = range.find("..");
  if (dots == std::string::npos) throw UsageError("expected NAME or NAME=A..B");
  return {name,
          {{cli::read_number(range.substr(0, dots)), cli::read_number(range.substr(dots + 2))}}};
}

double above_zero(double number) {
  if (number <= 0) throw UsageError("expected a number over 0");
  return number;
}

cli::OptionGroup plugin_options(Options& options) {
  ClockOptions& clock = options.clock;
  const auto add_slider = [&](Text text) {
    if (options.sliders.size() == slider_count) {
      throw UsageError(fmt::format("there are only {} sliders", slider_count));
    }
    options.sliders.push_back(read_slider(text));
  };
  const auto set_unit = [&](Text text) {
    clock.unit = cli::read_choice(text, {"s", "ms"}) == "s" ? 1 : 1e-3;
  };
  return {"Plug-in",
          {{"--time", "S", "", [&](Text text) { clock.start = cli::read_number(text); }},
           {"--fps", "F", "", [&](Text text) { clock.fps = above_zero(cli::read_rate(text)); }},
           {"--duration", "S", "",
            [&](Text text) { clock.duration = above_zero(cli::read_number(text)); }},
           {"--time-unit", "UNIT", "", set_unit},
           {"--background", "COLOR", "",
            [&](Text text) { options.background = cli::read_color(text); }},
           {"--slider", "NAME[=A..B]", "", add_slider, true}}};
}

}  // namespace

Options parse_options(const std::string& text) {
  Options options;
  cli::Settings& settings = options.settings;
  cli::OptionGroup messages = cli::message_options(settings);
  // Its alarm signal would end the host.
  std::erase_if(messages.options, [](const cli::Option& one) { return one.names == "--timeout"; });
  cli::apply_options({cli::picture_options(settings), cli::reading_options(settings),
                      cli::backend_options(settings), cli::resource_options(settings), messages,
                      plugin_options(options)},
                     with_equals_signs(words_of(text)));
  return options;
}

}  // namespace whorl::frei0r

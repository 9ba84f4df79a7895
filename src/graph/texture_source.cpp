#include "graph/texture_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <vector>

#include "base/nearest_name.h"
#include "whorl/texture.h"

namespace whorl {
namespace {

struct Option {
  std::string_view word;
  std::optional<Filter> filter;
  bool spans_frame = false;
  std::optional<Wrap> wrap;
  std::optional<bool> flip;
  std::optional<bool> srgb;
  bool once = false;
  bool floats = false;
};

constexpr std::array<Option, 13> options = {{
    {.word = "nearest", .filter = Filter::nearest},
    {.word = "linear", .filter = Filter::linear},
    {.word = "mipmap", .filter = Filter::mipmap},
    {.word = "auto", .filter = Filter::mipmap, .spans_frame = true},
    {.word = "repeat", .wrap = Wrap::repeat},
    {.word = "clamp", .wrap = Wrap::clamp},
    {.word = "mirror", .wrap = Wrap::mirror},
    {.word = "flip", .flip = true},
    {.word = "noflip", .flip = false},
    {.word = "srgb", .srgb = true},
    {.word = "nosrgb", .srgb = false},
    {.word = "once", .once = true},
    {.word = "float", .floats = true},
}};

/// The S of `start=S`.
std::optional<double> parse_start(std::string_view word) {
  constexpr std::string_view key = "start=";
  if (!word.starts_with(key)) return std::nullopt;
  double seconds = 0;
  const auto [end, error] = std::from_chars(word.begin() + key.size(), word.end(), seconds);
  if (error != std::errc() || end != word.end() || !std::isfinite(seconds)) return std::nullopt;
  return seconds;
}

}  // namespace

TextureSource read_texture_source(std::string_view text) {
  TextureSource source;
  std::optional<double> start;
  for (std::size_t comma = 0; (comma = text.rfind(',')) != std::string_view::npos;) {
    std::string_view word = text.substr(comma + 1);
    while (word.starts_with(' ')) word.remove_prefix(1);
    const auto* option = std::ranges::find(options, word, &Option::word);
    // Of two that conflict, the later holds.
    if (option != options.end()) {
      if (!source.filter) {
        source.filter = option->filter;
        source.spans_frame = option->spans_frame;
      }
      if (!source.wrap) source.wrap = option->wrap;
      if (!source.flip) source.flip = option->flip;
      if (!source.srgb) source.srgb = option->srgb;
      if (option->once) source.loops = false;
      if (option->floats) source.raw_format = PixelFormat::rgba32f;
    } else if (const auto seconds = parse_start(word)) {
      if (!start) start = seconds;
    } else {
      break;
    }
    text = text.substr(0, comma);
  }
  source.file = text;
  source.start = start.value_or(0);
  return source;
}

std::string misspelt_option_hint(const std::filesystem::path& file) {
  const std::string name = file.filename().string();
  const std::size_t comma = name.rfind(',');
  if (comma == std::string::npos || name.find('.', comma) != std::string::npos) return "";
  std::vector<std::string> words(options.size());
  std::ranges::transform(options, words.begin(), &Option::word);
  words.emplace_back("start=SECONDS");
  const std::string word = name.substr(comma + 1);
  return fmt::format("'{}' is not a texture option{}", word, suggestion(word, words));
}

}  // namespace whorl

#include "hosts/vscode/directives.h"

#include <fmt/core.h>

#include <array>
#include <span>

#include "hosts/comments.h"
#include "hosts/names.h"

namespace whorl::hosts {
namespace {

using glsl::Token;
using Line = std::span<const Token>;

bool names_channel(std::string_view word) {
  return word.starts_with("iChannel") && word.size() == 9 && word[8] >= '0' && word[8] <= '9';
}

bool is_directive(Line line) {
  return line.size() > 1 && line[0].is("#") &&
         (names_channel(line[1].text) ||
          line[1].is_any(
              {"iUniform", "iKeyboard", "iVertex", "iFirstPersonControls", "StrictCompatibility"}));
}

/// Quoted text is not made of tokens, and the `//` of an address looks like a comment.
NamedPath quoted_text(const Token& from, const glsl::Sources& sources) {
  std::string_view text = std::string_view(sources.file(from.place).text).substr(from.place.offset);
  text = text.substr(0, text.find('\n'));
  const std::size_t open = text.find_first_of("\"'");
  const std::size_t close = open == text.npos ? open : text.find(text[open], open + 1);
  if (close == text.npos) {
    sources.fail(from.place, fmt::format("'#{}' needs a value in quotes", from.text));
  }
  text = text.substr(open + 1, close - open - 1);
  if (text.starts_with("file://")) text.remove_prefix(7);
  return {with_forward_slashes(text), from.place};
}

void read_channel(Line line, const glsl::Sources& sources, ChannelDirective& channel) {
  const NamedPath quoted = quoted_text(line[1], sources);
  if (line.size() < 5 || !line[2].is(":")) {
    channel.source = quoted;
    return;
  }
  const Token& key = line[4];
  const std::string value = lower_case(quoted.path);
  if (key.is("WrapMode") && is_one_of(value, {"clamp", "repeat", "mirror"})) {
    channel.wrap = value == "clamp" ? Wrap::clamp : value == "mirror" ? Wrap::mirror : Wrap::repeat;
  } else if (key.is("Type") && is_one_of(value, {"cubemap", "texture2d"})) {
    channel.is_cube = value == "cubemap";
  } else if (key.is_any({"MinFilter", "MagFilter"}) && contains_any(value, {"nearest", "linear"})) {
    // Whorl has one filter for both directions. Hard texels show the most when they are enlarged.
    if (value == "nearest" && key.is("MagFilter")) channel.filter = Filter::nearest;
    if (contains_any(value, {"mipmap"}) && channel.filter == Filter::linear) {
      channel.filter = Filter::mipmap;
    }
  } else {
    sources.fail(key.place,
                 fmt::format("a channel has no {:.40} '{:.40}'; it has MinFilter, MagFilter, "
                             "WrapMode and Type",
                             key.text, quoted.path));
  }
}

std::string_view glsl_type(const Token& type) { return type.is("color3") ? "vec3" : type.text; }

/// `#iUniform TYPE NAME = VALUE in { MIN, MAX } step STEP`, where all after the name is optional.
UniformDirective read_uniform(Line line) {
  Parameter parameter = {.name = std::string(line[3].text)};
  // The value, the two bounds and the step.
  std::array<std::string, 4> parts;
  std::size_t part = 0;
  int depth = 0;
  for (const Token& token : line.subspan(4)) {
    depth += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
    if (depth == 0 && token.is_any({"in", ",", "step"})) {
      part = token.is("in") ? 1 : token.is(",") ? 2 : 3;
    } else if (!token.is_any({"=", "{", "}", ";"})) {
      parts[part] += glsl_type(token);
    }
  }
  parameter.minimum = parse_decimal(parts[1]);
  parameter.maximum = parse_decimal(parts[2]);
  parameter.default_value = parts[0];
  // Without a value, a control starts at its least.
  if (parts[0].empty()) {
    parameter.default_value =
        fmt::format("{}({})", glsl_type(line[2]), parameter.minimum.value_or(0));
  }
  return {std::move(parameter), line[3].place};
}

}  // namespace

bool has_directives(const glsl::SourceFile& file) {
  return std::ranges::any_of(glsl::lines_of(file.tokens), is_directive);
}

void remove_directives(glsl::Tokens& tokens, Reader& reader) {
  glsl::Tokens result;
  for (const Line line : glsl::lines_of(tokens)) {
    if (!is_directive(line)) result.append_range(line);
    if (!is_directive(line) || !line[1].is("iUniform")) continue;
    if (line.size() < 4 || !glsl::is_basic_type(glsl_type(line[2])) || !line[3].is_word()) {
      reader.sources()->fail(line[1].place, "write '#iUniform TYPE NAME = VALUE in { MIN, MAX }'");
    }
    glsl::append(result, reader.sources()->generate(
                             fmt::format("uniform {} {};", glsl_type(line[2]), line[3].text),
                             line[3].place));
  }
  tokens = std::move(result);
}

Directives read_directives(const Reader& reader) {
  const glsl::Sources& sources = *reader.sources();
  Directives directives;
  for (const glsl::SourceFile* file : reader.files()) {
    for (const Line line : glsl::lines_of(file->tokens)) {
      if (!is_directive(line)) continue;
      const Token& name = line[1];
      if (names_channel(name.text)) {
        read_channel(line, sources, directives.channels[std::string(name.text)]);
      }
      if (name.is("iUniform") && line.size() > 3) directives.uniforms.push_back(read_uniform(line));
      if (name.is("iVertex")) directives.vertex = quoted_text(name, sources);
      directives.strict |= name.is("StrictCompatibility");
    }
  }
  return directives;
}

}  // namespace whorl::hosts

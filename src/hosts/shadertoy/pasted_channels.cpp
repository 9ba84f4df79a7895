#include "hosts/shadertoy/pasted_channels.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "base/text.h"
#include "glsl/lexer.h"
#include "hosts/names.h"
#include "hosts/shadertoy/stand_ins.h"

namespace whorl::hosts {
namespace {

/// The later, the surer the sign of it is.
enum class ChannelUse : std::uint8_t { unread, picture, noise, font, keyboard };

ChannelUse use_suggested_by(const glsl::Token& token) {
  if (token.kind == glsl::Token::Kind::number) {
    // Noise is looked up by whole texels, so the side of the site's noise textures is written out.
    const double number = glsl::number_value(token);
    return number == 256 || number == 64 ? ChannelUse::noise : ChannelUse::picture;
  }
  const std::string word = lower_case(token.text);
  if (word.starts_with("key_") ||
      contains_any(word, {"keycode", "keydown", "keypress", "readkey"})) {
    return ChannelUse::keyboard;
  }
  if (contains_any(word, {"font", "glyph", "letter"})) return ChannelUse::font;
  return contains_any(word, {"noise", "hash", "rand", "fbm"}) ? ChannelUse::noise
                                                              : ChannelUse::picture;
}

/// The evidence is the coordinates at which the channel is read, and the name of the function that
/// reads it.
ChannelUse use_of(const std::string& channel, const Unit& unit) {
  ChannelUse use = ChannelUse::unread;
  ChannelUse function = ChannelUse::picture;
  int braces = 0;
  int open_brackets = 0;  // Of the call that has the channel as an argument.
  for (std::size_t i = 0; i < unit.tokens.size(); ++i) {
    const glsl::Token& token = unit.tokens[i];
    braces += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
    if (braces == 0) {
      if (glsl::token_at(unit.tokens, i + 1).is("(")) function = use_suggested_by(token);
    } else if (open_brackets > 0) {
      open_brackets += static_cast<int>(token.is("(")) - static_cast<int>(token.is(")"));
      use = std::max(use, use_suggested_by(token));
    } else if (token.is(channel)) {
      open_brackets = 1;
      use = std::max(use, function);
    }
  }
  return use;
}

std::pair<const char*, TextureOrigin> stand_in_for(ChannelUse use, TextureKind kind) {
  if (kind == TextureKind::cube) return {"a landscape", stand_in("cubemap", "")};
  if (use == ChannelUse::keyboard) return {"the keyboard", Keyboard()};
  if (use == ChannelUse::font) return {"a font", font_stand_in()};
  if (use == ChannelUse::noise) return {"noise", noise_stand_in()};
  return {"a picture", MediaFile{.file = "@picture"}};
}

}  // namespace

void fill_pasted_channels(const Unit& unit, const ChannelKinds& channels,
                          const std::set<std::string>& given, Pass& pass, PassGraph& graph) {
  for (std::size_t i = 0; i < channels.size(); ++i) {
    const std::string name = fmt::format("iChannel{}", i);
    const ChannelUse use = use_of(name, unit);
    if (use == ChannelUse::unread || pass.textures.contains(name) || given.contains(name)) continue;
    auto [what, source] = stand_in_for(use, channels[i]);
    pass.textures[name] = {.source = std::move(source)};
    graph.diagnostics.push_back(
        {Severity::note,
         fmt::format("{} reads {} as a stand-in, unless it is given a texture", name, what),
         {},
         Code::assumption});
  }
}

}  // namespace whorl::hosts

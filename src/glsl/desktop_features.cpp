#include "glsl/desktop_features.h"

#include <fmt/core.h>

#include <unordered_map>
#include <utility>

#include "glsl/edits.h"

// Each rewrite returns whether it has changed anything.
namespace whorl::glsl {
namespace {

bool apply_frag_coord_layout(Tokens& tokens, const Outline& outline, Sources& sources) {
  const Declaration* declared = outline.find_global("gl_FragCoord");
  if (declared == nullptr || !token_at(tokens, declared->end).is(";")) return false;
  const Tokens qualifiers(tokens.data() + declared->start, tokens.data() + declared->type_at);
  const std::string variable = fmt::format(
      "vec4 whorl_frag_coord = vec4(gl_FragCoord.x, {}gl_FragCoord.y, gl_FragCoord.zw){};",
      mentions(qualifiers, "origin_upper_left") ? "whorl_size.y - " : "",
      mentions(qualifiers, "pixel_center_integer") ? " - vec4(0.5, 0.5, 0.0, 0.0)" : "");
  Edits edits;
  edits.erase(declared->start, declared->end + 1);
  edits.insert(0, sources.generate(variable));
  for (Token& token : tokens) {
    if (token.is("gl_FragCoord")) token.text = "whorl_frag_coord";
  }
  edits.apply_to(tokens);
  return true;
}

bool open_unnamed_blocks(Tokens& tokens, const Outline& outline, Sources& sources) {
  Edits edits;
  bool changed = false;
  for (auto block = outline.declarations.begin(); block != outline.declarations.end(); ++block) {
    if (block->kind != Declaration::Kind::structure || block->storage.empty()) continue;
    const std::size_t close = end_of_group(tokens, block->name_at + 2, "}");
    if (!token_at(tokens, close + 1).is(";")) continue;
    changed = true;
    // The built-in outputs may be declared again as a block, which adds nothing.
    const bool is_built_in = block->name.starts_with("gl_");
    edits.erase(block->start, is_built_in ? close : block->name_at + 2);
    edits.erase(close, close + 2);
    std::size_t last_start = 0;
    for (auto member = block + 1;
         !is_built_in && member != outline.declarations.end() && member->name_at < close;
         ++member) {
      if (std::exchange(last_start, member->start) == member->start) continue;
      edits.erase(member->start, member->type_at);
      edits.insert(
          member->type_at,
          sources.generate(fmt::format("{} {}", member->flat ? "flat" : "", block->storage),
                           tokens[member->type_at].place));
    }
  }
  edits.apply_to(tokens);
  return changed;
}

/// `call` is the name of a function whose first argument is a sampler1D.
void widen_call(const Tokens& tokens, std::size_t call, Sources& sources, Edits& edits) {
  const Place place = tokens[call].place;
  if (tokens[call].is("textureSize")) {
    edits.insert(end_of_group(tokens, call + 2, ")") + 1, sources.generate(".x", place));
    return;
  }
  const bool fetches = tokens[call].text.starts_with("texelFetch");
  // Gradients have as many components as the coordinate.
  const int widened = tokens[call].text.contains("Grad") ? 3 : 1;
  std::size_t comma = call + 3;
  for (int i = 0; i < widened && token_at(tokens, comma).is(","); ++i) {
    edits.insert(comma + 1, sources.generate(fetches ? "ivec2(" : "vec2(", place));
    comma = end_of_group(tokens, comma + 1, ",");
    edits.insert(comma, sources.generate(fetches || i > 0 ? ", 0)" : ", 0.5)", place));
  }
}

bool widen_1d_samplers(Tokens& tokens, const Outline& /*outline*/, Sources& sources) {
  if (!mentions(tokens, "sampler1D")) return false;
  // A parameter hides a global of the same name until its function ends.
  std::unordered_map<std::string_view, bool> globals;
  std::unordered_map<std::string_view, bool> visible;
  std::vector<std::size_t> calls;
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    Token& token = tokens[i];
    if (token.is_any({"(", "{"})) ++depth;
    if (token.is_any({")", "}"}) && --depth == 0 && token.is("}")) visible = globals;
    if (token.is_any({"sampler1D", "sampler2D"})) {
      for (std::size_t name = i + 1; token_at(tokens, name).is_word(); name += 2) {
        visible[tokens[name].text] = token.is("sampler1D");
        if (depth == 0) globals[tokens[name].text] = token.is("sampler1D");
        if (depth > 0 || !token_at(tokens, name + 1).is(",")) break;
      }
      token.text = "sampler2D";
    }
    const bool reads = token.text.starts_with("texture") || token.text.starts_with("texelFetch");
    if (!reads || !token_at(tokens, i + 1).is("(")) continue;
    const auto sampler = visible.find(token_at(tokens, i + 2).text);
    if (sampler == visible.end() || !sampler->second) continue;
    calls.push_back(i);
    if (token.is("texture1D")) token.text = "texture";
  }
  // Where one call ends the argument of another, its additions must come first.
  std::ranges::reverse(calls);
  Edits edits;
  for (const std::size_t call : calls) widen_call(tokens, call, sources, edits);
  edits.apply_to(tokens);
  return true;
}

bool is_image_type(const Token& token) {
  const std::string_view type = token.text.substr(token.text.starts_with("image") ? 0 : 1);
  return Token{.text = type}.is_any({"image1D", "image2D", "image3D", "image2DArray"});
}

/// Editors' templates declare storage images that most shaders never use.
bool drop_storage_images(Tokens& tokens, const Outline& /*outline*/, Sources& sources) {
  Edits edits;
  bool found = false;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is("uniform")) continue;
    std::size_t type = i + 1;
    while (token_at(tokens, type)
               .is_any({"coherent", "restrict", "volatile", "readonly", "writeonly"}))
      ++type;
    if (type >= tokens.size() || !is_image_type(tokens[type])) continue;
    const std::size_t name =
        token_at(tokens, type + 1).is("[") ? end_of_group(tokens, type + 2, "]") + 1 : type + 1;
    const std::size_t end = end_of_group(tokens, type, ";");
    const auto use = std::ranges::find(std::span(tokens).subspan(end), token_at(tokens, name).text,
                                       &Token::text);
    if (use != std::span(tokens).end()) {
      sources.fail(
          use->place,
          fmt::format("'{}' is a storage image, and Whorl has none: a shader here can write "
                      "only its own pixel",
                      use->text),
          Code::unsupported);
    }
    std::size_t start = i;
    while (start > 0 && !tokens[start - 1].is_any({";", "}"})) --start;
    edits.erase(start, end + 1);
    found = true;
  }
  edits.apply_to(tokens);
  return found;
}

bool define_depth_range(Tokens& tokens, const Outline& /*outline*/, Sources& sources) {
  bool found = false;
  for (Token& token : tokens) {
    if (!token.is_any({"gl_DepthRange", "gl_DepthRangeParameters"})) continue;
    token.text = token.is("gl_DepthRange") ? "whorl_depth_range" : "whorl_DepthRange";
    found = true;
  }
  if (!found) return false;
  const Tokens definition = sources.generate(R"(
    struct whorl_DepthRange { float near; float far; float diff; };
    const whorl_DepthRange whorl_depth_range = whorl_DepthRange(0.0, 1.0, 1.0);)");
  tokens.insert(tokens.begin(), definition.begin(), definition.end());
  return true;
}

}  // namespace

Outline lower_desktop_features(Tokens& tokens, Sources& sources) {
  Outline declared = outline(tokens, sources);
  for (const auto rewrite : {drop_storage_images, apply_frag_coord_layout, open_unnamed_blocks,
                             widen_1d_samplers, define_depth_range}) {
    if (rewrite(tokens, declared, sources)) declared = outline(tokens, sources);
  }
  return declared;
}

}  // namespace whorl::glsl

#include "hosts/godot/language.h"

#include <fmt/core.h>

#include <algorithm>
#include <numbers>
#include <span>

#include "base/nearest_name.h"
#include "glsl/edits.h"
#include "hosts/godot/source.h"
#include "hosts/names.h"

namespace whorl::hosts::godot {
namespace {

using glsl::Token;
using glsl::token_at;
using Span = std::span<const Token>;

const std::vector<std::string>& known_hints() {
  static const std::vector<std::string> hints = {"source_color",
                                                 "color_conversion_disabled",
                                                 "hint_range",
                                                 "hint_enum",
                                                 "instance_index",
                                                 "hint_screen_texture",
                                                 "hint_normal",
                                                 "hint_anisotropy",
                                                 "hint_default_white",
                                                 "hint_default_black",
                                                 "hint_default_transparent",
                                                 "hint_roughness_r",
                                                 "hint_roughness_g",
                                                 "hint_roughness_b",
                                                 "hint_roughness_a",
                                                 "hint_roughness_normal",
                                                 "hint_roughness_gray",
                                                 "filter_nearest",
                                                 "filter_linear",
                                                 "filter_nearest_mipmap",
                                                 "filter_linear_mipmap",
                                                 "filter_nearest_mipmap_anisotropic",
                                                 "filter_linear_mipmap_anisotropic",
                                                 "repeat_enable",
                                                 "repeat_disable"};
  return hints;
}

const std::vector<std::string>& known_render_modes() {
  static const std::vector<std::string> modes = {
      "blend_mix",          "blend_add",          "blend_sub",
      "blend_mul",          "blend_premul_alpha", "blend_disabled",
      "unshaded",           "light_only",         "skip_vertex_transform",
      "world_vertex_coords"};
  return modes;
}

/// Godot 4's name for one of Godot 3's hints; empty for any other word.
std::string_view renamed_hint(std::string_view hint) {
  if (is_one_of(hint, {"hint_color", "hint_albedo"})) return "source_color";
  if (is_one_of(hint, {"hint_black", "hint_black_albedo"})) return "hint_default_black";
  if (hint == "hint_white") return "hint_default_white";
  if (hint == "hint_transparent") return "hint_default_transparent";
  return hint == "hint_aniso" ? "hint_anisotropy" : "";
}

/// Splits at each `separator` that is outside all brackets.
std::vector<Span> split(Span tokens, std::string_view separator) {
  std::vector<Span> parts;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (tokens[i].is_any({"(", "[", "{"})) ++depth;
    if (tokens[i].is_any({")", "]", "}"})) --depth;
    if (depth > 0 || !tokens[i].is(separator)) continue;
    parts.push_back(tokens.subspan(start, i - start));
    start = i + 1;
  }
  parts.push_back(tokens.subspan(start));
  return parts;
}

class HeaderReader {
 public:
  HeaderReader(const Unit& unit, const glsl::Sources& sources)
      : unit_(unit), tokens_(unit.tokens), sources_(sources) {}

  Header run(glsl::Edits& edits) {
    int depth = 0;
    for (std::size_t i = 0; i < tokens_.size(); ++i) {
      const Token& token = tokens_[i];
      depth += static_cast<int>(token.is("{")) - static_cast<int>(token.is("}"));
      if (token.text.starts_with('"'))
        sources_.report(token.place, "only hint_enum takes a string");
      if (depth > 0) continue;
      if (token.is("uniform")) {
        i = last_of_statement(read_uniform(i, edits));
      } else if (token.is_any({"shader_type", "render_mode", "group_uniforms"})) {
        const std::size_t end = statement_end(i);
        if (token.is("render_mode")) read_render_modes(span(i + 1, end));
        edits.erase(i, last_of_statement(end) + 1);
        i = last_of_statement(end);
      }
    }
    note_version_of_names();
    return std::move(header_);
  }

 private:
  [[nodiscard]] Span span(std::size_t begin, std::size_t end) const {
    return Span(tokens_).subspan(begin, end - begin);
  }

  [[nodiscard]] std::size_t statement_end(std::size_t start) const {
    std::size_t end = start + 1;
    while (end < tokens_.size() && !tokens_[end].is_any({";", "uniform", "varying", "const", "void",
                                                         "render_mode", "group_uniforms"})) {
      ++end;
    }
    if (!token_at(tokens_, end).is(";")) {
      sources_.report(tokens_[end - 1].place, "a ';' is missing after this");
    }
    return end;
  }

  /// Where a `;` is missing, the token at the end belongs to the next statement.
  [[nodiscard]] std::size_t last_of_statement(std::size_t end) const {
    return token_at(tokens_, end).is(";") ? end : end - 1;
  }

  void require_known(const Token& word, std::string_view kind,
                     const std::vector<std::string>& known) const {
    if (std::ranges::contains(known, word.text)) return;
    sources_.report(word.place, fmt::format("a canvas_item shader has no {} '{}'{}", kind,
                                            word.text, suggestion(word.text, known)));
  }

  void read_render_modes(Span modes) {
    for (const Token& mode : modes) {
      if (mode.is(",")) continue;
      require_known(mode, "render mode", known_render_modes());
      header_.render_modes.emplace(mode.text);
    }
  }

  /// A constant expression as the text of a value, with the shader's own constants written out.
  [[nodiscard]] std::string value_text(Span tokens, int depth = 0) const {
    constexpr int deepest_constant = 4;
    constexpr std::size_t longest_value = 4096;
    std::string text;
    for (const Token& token : tokens.first(std::min(tokens.size(), longest_value))) {
      if (text.size() > longest_value) break;
      const glsl::Declaration* constant =
          token.is_word() ? unit_.outline.find_global(token.text) : nullptr;
      if (token.kind == Token::Kind::number) {
        text += fmt::format("{}", glsl::number_value(token));
      } else if (constant != nullptr && constant->storage == "const" && constant->defined &&
                 depth < deepest_constant) {
        const std::string inner =
            value_text(span(constant->name_end + 1, constant->end), depth + 1);
        text += parse_number<double>(inner) ? inner : "(" + inner + ")";
      } else if (token.is_any({"PI", "TAU", "E"})) {
        const double turn = token.is("PI") ? std::numbers::pi : 2 * std::numbers::pi;
        text += fmt::format("{:.8}", token.is("E") ? std::numbers::e : turn);
      } else {
        text += token.is("uint") ? "int" : token.is(",") ? ", " : token.text;
      }
    }
    return text;
  }

  /// Each label may be followed by its value, as in "Fast:10". Otherwise it counts on.
  static void read_choices(const std::vector<Span>& labels, Parameter& parameter) {
    int next = 0;
    for (const Span label : labels) {
      if (label.empty() || !label[0].text.starts_with('"')) continue;
      std::string_view text = label[0].text.substr(1, label[0].text.size() - 2);
      const std::size_t colon = text.rfind(':');
      if (const auto value = parse_number<int>(trimmed(text.substr(colon + 1)));
          value && colon != std::string_view::npos) {
        next = *value;
        text = text.substr(0, colon);
      }
      parameter.choices.emplace_back(text, next);
      next += next < INT32_MAX ? 1 : 0;
    }
  }

  void read_hint(Span hint, Uniform& uniform) {
    if (hint.empty()) return sources_.report(uniform.place, "a hint is missing after this name");
    const std::string_view renamed = renamed_hint(hint[0].text);
    if (renamed.empty()) require_known(hint[0], "hint", known_hints());
    if (!renamed.empty() && !header_.is_for_godot_3) header_.is_for_godot_3 = true;
    if (renamed.empty() && !hint[0].is_any({"hint_range", "hint_normal"})) {
      header_.is_for_godot_3 = false;
    }
    uniform.hints.emplace(renamed.empty() ? hint[0].text : renamed);
    if (hint.size() == 1) return;
    if (hint.size() < 3 || !hint[1].is("(") || !hint.back().is(")")) {
      return sources_.report(hint[1].place,
                             fmt::format("unexpected '{}' after a hint", hint[1].text));
    }
    const std::vector<Span> arguments = split(hint.subspan(2, hint.size() - 3), ",");
    if (hint[0].is("hint_enum")) read_choices(arguments, uniform.parameter);
    if (hint[0].is("hint_range") && arguments.size() >= 2) {
      uniform.parameter.minimum = parse_number<double>(value_text(arguments[0]));
      uniform.parameter.maximum = parse_number<double>(value_text(arguments[1]));
    }
  }

  /// The `/** ... */` that ends just before this token, on one line.
  [[nodiscard]] std::string documentation_before(const Token& token) const {
    const glsl::SourceFile& file = sources_.file(token.place);
    const auto after =
        std::ranges::lower_bound(file.comments, token.place.offset, {},
                                 [](const glsl::Comment& comment) { return comment.place.offset; });
    if (after == file.comments.begin() || !after[-1].text.starts_with('*')) return "";
    const std::size_t end = after[-1].place.offset + after[-1].text.size() + 4;
    if (file.text.find_first_not_of(" \t\n", end) != token.place.offset) return "";
    std::string text;
    for (std::string_view line : split_lines(after[-1].text)) {
      line.remove_prefix(std::min(line.find_first_not_of(" \t*"), line.size()));
      if (!line.empty()) (text += text.empty() ? "" : " ") += trimmed(line);
    }
    return text;
  }

  /// Reads `[global|instance] uniform TYPE NAME [: HINTS] [= DEFAULT]`, and returns its end.
  std::size_t read_uniform(std::size_t keyword, glsl::Edits& edits) {
    const std::size_t end = statement_end(keyword);
    const std::vector<Span> sides = split(span(keyword + 1, end), "=");
    const std::vector<Span> parts = split(sides[0], ":");
    const Span declared = parts[0];
    const auto bracket = std::ranges::find(declared, "[", &Token::text);
    const auto closer = std::ranges::find(bracket, declared.end(), "]", &Token::text);
    const bool is_array = closer != declared.end();
    // An array's size follows either its type or its name.
    const auto name =
        is_array && bracket == declared.begin() + 1 ? closer - declared.begin() + 1 : 1;
    if (name >= std::ssize(declared) || !declared[name].is_word()) {
      sources_.report(tokens_[keyword].place, "a type and a name must follow 'uniform'");
      edits.erase(keyword, last_of_statement(end) + 1);
      return end;
    }
    Uniform uniform = {.parameter = {.name = std::string(declared[name].text)},
                       .name = std::string(written_name(declared[name].text)),
                       .type = std::string(declared[0].text),
                       .place = declared[name].place};
    if (is_array) {
      uniform.array_length = parse_number<int>(value_text({bracket + 1, closer})).value_or(0);
    }
    for (const Span hint : parts.size() > 1 ? split(parts[1], ",") : std::vector<Span>()) {
      read_hint(hint, uniform);
    }
    if (sides.size() > 1) uniform.parameter.default_value = value_text(sides[1]);
    uniform.parameter.is_color = uniform.hints.contains("source_color") && !uniform.is_sampler();
    const Token& owner = token_at(tokens_, keyword - 1);
    if (owner.is("instance")) uniform.owner = Uniform::Owner::node;
    if (owner.is("global")) uniform.owner = Uniform::Owner::project;
    const std::size_t start = uniform.owner == Uniform::Owner::material ? keyword : keyword - 1;
    uniform.parameter.description = documentation_before(tokens_[start]);
    edits.erase(start, keyword);
    edits.erase(keyword + 1 + declared.size(), end);
    header_.uniforms.push_back(std::move(uniform));
    return end;
  }

  void note_version_of_names() {
    if (header_.is_for_godot_3) return;
    const auto is_built_in = [&](std::string_view name) {
      return unit_.mentions(name) && unit_.outline.find_global(name) == nullptr;
    };
    const auto uses_any = [&](std::initializer_list<std::string_view> names) {
      return std::ranges::any_of(names, is_built_in);
    };
    if (uses_any({"MODEL_MATRIX", "CANVAS_MATRIX", "SCREEN_MATRIX", "NORMAL_MAP"})) {
      header_.is_for_godot_3 = false;
    } else if (uses_any({"SCREEN_TEXTURE", "WORLD_MATRIX", "EXTRA_MATRIX", "PROJECTION_MATRIX",
                         "MODULATE", "NORMALMAP", "LIGHT_VEC"}) ||
               unit_.outline.find_global("PI") != nullptr) {
      header_.is_for_godot_3 = true;
    }
  }

  const Unit& unit_;
  const glsl::Tokens& tokens_;
  const glsl::Sources& sources_;
  Header header_;
};

}  // namespace

bool Uniform::has_hint_with(std::string_view part) const {
  return std::ranges::any_of(hints, [&](const auto& hint) { return contains_any(hint, {part}); });
}

std::vector<std::string> own_words() {
  std::vector<std::string> words = {"shader_type",    "canvas_item", "render_mode",
                                    "group_uniforms", "instance",    "global"};
  for (const auto* more : {&known_hints(), &known_render_modes()}) {
    words.insert(words.end(), more->begin(), more->end());
  }
  return words;
}

Header take_header(Unit& unit, Reader& reader) {
  glsl::Edits edits;
  Header header = HeaderReader(unit, *reader.sources()).run(edits);
  edits.apply_to(unit.tokens);
  reader.update_outline(unit);
  return header;
}

}  // namespace whorl::hosts::godot

#include "hosts/comments.h"

#include <fmt/core.h>

#include <charconv>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "base/color.h"
#include "graph/texture_source.h"
#include "hosts/names.h"

namespace whorl::hosts {
namespace {

using glsl::Declaration;
constexpr std::size_t npos = std::string_view::npos;
/// In bytes. One comment may serve many uniforms, and each keeps a copy.
constexpr std::size_t longest_comment = 4096;

/// A value ends at a space, except inside brackets, after a comma and around an operator.
std::size_t value_length(std::string_view text) {
  constexpr std::string_view operators = "+-*/";
  int open = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    open += static_cast<int>(text[i] == '(') - static_cast<int>(text[i] == ')');
    if (open > 0) continue;
    if (text[i] == ';' || text[i] == '[' || text.substr(i).starts_with("//")) return i;
    if (text[i] != ' ' && text[i] != '\t') continue;
    const std::string_view rest = trimmed(text.substr(i));
    if (rest.empty()) return i;
    const std::string_view operand = !operators.contains(rest[0]) ? rest : trimmed(rest.substr(1));
    const bool is_number =
        !operand.empty() && (std::isdigit(operand[0] & 0xFF) != 0 || operand[0] == '.');
    const bool joined =
        text[i - 1] == ',' || operators.contains(text[i - 1]) || operators.contains(rest[0]);
    const bool is_call = rest[0] == '(' && glsl::is_basic_type(text.substr(0, i));
    const bool multiplies = rest.starts_with("* ") || text[i - 1] == '*';
    const bool goes_on = (joined && is_number) || is_call || multiplies;
    if (!goes_on) return i;
    i = rest.data() - text.data() - 1;
  }
  return text.size();
}

/// `0.5f` and `3u` are numbers in GLSL only.
std::string without_suffixes(const std::string& value) {
  if (read_color(value)) return value;
  std::string storage;
  std::string result;
  for (const glsl::Token& token : glsl::lex(value, 0, storage).tokens) {
    std::string_view text = token.text;
    if (token.kind == glsl::Token::Kind::number && text.find_first_of("fFuU") == text.size() - 1) {
      text.remove_suffix(1);
    }
    (result += token.follows_space ? " " : "") += text;
  }
  return result;
}

/// glslCanvas loads a picture that a sampler's comment names, with no equals sign.
bool names_a_picture_beside(std::string_view comment, const Reader& reader) {
  if (!is_one_of(ending_of(comment), {".png", ".jpg", ".jpeg", ".gif", ".mp4", ".webm"}))
    return false;
  const auto path = allowed_path(reader.input().folder().value_or("") / comment, reader.input(),
                                 reader.options());
  return path && is_file(*path, reader.options());
}

/// A sampler's default ends at its first space. If the words after it complete the name of a file
/// that exists, they become part of the default. Otherwise the comment is prose, and gives none.
void extend_to_file_name(Parameter& parameter, const Reader& reader) {
  const std::string text = parameter.default_value.value_or("") + " " + parameter.description;
  const std::string source = text.substr(0, text.find(' ', text.find('.')));
  parameter.default_value.reset();
  if (!names_a_picture_beside(read_texture_source(source).file.string(), reader)) return;
  parameter.default_value = source;
  parameter.description = trimmed(std::string_view(text).substr(source.size()));
}

}  // namespace

bool looks_like_value(std::string_view text) {
  const std::string_view word =
      text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz_234"));
  return text.find_first_of("0123456789.+-(#") == 0 || glsl::is_basic_type(word) ||
         (text.substr(word.size()).starts_with('(') && !word.empty()) ||
         is_one_of(word, {"true", "false", "time", "frame", "width", "height"}) ||
         read_color(text).has_value();
}

std::optional<double> parse_decimal(std::string_view text) {
  text = trimmed(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) {
    return std::nullopt;
  }
  return value;
}

std::optional<Size> parse_size(std::string_view text) {
  const std::size_t cross = text.find('x');
  if (cross == npos) return std::nullopt;
  const double width = parse_decimal(text.substr(0, cross)).value_or(0);
  const double height = parse_decimal(text.substr(cross + 1)).value_or(0);
  if (std::min(width, height) < 1 || std::max(width, height) > 1e9) return std::nullopt;
  return Size{static_cast<int>(width), static_cast<int>(height)};
}

Parameter parse_parameter_comment(std::string_view comment) {
  Parameter parameter;
  const std::string plain = glsl::with_plain_spaces(comment);
  std::string_view rest = trimmed(plain);
  if (rest.starts_with('=') && !rest.starts_with("==")) {
    rest = trimmed(rest.substr(1));
    std::string_view value = rest.substr(0, value_length(rest));
    rest = trimmed(rest.substr(value.size()));
    if (value.ends_with(',')) value.remove_suffix(1);
    if (!value.empty()) parameter.default_value = value;
  }
  const std::size_t comma = rest.find(',');
  const std::size_t close = rest.find(']');
  if (rest.starts_with('[') && comma < close && close != npos) {
    const auto minimum = parse_decimal(rest.substr(1, comma - 1));
    const auto maximum = parse_decimal(rest.substr(comma + 1, close - comma - 1));
    if (minimum && maximum) {
      parameter.minimum = minimum;
      parameter.maximum = maximum;
      rest.remove_prefix(close + 1);
    }
  }
  rest.remove_prefix(std::min(rest.find_first_not_of(" \t;/"), rest.size()));
  parameter.description = rest;
  return parameter;
}

const glsl::Comment* comment_after(const Declaration& variable, const Unit& unit,
                                   const glsl::Sources& sources) {
  // One comment after the semicolon serves every name before it.
  std::size_t semicolon = variable.end;
  constexpr std::size_t longest_list = 256;  // In tokens. It keeps the search linear.
  const std::size_t furthest = std::min(unit.tokens.size(), variable.end + longest_list);
  while (semicolon < furthest && !unit.tokens[semicolon].is(";")) ++semicolon;
  for (const std::size_t index : {variable.name_end - 1, variable.end, semicolon}) {
    const glsl::Token& token = glsl::token_at(unit.tokens, index);
    const glsl::SourceFile& file = sources.file(token.place);
    std::size_t start = std::min(token.place.offset + token.text.size(), file.text.size());
    start += glsl::blanks_length(std::string_view(file.text).substr(start));
    const auto found = std::ranges::lower_bound(
        file.comments, start, {}, [](const glsl::Comment& one) { return one.place.offset; });
    if (found != file.comments.end() && found->place.offset == start) return &*found;
  }
  return nullptr;
}

TextureInput bind_named_media(const TextureSource& source, const Reader& reader,
                              const std::optional<SourceLocation>& where) {
  const std::string name = source.file.string();
  TextureSource resolved = source;
  if (name.starts_with('@') && !name.contains('/')) return to_input(resolved);
  resolved.file = resolve_name(name, reader.input(), reader.options(), where);
  if (is_file(resolved.file, reader.options())) return to_input(resolved);
  return {.source = MissingMedia{{.message = fmt::format("cannot find '{}', which '{}' names", name,
                                                         reader.input().name),
                                  .code = Code::missing_media}}};
}

void read_parameters(const Unit& unit, const Reader& reader, Pass& pass, PassGraph& graph) {
  const auto add_declared = [&](std::string_view name, glsl::Place place) {
    pass.declared.push_back({std::string(name), reader.sources()->locate_briefly(place)});
  };
  std::unordered_set<std::string> listed;
  for (const Parameter& parameter : graph.parameters) listed.insert(parameter.name);
  for (const Declaration& uniform : unit.outline.globals({"uniform"})) {
    add_declared(uniform.name, unit.tokens[uniform.name_at].place);
    const glsl::Comment* comment = comment_after(uniform, unit, *reader.sources());
    if (comment == nullptr || uniform.name.starts_with("whorl_")) continue;
    Parameter parameter = parse_parameter_comment(comment->text.substr(0, longest_comment));
    parameter.name = uniform.name;
    std::optional<std::string>& value = parameter.default_value;
    const auto where = [&] { return reader.sources()->locate_briefly(comment->place); };
    if (contains_any(uniform.type, {"sampler"})) {
      if (!value && names_a_picture_beside(parameter.description, reader)) {
        value = std::exchange(parameter.description, "");
      }
      if (value && !contains_any(*value, {"@", "."})) extend_to_file_name(parameter, reader);
      if (value) {
        pass.textures[parameter.name] =
            bind_named_media(read_texture_source(*value), reader, where());
      }
    } else if (value && looks_like_value(*value)) {
      value = without_suffixes(*value);
      pass.values[parameter.name] = UniformValue{.expression = *value, .location = where()};
    } else if (value) {
      parameter = {.name = parameter.name, .description = std::string(trimmed(comment->text))};
    }
    if (listed.insert(parameter.name).second) graph.parameters.push_back(std::move(parameter));
  }
  for (const glsl::Knob& knob : unit.knobs) add_declared(knob.name, knob.place);
}

void read_declarations(const Reader& reader, PassGraph& graph) {
  Declarations& declared = graph.declared;
  const glsl::SourceFile& file = reader.file();
  auto token = file.tokens.begin();
  int depth = 0;
  for (const glsl::Comment& comment : file.comments) {
    for (; token != file.tokens.end() && token->place.offset < comment.place.offset; ++token) {
      depth += static_cast<int>(token->is("{")) - static_cast<int>(token->is("}"));
    }
    const std::size_t equals = comment.text.find('=');
    if (!comment.starts_line || depth > 0 || equals == npos) continue;
    const std::string key = lower_case(trimmed(comment.text.substr(0, equals)));
    std::string_view value = trimmed(comment.text.substr(equals + 1));
    if (key == "size" && !declared.size) declared.size = parse_size(value);
    value = value.substr(0, value.find_first_of(" s"));
    // A semicolon shows that the comment is code that has been switched off.
    if (key != "loop" || declared.loop || contains_any(comment.text, {";"})) continue;
    if (parse_decimal(value) > 0) {
      declared.loop = parse_decimal(value);
    } else if (value.find_first_of("123456789") == 0 || value.starts_with("0,")) {
      graph.diagnostics.push_back(
          {Severity::warning, "this period is ignored: it must be a number of seconds, such as 2.5",
           reader.sources()->locate_briefly(comment.place), Code::assumption});
    }
  }
}

}  // namespace whorl::hosts

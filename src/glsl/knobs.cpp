#include "glsl/knobs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "glsl/edits.h"

namespace whorl::glsl {
namespace {

using TokenRun = std::span<const Token>;

/// More are a table of data, which nobody would read through.
constexpr std::size_t most_knobs = 1024;
constexpr std::size_t longest_comment = 4096;

/// The count of numbers in a scalar or vector type; 0 for any other word.
std::size_t components_of(std::string_view type) {
  if (Token{.text = type}.is_any({"float", "int", "uint", "bool"})) return 1;
  if (type.empty() || type.back() < '2' || type.back() > '4') return 0;
  const Token family = {.text = type.substr(0, type.size() - 1)};
  return family.is_any({"vec", "ivec", "uvec", "bvec"}) ? type.back() - '0' : 0;
}

/// A number or a vector of numbers, as a shader writes it.
struct WrittenValue {
  std::string type;
  std::string text;
};

std::optional<WrittenValue> read_written_number(TokenRun tokens) {
  if (tokens.size() == 1 && tokens[0].is_any({"true", "false"})) {
    return WrittenValue{"bool", std::string(tokens[0].text)};
  }
  const bool has_sign = tokens.size() == 2 && tokens[0].is_any({"-", "+"});
  if ((tokens.size() != 1 && !has_sign) || tokens.back().kind != Token::Kind::number) return {};
  const std::string_view digits = tokens.back().text;
  const bool is_real = digits.find_first_of("xX") == std::string_view::npos &&
                       digits.find_first_of(".eEfF") != std::string_view::npos;
  const bool is_unsigned = digits.ends_with('u') || digits.ends_with('U');
  const double number = number_value(tokens.back());
  return WrittenValue{is_real       ? "float"
                      : is_unsigned ? "uint"
                                    : "int",
                      fmt::format("{}", tokens[0].is("-") ? -number : number)};
}

std::optional<WrittenValue> read_written_value(TokenRun tokens) {
  while (tokens.size() > 2 && tokens.front().is("(") && tokens.back().is(")")) {
    tokens = tokens.subspan(1, tokens.size() - 2);
  }
  if (tokens.size() < 4) return read_written_number(tokens);
  const std::size_t wanted = components_of(tokens[0].text);
  if (wanted == 0 || !tokens[1].is("(") || !tokens.back().is(")")) return std::nullopt;
  std::vector<std::string> numbers;
  for (auto start = tokens.begin() + 2; start != tokens.end();) {
    const auto end = std::ranges::find(start, tokens.end() - 1, ",", &Token::text);
    const std::optional<WrittenValue> number = read_written_number({start, end});
    if (!number) return std::nullopt;
    numbers.push_back(number->text);
    start = end + 1;
  }
  if (numbers.size() != 1 && numbers.size() != wanted) return std::nullopt;
  WrittenValue value = {std::string(tokens[0].text), numbers[0]};
  for (std::size_t i = 1; i < wanted; ++i) value.text += ", " + numbers[i % numbers.size()];
  return value;
}

/// An integer drops the fraction, as a uniform does.
std::string spell_number(double number, char kind) {
  if (kind == 'b') return number != 0 ? "true" : "false";
  if (kind == 'i') {
    return fmt::format("{}", static_cast<int>(std::clamp<double>(number, -INT32_MAX, INT32_MAX)));
  }
  if (kind == 'u') {
    return fmt::format("{}u", static_cast<unsigned>(std::clamp<double>(number, 0, UINT32_MAX)));
  }
  const std::string digits = fmt::format("{}", number);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string spell_value(std::string_view type, std::span<const double> numbers) {
  if (numbers.size() == 1) return spell_number(numbers[0], type[0]);
  std::string text(type);
  for (const double& number : numbers) {
    text += (&number == numbers.data() ? "(" : ", ") + spell_number(number, type[0]);
  }
  return text + ")";
}

std::string_view comment_behind(const Token& token, const SourceFile& file) {
  const std::size_t start =
      file.text.find_first_not_of(" \t", token.place.offset + token.text.size());
  const auto comment = std::ranges::lower_bound(
      file.comments, start, {}, [](const Comment& one) { return one.place.offset; });
  return comment != file.comments.end() && comment->place.offset == start ? comment->text : "";
}

/// Whorl's own text has no knobs, and nor has a host's library, whose name is in angle brackets.
bool is_users(const Token& name, const Sources& sources) {
  return name.place.file != 0 && !name.text.starts_with("whorl_") &&
         !sources.file(name.place).name.starts_with('<');
}

bool is_plain_constant(const Declaration& one) {
  return one.kind == Declaration::Kind::variable && one.global && one.storage == "const" &&
         !one.is_array && one.end > one.name_end && components_of(one.type) > 0;
}

}  // namespace

void Knobs::add(const Token& name, std::string type, std::string value, const Token& last) {
  if (found_.size() == most_knobs || std::ranges::contains(found_, name.text, &Knob::name)) return;
  found_.push_back(
      {std::string(name.text), std::move(type), std::move(value),
       std::string(comment_behind(last, sources_.file(last.place)).substr(0, longest_comment)),
       name.place});
}

Tokens Knobs::take_macro(TokenRun line) {
  Tokens result(line.begin(), line.end());
  const Token& name = line[0];
  const bool takes_arguments = line.size() > 1 && line[1].is("(") && !line[1].follows_space;
  if (takes_arguments || !is_users(name, sources_)) return result;
  std::optional<WrittenValue> written = read_written_value(line.subspan(1));
  if (!written) return result;
  add(name, written->type, written->text, line.back());

  const auto setting = settings_.find(name.text);
  if (setting == settings_.end()) return result;
  const std::optional<std::vector<double>>& numbers = setting->second;
  if (!numbers) {
    if (!std::ranges::contains(uniform_macros_, name.text, &Knob::name)) {
      uniform_macros_.push_back({std::string(name.text), written->type});
    }
    // It stays defined for `#ifdef`, as the uniform's name.
    return {name, name};
  }
  if (numbers->size() != components_of(written->type)) return result;
  // A macro has no declared type, so a fraction is taken as the edited file would have it.
  if (written->type == "int" && numbers->front() != std::floor(numbers->front())) {
    written->type = "float";
  }
  result.resize(1);
  append(result, sources_.generate(spell_value(written->type, *numbers), name.place));
  return result;
}

void Knobs::check_condition(const Tokens& condition) const {
  for (const Knob& knob : uniform_macros_) {
    const auto use = std::ranges::find(condition, knob.name, &Token::text);
    if (use == condition.end()) continue;
    sources_.fail(use->place, fmt::format("this condition tests '{}'", knob.name));
  }
}

bool Knobs::take_constants(Tokens& tokens, const Outline& outline) {
  Edits edits;
  bool changed = !uniform_macros_.empty();
  for (const Knob& knob : uniform_macros_) {
    edits.insert(0, sources_.generate(fmt::format("uniform {} {};", knob.type, knob.name)));
  }
  bool after_uniform = false;
  for (const Declaration& one : outline.declarations) {
    if (!one.global || one.storage != "const") continue;
    const Token& name = tokens[one.name_at];
    auto setting = settings_.end();
    if (is_plain_constant(one) && is_users(name, sources_) && one.end < tokens.size()) {
      setting = settings_.find(one.name);
      if (auto written = read_written_value({&tokens[one.name_end + 1], &tokens[one.end]})) {
        add(name, std::string(one.type), std::move(written->text), tokens[one.end]);
      }
    }
    const bool is_uniform = setting != settings_.end() && !setting->second;
    const bool is_first = !tokens[one.name_at - 1].is(",");
    // A uniform needs a declaration of its own, apart from the constants before and after it.
    if (is_uniform || (after_uniform && !is_first)) {
      edits.erase(is_first ? one.start : one.name_at - 1, one.name_at);
      edits.insert(one.name_at,
                   sources_.generate(fmt::format("{}{} {}", is_first ? "" : "; ",
                                                 is_uniform ? "uniform" : "const", one.type),
                                     name.place));
    }
    after_uniform = is_uniform;
    if (setting == settings_.end()) continue;
    if (!is_uniform && setting->second->size() != components_of(one.type)) continue;
    changed = true;
    edits.erase(one.name_end, one.end);
    if (is_uniform) continue;
    edits.insert(one.end,
                 sources_.generate("= " + spell_value(one.type, *setting->second), name.place));
  }
  edits.apply_to(tokens);
  return changed;
}

}  // namespace whorl::glsl

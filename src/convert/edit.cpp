#include "convert/edit.h"

#include <fmt/core.h>

#include <cctype>

#include "base/text.h"
#include "hosts/comments.h"

namespace whorl::convert {

constexpr std::size_t npos = std::string_view::npos;

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(old)) != npos; text.remove_prefix(at + old.size())) {
    (result += text.substr(0, at)) += replacement;
  }
  return result += text;
}

std::string renamed(std::string_view code, std::string_view name, std::string_view replacement) {
  const auto ends_word = [](unsigned char c) { return std::isalnum(c) == 0 && c != '_'; };
  std::string result;
  while (!code.empty()) {
    const std::size_t word = std::ranges::find_if(code, ends_word) - code.begin();
    const std::string_view piece =
        code.substr(0, code.starts_with("//") ? code.find('\n') : std::max<std::size_t>(word, 1));
    result += piece == name ? replacement : piece;
    code.remove_prefix(piece.size());
  }
  return result;
}

std::string_view between(std::string_view text, std::string_view opening,
                         std::string_view closing) {
  const std::size_t start = text.find(opening);
  if (start == npos) return {};
  text.remove_prefix(start + opening.size());
  return text.substr(0, text.find(closing));
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  std::string text;
  for (const std::string& part : parts) (text += text.empty() ? "" : separator) += part;
  return text;
}

std::optional<Parameter> read_uniform(std::string_view line) {
  if (!line.starts_with("uniform ")) return std::nullopt;
  Parameter uniform = hosts::parse_parameter_comment(between(line, "//", "\n"));
  uniform.type = between(line, " ", " ");
  uniform.name = between(line, uniform.type + " ", ";");
  return uniform;
}

std::string after_uniforms(std::string_view code, std::string_view addition) {
  const std::size_t end = code.find('\n', code.rfind("\nuniform ") + 1) + 1;
  return fmt::format("{}\n{}{}", code.substr(0, end), addition, code.substr(end));
}

std::string range_and_description(const Parameter& parameter) {
  if (!parameter.minimum || !parameter.maximum) return parameter.description;
  return fmt::format("[{}, {}] {}", *parameter.minimum, *parameter.maximum, parameter.description);
}

}  // namespace whorl::convert

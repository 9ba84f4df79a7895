#include "hosts/json.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"
#include "hosts/comments.h"
#include "hosts/names.h"

namespace whorl::hosts {
namespace {

constexpr int deepest = 64;

/// Mends the string whose opening quote is at `i`, and returns the index of its closing quote.
std::size_t mend_string(std::string& text, std::size_t i) {
  for (++i; i < text.size() && text[i] != '"'; ++i) {
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest[0] == '\\') {
      // Shadertoy cuts emoji in half, which leaves half of a surrogate pair.
      if (rest.size() >= 6 && rest[1] == 'u' && (rest[2] | 0x20) == 'd' && rest[3] >= '8') {
        text.replace(i + 2, 4, "fffd");
      }
      ++i;
    } else if ((rest[0] & 0xFF) < ' ') {
      text[i] = ' ';
    } else if ((rest[0] & 0x80) != 0) {
      const std::size_t length = character_length(rest);
      if (length == 0) text[i] = '?';
      i += std::max<std::size_t>(length, 1) - 1;
    }
  }
  return i;
}

/// Every byte keeps its offset. Returns where nesting passes the limit, if it does.
std::optional<std::size_t> mend(std::string& text) {
  std::size_t comma = std::string::npos;
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    const std::string_view rest = std::string_view(text).substr(i);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      const bool block = rest[1] == '*';
      i = std::min(text.find(block ? "*/" : "\n", i + 2), text.size()) + (block ? 1 : 0);
      continue;
    }
    if (c == '"') i = mend_string(text, i);
    if ((c == '[' || c == '{') && ++depth > deepest) return i;
    if (c == ']' || c == '}') {
      --depth;
      if (comma != std::string::npos) text[comma] = ' ';
    }
    if ((c & 0xFF) > ' ') comma = c == ',' ? i : std::string::npos;
  }
  return std::nullopt;
}

/// The library's message opens with its own code and position, and may quote a whole string.
std::string reason_in(std::string_view message) {
  message = message.substr(0, message.find("; last read"));
  const std::size_t dash = message.find(" - ");
  return std::string(
      message.substr(dash != std::string::npos ? dash + 3 : message.find("] ") + 2, 200));
}

}  // namespace

Json parse_json(std::string_view text,
                const std::function<std::optional<SourceLocation>(std::size_t)>& locate) {
  // A number of one digit and its comma become a value of 16 bytes.
  const Reservation memory(10 * std::ssize(text), "reading JSON");
  std::string mended(text);
  if (const std::optional<std::size_t> offset = mend(mended)) {
    throw Failure(Code::limit,
                  fmt::format("this JSON is nested past the limit of {} levels", deepest),
                  locate(*offset));
  }
  try {
    return Json::parse(mended, nullptr, true, true);
  } catch (const Json::exception& error) {
    const auto* syntax = dynamic_cast<const Json::parse_error*>(&error);
    const std::size_t offset = syntax != nullptr && syntax->byte > 0 ? syntax->byte - 1 : 0;
    throw Failure(Code::invalid_input, "this is not valid JSON: " + reason_in(error.what()),
                  locate(std::min(offset, text.size())));
  }
}

const Json& member(const Json& object, std::string_view key) {
  static const Json null;
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  return value.is_number() || value.is_boolean() ? value.dump() : "";
}

std::optional<double> number_of(const Json& value) {
  const std::string text = lower_case(text_of(value));
  if (is_one_of(text, {"true", "false"})) return text == "true" ? 1 : 0;
  return parse_decimal(text);
}

const Json::array_t& elements(const Json& value) {
  static const Json::array_t none;
  return value.is_array() ? value.get_ref<const Json::array_t&>() : none;
}

}  // namespace whorl::hosts

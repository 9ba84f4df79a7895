#include "base/text.h"

#include "base/error.h"

namespace whorl {

std::string_view without_byte_order_mark(std::string_view bytes, const std::string& name) {
  if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
    throw Failure(Code::invalid_input, "this file is saved as UTF-16; save it as UTF-8",
                  SourceLocation{.file = name});
  }
  if (bytes.starts_with("\xEF\xBB\xBF")) bytes.remove_prefix(3);
  return bytes;
}

std::string plain_text(std::string_view bytes, const std::string& name) {
  bytes = without_byte_order_mark(bytes, name);
  // Some tools end a text as C does.
  while (bytes.ends_with('\0')) bytes.remove_suffix(1);
  std::string text;
  text.reserve(bytes.size());
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    if (bytes.substr(i).starts_with("\r\n")) continue;
    text += bytes[i] == '\r' ? '\n' : bytes[i];
  }
  return text;
}

std::size_t character_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return i < text.size() ? text[i] & 0xFF : 0; };
  const int first = byte(0);
  const std::size_t length = first < 0xC2   ? 0
                             : first < 0xE0 ? 2
                             : first < 0xF0 ? 3
                             : first < 0xF5 ? 4
                                            : 0;
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0) != 0x80) return 0;
  }
  // These start a character that has a shorter form, a surrogate, or one past the last.
  const int start = first << 8 | byte(1);
  const bool is_forbidden = (start >= 0xE000 && start < 0xE0A0) ||
                            (start >= 0xEDA0 && start < 0xEE00) ||
                            (start >= 0xF000 && start < 0xF090) || start >= 0xF490;
  return is_forbidden ? 0 : length;
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, text.find('\n')));
    text.remove_prefix(std::min(lines.back().size() + 1, text.size()));
  }
  return lines;
}

}  // namespace whorl

#include "convert/words.h"

#include <fmt/format.h>

#include <cctype>

#include "base/text.h"

namespace whorl::convert {

bool is_listed(std::string_view word, std::string_view words) {
  if (word.empty()) return false;
  for (std::size_t at = 0; (at = words.find(word, at)) != std::string_view::npos; ++at) {
    const std::size_t end = at + word.size();
    if ((at == 0 || words[at - 1] <= ' ') && (end == words.size() || words[end] <= ' '))
      return true;
  }
  return false;
}

std::string joined(const std::vector<std::string>& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string replaced(std::string_view text, std::string_view old, std::string_view replacement) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(old)) != std::string_view::npos;
       text.remove_prefix(at + old.size())) {
    (result += text.substr(0, at)) += replacement;
  }
  return result += text;
}

std::string identifier_from(std::string_view text) {
  std::string name;
  for (const unsigned char c : text) {
    if (c < 0x80 && std::isalnum(c) != 0) {
      name += static_cast<char>(c);
    } else if (!name.empty() && !name.ends_with('_')) {
      name += '_';
    }
  }
  if (name.ends_with('_')) name.pop_back();
  if (name.empty()) return "unnamed";
  return std::isdigit(name[0]) != 0 || name.starts_with("gl_") ? "n" + name : name;
}

std::string comment_text(std::string_view text) {
  std::string line;
  while (!text.empty()) {
    const std::string_view character =
        text.substr(0, std::max<std::size_t>(character_length(text), 1));
    text.remove_prefix(character.size());
    // JavaScript and C# also end a line at these three.
    const bool breaks_line = is_one_of(character, {"\u0085", "\u2028", "\u2029"});
    const bool printable = character.size() > 1 || (character[0] >= ' ' && character[0] < '\x7F');
    line += printable && !breaks_line ? character : " ";
  }
  line.erase(line.find_last_not_of(" \\") + 1);
  return replaced(replaced(replaced(line, "</", "< /"), "<!--", "<! --"), "]==]", "] ==]");
}

std::string in_quotes(std::string_view text) {
  return '"' + replaced(replaced(comment_text(text), "\\", "\\\\"), "\"", "\\\"") + '"';
}

}  // namespace whorl::convert

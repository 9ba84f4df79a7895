#include "whorl/text.h"

#include "api/guarded.h"
#include "base/text.h"

namespace whorl {

std::string printable(std::string_view text, std::string_view kept) {
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    // U+0080 to U+009F are controls too.
    if (byte >= 0x80 && byte < 0xA0 && result.ends_with('\xC2')) {
      result.back() = '?';
    } else if ((byte < 0x20 || byte == 0x7F) && !kept.contains(c)) {
      result += c == '\t' || c == '\n' || c == '\r' ? ' ' : '?';
    } else {
      result += c;
    }
  }
  return result;
}

Result<std::string_view> utf8_text(std::string_view bytes, const std::string& name) {
  return api::guarded([&] { return without_byte_order_mark(bytes, name); });
}

}  // namespace whorl

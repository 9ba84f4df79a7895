#include <fmt/core.h>

#include <utility>

#include "glsl/recovery.h"

namespace whorl::glsl {

void mend_brackets(Tokens& tokens, const Sources& sources) {
  Tokens mended;
  std::vector<std::size_t> open;  // Indices in `mended`.
  int semicolons_in_loop_header = 0;
  const auto close_innermost = [&] {
    const Token opener = mended[open.back()];
    open.pop_back();
    sources.report(opener.place, fmt::format("this '{}' is never closed", opener.text));
    mended.push_back({.text = opener.is("(") ? ")" : "]", .place = opener.place});
  };
  for (const Token& token : tokens) {
    if (token.is("for")) semicolons_in_loop_header = 2;
    if (token.is_any({";", "{", "}"})) {
      const std::size_t kept = token.is(";") && semicolons_in_loop_header-- > 0 ? 1 : 0;
      while (open.size() > kept) close_innermost();
    } else if (token.is_any({")", "]"})) {
      while (!open.empty() && mended[open.back()].is("(") != token.is(")")) close_innermost();
      if (open.empty()) {
        sources.report(token.place, fmt::format("this '{}' closes nothing", token.text));
        continue;
      }
      open.pop_back();
      if (open.empty()) semicolons_in_loop_header = 0;
    } else if (token.is_any({"(", "["})) {
      open.push_back(mended.size());
    }
    mended.push_back(token);
  }
  tokens = std::move(mended);
}

}  // namespace whorl::glsl

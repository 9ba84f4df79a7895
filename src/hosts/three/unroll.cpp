#include "hosts/three/unroll.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <span>

#include "glsl/limits.h"

namespace whorl::hosts {
namespace {

using glsl::Token;
using glsl::token_at;

/// The only form of loop that three.js unrolls. A blank stands for a bound.
constexpr auto loop_head =
    std::to_array<std::string_view>({"#", "pragma", "unroll_loop_start", "for", "(", "int", "i",
                                     "=", "", ";", "i", "<", "", ";", "i", "++", ")", "{"});
constexpr std::size_t first_at = 8;
constexpr std::size_t limit_at = 12;

bool starts_loop(const glsl::Tokens& tokens, std::size_t at) {
  return std::ranges::all_of(loop_head, [&](std::string_view wanted) {
    const Token& token = token_at(tokens, at++);
    return wanted.empty() ? token.kind == Token::Kind::number || token.is_word() : token.is(wanted);
  });
}

/// three.js writes its counts of lights into the text, so a bound may also be a macro that the
/// user defines. Negative if the value is not known.
double bound_of(const Token& token, const Reader& reader) {
  if (!token.is_word()) return glsl::number_value(token);
  for (const std::string_view definition : reader.options().defines) {
    if (definition.starts_with(std::string(token.text) + "=")) {
      return glsl::number_value({.text = definition.substr(token.text.size() + 1)});
    }
  }
  return -1;
}

void append_iteration(const glsl::Tokens& body, std::string_view number, glsl::Tokens& result) {
  for (std::size_t i = 0; i < body.size(); ++i) {
    Token& token = result.emplace_back(body[i]);
    const bool is_index =
        token.is("i") && token_at(body, i - 1).is("[") && token_at(body, i + 1).is("]");
    if (!is_index && !token.is("UNROLLED_LOOP_INDEX")) continue;
    token.text = number;
    token.kind = Token::Kind::number;
  }
  if (!body.empty()) result[result.size() - body.size()].starts_line = true;
}

}  // namespace

void unroll_loops(glsl::Tokens& tokens, Reader& reader) {
  glsl::Sources& sources = *reader.sources();
  glsl::Tokens result;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    result.push_back(tokens[i]);
    if (!starts_loop(tokens, i)) continue;
    const auto start = tokens.begin() + static_cast<std::ptrdiff_t>(i + loop_head.size());
    const auto end = std::ranges::find(start, tokens.end(), "unroll_loop_end", &Token::text);
    if (end == tokens.end()) sources.fail(tokens[i].place, "this has no 'unroll_loop_end'");
    // The body is followed by `} # pragma`.
    if (end - start < 3 || !end[-3].is("}")) continue;
    const glsl::Tokens body(start, end - 3);
    const double first = bound_of(tokens[i + first_at], reader);
    const double limit = bound_of(tokens[i + limit_at], reader);
    result.pop_back();
    if (first < 0 || limit < 0) {
      // It stays a loop, whose counter stands for the number.
      result.insert(result.end(), start - static_cast<std::ptrdiff_t>(loop_head.size()), end + 1);
      for (Token& token : std::span(result).last(body.size() + 4)) {
        if (token.is("UNROLLED_LOOP_INDEX")) token.text = "i";
      }
    } else if (static_cast<double>(result.size()) + limit * static_cast<double>(body.size() + 1) >
               glsl::limits::expanded_tokens) {
      sources.fail(tokens[i].place,
                   fmt::format("unrolling this loop passes the limit of {} tokens",
                               glsl::limits::expanded_tokens),
                   Code::limit);
    } else {
      for (int n = static_cast<int>(std::min(first, limit)); n < limit; ++n) {
        append_iteration(body, sources.keep(std::to_string(n)), result);
      }
    }
    i = static_cast<std::size_t>(end - tokens.begin());
  }
  tokens = std::move(result);
}

}  // namespace whorl::hosts

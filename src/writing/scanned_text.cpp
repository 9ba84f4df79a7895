#include "writing/scanned_text.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "glsl/outline.h"
#include "writing/repair.h"

namespace whorl::writing {
namespace {

using glsl::Declaration;
using glsl::Token;
using TokenSpan = std::span<const Token>;

/// The most tokens of a constant's value or a macro's body that a signature shows.
constexpr std::size_t longest_value = 24;
/// The most characters of a comment that are taken for help, which is about three lines.
constexpr std::size_t longest_help = 240;

std::size_t offset_of(const glsl::Comment& comment) { return comment.place.offset; }

/// As they were written, on one line.
std::string spelt(TokenSpan tokens) {
  std::string text;
  for (const Token& token : tokens) {
    if (!text.empty() && token.follows_space) text += ' ';
    text += token.text;
  }
  return text;
}

std::string shortened(TokenSpan value) {
  return value.size() <= longest_value ? spelt(value) : spelt(value.first(longest_value)) + "...";
}

TokenSpan between(const glsl::Tokens& tokens, std::size_t start, std::size_t end) {
  end = std::min(end, tokens.size());
  return start < end ? TokenSpan(tokens).subspan(start, end - start) : TokenSpan();
}

/// Adds the list that opens at `opener` to the signature, and returns the index after it.
std::size_t add_parameters(const glsl::Tokens& tokens, std::size_t opener, CodeName& function) {
  std::size_t end = opener;
  function.signature += '(';
  do {
    const std::size_t start = end + 1;
    end = glsl::end_of_group(tokens, start, ",");
    std::string parameter = spelt(between(tokens, start, end));
    if (parameter.empty() || parameter == "void") continue;
    function.signature += (function.parameters.empty() ? "" : ", ") + parameter;
    function.parameters.push_back(std::move(parameter));
  } while (glsl::token_at(tokens, end).is(","));
  function.signature += ')';
  return end + 1;
}

CodeName describe(const Declaration& one, const glsl::Tokens& code) {
  CodeName shown = {.name = std::string(one.name)};
  if (one.kind == Declaration::Kind::structure) {
    shown.kind = CodeName::Kind::type;
    shown.signature = "struct " + shown.name;
    return shown;
  }
  if (!one.storage.empty()) shown.signature = std::string(one.storage) + ' ';
  (shown.signature += one.type) += ' ';
  if (one.kind == Declaration::Kind::function) {
    shown.kind = CodeName::Kind::function;
    shown.signature += one.name;
    add_parameters(code, one.name_at + 1, shown);
    return shown;
  }
  const bool shows_value = one.storage == "const" || one.storage == "uniform";
  shown.signature += shortened(between(code, one.name_at, shows_value ? one.end : one.name_end));
  return shown;
}

/// For each token, the index of the one at which a name that is declared there leaves scope. It is
/// past the end for a global.
std::vector<std::size_t> find_scope_ends(const glsl::Tokens& code) {
  std::vector<std::size_t> ends(code.size());
  std::vector<std::size_t> open = {code.size()};
  // Going backwards, this is where the statement that starts at each token ends.
  std::vector<std::size_t> statement_ends(code.size() + 1, code.size() - 1);
  for (std::size_t i = code.size(); i-- > 0;) {
    const Token& token = code[i];
    statement_ends[i] = token.is_any({";", "}"}) ? i : statement_ends[i + 1];
    if (token.is("}")) open.push_back(i);
    // Parameters and a loop's counter last until the end of what follows their brackets.
    if (token.is(")")) open.push_back(statement_ends[i + 1]);
    ends[i] = open.back();
    if (token.is_any({"{", "("})) {
      statement_ends[i] = open.back();
      open.pop_back();
    }
  }
  return ends;
}

/// Words that glsl::outline expects to be gone: precision, and what Godot puts before `uniform`.
bool is_spare_qualifier(const Token& token, const Token& next) {
  return token.is_any({"highp", "mediump", "lowp", "invariant"}) ||
         (token.is_any({"instance", "global"}) && next.is("uniform"));
}

/// On one line, without the stars and slashes that frame a comment.
void append_words(std::string_view comment, std::string& help) {
  for (std::string_view line : split_lines(comment)) {
    line.remove_prefix(std::min(line.find_first_not_of("*/!<- \t"), line.size()));
    line = trimmed(line);
    if (line.empty() || help.size() + line.size() > longest_help) continue;
    if (!help.empty()) help += ' ';
    help += line;
  }
}

}  // namespace

ScannedText::ScannedText(std::string_view text, std::string file)
    : file_(std::move(file)), size_(text.size()), lexed_(glsl::lex(text, 0, storage_)) {
  for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos;) {
    line_starts_.push_back(++at);
  }
  add_declarations(repair(read_directives(), {0, static_cast<std::uint32_t>(size_)}));
  std::ranges::sort(symbols_, {}, &Symbol::at);
}

glsl::Tokens ScannedText::read_directives() {
  glsl::Tokens code;
  code.reserve(tokens().size());
  for (TokenSpan line : glsl::lines_of(tokens())) {
    if (line.size() > 2 && line[0].is("#") && line[1].is("define")) add_macro(line);
    // The Shader Toy extension of Visual Studio Code declares uniforms in this way.
    if (line.size() > 3 && line[0].is("#") && line[1].is("iUniform")) {
      code.insert(
          code.end(),
          {{"uniform", line[1].place, Token::Kind::word}, line[2], line[3], {";", line[3].place}});
    }
    if (line[0].is_any({"#", "shader_type", "render_mode", "group_uniforms"})) continue;
    for (std::size_t i = 0; i < line.size(); ++i) {
      if (line[i].kind == Token::Kind::stray) continue;
      if (line[i].is_word() && i + 1 < line.size() && is_spare_qualifier(line[i], line[i + 1]))
        continue;
      code.push_back(line[i]);
      if (line[i].is("extern")) code.back().text = "uniform";  // LÖVE's word for it.
    }
  }
  return code;
}

void ScannedText::add_macro(TokenSpan line) {
  if (!line[2].is_word()) return;
  const glsl::Tokens words(line.begin(), line.end());
  CodeName shown = {.kind = CodeName::Kind::macro, .name = std::string(line[2].text)};
  shown.signature = "#define " + shown.name;
  const bool takes_arguments = line.size() > 3 && line[3].is("(") && !line[3].follows_space;
  const std::size_t body = takes_arguments ? add_parameters(words, 3, shown) : 3;
  if (body < words.size()) shown.signature += ' ' + shortened(line.subspan(body));
  add({.shown = std::move(shown), .at = line[2].place.offset}, true);
}

void ScannedText::add_declarations(const glsl::Tokens& code) {
  glsl::Outline outline;
  try {
    outline = glsl::outline(code, glsl::Sources());
  } catch (const Failure&) {
    return;  // Its brackets are nested past the limit, which compiling reports.
  }
  const std::vector<std::size_t> scope_ends = find_scope_ends(code);
  const Declaration* structure = nullptr;
  for (const Declaration& one : outline.declarations) {
    Symbol symbol = {.shown = describe(one, code),
                     .type = std::string(one.type),
                     .at = code[one.name_at].place.offset};
    const std::size_t end = scope_ends[one.name_at];
    if (one.kind == Declaration::Kind::structure) structure = &one;
    if (one.kind == Declaration::Kind::member) {
      // The members of a block that has no name of its own are globals.
      const bool is_open = structure == nullptr ||
                           (!structure->storage.empty() && glsl::token_at(code, end + 1).is(";"));
      if (!is_open) symbol.owner = structure->name;
    } else if (end < code.size()) {
      symbol.scope_end = code[end].place.offset;
    }
    add(std::move(symbol), one.kind != Declaration::Kind::parameter);
  }
}

void ScannedText::add(Symbol symbol, bool takes_comment_above) {
  symbol.shown.help = comment_for(symbol.at, takes_comment_above);
  if (!file_.empty()) {
    const int line = line_of(symbol.at);
    symbol.shown.definition = {.file = file_,
                               .line = line,
                               .column = static_cast<int>(symbol.at - line_starts_[line - 1]) + 1};
  }
  symbols_.push_back(std::move(symbol));
}

int ScannedText::line_of(std::size_t offset) const {
  return static_cast<int>(std::ranges::upper_bound(line_starts_, offset) - line_starts_.begin());
}

/// The comment that ends the line, or else those that stand right above it.
std::string ScannedText::comment_for(std::size_t offset, bool looks_above) const {
  const std::vector<glsl::Comment>& comments = lexed_.comments;
  int line = line_of(offset);
  std::string help;
  const auto after = std::ranges::upper_bound(comments, offset, {}, offset_of);
  if (after != comments.end() && line_of(offset_of(*after)) == line) {
    append_words(after->text, help);
    return help;
  }
  auto first = after;
  while (looks_above && first != comments.begin() && first[-1].starts_line &&
         line_of(offset_of(first[-1]) + first[-1].text.size() + 2) == line - 1) {
    line = line_of(offset_of(*--first));
  }
  for (; first != after; ++first) append_words(first->text, help);
  return help;
}

bool ScannedText::in_comment(std::size_t offset) const {
  const auto after = std::ranges::lower_bound(lexed_.comments, offset, {}, offset_of);
  return after != lexed_.comments.begin() &&
         offset <= offset_of(after[-1]) + after[-1].text.size() + 2;
}

}  // namespace whorl::writing

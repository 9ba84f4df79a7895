#include "glsl/sources.h"

#include <fmt/core.h>

#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "glsl/limits.h"

namespace whorl::glsl {

Sources::Sources(ErrorList* errors) : errors_(errors), files_(1) {}

const SourceFile& Sources::add(std::string name, std::string_view bytes,
                               std::optional<std::filesystem::path> folder) {
  if ((bytes_ += bytes.size()) > limits::source_megabytes << 20) {
    throw Failure(Code::limit,
                  fmt::format("the shader, with its includes, is past the size limit of {} MB",
                              limits::source_megabytes),
                  SourceLocation{.file = name});
  }
  // Dense code has a token for every second byte, and the hosts work on a few copies of them.
  memory_.resize(static_cast<std::int64_t>(bytes_ * sizeof(Token) * 2), "a shader's text");
  std::string text = plain_text(bytes, name);
  SourceFile& file = files_.emplace_back(SourceFile{.name = std::move(name),
                                                    .text = std::move(text),
                                                    .folder = std::move(folder),
                                                    .line_starts = {0}});
  for (std::uint32_t i = 0; i < file.text.size(); ++i) {
    if (file.text[i] == '\n') file.line_starts.push_back(i + 1);
  }
  Lexed lexed = lex(file.text, files_.size() - 1, kept_.emplace_back());
  if (lexed.unclosed_comment) fail(*lexed.unclosed_comment, "this comment is never closed");
  for (const Token& token : lexed.tokens) check_length(token);
  file.tokens = std::move(lexed.tokens);
  file.comments = std::move(lexed.comments);
  for (Comment& comment : file.comments) {
    if (std::ranges::any_of(comment.text, [](char c) { return (c & 0x80) != 0; })) {
      comment.text = keep(with_plain_spaces(comment.text));
    }
  }
  return file;
}

void Sources::make_live(int line, int column) {
  SourceFile& file = files_.back();
  if (line < 1 || std::cmp_greater(line, file.line_starts.size())) return;
  const std::uint32_t offset = file.line_starts[line - 1] + column - 1;
  for (Token& token : file.tokens) {
    token.live = token.kind == Token::Kind::number && token.place.offset == offset;
  }
}

Tokens Sources::generate(std::string_view text, Place place) {
  Tokens tokens = lex(text, 0, kept_.emplace_back()).tokens;
  for (Token& token : tokens) token.place = place;
  return tokens;
}

std::string_view Sources::keep(std::string text) { return kept_.emplace_back(std::move(text)); }

int Sources::line(Place place) const {
  const std::vector<std::uint32_t>& starts = file(place).line_starts;
  return static_cast<int>(std::ranges::upper_bound(starts, place.offset) - starts.begin());
}

std::optional<SourceLocation> Sources::locate(Place place) const {
  if (place.file == 0) return std::nullopt;
  const SourceFile& source = file(place);
  const int number = line(place);
  const std::uint32_t start = source.line_starts[number - 1];
  return SourceLocation{.file = source.name,
                        .line = number,
                        .column = static_cast<int>(place.offset - start + 1),
                        .text = source.text.substr(start, source.text.find('\n', start) - start)};
}

std::optional<SourceLocation> Sources::locate_briefly(Place place) const {
  constexpr std::size_t longest_quoted = 1000;
  if (place.file == 0) return std::nullopt;
  const SourceFile& source = file(place);
  const int number = line(place);
  const std::string_view start =
      std::string_view(source.text).substr(source.line_starts[number - 1], longest_quoted);
  if (start.size() < longest_quoted || start.contains('\n')) return locate(place);
  return SourceLocation{.file = source.name, .line = number};
}

void Sources::check_length(const Token& token) const {
  if (token.text.size() <= limits::token_length) return;
  fail(token.place,
       fmt::format("this is longer than the limit of {} characters", limits::token_length),
       Code::limit);
}

std::optional<SourceLocation> Sources::blame(Place place) const {
  if (place.file == 0 && files_.size() > 1) return SourceLocation{.file = files_[1].name};
  return locate(place);
}

void Sources::fail(Place place, const std::string& message, Code code) const {
  throw Failure(code, message, blame(place));
}

void Sources::report(Place place, const std::string& message) const {
  if (errors_ == nullptr) fail(place, message);
  if (!errors_->is_full())
    errors_->add(Failure(Code::shader_error, message, blame(place)).diagnostics());
}

}  // namespace whorl::glsl

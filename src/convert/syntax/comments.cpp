#include "convert/syntax/comments.h"

#include <algorithm>

#include "base/text.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// The offset of the first token that comes after `offset`.
std::uint32_t token_after(const glsl::SourceFile& file, std::uint32_t offset) {
  const auto token = std::ranges::upper_bound(
      file.tokens, offset, {}, [](const glsl::Token& one) { return one.place.offset; });
  return token == file.tokens.end() ? UINT32_MAX : token->place.offset;
}

bool states_rights(const std::vector<std::string>& lines) {
  return std::ranges::any_of(lines, [](const std::string& line) {
    const std::string text = lower_case(line);
    return std::ranges::any_of(
        std::initializer_list<const char*>{"licen", "copyright", "©", "cc0", "cc by", "cc-by",
                                           "public domain", "created by", "author"},
        [&](const char* word) { return text.contains(word); });
  });
}

}  // namespace

std::vector<std::string> CommentReader::take_group(const glsl::SourceFile& file,
                                                   std::size_t& next) const {
  std::vector<std::string> lines;
  const std::uint32_t end = token_after(file, file.comments[next].place.offset);
  for (; next < file.comments.size() && file.comments[next].place.offset < end; ++next) {
    const std::string_view text = file.comments[next].text;
    for (const std::string_view line : split_lines(text)) lines.push_back(comment_text(line));
    if (text.empty()) lines.emplace_back();
  }
  return lines;
}

void CommentReader::add_to_heading(const std::vector<std::string>& lines) {
  // Layers that are drawn by one shader may share a source.
  if (!std::ranges::search(heading_, lines).empty()) return;
  if (!heading_.empty()) heading_.emplace_back();
  heading_.append_range(lines);
}

Comments CommentReader::before(glsl::Place start, glsl::Place previous) {
  Comments comments;
  if (sources_ == nullptr || start.file == 0) return comments;
  const glsl::SourceFile& file = sources_->file(start);
  std::size_t& next = next_[start.file];
  glsl::Place top = start;
  while (next < file.comments.size() && file.comments[next].place.offset < start.offset) {
    const glsl::Place place = file.comments[next].place;
    std::vector<std::string> lines = take_group(file, next);
    if (place.offset < file.tokens[0].place.offset || states_rights(lines)) {
      add_to_heading(lines);
    } else if (token_after(file, place.offset) >= start.offset) {
      // Any other is about a directive, or about code that the preprocessor has left out.
      comments.before = std::move(lines);
      top = place;
    }
  }
  comments.follows_blank_line =
      previous.file == start.file && sources_->line(top) > sources_->line(previous) + 1;
  return comments;
}

std::string CommentReader::after(glsl::Place end) {
  if (sources_ == nullptr || end.file == 0) return "";
  const glsl::SourceFile& file = sources_->file(end);
  std::size_t& next = next_[end.file];
  std::size_t at = next;
  while (at < file.comments.size() && file.comments[at].place.offset < end.offset) ++at;
  if (at == file.comments.size()) return "";
  const glsl::Comment& comment = file.comments[at];
  if (sources_->line(comment.place) != sources_->line(end) ||
      token_after(file, end.offset) < comment.place.offset || comment.text.contains('\n')) {
    return "";
  }
  next = at + 1;
  return comment_text(comment.text);
}

std::string CommentReader::of_macro(std::string_view name, glsl::Place use) const {
  const glsl::SourceFile& file = sources_->file(use);
  const auto definition = std::ranges::adjacent_find(
      file.tokens,
      [&](const glsl::Token& a, const glsl::Token& b) { return a.is("define") && b.is(name); });
  if (definition == file.tokens.end()) return "";
  const auto comment =
      std::ranges::upper_bound(file.comments, definition->place.offset, {},
                               [](const glsl::Comment& one) { return one.place.offset; });
  const bool on_its_line = comment != file.comments.end() &&
                           sources_->line(comment->place) == sources_->line(definition->place);
  return on_its_line ? comment_text(comment->text) : "";
}

void CommentReader::finish() {
  for (auto& [number, next] : next_) {
    const glsl::SourceFile& file = sources_->file({.file = number});
    while (next < file.comments.size()) {
      const std::vector<std::string> lines = take_group(file, next);
      if (states_rights(lines)) add_to_heading(lines);
    }
  }
}

}  // namespace whorl::convert

#include "ui/highlighter.h"

#include <QRegularExpression>

#include <utility>

#include "ui/theme.h"

namespace whorl::studio {
namespace {

constexpr QColor comment_color(0x7f, 0x88, 0x99);
constexpr QColor keyword_color(0xc7, 0x9b, 0xf5);
constexpr QColor type_color(0x66, 0xd0, 0xc4);
constexpr QColor call_color(0x82, 0xb4, 0xff);
constexpr QColor number_color(0xf5, 0xb3, 0x73);
constexpr QColor string_color(0xa8, 0xd4, 0x86);

constexpr int in_block_comment = 1;
/// Colouring a line that was written by a program would take longer than it is worth.
constexpr int longest_colored_line = 4000;

/// Each group of a pattern is one kind of token.
const QRegularExpression shader_tokens(
    R"((/\*)|(//.*)|("[^"]*"))"
    R"(|(^\s*#\s*\w+|\b(?:uniform|varying|attribute|const|in|out|inout|if|else|for|while|do|switch)"
    R"(|case|default|break|continue|return|discard|struct|precision|highp|mediump|lowp|layout|flat)"
    R"(|shader_type|render_mode|group_uniforms|extern)\b))"
    R"(|\b(void|float|u?int|bool|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler\w+)\b)"
    R"(|(\b(?:true|false)\b|(?:\b\d|\.\d)(?:[eE][-+]|[\w.])*)|(\w+(?=\s*\())|\w+)");
constexpr std::array shader_colors = {comment_color, comment_color, string_color, keyword_color,
                                      type_color,    number_color,  call_color};

const QRegularExpression scene_tokens(
    R"((#.*)|("(?:[^"\\]|\\.)*"|'[^']*')|(^\s*\[+[\w.]+\]+)|([\w.-]+(?=\s*=)))"
    R"(|(\b(?:true|false)\b|\b\d[\w.]*))");
constexpr std::array scene_colors = {comment_color, string_color, keyword_color, call_color,
                                     number_color};

}  // namespace

QColor code_color_of(CodeName::Kind kind) {
  // In the order of CodeName::Kind.
  constexpr std::array colors = {keyword_color, type_color, call_color, theme::ink, theme::ink};
  return colors.at(std::to_underlying(kind));
}

Highlighter::Highlighter(QTextDocument* text, bool is_scene)
    : QSyntaxHighlighter(text), is_scene_(is_scene) {}

void Highlighter::highlightBlock(const QString& line) {
  setCurrentBlockState(0);
  if (line.size() > longest_colored_line) return;
  is_scene_ ? color_scene(line) : color_shader(line);
}

void Highlighter::color_scene(const QString& line) {
  for (const QRegularExpressionMatch& match : scene_tokens.globalMatch(line)) {
    setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
              scene_colors.at(match.lastCapturedIndex() - 1));
  }
}

int Highlighter::color_block_comment(const QString& line, int start, int from) {
  const qsizetype close = line.indexOf("*/", from);
  const auto end = static_cast<int>(close < 0 ? line.size() : close + 2);
  setCurrentBlockState(close < 0 ? in_block_comment : 0);
  setFormat(start, end - start, comment_color);
  return end;
}

void Highlighter::color_shader(const QString& line) {
  int at = previousBlockState() == in_block_comment ? color_block_comment(line, 0, 0) : 0;
  for (QRegularExpressionMatch match; (match = shader_tokens.match(line, at)).hasMatch();) {
    const auto start = static_cast<int>(match.capturedStart());
    const int kind = match.lastCapturedIndex();
    at = static_cast<int>(match.capturedEnd());
    if (kind == 1) at = color_block_comment(line, start, at);
    if (kind > 1) setFormat(start, at - start, shader_colors.at(kind - 1));
  }
}

}  // namespace whorl::studio

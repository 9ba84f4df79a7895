#pragma once

#include <QSyntaxHighlighter>

#include "whorl/writing.h"

namespace whorl::studio {

/// The colour that such a name has in the code.
QColor code_color_of(CodeName::Kind kind);

/// Colours GLSL, or a scene's TOML.
class Highlighter : public QSyntaxHighlighter {
 public:
  Highlighter(QTextDocument* text, bool is_scene);

 protected:
  void highlightBlock(const QString& line) override;

 private:
  void color_scene(const QString& line);
  void color_shader(const QString& line);
  /// Colours a comment that is open at `from`, and returns where it ends.
  int color_block_comment(const QString& line, int start, int from);

  bool is_scene_;
};

}  // namespace whorl::studio

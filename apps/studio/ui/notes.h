#pragma once

#include <QPlainTextDocumentLayout>
#include <QTextBlock>
#include <functional>
#include <optional>
#include <vector>

#include "ui/theme.h"
#include "whorl/diagnostic.h"

namespace whorl::studio {

/// A label beside a line of code: a message, or a value from the probe.
struct Note {
  SourceLocation location;
  QString text;
  QString tip;
  QColor color = theme::accent;
  /// A message never moves the code to make room, since it comes and goes while one types.
  bool is_message = false;
  std::optional<QColor> swatch;
  std::function<void()> clicked;
};

/// Lays notes out after their lines, or else in rows that it opens beneath them.
class NoteLayout : public QPlainTextDocumentLayout {
 public:
  struct Placed {
    const Note* note = nullptr;
    QRectF rect;  ///< From the top left of its line.
  };

  using QPlainTextDocumentLayout::QPlainTextDocumentLayout;

  /// They follow their lines through edits.
  void set_notes(const std::vector<Note>& notes);
  void set_width(int width);
  void set_font(const QFont& font) { font_ = font; }

  [[nodiscard]] static const std::vector<Note>& notes_of(const QTextBlock& block);
  [[nodiscard]] std::vector<Placed> place(const QTextBlock& block) const;
  void paint(QPainter& painter, const QTextBlock& block, QPointF corner) const;

  [[nodiscard]] QRectF blockBoundingRect(const QTextBlock& block) const override;

 private:
  QFont font_;
  int width_ = 0;
};

}  // namespace whorl::studio

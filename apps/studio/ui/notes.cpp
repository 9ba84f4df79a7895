#include "ui/notes.h"

#include <QPainter>

#include "ui/widgets.h"

namespace whorl::studio {
namespace {

constexpr double note_padding = 5;
constexpr double note_gap = 4;
constexpr double swatch_room = 15;

struct LineNotes : QTextBlockUserData {
  std::vector<Note> notes;
};

/// A block that is wrapped has several.
QTextLine last_line_of(const QTextBlock& block) {
  return block.layout()->lineAt(block.layout()->lineCount() - 1);
}

}  // namespace

void NoteLayout::set_notes(const std::vector<Note>& notes) {
  constexpr std::size_t most_on_a_line = 16;
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    block.setUserData(nullptr);
  }
  for (const Note& note : notes) {
    QTextBlock block = document()->findBlockByNumber(note.location.line - 1);
    if (!block.isValid()) continue;
    if (block.userData() == nullptr) block.setUserData(new LineNotes);
    std::vector<Note>& kept = static_cast<LineNotes*>(block.userData())->notes;
    if (kept.size() < most_on_a_line) kept.push_back(note);
  }
  set_width(width_);
}

void NoteLayout::set_width(int width) {
  width_ = width;
  Q_EMIT documentSizeChanged(documentSize());
  requestUpdate();
}

const std::vector<Note>& NoteLayout::notes_of(const QTextBlock& block) {
  static const std::vector<Note> none;
  return block.userData() != nullptr ? static_cast<LineNotes*>(block.userData())->notes : none;
}

std::vector<NoteLayout::Placed> NoteLayout::place(const QTextBlock& block) const {
  const std::vector<Note>& notes = notes_of(block);
  if (notes.empty()) return {};
  ensureBlockLayout(block);
  const QTextLine line = last_line_of(block);
  const QString text = block.text();
  const auto spaces =
      std::ranges::find_if_not(text, [](QChar c) { return c.isSpace(); }) - text.begin();
  const double indent =
      std::min(block.layout()->lineAt(0).cursorToX(static_cast<int>(spaces)) + 14, width_ / 3.0);
  const double right = width_ - note_gap;

  std::vector<Placed> placed;
  QPointF next(line.x() + line.naturalTextWidth() + 12, line.y());
  for (const Note& note : notes) {
    double width = QFontMetricsF(font_).horizontalAdvance(note.text) + 2 * note_padding + 1 +
                   (note.swatch ? swatch_room : 0);
    if (next.x() + width > right && !note.is_message && next.x() > indent) {
      next = {indent, next.y() + line.height() + 1};
    }
    width = std::min(width, right - next.x());
    if (width < 3 * note_padding || (note.is_message && width < 60)) continue;
    placed.push_back({&note, QRectF(next, QSizeF(width, line.height() - 1))});
    next.rx() += width + note_gap;
  }
  return placed;
}

QRectF NoteLayout::blockBoundingRect(const QTextBlock& block) const {
  const QRectF rect = QPlainTextDocumentLayout::blockBoundingRect(block);
  const std::vector<Placed> placed = place(block);
  const double below = placed.empty() ? 0 : placed.back().rect.top() - last_line_of(block).y();
  return rect.adjusted(0, 0, 0, below > 0 ? below + 2 : 0);
}

void NoteLayout::paint(QPainter& painter, const QTextBlock& block, QPointF corner) const {
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setFont(font_);
  for (const auto& [note, place_in_line] : place(block)) {
    QRectF rect = place_in_line.translated(corner);
    painter.setPen(Qt::NoPen);
    painter.setBrush(theme::translucent(note->color, 0.14F));
    painter.drawRoundedRect(rect, 4, 4);
    rect.adjust(note_padding, 0, -note_padding, 0);
    if (note->swatch) {
      paint_swatch(painter, {rect.left(), rect.center().y() - 5.5, 11, 11}, *note->swatch);
      rect.adjust(swatch_room, 0, 0, 0);
    }
    painter.setPen(note->color);
    painter.drawText(rect, Qt::AlignVCenter,
                     QFontMetricsF(font_).elidedText(note->text, Qt::ElideRight, rect.width()));
  }
}

}  // namespace whorl::studio

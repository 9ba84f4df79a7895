#include "ui/code_editor.h"

#include <QMenu>
#include <QPainter>
#include <QRegularExpression>
#include <QScrollBar>
#include <QToolTip>

#include "model/strings.h"
#include "ui/highlighter.h"
#include "ui/typing.h"
#include "ui/widgets.h"

namespace whorl::studio {
namespace {

QTextEdit::ExtraSelection tinted(const QTextCursor& cursor, QColor color) {
  QTextEdit::ExtraSelection selection = {cursor};
  selection.format.setBackground(color);
  return selection;
}

/// The selection, or else the name under the cursor with the members that lead to it.
QString variable_at(const QTextCursor& cursor) {
  static const QRegularExpression name(R"((?<![\w.])[A-Za-z_]\w*+(?:\.\w++|\[\d+\])*+(?!\s*\())");
  static const QRegularExpression step_end(R"([.\[]|$)");
  if (cursor.hasSelection()) return name.match(cursor.selectedText()).captured();
  const int at = cursor.positionInBlock();
  for (const QRegularExpressionMatch& match : name.globalMatch(cursor.block().text())) {
    if (at < match.capturedStart() || at > match.capturedEnd()) continue;
    return match.captured().left(match.captured().indexOf(step_end, at - match.capturedStart()));
  }
  return {};
}

}  // namespace

CodeEditor::CodeEditor(Page& page)
    : page_(page),
      notes_(new NoteLayout(&page.text)),
      gutter_(new QWidget(this)),
      assistant_(*this, page) {
  page.text.setDocumentLayout(notes_);
  setDocument(&page.text);
  new Highlighter(&page.text, page.document->is_scene());
  setObjectName("editor");
  set_look(TextLook::recall());
  setFrameShape(NoFrame);
  setAcceptDrops(false);
  viewport()->setMouseTracking(true);
  gutter_->installEventFilter(this);
  connect(this, &QPlainTextEdit::blockCountChanged, this, [this] { fit_gutter(); });
  connect(this, &QPlainTextEdit::updateRequest, this, [this] { gutter_->update(); });
  connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] { mark_text(); });
}

void CodeEditor::set_look(const TextLook& look) {
  assistant_.dismiss();
  notes_->set_font(theme::code_font(look.pixels - 1));
  setFont(theme::code_font(look.pixels));
  document()->setDefaultFont(font());
  setTabStopDistance(4 * QFontMetricsF(font()).horizontalAdvance(' '));
  setLineWrapMode(look.wraps ? WidgetWidth : NoWrap);
  fit_gutter();
}

SourceLocation CodeEditor::cursor_location() const {
  const QTextCursor cursor = textCursor();
  return {utf8(page_.name()), cursor.blockNumber() + 1,
          page_.encoding.column_after(cursor.block().text().left(cursor.positionInBlock()))};
}

QTextCursor CodeEditor::cursor_at(const SourceLocation& location) const {
  const int line = std::clamp(location.line, 1, blockCount());
  const QTextBlock block = document()->findBlockByNumber(line - 1);
  QTextCursor cursor(block);
  const int before = page_.encoding.characters_before(block.text(), std::max(location.column, 1));
  cursor.setPosition(block.position() + std::min(before, block.length() - 1));
  return cursor;
}

void CodeEditor::set_notes(const std::vector<Note>& notes) {
  notes_->set_notes(notes);
  underlines_.clear();
  for (const Note& note : notes) {
    if (!note.is_message || note.location.line == 0) continue;
    QTextEdit::ExtraSelection wave = {cursor_at(note.location)};
    wave.cursor.movePosition(
        note.location.column > 0 ? QTextCursor::EndOfWord : QTextCursor::EndOfBlock,
        QTextCursor::KeepAnchor);
    if (!wave.cursor.hasSelection()) {
      wave.cursor.movePosition(wave.cursor.atBlockEnd() ? QTextCursor::Left : QTextCursor::Right,
                               QTextCursor::KeepAnchor);
    }
    wave.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    wave.format.setUnderlineColor(note.color);
    wave.format.setBackground(theme::translucent(note.color, 0.16F));
    underlines_ << wave;
  }
  mark_text();
}

void CodeEditor::set_sought(const QString& text) {
  constexpr qsizetype most_marked = 500;
  matches_.clear();
  for (QTextCursor found(document()); !text.isEmpty() && matches_.size() < most_marked;) {
    found = document()->find(text, found);
    if (found.isNull()) break;
    matches_ << tinted(found, theme::translucent(theme::warning, 0.25F));
  }
  mark_text();
}

void CodeEditor::mark_text() {
  QTextEdit::ExtraSelection line = tinted(textCursor(), theme::translucent(Qt::white, 0.035F));
  line.cursor.clearSelection();
  line.format.setProperty(QTextFormat::FullWidthSelection, true);
  QList<QTextEdit::ExtraSelection> marks = {line};
  if (!hovered_.isNull()) marks << tinted(hovered_, theme::translucent(theme::warning, 0.22F));
  setExtraSelections(marks + matches_ + underlines_);
}

void CodeEditor::go_to(const SourceLocation& location, bool moves_cursor) {
  const QTextCursor cursor = cursor_at(location);
  const bool is_in_sight = viewport()->rect().contains(0, cursorRect(cursor).bottom());
  if (moves_cursor) setTextCursor(cursor);
  if (moves_cursor) setFocus();
  if (is_in_sight) return;
  verticalScrollBar()->setValue(cursor.block().firstLineNumber() -
                                verticalScrollBar()->pageStep() / 2);
}

void CodeEditor::toggle_comments() {
  toggle_comment(textCursor(), page_.document->is_scene() ? "#" : "//");
}

void CodeEditor::show_variable_at(const QTextCursor& cursor) const {
  const QString name = variable_at(cursor);
  if (!name.isEmpty() && !page_.document->is_scene()) on_show_variable(name, cursor.block());
}

void CodeEditor::for_each_visible_line(
    const std::function<void(const QTextBlock&, QPointF)>& visit) const {
  QPointF corner = contentOffset();
  for (QTextBlock block = firstVisibleBlock(); block.isValid() && corner.y() < viewport()->height();
       block = block.next()) {
    visit(block, corner);
    corner.ry() += blockBoundingRect(block).height();
  }
}

std::vector<NoteLayout::Placed> CodeEditor::visible_notes() const {
  std::vector<NoteLayout::Placed> all;
  for_each_visible_line([&](const QTextBlock& block, QPointF corner) {
    for (const auto& [note, rect] : notes_->place(block))
      all.push_back({note, rect.translated(corner)});
  });
  return all;
}

const Note* CodeEditor::note_at(QPoint point) const {
  for (const auto& [note, rect] : visible_notes()) {
    if (rect.contains(point)) return note;
  }
  return nullptr;
}

std::optional<int> CodeEditor::character_at(QPoint point) const {
  const QTextCursor cursor = cursorForPosition(point);
  const QRect caret = cursorRect(cursor);
  if (point.y() > caret.bottom() || std::abs(point.x() - caret.x()) > caret.height()) return {};
  return cursor.position() - (point.x() < caret.x() && !cursor.atBlockStart() ? 1 : 0);
}

std::optional<CodeEditor::Number> CodeEditor::number_at(QPoint point) const {
  const std::optional<int> character = character_at(point);
  if (!character) return std::nullopt;
  QTextCursor cursor(document()->findBlock(*character));
  const std::optional<Literal> literal =
      Literal::at(cursor.block().text(), *character - cursor.position());
  if (!literal) return std::nullopt;
  cursor.setPosition(cursor.block().position() + literal->start);
  cursor.setPosition(cursor.position() + literal->length, QTextCursor::KeepAnchor);
  return Number{*literal, cursor};
}

void CodeEditor::hover(QPoint point) {
  const Note* note = note_at(point);
  const std::optional<Number> number = number_at(point);
  viewport()->setCursor(note != nullptr ? (note->clicked ? Qt::PointingHandCursor : Qt::ArrowCursor)
                        : number        ? Qt::SizeHorCursor
                                        : Qt::IBeamCursor);
  if (!number && hovered_.isNull()) return;
  hovered_ = number ? number->text : QTextCursor();
  mark_text();
}

void CodeEditor::drag_to(const QMouseEvent& event) {
  const Literal& literal = drag_->number.literal;
  QTextCursor& text = drag_->number.text;
  if (!std::exchange(drag_->has_begun, true)) {
    const QString before = text.block().text().left(literal.start + (literal.negated ? 1 : 0));
    on_drag_begin(
        {utf8(page_.name()), text.blockNumber() + 1, page_.encoding.column_after(before)});
  }
  const double value = literal.dragged(event.pos().x() - drag_->start.x(),
                                       event.modifiers().testFlag(Qt::ShiftModifier));
  const QString spelt = literal.spelt(value);
  if (spelt == text.selectedText()) return;
  on_drag(literal.negated ? -value : value);
  // The whole drag is one step to undo.
  std::exchange(drag_->has_edited, true) ? text.joinPreviousEditBlock() : text.beginEditBlock();
  text.insertText(spelt);
  text.endEditBlock();
  text.setPosition(text.position() - static_cast<int>(spelt.size()), QTextCursor::KeepAnchor);
  hovered_ = text;
  mark_text();
}

/// A variable is shown as the picture. Any other name leads to its definition.
void CodeEditor::follow_name(const QTextCursor& cursor) {
  const std::optional<CodeName> name = assistant_.name_at(cursor.position());
  const bool is_variable = !name || name->kind == CodeName::Kind::variable;
  is_variable ? show_variable_at(cursor) : on_go_to_definition(cursor.position());
}

void CodeEditor::mousePressEvent(QMouseEvent* event) {
  assistant_.dismiss();
  if (drag_ && drag_->has_begun) return;
  const bool is_left = event->button() == Qt::LeftButton;
  if (const Note* note = note_at(event->pos()); is_left && note != nullptr && note->clicked) {
    const Callback clicked = note->clicked;
    return clicked();
  }
  if (is_left && event->modifiers() == Qt::ControlModifier) {
    return follow_name(cursorForPosition(event->pos()));
  }
  if (const std::optional<Number> number = number_at(event->pos()); is_left && number) {
    drag_ = NumberDrag{*number, event->pos()};
  }
  QPlainTextEdit::mousePressEvent(event);
}

void CodeEditor::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() == Qt::NoButton) return hover(event->pos());
  if (drag_ && !drag_->has_begun) {
    const QPoint moved = event->pos() - drag_->start;
    if (moved.manhattanLength() < 4) return;
    // Up or down, it is the start of a selection.
    if (std::abs(moved.y()) > std::abs(moved.x())) drag_.reset();
  }
  drag_ ? drag_to(*event) : QPlainTextEdit::mouseMoveEvent(event);
}

void CodeEditor::mouseReleaseEvent(QMouseEvent* event) {
  const std::optional<NumberDrag> ended = std::exchange(drag_, std::nullopt);
  QPlainTextEdit::mouseReleaseEvent(event);
  if (ended && ended->has_begun) on_drag_end();
}

void CodeEditor::keyPressEvent(QKeyEvent* event) {
  if (drag_ && drag_->has_begun) return;
  hovered_ = {};
  assistant_.press(*event, [&] {
    QTextCursor cursor = textCursor();
    type_code(cursor, *event) ? setTextCursor(cursor) : QPlainTextEdit::keyPressEvent(event);
  });
}

void CodeEditor::wheelEvent(QWheelEvent* event) {
  assistant_.dismiss();
  if (event->modifiers() != Qt::ControlModifier) return QPlainTextEdit::wheelEvent(event);
  wheel_turn_ += event->angleDelta().y();
  const int steps = wheel_turn_ / QWheelEvent::DefaultDeltasPerStep;
  wheel_turn_ %= QWheelEvent::DefaultDeltasPerStep;
  if (steps != 0) on_resize_text(steps);
}

bool CodeEditor::event(QEvent* event) {
  if (event->type() == QEvent::FocusOut) assistant_.dismiss();
  if (event->type() != QEvent::ShortcutOverride ||
      !assistant_.wants(static_cast<QKeyEvent&>(*event))) {
    return QPlainTextEdit::event(event);
  }
  event->accept();
  return true;
}

void CodeEditor::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  const QTextCursor cursor =
      textCursor().hasSelection() ? textCursor() : cursorForPosition(event->pos());
  if (const auto name = assistant_.name_at(cursor.selectionStart()); name && name->definition) {
    menu->addAction("Go to the definition", this,
                    [this, cursor] { on_go_to_definition(cursor.selectionStart()); });
  }
  if (const QString name = variable_at(cursor); !name.isEmpty() && !page_.document->is_scene()) {
    menu->addAction("Show " + name + " as the picture", this,
                    [this, cursor] { show_variable_at(cursor); });
  }
  menu->addSeparator();
  menu->addAction("Cut", this, &CodeEditor::cut)->setEnabled(textCursor().hasSelection());
  menu->addAction("Copy", this, &CodeEditor::copy)->setEnabled(textCursor().hasSelection());
  menu->addAction("Paste", this, &CodeEditor::paste)->setEnabled(canPaste());
  menu->addAction("Select all", this, &CodeEditor::selectAll);
  menu->popup(event->globalPos());
}

QString CodeEditor::tip_at(QPoint point) {
  if (const Note* note = note_at(point)) return plain_tip(note->tip);
  if (number_at(point)) return "Drag sideways to change it; with Shift, finely";
  const std::optional<int> character = character_at(point);
  if (!character || document()->characterAt(*character).isSpace()) return {};
  return assistant_.help_at(*character);
}

bool CodeEditor::viewportEvent(QEvent* event) {
  if (event->type() == QEvent::Leave && !drag_) hover({-100, -100});
  if (event->type() != QEvent::ToolTip) return QPlainTextEdit::viewportEvent(event);
  const auto& help = static_cast<QHelpEvent&>(*event);
  QToolTip::showText(help.globalPos(), tip_at(help.pos()), this);
  return true;
}

void CodeEditor::paintEvent(QPaintEvent* event) {
  QPlainTextEdit::paintEvent(event);
  QPainter painter(viewport());
  for_each_visible_line(
      [&](const QTextBlock& block, QPointF corner) { notes_->paint(painter, block, corner); });
}

void CodeEditor::resizeEvent(QResizeEvent* event) {
  QPlainTextEdit::resizeEvent(event);
  fit_gutter();
  notes_->set_width(viewport()->width());
}

void CodeEditor::fit_gutter() {
  const int width =
      fontMetrics().horizontalAdvance(QString::number(std::max(blockCount(), 10))) + 24;
  if (viewportMargins().left() != width) setViewportMargins(width, 0, 0, 0);
  gutter_->setGeometry(0, 0, width, viewport()->height());
}

bool CodeEditor::eventFilter(QObject* watched, QEvent* event) {
  if (watched == gutter_ && event->type() == QEvent::Paint) paint_gutter();
  return QPlainTextEdit::eventFilter(watched, event);
}

void CodeEditor::paint_gutter() {
  QPainter painter(gutter_);
  painter.fillRect(gutter_->rect(), theme::paper);
  painter.setFont(font());
  for_each_visible_line([&](const QTextBlock& block, QPointF corner) {
    const QRectF line(0, corner.y(), gutter_->width() - 10, block.layout()->lineAt(0).height());
    const std::vector<Note>& notes = NoteLayout::notes_of(block);
    painter.setPen(block == textCursor().block() ? theme::ink : theme::faint);
    if (!notes.empty() && notes.front().is_message) {
      painter.setPen(notes.front().color);
      painter.fillRect(QRectF(0, line.top(), 3, line.height()), notes.front().color);
    }
    painter.drawText(line, Qt::AlignRight | Qt::AlignVCenter,
                     QString::number(block.blockNumber() + 1));
  });
}

}  // namespace whorl::studio

#include "ui/assistant.h"

#include <QScopedValueRollback>
#include <QScrollBar>

#include "model/strings.h"

namespace whorl::studio {

Assistant::Assistant(QPlainTextEdit& editor, const Page& page)
    : names(page),
      editor_(editor),
      is_shader_(!page.document->is_scene()),
      list_(new CompletionList(&editor, [this] { accept(); })),
      hint_(new CallHint(&editor)) {
  QObject::connect(editor.verticalScrollBar(), &QScrollBar::actionTriggered, list_,
                   [this] { dismiss(); });
  // Undo or a reload changes the text without a key, and the list is then about another word.
  QObject::connect(&editor, &QPlainTextEdit::cursorPositionChanged, list_, [this] {
    if (!is_typing_) dismiss();
  });
}

void Assistant::press(const QKeyEvent& key, const Callback& edit) {
  const QScopedValueRollback typing(is_typing_, true);
  if (wants(key)) return take(key);
  edit();
  follow(key);
}

bool Assistant::wants(const QKeyEvent& key) const {
  if ((key.modifiers() & ~Qt::KeypadModifier) != Qt::NoModifier) return false;
  if (key.key() == Qt::Key_Escape) return list_->isVisible() || hint_->isVisible();
  if (!list_->isVisible()) return false;
  switch (key.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter:
      // After a whole word, such as `else`, Enter starts a line.
      return word().selectedText() != qt(list_->chosen().name);
    case Qt::Key_Tab:
    case Qt::Key_Up:
    case Qt::Key_Down:
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
      return true;
    default:
      return false;
  }
}

void Assistant::take(const QKeyEvent& key) {
  constexpr int page = 6;
  switch (key.key()) {
    case Qt::Key_Escape:
      return list_->isVisible() ? list_->hide() : hint_->hide();
    case Qt::Key_Up:
    case Qt::Key_Down:
      return list_->step(key.key() == Qt::Key_Up ? -1 : 1);
    case Qt::Key_PageUp:
    case Qt::Key_PageDown:
      return list_->step(key.key() == Qt::Key_PageUp ? -page : page);
    default:
      return accept();
  }
}

void Assistant::follow(const QKeyEvent& key) {
  if (!is_shader_ || key.key() == Qt::Key_Shift || key.key() == Qt::Key_AltGr) return;
  const QChar letter = key.text().isEmpty() ? QChar() : key.text().back();
  if (hint_->isVisible() || letter == '(' || letter == ',') hint_call();
  const bool shortens = key.key() == Qt::Key_Backspace && list_->isVisible();
  if (letter.isLetterOrNumber() || letter == '_' || letter == '.' || shortens) {
    list_names(false);
  } else {
    list_->hide();
  }
}

void Assistant::offer() {
  if (!is_shader_) return;
  editor_.setFocus();
  hint_call();
  list_names(true);
}

void Assistant::dismiss() {
  list_->hide();
  hint_->hide();
}

QRect Assistant::caret(const QTextCursor& cursor) const {
  return editor_.cursorRect(cursor).translated(editor_.viewport()->pos());
}

void Assistant::list_names(bool is_asked_for) {
  const int position = editor_.textCursor().position();
  auto [found, typed] = names.complete(position);
  typed_ = typed;
  const QChar before = editor_.document()->characterAt(position - 1);
  // One letter is often a whole name, and a word that is finished needs no list.
  const bool is_finished = typed > 0 && found.size() == 1 && std::ssize(found[0].name) == typed;
  const bool is_due = is_asked_for || ((typed > 1 || before == '.' || list_->isVisible()) &&
                                       (typed > 0 || before == '.') && !is_finished);
  if (found.empty() || !is_due) return list_->hide();
  list_->show_names(std::move(found), caret(word()));
  if (list_->geometry().intersects(hint_->geometry())) hint_->hide();
}

void Assistant::hint_call() {
  const std::optional<Call> call = names.call_at(editor_.textCursor().position());
  call ? hint_->show_call(*call, caret(editor_.textCursor())) : hint_->hide();
}

QTextCursor Assistant::word() const {
  QTextCursor cursor = editor_.textCursor();
  cursor.clearSelection();
  cursor.setPosition(cursor.position() - typed_, QTextCursor::KeepAnchor);
  return cursor;
}

void Assistant::accept() {
  const QString name = qt(list_->chosen().name);
  list_->hide();
  QTextCursor cursor = word();
  cursor.insertText(name);
  editor_.setTextCursor(cursor);
}

std::optional<CodeName> Assistant::name_at(int position) {
  const std::vector<CodeName> found =
      is_shader_ ? names.look_up(position) : std::vector<CodeName>();
  return found.empty() ? std::nullopt : std::optional(found[0]);
}

QString Assistant::help_at(int position) {
  if (!name_at(position)) return {};
  // Left to itself, a tool tip is so narrow that it breaks most signatures.
  constexpr int columns = 56;
  return QString("<table width=%1><tr><td>%2</td></tr></table>")
      .arg(QString::number(columns * editor_.fontMetrics().averageCharWidth()),
           explanation_of(names.look_up(position), editor_.font()));
}

}  // namespace whorl::studio

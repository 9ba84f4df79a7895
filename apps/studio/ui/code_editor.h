#pragma once

#include <QPlainTextEdit>

#include "model/document.h"
#include "model/literal.h"
#include "ui/assistant.h"
#include "ui/notes.h"
#include "ui/text_look.h"

namespace whorl::studio {

/// Edits one page, with line numbers, notes beside its lines, and numbers that can be dragged.
class CodeEditor : public QPlainTextEdit {
 public:
  /// `page` must outlive it.
  explicit CodeEditor(Page& page);

  [[nodiscard]] Page& page() const { return page_; }
  [[nodiscard]] Assistant& assistant() { return assistant_; }
  void set_look(const TextLook& look);
  void set_notes(const std::vector<Note>& notes);
  /// Each note in sight, with its place in the viewport.
  [[nodiscard]] std::vector<NoteLayout::Placed> visible_notes() const;
  /// Marks every place that has this text.
  void set_sought(const QString& text);
  void go_to(const SourceLocation& location, bool moves_cursor);
  [[nodiscard]] SourceLocation cursor_location() const;
  void toggle_comments();
  /// Asks for the variable there to be drawn as the picture.
  void show_variable_at(const QTextCursor& cursor) const;

  std::function<void(int position)> on_go_to_definition;
  std::function<void(int steps)> on_resize_text;
  std::function<void(const SourceLocation&)> on_drag_begin;
  std::function<void(double)> on_drag;
  std::function<void()> on_drag_end;
  std::function<void(const QString& name, const QTextBlock& line)> on_show_variable;

 protected:
  bool event(QEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  struct Number {
    Literal literal;
    QTextCursor text;  ///< Selects it.
  };
  struct NumberDrag {
    Number number;
    QPoint start;
    bool has_begun = false;
    bool has_edited = false;
  };

  void for_each_visible_line(const std::function<void(const QTextBlock&, QPointF)>& visit) const;
  [[nodiscard]] const Note* note_at(QPoint point) const;
  [[nodiscard]] std::optional<Number> number_at(QPoint point) const;
  [[nodiscard]] QTextCursor cursor_at(const SourceLocation& location) const;
  /// The position of the character that is drawn there, if one is.
  [[nodiscard]] std::optional<int> character_at(QPoint point) const;
  [[nodiscard]] QString tip_at(QPoint point);
  void follow_name(const QTextCursor& cursor);
  void hover(QPoint point);
  void drag_to(const QMouseEvent& event);
  void mark_text();
  void fit_gutter();
  void paint_gutter();

  Page& page_;
  NoteLayout* notes_;
  QWidget* gutter_;
  Assistant assistant_;
  int wheel_turn_ = 0;  ///< What has not yet made a whole step.
  QList<QTextEdit::ExtraSelection> underlines_;
  QList<QTextEdit::ExtraSelection> matches_;
  QTextCursor hovered_;
  std::optional<NumberDrag> drag_;
};

}  // namespace whorl::studio

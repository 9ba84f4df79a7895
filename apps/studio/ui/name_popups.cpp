#include "ui/name_popups.h"

#include "model/strings.h"
#include "ui/highlighter.h"

namespace whorl::studio {
namespace {

constexpr int popup_margin = 4;

QString popup_look(const QString& name) {
  return QString("#%1 { background: %2; border: 1px solid %3; border-radius: 6px }")
      .arg(name, theme::raised.name(), theme::bright.name());
}

QString colored(const QString& html, QColor color) {
  return QString("<span style='color: %1'>%2</span>").arg(color.name(), html);
}

QString signature_html(const CodeName& one, std::optional<std::size_t> argument) {
  const QString text = qt(one.signature);
  if (!argument || *argument >= one.parameters.size()) return text.toHtmlEscaped();
  qsizetype start = text.indexOf('(') + 1;
  for (std::size_t i = 0; i < *argument; ++i) start += qt(one.parameters[i] + ", ").size();
  const QString parameter = qt(one.parameters[*argument]);
  return text.left(start).toHtmlEscaped() +
         colored("<b>" + parameter.toHtmlEscaped() + "</b>", theme::accent) +
         text.mid(start + parameter.size()).toHtmlEscaped();
}

/// Puts a popup above or below a line, on the side that it prefers if there is room, and keeps it
/// within its parent.
void place_beside(QWidget& popup, const QRect& line, bool prefers_above) {
  const QSize room = popup.parentWidget()->size();
  const int above = line.top() - popup.height() - 2;
  const int below = line.bottom() + 3;
  const bool is_above = above >= 0 && (prefers_above || below + popup.height() > room.height());
  const int rightmost = room.width() - popup.width() - 3 * popup_margin;
  popup.move(std::max(std::min(line.left(), rightmost), popup_margin), is_above ? above : below);
  popup.show();
  popup.raise();
}

}  // namespace

QString explanation_of(const std::vector<CodeName>& overloads, const QFont& code,
                       std::optional<std::size_t> argument) {
  constexpr std::size_t most_shown = 5;
  QStringList lines = {signature_html(overloads[0], argument)};
  for (std::size_t i = 1; i < std::min(overloads.size(), most_shown); ++i) {
    lines << colored(signature_html(overloads[i], {}), theme::dim);
  }
  QString html = QString("<div style='font-family: \"%1\"; font-size: %2px'>%3</div>")
                     .arg(code.families().join("\", \""), QString::number(code.pixelSize()),
                          lines.join("<br>"));
  if (overloads[0].help.empty()) return html;
  return html + QString("<div style='margin-top: 4px; font-size: %1px'>%2</div>")
                    .arg(QString::number(code.pixelSize()), qt(overloads[0].help).toHtmlEscaped());
}

CallHint::CallHint(QWidget* editor) : QLabel(editor) {
  setObjectName("call");
  setStyleSheet(popup_look("call"));
  setTextFormat(Qt::RichText);
  setMargin(6);
  setIndent(0);
  setAttribute(Qt::WA_TransparentForMouseEvents);
  hide();
}

void CallHint::show_call(const Call& call, const QRect& caret) {
  const QString before = text();
  setText(explanation_of(call.overloads, parentWidget()->font(), call.argument));
  // It stays where it is while one argument is typed.
  if (isVisible() && text() == before && !geometry().intersects(caret)) return;
  setWordWrap(false);
  const int wide = std::min(sizeHint().width() + 2, parentWidget()->width() - 4 * popup_margin);
  setWordWrap(true);
  resize(wide, heightForWidth(wide));
  place_beside(*this, caret.translated(-wide / 3, 0), true);
}

CompletionList::CompletionList(QWidget* editor, Callback clicked) : QFrame(editor) {
  setObjectName("completing");
  setStyleSheet(popup_look("completing") +
                QString("QListWidget, QScrollBar { background: %1 }"
                        "QListWidget::item { padding: 2px 4px }"
                        "QLabel { border-top: 1px solid %2; padding: 6px 2px 2px 2px }")
                    .arg(theme::raised.name(), theme::bright.name()));
  list_->setObjectName("completions");
  list_->setFocusPolicy(Qt::NoFocus);
  list_->setUniformItemSizes(true);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  help_->setObjectName("completion help");
  help_->setTextFormat(Qt::RichText);
  help_->setWordWrap(true);
  help_->setAlignment(Qt::AlignTop);
  QVBoxLayout* column = column_of(this, {list_, help_});
  column->setContentsMargins(popup_margin, popup_margin, popup_margin, popup_margin);
  column->setSpacing(popup_margin);
  connect(list_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (row >= 0) explain_chosen();
  });
  connect(list_, &QListWidget::itemClicked, this, std::move(clicked));
  hide();
}

void CompletionList::show_names(std::vector<CodeName> names, const QRect& word) {
  constexpr int most_rows = 7;
  constexpr int columns = 56;
  list_->clear();
  names_ = std::move(names);
  word_ = word;
  const QFont code = parentWidget()->font();
  list_->setFont(code);
  for (const CodeName& one : names_) {
    auto* item = new QListWidgetItem(qt(one.name), list_);
    item->setForeground(code_color_of(one.kind));
  }
  const int row = list_->sizeHintForRow(0);
  const int rows = std::clamp(parentWidget()->height() / 4 / row, 2, most_rows);
  list_->setFixedHeight(std::min(list_->count(), rows) * row);
  setFixedWidth(std::min(columns * QFontMetrics(code).averageCharWidth(),
                         parentWidget()->width() - 4 * popup_margin));
  list_->setCurrentRow(0);
}

void CompletionList::step(int rows) {
  list_->setCurrentRow(std::clamp(list_->currentRow() + rows, 0, list_->count() - 1));
}

void CompletionList::explain_chosen() {
  help_->setText(explanation_of({chosen()}, list_->font()));
  help_->ensurePolished();
  const int inside = width() - 2 * (popup_margin + 1);
  setFixedHeight(list_->height() + help_->heightForWidth(inside) + 3 * popup_margin + 2);
  // The names line up with the word that they would replace.
  place_beside(*this, word_.translated(-3 * popup_margin, 0), false);
}

}  // namespace whorl::studio

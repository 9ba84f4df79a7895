#include "ui/form.h"

#include <QCheckBox>
#include <QDir>
#include <algorithm>

namespace whorl::studio {

Form::Form() {
  auto* content = new QWidget;
  QVBoxLayout* column = column_of(content, {});
  column->setContentsMargins(0, 0, 10, 0);
  column->addLayout(grid_);
  column->addStretch();
  grid_->setHorizontalSpacing(8);
  grid_->setVerticalSpacing(6);
  for (const int titles : {0, 3}) {
    grid_->setColumnMinimumWidth(titles, 106);
    grid_->setColumnStretch(titles + 1, 1);
  }
  grid_->setColumnMinimumWidth(2, 6);
  setWidget(content);
  setWidgetResizable(true);
  setFrameShape(QFrame::NoFrame);
  setFocusPolicy(Qt::NoFocus);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedWidth(520);
}

void Form::add_heading(const QString& text) {
  QLabel* heading = plain_label(text);
  heading->setFont(theme::text_font(12, QFont::DemiBold));
  heading->setContentsMargins(0, 8, 0, 0);
  heading->setParent(widget());
  lines_.push_back({heading});
}

void Form::add(const QString& title, QWidget* field, const QString& tip, Width width) {
  QLabel* label = dim_label(title);
  for (QWidget* part : {static_cast<QWidget*>(label), field}) {
    part->setParent(widget());
    part->setToolTip(tip.isEmpty() ? "" : plain_tip(tip));
  }
  field->setAccessibleName(title);
  field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  const auto edited = [this] { on_edit(); };
  QWidgetList parts = field->findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
  for (QWidget* part : parts << field) {
    if (auto* text = qobject_cast<QLineEdit*>(part))
      connect(text, &QLineEdit::textEdited, this, edited);
    if (auto* box = qobject_cast<QCheckBox*>(part)) connect(box, &QCheckBox::clicked, this, edited);
    if (auto* menu = qobject_cast<QComboBox*>(part))
      connect(menu, &QComboBox::activated, this, edited);
  }
  lines_.push_back({label, field, width});
  arrange();
}

void Form::add_text(QLabel* text) {
  text->setParent(widget());
  text->setProperty("dim", true);
  text->setWordWrap(true);
  text->setTextInteractionFlags(Qt::TextSelectableByMouse);
  lines_.push_back({nullptr, text});
  arrange();
}

void Form::set_shown(const QWidget* field, bool shown) {
  Line& line = *std::ranges::find(lines_, field, &Line::field);
  if (std::exchange(line.is_shown, shown) != shown) arrange();
}

bool Form::is_shown(const QWidget* field) const {
  return std::ranges::find(lines_, field, &Line::field)->is_shown;
}

void Form::arrange() {
  while (const QLayoutItem* item = grid_->takeAt(0)) delete item;
  int cell = 0;
  for (auto line = lines_.begin(); line != lines_.end(); ++line) {
    if (line->field == nullptr) {
      const auto next = std::ranges::find(line + 1, lines_.end(), nullptr, &Line::field);
      line->is_shown = std::ranges::any_of(line + 1, next, &Line::is_shown);
    }
    for (QWidget* part : {static_cast<QWidget*>(line->title), line->field}) {
      if (part != nullptr) part->setVisible(line->is_shown);
    }
    if (!line->is_shown) continue;
    const bool is_whole = line->width == Width::whole;
    if (is_whole) cell += cell % 2;
    const int row = cell / 2;
    const int column = cell % 2 * 3;
    if (line->title != nullptr && line->field != nullptr) {
      grid_->addWidget(line->title, row, column);
      grid_->addWidget(line->field, row, column + 1, 1, is_whole ? 4 : 1);
    } else {
      grid_->addWidget(line->title != nullptr ? line->title : line->field, row, 0, 1, 5);
    }
    cell += is_whole ? 2 : 1;
  }
}

QVariantMap Form::choices() const {
  QVariantMap all;
  for (const QLineEdit* field : findChildren<QLineEdit*>()) {
    if (field->isModified()) all[field->objectName()] = field->text();
  }
  for (const QCheckBox* box : findChildren<QCheckBox*>()) all[box->objectName()] = box->isChecked();
  for (const QComboBox* menu : findChildren<QComboBox*>())
    all[menu->objectName()] = menu->currentText();
  return all;
}

void Form::restore(const QVariantMap& choices) {
  for (const auto& [name, value] : choices.asKeyValueRange()) {
    if (auto* field = findChild<QLineEdit*>(name)) fill_in(*field, value.toString());
    if (auto* box = findChild<QCheckBox*>(name)) box->setChecked(value.toBool());
    if (auto* menu = findChild<QComboBox*>(name)) menu->setCurrentText(value.toString());
  }
}

QString typed_path(const QLineEdit& field) {
  const QString typed = field.text().trimmed();
  return QDir::current().absoluteFilePath(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1)
                                                                 : typed);
}

void fill_in(QLineEdit& field, const QString& text) {
  field.setText(text);
  field.setModified(true);
}

}  // namespace whorl::studio

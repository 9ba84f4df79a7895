#include "ui/widgets.h"

#include <QApplication>
#include <QMessageBox>
#include <QPainter>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QWheelEvent>

namespace whorl::studio {

QToolButton* icon_button(Icon shape, const QString& name, const QString& tip, Callback clicked) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setIcon(icon(shape));
  button->setToolTip(tip);
  button->setAccessibleName(tip);
  button->setFocusPolicy(Qt::NoFocus);
  QObject::connect(button, &QToolButton::clicked, button, std::move(clicked));
  return button;
}

QPushButton* text_button(const QString& text, Callback clicked) {
  auto* button = new QPushButton(text);
  button->setObjectName(text);
  button->setFocusPolicy(Qt::TabFocus);
  button->setAutoDefault(false);
  QObject::connect(button, &QPushButton::clicked, button, std::move(clicked));
  return button;
}

QLabel* plain_label(const QString& text, const QString& name) {
  auto* label = new QLabel(text);
  label->setObjectName(name);
  label->setTextFormat(Qt::PlainText);
  return label;
}

QLabel* dim_label(const QString& text, const QString& name) {
  QLabel* label = plain_label(text, name);
  label->setProperty("dim", true);
  return label;
}

QLabel* panel_title(const QString& text) {
  QLabel* label = dim_label(text);
  label->setFont(theme::text_font(12, QFont::DemiBold));
  label->setIndent(8);
  return label;
}

QLineEdit* text_field(const QString& name) {
  auto* field = new QLineEdit;
  field->setObjectName(name);
  field->setAcceptDrops(false);
  return field;
}

QHBoxLayout* row_of(QWidget* parent, std::initializer_list<QWidget*> parts, QMargins margins,
                    int spacing) {
  auto* row = new QHBoxLayout(parent);
  row->setContentsMargins(margins);
  row->setSpacing(spacing);
  for (QWidget* part : parts) part != nullptr ? row->addWidget(part) : row->addStretch();
  return row;
}

QVBoxLayout* column_of(QWidget* parent, std::initializer_list<QWidget*> parts) {
  auto* column = new QVBoxLayout(parent);
  column->setContentsMargins({});
  column->setSpacing(0);
  for (QWidget* part : parts) column->addWidget(part);
  return column;
}

QWidget* bar_of(std::initializer_list<QWidget*> parts) {
  auto* bar = new QWidget;
  bar->setFixedHeight(theme::bar_height);
  row_of(bar, parts, {8, 0, 8, 0});
  return bar;
}

QString ask(QWidget* parent, const QString& question, const QStringList& answers) {
  QMessageBox box(QMessageBox::NoIcon, {}, question, QMessageBox::NoButton, parent);
  box.setTextFormat(Qt::PlainText);
  box.setStyleSheet("QLabel#qt_msgbox_label { min-width: 300px; padding: 8px 0 12px 0 }");
  for (const QString& answer : answers) {
    const auto role = answer == "Cancel"    ? QMessageBox::RejectRole
                      : answer == "Discard" ? QMessageBox::DestructiveRole
                                            : QMessageBox::AcceptRole;
    QPushButton* button = box.addButton(answer, role);
    button->setObjectName(answer);
    if (answer == answers.front()) box.setDefaultButton(button);
  }
  box.exec();
  return box.clickedButton() != nullptr ? box.clickedButton()->objectName() : "Cancel";
}

void set_look(QWidget* widget, const char* property, bool value) {
  if (widget->property(property).toBool() == value) return;
  widget->setProperty(property, value);
  widget->style()->unpolish(widget);
  widget->style()->polish(widget);
  widget->update();
}

void fill_with(QWidget* widget, QColor color) {
  widget->setProperty("filled", true);
  widget->setAttribute(Qt::WA_StyledBackground);
  widget->setStyleSheet("[filled=\"true\"] { background: " + color.name() + " }");
}

QString plain_tip(const QString& text) {
  return "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

void paint_swatch(QPainter& painter, const QRectF& rect, QColor color) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme::translucent(Qt::white, 0.18F));
  for (const QBrush& brush : {theme::checkerboard(4), QBrush(color)}) {
    painter.setBrush(brush);
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 3, 3);
  }
  painter.restore();
}

QIcon swatch_icon(QColor color, QSize size) {
  const double density = qApp->devicePixelRatio();
  QPixmap pixels(size * density);
  pixels.setDevicePixelRatio(density);
  pixels.fill(Qt::transparent);
  QPainter painter(&pixels);
  paint_swatch(painter, QRect({}, size), color);
  painter.end();
  return pixels;
}

QColor color_of(const std::vector<double>& numbers) {
  const auto channel = [&](std::size_t i) {
    // In this order, NaN becomes 0.
    return i < numbers.size() ? static_cast<float>(std::min(std::max(0.0, numbers[i]), 1.0)) : 1;
  };
  return QColor::fromRgbF(channel(0), channel(1), channel(2), channel(3));
}

ElidedLabel::ElidedLabel(const QString& text) : QLabel(text) {
  setTextFormat(Qt::PlainText);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
}

void ElidedLabel::paintEvent(QPaintEvent*) {
  QPainter(this).drawText(rect(), static_cast<int>(alignment()),
                          fontMetrics().elidedText(text(), Qt::ElideRight, width()));
}

ValueField::ValueField(const QString& name, std::function<void(const QString&)> typed) {
  setObjectName(name);
  setAcceptDrops(false);
  setFont(theme::code_font());
  connect(this, &QLineEdit::editingFinished, this, [this, typed = std::move(typed)] {
    if (!isModified()) return;
    setModified(false);
    typed(text().trimmed());
  });
}

bool ValueField::show_value(const QString& text) {
  if (isModified() || this->text() == text) return false;
  setText(text);
  setCursorPosition(0);
  return true;
}

void finish_typing(const QWidget& outer) {
  if (auto* field = qobject_cast<QLineEdit*>(outer.focusWidget())) Q_EMIT field->editingFinished();
}

Choice::Choice(const QString& name, const QStringList& items, std::function<void(int)> chosen) {
  setObjectName(name);
  setProperty("choice", true);
  setItemDelegate(new QStyledItemDelegate(this));
  setSizeAdjustPolicy(AdjustToContents);
  setFocusPolicy(Qt::TabFocus);
  setMaxVisibleItems(20);
  addItems(items);
  connect(this, &QComboBox::activated, this, std::move(chosen));
}

void Choice::paintEvent(QPaintEvent* event) {
  QComboBox::paintEvent(event);
  QPainter painter(this);
  icon(Icon::down, theme::dim).paint(&painter, QRect(width() - 20, height() / 2 - 7, 14, 14));
}

void Choice::wheelEvent(QWheelEvent* event) { event->ignore(); }

Slider::Slider(const QString& name, std::function<void(int)> moved) : QSlider(Qt::Horizontal) {
  setObjectName(name);
  setAccessibleName(name);
  setFocusPolicy(Qt::StrongFocus);
  connect(this, &QSlider::actionTriggered, this,
          [this, moved = std::move(moved)] { moved(sliderPosition()); });
}

void Slider::wheelEvent(QWheelEvent* event) { event->ignore(); }

}  // namespace whorl::studio

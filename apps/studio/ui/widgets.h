#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSlider>
#include <QToolButton>
#include <functional>

#include "ui/icons.h"

// Small parts that the panels share. `name` is the object's name, which tests find it by.

namespace whorl::studio {

using Callback = std::function<void()>;

QToolButton* icon_button(Icon shape, const QString& name, const QString& tip, Callback clicked);
QPushButton* text_button(const QString& text, Callback clicked);
/// Its text is never taken for markup.
QLabel* plain_label(const QString& text = {}, const QString& name = {});
QLabel* dim_label(const QString& text = {}, const QString& name = {});
QLabel* panel_title(const QString& text);
/// Dropped files go past it, to the window.
QLineEdit* text_field(const QString& name);

/// Lays these out in `parent`, if there is one. A null part is a gap that stretches.
QHBoxLayout* row_of(QWidget* parent, std::initializer_list<QWidget*> parts, QMargins margins = {},
                    int spacing = 6);
QVBoxLayout* column_of(QWidget* parent, std::initializer_list<QWidget*> parts);
/// A row of the usual height, for the top of a panel.
QWidget* bar_of(std::initializer_list<QWidget*> parts);

/// Puts a question, and returns the answer. Enter gives the first, and Esc "Cancel".
QString ask(QWidget* parent, const QString& question, const QStringList& answers);

/// Sets a property that the style sheet looks at.
void set_look(QWidget* widget, const char* property, bool value);
void fill_with(QWidget* widget, QColor color);
/// A tool tip that shows any text as it is.
QString plain_tip(const QString& text);
/// A colour over a checkerboard.
void paint_swatch(QPainter& painter, const QRectF& rect, QColor color);
QIcon swatch_icon(QColor color, QSize size);
/// Components from 0 to 1, clamped. The fourth, alpha, is optional.
QColor color_of(const std::vector<double>& numbers);

/// A label that is cut short where it does not fit.
class ElidedLabel : public QLabel {
 public:
  explicit ElidedLabel(const QString& text = {});

 protected:
  void paintEvent(QPaintEvent* event) override;
};

/// A field that passes on what was typed in it, trimmed, when the typing is finished.
class ValueField : public QLineEdit {
 public:
  ValueField(const QString& name, std::function<void(const QString&)> typed);

  /// Leaves alone what the user is typing. True if the text has changed.
  bool show_value(const QString& text);
};

/// Makes the field that is being typed in within `outer` take effect, as Enter would.
void finish_typing(const QWidget& outer);

// These two leave the wheel to the panel that they scroll in.

class Choice : public QComboBox {
 public:
  Choice(const QString& name, const QStringList& items, std::function<void(int)> chosen);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
};

class Slider : public QSlider {
 public:
  /// `moved` hears only of the user's changes.
  Slider(const QString& name, std::function<void(int)> moved);

 protected:
  void wheelEvent(QWheelEvent* event) override;
};

}  // namespace whorl::studio

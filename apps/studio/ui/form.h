#pragma once

#include <QGridLayout>
#include <QScrollArea>
#include <QVariantMap>
#include <vector>

#include "ui/widgets.h"

namespace whorl::studio {

/// Fields under headings, two to a line. Those that are hidden leave no gap.
class Form : public QScrollArea {
 public:
  enum class Width : std::uint8_t { half, whole };

  Form();

  /// It shows while any of the fields after it does.
  void add_heading(const QString& text);
  /// `field` is a text field, a check box or a menu, or holds one.
  void add(const QString& title, QWidget* field, const QString& tip = {},
           Width width = Width::half);
  /// A paragraph across the whole form, which can be selected.
  void add_text(QLabel* text);
  void set_shown(const QWidget* field, bool shown);
  [[nodiscard]] bool is_shown(const QWidget* field) const;

  /// What the user has put in the fields, by their names.
  [[nodiscard]] QVariantMap choices() const;
  void restore(const QVariantMap& choices);

  /// The user has changed a field.
  Callback on_edit = [] {};

 private:
  struct Line {
    QLabel* title = nullptr;   ///< A paragraph has none.
    QWidget* field = nullptr;  ///< A heading has none.
    Width width = Width::whole;
    bool is_shown = true;
  };

  void arrange();

  QGridLayout* grid_ = new QGridLayout;
  std::vector<Line> lines_;
};

/// A path as it was typed, made absolute.
QString typed_path(const QLineEdit& field);
/// Sets a field as if the user had typed in it.
void fill_in(QLineEdit& field, const QString& text);

}  // namespace whorl::studio

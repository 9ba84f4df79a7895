#pragma once

#include "model/session.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// One parameter's name, its controls, and a button that resets it.
class ParameterRow : public QWidget {
 public:
  ParameterRow(Session& session, Parameter parameter, const QString& title);

  [[nodiscard]] const Parameter& parameter() const { return parameter_; }

  /// The width that shows the whole name.
  [[nodiscard]] int whole_name_width() const { return name_->sizeHint().width(); }
  void set_name_width(int width) { name_->setFixedWidth(width); }

  /// `chosen` is the user's text for it, if there is one.
  void sync(const std::optional<std::string>& chosen);
  /// What it was in the last frame.
  virtual void show_numbers(const std::vector<double>& /*numbers*/) {}

 protected:
  virtual void show_text() {}
  void choose(const QString& text);
  void add_line(std::initializer_list<QWidget*> parts);
  /// A field that passes on what is typed, and resets the parameter if that is nothing.
  ValueField* add_field(const QString& name, int width,
                        const std::function<void(const QString&)>& typed);

  /// The user's, or else the default.
  [[nodiscard]] const QString& text() const { return text_; }
  [[nodiscard]] bool is_chosen() const { return !reset_->isHidden(); }

 private:
  Session& session_;
  Parameter parameter_;
  QString text_;
  QVBoxLayout* lines_ = column_of(nullptr, {});
  QLabel* name_;
  QToolButton* reset_;
};

/// The kind of row that suits the parameter's type.
ParameterRow* make_parameter_row(Session& session, const Parameter& parameter,
                                 const QString& title);

}  // namespace whorl::studio

#pragma once

#include <QGridLayout>
#include <QScrollArea>

#include "ui/defaults_button.h"
#include "ui/parameter_row.h"

namespace whorl::studio {

/// The controls for the parameters of the input or of one layer.
class ParameterPanel : public QWidget {
 public:
  /// `above` goes before the parameters, and scrolls with them.
  ParameterPanel(Session& session, QWidget* above, Callback save_values);

  /// Each of these follows a change in the session.
  void sync_program();
  void sync_tuning();
  void sync_numbers(const Picture& picture);

  /// Shows the parameters of this layer, or with an empty name those of the whole input.
  void show_layer(const std::string& layer);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  [[nodiscard]] int name_width() const;
  void arrange_rows();
  void fit_title();

  Session& session_;
  std::string layer_;
  QWidget* above_;
  QLabel* title_ = panel_title("Parameters");
  QScrollArea* scroll_ = new QScrollArea;
  QGridLayout* grid_ = new QGridLayout;
  QLabel* hint_ = dim_label({}, "hint");
  QToolButton* reset_;
  QPushButton* save_;
  DefaultsButton* defaults_ = new DefaultsButton(session_);
  std::vector<ParameterRow*> rows_;
  std::string rows_prefix_;
  int columns_ = 0;
  std::map<std::string, std::vector<double>> numbers_;
};

}  // namespace whorl::studio

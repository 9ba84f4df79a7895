#pragma once

#include <QGridLayout>
#include <QScrollArea>

#include "ui/parameter_row.h"

namespace whorl::studio {

/// The controls for the parameters of the input or of one layer.
class ParameterPanel : public QWidget {
 public:
  ParameterPanel(Session& session, Callback save_values);

  /// Each of these follows a change in the session.
  void sync_program();
  void sync_tuning();
  void sync_numbers(const Picture& picture);

  /// Gives the file to the slot that has `target` in it, or else to the likeliest sampler.
  void drop_texture(const QString& file, const QWidget* target);

  /// Shows the parameters of this layer, or with an empty name those of the whole input.
  void show_layer(const std::string& layer);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void arrange_rows();

  Session& session_;
  std::string layer_;
  QScrollArea* scroll_ = new QScrollArea;
  QGridLayout* grid_ = new QGridLayout;
  QLabel* hint_ = dim_label({}, "hint");
  QPushButton* reset_;
  QPushButton* save_;
  std::vector<ParameterRow*> rows_;
  std::string rows_prefix_;
  int columns_ = 0;
  std::map<std::string, std::vector<double>> numbers_;
};

}  // namespace whorl::studio

#pragma once

#include <QDialog>
#include <QListWidget>

#include "model/tasks.h"
#include "ui/widgets.h"
#include "whorl/templates.h"

namespace whorl::studio {

/// Asks for a template and a name, and writes the file. It never overwrites one.
class NewDialog : public QDialog {
 public:
  /// `folder` is where it proposes to write. If that is empty, it proposes the last one.
  NewDialog(const QString& folder, QWidget* parent);

  /// The file, once the dialog has been accepted.
  [[nodiscard]] QString path() const;

  void accept() override;

 private:
  void lay_out();
  [[nodiscard]] const Template& chosen() const { return templates_.at(list_->currentRow()); }
  void show_chosen();
  void draw_preview();
  void choose_folder();
  /// Says what is wrong with the name or the folder, if anything is.
  void check();

  std::vector<Template> templates_ = templates();
  QListWidget* list_ = new QListWidget;
  QLabel* preview_ = plain_label({}, "template picture");
  QLabel* summary_ = plain_label({}, "template summary");
  QLineEdit* name_ = text_field("file name");
  QLabel* ending_ = dim_label({}, "ending");
  QLineEdit* folder_ = text_field("folder");
  QLabel* fault_ = plain_label({}, "fault");
  QPushButton* create_ = text_button("Create", [this] { accept(); });
  bool is_named_ = false;  ///< The user has typed a name, so none is proposed.
  Tasks tasks_;
};

}  // namespace whorl::studio

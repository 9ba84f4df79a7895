#pragma once

#include <QCheckBox>
#include <QDialog>
#include <QFormLayout>
#include <QPlainTextEdit>
#include <QProgressBar>

#include "model/export_job.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// Writes what the session shows to a file, and gives the command that does the same.
class ExportDialog : public QDialog {
 public:
  /// The session has a stage.
  ExportDialog(Session& session, QWidget* parent);

  /// Stops an export that is running, or else closes.
  void reject() override;

 private:
  void make_form();
  void choose_format(int index);
  void browse();
  [[nodiscard]] QString output() const;
  [[nodiscard]] bool is_still() const;
  /// Nothing if a field cannot be read. That field is marked.
  std::optional<ExportChoices> read_choices();
  void sync();
  [[nodiscard]] bool may_replace(const QString& path);
  void start();
  void finish(const Result<>& result, const QStringList& warnings);
  void set_running(bool running);
  void say(const QString& text, QColor color = theme::dim);

  Session& session_;
  InputLog input_ = session_.playback.input();  ///< As it was when the dialog opened.
  QWidget* form_box_ = new QWidget;
  QFormLayout* form_ = new QFormLayout(form_box_);
  Choice* format_ = nullptr;
  Choice* samples_ = nullptr;
  QLineEdit* file_ = text_field("file");
  QLineEdit* size_ = text_field("export size");
  QLineEdit* start_ = text_field("start");
  QLineEdit* duration_ = text_field("duration");
  QLineEdit* fps_ = text_field("fps");
  QLineEdit* frames_ = text_field("frames");
  QLineEdit* columns_ = text_field("columns");
  QLineEdit* background_ = text_field("background");
  QCheckBox* pointer_ = new QCheckBox("Replay what I did with them");
  QPlainTextEdit* command_ = new QPlainTextEdit;
  QLabel* caveat_ = dim_label({}, "caveat");
  QLabel* status_ = plain_label({}, "status");
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* export_ = text_button("Export", [this] { start(); });
  QPushButton* close_ = text_button("Close", [this] { reject(); });
  QString agreed_;  ///< A file that the user has agreed to replace.
  CancelFlag running_;
  Tasks tasks_;
};

}  // namespace whorl::studio

#pragma once

#include <QDialog>
#include <QProgressBar>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/export_page.h"

namespace whorl::studio {

/// Writes what the session shows to a file or for an engine, and gives the command that does the
/// same.
class ExportDialog : public QDialog {
 public:
  /// The session has a stage.
  ExportDialog(Session& session, QWidget* parent);

  /// Stops an export that is running, or else closes.
  void reject() override;

 private:
  [[nodiscard]] ExportPage& page() const;
  void lay_out();
  void sync();
  /// The command follows the session too, so it is shown again once a compilation has ended.
  void show_command(const QString& command);
  void preview();
  void start();
  void finish(const Outcome& outcome, const QString& success);
  void set_running(bool running);
  void say(const QString& text, QColor color = theme::dim);

  Session& session_;
  QTabBar* tabs_ = new QTabBar;
  QStackedWidget* pages_ = new QStackedWidget;
  QLineEdit* command_ = text_field("command");
  QLabel* caveat_ = dim_label({}, "caveat");
  QLabel* status_ = plain_label({}, "status");
  QProgressBar* progress_ = new QProgressBar;
  QPushButton* export_ = text_button("Export", [this] { start(); });
  QPushButton* close_ = text_button("Close", [this] { reject(); });
  CancelFlag running_;
  /// A preview waits for a pause in the typing.
  Alarm previewing_{200, [this] { preview(); }};
  /// An export waits for the last edit to be compiled.
  Alarm waiting_{20, [this] { start(); }};
};

}  // namespace whorl::studio

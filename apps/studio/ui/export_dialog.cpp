#include "ui/export_dialog.h"

#include <QClipboard>
#include <QGuiApplication>

#include "ui/engine_page.h"
#include "ui/file_page.h"

namespace whorl::studio {

ExportDialog::ExportDialog(Session& session, QWidget* parent) : QDialog(parent), session_(session) {
  setWindowTitle("Export");
  session.playback.stop_recording();
  const std::initializer_list<std::pair<const char*, ExportPage*>> kinds = {
      {"As a picture, animation or sheet", new FilePage(session)},
      {"For an engine", new EnginePage(session)}};
  for (const auto& [title, one] : kinds) {
    tabs_->addTab(title);
    pages_->addWidget(one);
    one->form->on_edit = [this] { sync(); };
  }
  connect(tabs_, &QTabBar::currentChanged, this, [this](int index) {
    page().drop_preview();
    pages_->setCurrentIndex(index);
    sync();
  });
  lay_out();
  set_running(false);
  sync();
}

void ExportDialog::lay_out() {
  tabs_->setObjectName("export kind");
  tabs_->setDrawBase(false);
  tabs_->setExpanding(false);
  command_->setReadOnly(true);
  command_->setFont(theme::code_font(11));
  command_->setFocusPolicy(Qt::ClickFocus);
  progress_->setObjectName("progress");
  progress_->setTextVisible(false);
  QSizePolicy keeps_room = progress_->sizePolicy();
  keeps_room.setRetainSizeWhenHidden(true);
  progress_->setSizePolicy(keeps_room);
  export_->setDefault(true);
  status_->setWordWrap(true);
  caveat_->setFont(theme::text_font(12));
  QPushButton* copy = text_button("Copy", [this] {
    QGuiApplication::clipboard()->setText(command_->text());
    say("The command is on the clipboard.");
  });
  copy->setFlat(true);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(20, 4, 20, 14);
  column->setSpacing(6);
  column->addLayout(row_of(nullptr, {tabs_, nullptr, caveat_}));
  column->addSpacing(6);
  column->addWidget(pages_, 1);
  column->addLayout(row_of(nullptr, {dim_label("The same as a command"), command_, copy}, {}, 10));
  column->addWidget(progress_);
  QHBoxLayout* last = row_of(nullptr, {status_, close_, export_});
  last->setStretchFactor(status_, 1);
  column->addLayout(last);
  const QSize room = parentWidget()->window()->size();
  resize((room * 0.75).expandedTo({1040, 660}).boundedTo(room - QSize(24, 40)));
}

ExportPage& ExportDialog::page() const {
  return dynamic_cast<ExportPage&>(*pages_->currentWidget());
}

void ExportDialog::show_command(const QString& command) {
  command_->setText(command);
  command_->setCursorPosition(0);
  command_->setToolTip(plain_tip(command));
}

void ExportDialog::sync() {
  const ExportPage::Plan plan = page().plan();
  show_command(plan.command);
  export_->setEnabled(!plan.refusal);
  say(plan.refusal.value_or(""), theme::error);
  page().drop_preview();
  plan.refusal ? previewing_.stop() : previewing_.start();
}

void ExportDialog::preview() {
  if (session_.is_building()) return previewing_.start();
  caveat_->setText(session_.has_errors()
                       ? "The code has an error, so this is the last version that worked."
                   : session_.workspace.has_unsaved()
                       ? "This has your unsaved edits. The command reads the saved files."
                       : "");
  show_command(page().plan().command);
  page().start_preview();
}

void ExportDialog::start() {
  if (running_ || !export_->isEnabled()) return;
  if (session_.is_building()) return waiting_.start();
  show_command(page().plan().command);
  previewing_.stop();
  if (!page().has_preview()) page().drop_preview();
  running_ = make_cancel_flag();
  set_running(true);
  say("Exporting…");
  const auto show_progress = [this](std::int64_t done, std::int64_t steps) {
    progress_->setRange(0, static_cast<int>(steps));
    progress_->setValue(static_cast<int>(done));
    if (!*running_) say(QString("Exporting… %1 of %2").arg(done).arg(steps));
  };
  page().start_export({running_, show_progress, std::bind_front(&ExportDialog::finish, this)});
}

void ExportDialog::finish(const Outcome& outcome, const QString& success) {
  const bool cancelled = *std::exchange(running_, nullptr);
  set_running(false);
  if (!page().has_preview()) previewing_.start();
  if (outcome.error) return cancelled ? say("Cancelled.") : say(*outcome.error, theme::error);
  say(success, theme::accent);
  page().show_notes(outcome.notes);
}

void ExportDialog::set_running(bool running) {
  page().form->setEnabled(!running);
  page().view->set_paused(running);
  tabs_->setEnabled(!running);
  export_->setEnabled(!running);
  close_->setText(running ? "Cancel" : "Close");
  progress_->setRange(0, 0);
  progress_->setVisible(running);
}

void ExportDialog::reject() {
  if (!running_) return QDialog::reject();
  *running_ = true;
  say("Stopping…");
}

void ExportDialog::say(const QString& text, QColor color) {
  const QString style = "color: " + color.name();
  if (status_->styleSheet() != style) status_->setStyleSheet(style);
  status_->setText(text);
}

}  // namespace whorl::studio

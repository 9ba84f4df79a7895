#include "ui/export_page.h"

#include <QLocale>
#include <QSettings>

#include "model/drafts.h"
#include "model/strings.h"

namespace whorl::studio {

ExportPage::ExportPage(Session& session, const QString& name)
    : session_(session),
      settings_key_("exports/" + digest_of(session.workspace.main().path().toUtf8()) + '/' + name) {
}

ExportPage::~ExportPage() {
  if (previewing_) *previewing_ = true;
  QVariantMap choices = form->choices();
  for (const QString& name : not_remembered_) choices.remove(name);
  QSettings().setValue(settings_key_, choices);
}

void ExportPage::finish_page() {
  for (QLabel* label : {summary_, notes_}) {
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
  notes_->setFont(theme::text_font(12));
  notes_->hide();
  auto* beside = new QWidget;
  QVBoxLayout* column = column_of(beside, {view, summary_, notes_});
  column->setStretchFactor(view, 1);
  column->setSpacing(6);
  column->setContentsMargins(0, 0, 0, 4);
  row_of(this, {form, beside}, {}, 10);
  form->restore(QSettings().value(settings_key_).toMap());
}

void ExportPage::drop_preview() {
  if (previewing_) *std::exchange(previewing_, nullptr) = true;
  has_preview_ = false;
  view->set_paused(true);
  summary_->setEnabled(false);
  notes_->setEnabled(false);
}

CancelFlag ExportPage::begin_preview() {
  drop_preview();
  summary_->setText("Making a preview…");
  return previewing_ = make_cancel_flag();
}

void ExportPage::show_summary(const QString& summary, const Outcome& outcome) {
  has_preview_ = true;
  summary_->setText(outcome.error.value_or(summary));
  summary_->setStyleSheet(outcome.error ? "QLabel:enabled { color: " + theme::error.name() + " }"
                                        : "");
  summary_->setEnabled(true);
  show_notes(outcome.notes);
}

void ExportPage::show_notes(const QStringList& notes) {
  // More would crowd out the preview, so they go in the tip.
  constexpr qsizetype most_notes = 3;
  QStringList lines;
  for (const QString& note : notes.mid(0, most_notes)) lines << "Note: " + note;
  if (notes.size() > most_notes) lines << QString("Point here for all %1 notes.").arg(notes.size());
  notes_->setText(lines.join('\n'));
  notes_->setToolTip(plain_tip(notes.join('\n')));
  notes_->setVisible(!lines.isEmpty());
  notes_->setEnabled(true);
}

ExportPage::Plan ExportPage::refuse(QWidget* field, const QString& reason) {
  marked_ = field;
  if (field == nullptr) return {.refusal = reason};
  set_look(field, "wrong", true);
  const QString title = field->accessibleName();
  return {.refusal = title.isEmpty() ? reason : title + ": " + reason};
}

void ExportPage::clear_mark() {
  if (QWidget* field = std::exchange(marked_, nullptr)) set_look(field, "wrong", false);
}

QDir ExportPage::usual_folder() const { return session_.workspace.main().folder(); }

QString ExportPage::usual_name() const {
  return QFileInfo(session_.workspace.main().name_as_file()).completeBaseName();
}

bool ExportPage::may_replace(const QStringList& names) {
  if (names.isEmpty()) return true;
  constexpr qsizetype most_names = 6;
  const qsizetype others = names.size() - most_names;
  const QString list = names.mid(0, most_names).join(", ") +
                       (others > 0 ? QString(" and %1 more").arg(others) : QString());
  return ask(this, "Replace " + list + "?", {"Cancel", "Replace"}) == "Replace";
}

QString bytes_text(qint64 bytes) {
  return QLocale::c().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

}  // namespace whorl::studio

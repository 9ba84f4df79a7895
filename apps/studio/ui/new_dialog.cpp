#include "ui/new_dialog.h"

#include <QDir>
#include <QFileDialog>
#include <QGridLayout>
#include <QSettings>

#include "model/files.h"
#include "model/stage.h"
#include "model/strings.h"

namespace whorl::studio {
namespace {

constexpr QSize template_picture(400, 225);

QImage draw_template(const Template& chosen, QSize size) {
  const Result<Program> program =
      Program::load_text(chosen.source, "new" + std::string(chosen.ending), {.stand_ins = true});
  constexpr double seconds = 0.5;
  return draw_thumbnail(program, {}, {size.width(), size.height()}, seconds);
}

}  // namespace

NewDialog::NewDialog(const QString& folder, QWidget* parent) : QDialog(parent) {
  setWindowTitle("New file");
  const QSettings settings;
  QString start = folder.isEmpty() ? settings.value("new/folder").toString() : folder;
  if (start.isEmpty() || !QFileInfo(start).isDir()) start = QDir::currentPath();
  folder_->setText(start);
  list_->setObjectName("templates");
  for (const Template& one : templates_) list_->addItem(qt(one.title));
  lay_out();
  connect(list_, &QListWidget::currentRowChanged, this, [this] { show_chosen(); });
  connect(list_, &QListWidget::itemDoubleClicked, this, [this] { accept(); });
  connect(name_, &QLineEdit::textEdited, this, [this] { is_named_ = true; });
  for (const QLineEdit* field : {name_, folder_}) {
    connect(field, &QLineEdit::textChanged, this, [this] { check(); });
  }
  const auto last = std::ranges::find(templates_, utf8(settings.value("new/template").toString()),
                                      &Template::name);
  list_->setCurrentRow(last != templates_.end() ? static_cast<int>(last - templates_.begin()) : 0);
  name_->setFocus();
  name_->selectAll();
}

void NewDialog::lay_out() {
  list_->setFixedWidth(190);
  list_->setStyleSheet(QString("QListWidget, QScrollBar { background: %1 }"
                               "QListWidget { border-radius: 6px; padding: 4px }")
                           .arg(theme::paper.name()));
  preview_->setFixedSize(template_picture);
  fill_with(preview_, theme::canvas);
  summary_->setWordWrap(true);
  summary_->setAlignment(Qt::AlignTop);
  summary_->setFixedHeight(2 * summary_->fontMetrics().lineSpacing() + 4);
  fault_->setStyleSheet("color: " + theme::error.name());
  fault_->setWordWrap(true);
  fault_->setAlignment(Qt::AlignTop);
  fault_->setFixedHeight(summary_->height());
  create_->setDefault(true);

  auto* fields = new QGridLayout;
  fields->addWidget(dim_label("Name"), 0, 0);
  fields->addWidget(name_, 0, 1);
  fields->addWidget(ending_, 0, 2);
  fields->addWidget(dim_label("Folder"), 1, 0);
  fields->addWidget(folder_, 1, 1);
  fields->addWidget(text_button("Choose…", [this] { choose_folder(); }), 1, 2);
  QVBoxLayout* column = column_of(nullptr, {preview_, summary_, fault_});
  column->setSpacing(10);
  column->insertLayout(2, fields);
  column->addLayout(
      row_of(nullptr, {nullptr, text_button("Cancel", [this] { reject(); }), create_}));
  QHBoxLayout* row = row_of(this, {list_}, {16, 16, 16, 16}, 16);
  row->addLayout(column);
  row->setSizeConstraint(QLayout::SetFixedSize);
}

QString NewDialog::path() const {
  QString name = name_->text().trimmed();
  const QString ending = qt(chosen().ending);
  if (!name.endsWith(ending, Qt::CaseInsensitive)) name += ending;
  QString folder = folder_->text();
  if (folder == "~" || folder.startsWith("~/")) folder.replace(0, 1, QDir::homePath());
  return QDir(folder).absoluteFilePath(name);
}

void NewDialog::show_chosen() {
  const QString ending = qt(chosen().ending);
  summary_->setText(qt(chosen().summary));
  ending_->setText(ending);
  if (!is_named_) {
    const QString stem = chosen().name == "scene" ? "scene" : "shader";
    name_->setText(QFileInfo(unused_path(folder_->text(), stem + ending)).completeBaseName());
  }
  check();
  draw_preview();
}

void NewDialog::draw_preview() {
  const QSize size = template_picture * devicePixelRatio();
  tasks_.run([one = chosen(), size] { return draw_template(one, size); },
             [this, row = list_->currentRow()](QImage image) {
               image.setDevicePixelRatio(devicePixelRatio());
               if (row == list_->currentRow()) preview_->setPixmap(QPixmap::fromImage(image));
             });
}

void NewDialog::choose_folder() {
  const QString folder = QFileDialog::getExistingDirectory(this, "Folder", folder_->text());
  if (!folder.isEmpty()) folder_->setText(folder);
}

void NewDialog::check() {
  const bool is_taken = QFileInfo::exists(path()) || QFileInfo(path()).isSymLink();
  fault_->setText(is_taken ? file_name(path()) + " is there already. Choose another name." : "");
  set_look(name_, "wrong", is_taken);
  create_->setEnabled(!is_taken && !name_->text().trimmed().isEmpty());
}

void NewDialog::accept() {
  check();
  if (!create_->isEnabled()) return;
  if (const Result<> written = write_template(chosen(), utf8(path())); !written) {
    return fault_->setText(qt(written.errors()[0].message));
  }
  QSettings settings;
  settings.setValue("new/folder", folder_of(path()));
  settings.setValue("new/template", qt(chosen().name));
  QDialog::accept();
}

}  // namespace whorl::studio

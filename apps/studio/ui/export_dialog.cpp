#include "ui/export_dialog.h"

#include <QClipboard>
#include <QDir>
#include <QFileDialog>
#include <QGuiApplication>
#include <QRegularExpression>

#include "model/strings.h"
#include "model/wording.h"
#include "ui/view_bar.h"

namespace whorl::studio {
namespace {

struct ExportFormat {
  const char* label;
  const char* ending;
  bool moves = true;
};

/// An ending that ends with another comes after it.
constexpr std::array<ExportFormat, 11> export_formats = {{{"PNG picture", ".png", false},
                                                          {"JPEG picture", ".jpg", false},
                                                          {"EXR picture, in floats", ".exr", false},
                                                          {"GIF animation", ".gif"},
                                                          {"WebP animation", ".webp"},
                                                          {"APNG animation", ".apng"},
                                                          {"MP4 video", ".mp4"},
                                                          {"WebM video", ".webm"},
                                                          {"MOV video", ".mov"},
                                                          {"Numbered PNG frames", "-%04d.png"},
                                                          {"Sprite sheet", "-sheet.png"}}};
constexpr int gif_format = 3;
constexpr int sheet_format = export_formats.size() - 1;

std::optional<int> format_of(const QString& file) {
  for (int i = sheet_format; i >= 0; --i) {
    if (file.endsWith(export_formats[i].ending, Qt::CaseInsensitive)) return i;
  }
  return std::nullopt;
}

/// The place for a frame's number in a file's name, by the rule of ExportOptions::output.
const QRegularExpression& frame_number() {
  static const QRegularExpression pattern(R"(%0\d{0,2}d|%\d?d(?![A-Za-z]|[^\x00-\x7f]))");
  return pattern;
}

/// The files that an export to `path` could replace.
QStringList files_in_the_way(const QString& path, bool is_sheet) {
  const QFileInfo file(path);
  QStringList names = {file.fileName()};
  if (is_sheet) names << file.completeBaseName() + ".json" << file.completeBaseName() + ".tres";
  const QStringList around = file.fileName().split(frame_number());
  const QRegularExpression numbered(
      QRegularExpression::anchoredPattern(QRegularExpression::escape(around.front()) + R"(\d+)" +
                                          QRegularExpression::escape(around.back())));
  if (around.size() > 1) names = file.dir().entryList(QDir::Files).filter(numbered);
  names.removeIf([&](const QString& name) { return !file.dir().exists(name); });
  return names;
}

}  // namespace

ExportDialog::ExportDialog(Session& session, QWidget* parent) : QDialog(parent), session_(session) {
  setWindowTitle("Export");
  input_.stamp(session.playback.seconds());
  make_form();
  command_->setObjectName("command");
  command_->setReadOnly(true);
  command_->setFont(theme::code_font(11));
  command_->setFixedHeight(76);
  command_->setFocusPolicy(Qt::ClickFocus);
  progress_->setObjectName("progress");
  progress_->setTextVisible(false);
  export_->setDefault(true);
  for (QLabel* label : {status_, caveat_}) label->setWordWrap(true);
  QPushButton* copy = text_button("Copy", [this] {
    QGuiApplication::clipboard()->setText(command_->toPlainText());
    say("The command is on the clipboard.");
  });
  copy->setFlat(true);

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(20, 20, 20, 16);
  column->setSizeConstraint(QLayout::SetFixedSize);
  column->addWidget(form_box_);
  column->addSpacing(6);
  column->addLayout(row_of(nullptr, {dim_label("The same as a command"), nullptr, copy}));
  for (QWidget* part : std::initializer_list<QWidget*>{command_, caveat_, progress_})
    column->addWidget(part);
  QHBoxLayout* last = row_of(nullptr, {status_, close_, export_}, {0, 8, 0, 0});
  last->setStretchFactor(status_, 1);
  column->addLayout(last);

  const Document& input = session.workspace.main();
  const QDir folder = is_built_in(input.path()) ? QDir::current() : QDir(folder_of(input.path()));
  file_->setText(folder.filePath(QFileInfo(input.name_as_file()).completeBaseName() + ".png"));
  const bool moves = session.playback.is_playing() && session.playback.length();
  choose_format(!moves                                           ? 0
                : session.playback.stage()->facts().clip_seconds ? *format_of(".mp4")
                                                                 : gif_format);
  set_running(false);
}

void ExportDialog::make_form() {
  const Playback& playback = session_.playback;
  format_ = new Choice("format", {}, [this](int index) { choose_format(index); });
  for (const ExportFormat& format : export_formats) format_->addItem(format.label);
  samples_ = new Choice("samples", {"Off", "2 × 2 samples", "3 × 3 samples", "4 × 4 samples"},
                        [this](int) { sync(); });
  const bool is_chosen = playback.sizing().mode == Sizing::Mode::fixed;
  size_->setText(
      size_text(is_chosen ? playback.frame_size() : playback.stage()->facts().default_size));
  const double usual =
      playback.length() ? static_cast<double>(*playback.length()) / playback.fps() : 5;
  duration_->setPlaceholderText(QString::number(usual, 'g', 4));
  fps_->setPlaceholderText(playback.stage()->facts().clip_seconds
                               ? "The clip's"
                               : QString::number(session_.program()->declared().fps.value_or(30)));
  // At another rate, feedback would play out differently.
  if (playback.stage()->facts().feedback) fps_->setText(QString::number(playback.fps(), 'g', 17));
  frames_->setPlaceholderText("Enough to play smoothly");
  columns_->setText("4");
  background_->setPlaceholderText("None, or a colour such as black or #203040");
  pointer_->setObjectName("pointer");
  // Merely crossing a playing picture on the way to the Export button is not worth replaying.
  const std::vector<Event> done = input_.recording({1, 1});
  const bool only_hovered =
      std::ranges::count(done, Event::Kind::move, &Event::kind) == std::ssize(done);
  pointer_->setChecked(!playback.is_playing() || playback.stage()->facts().feedback ||
                       !only_hovered);

  form_box_->setFixedWidth(520);
  form_->setContentsMargins({});
  form_->setHorizontalSpacing(16);
  form_->addRow(dim_label("Format"), format_);
  form_->addRow(dim_label("File"),
                row_of(nullptr, {file_, text_button("Choose…", [this] { browse(); })}));
  const std::initializer_list<std::pair<const char*, QWidget*>> rows = {
      {"Size", size_},
      {"Time, in seconds", start_},
      {"Length, in seconds", duration_},
      {"Frames a second", fps_},
      {"Frames", frames_},
      {"Columns", columns_},
      {"Anti-aliasing", samples_},
      {"Background", background_},
      {"Pointer and keys", pointer_}};
  for (const auto& [title, field] : rows) form_->addRow(dim_label(title), field);
  form_->setRowVisible(pointer_, !done.empty());
  for (QLineEdit* field : form_box_->findChildren<QLineEdit*>()) {
    connect(field, &QLineEdit::textEdited, this, [this] { sync(); });
  }
  connect(pointer_, &QCheckBox::clicked, this, [this] { sync(); });
}

void ExportDialog::choose_format(int index) {
  QString file = file_->text();
  if (const std::optional<int> old = format_of(file))
    file.chop(qstrlen(export_formats[*old].ending));
  file_->setText(file + export_formats[index].ending);
  const double now = export_formats[index].moves ? 0 : session_.playback.seconds();
  if (!start_->isModified()) start_->setText(QString::number(now, 'g', 10));
  if (index == sheet_format && !size_->isModified() &&
      session_.playback.sizing().mode != Sizing::Mode::fixed) {
    size_->setText(size_text({256, 256}));
  }
  format_->setCurrentIndex(index);
  sync();
}

void ExportDialog::browse() {
  const QString file = QFileDialog::getSaveFileName(this, "Export to", output());
  if (file.isEmpty()) return;
  file_->setText(agreed_ = file);
  QFileInfo(file).suffix().isEmpty() ? choose_format(format_->currentIndex()) : sync();
}

QString ExportDialog::output() const {
  const QString typed = file_->text().trimmed();
  return QDir::current().absoluteFilePath(typed.startsWith("~/") ? QDir::homePath() + typed.mid(1)
                                                                 : typed);
}

bool ExportDialog::is_still() const {
  return !export_formats[format_->currentIndex()].moves && !output().contains(frame_number());
}

std::optional<ExportChoices> ExportDialog::read_choices() {
  bool is_good = true;
  const auto check = [&](QLineEdit* field, bool good) {
    set_look(field, "wrong", !good);
    is_good = is_good && good;
  };
  const auto number = [&](QLineEdit* field) -> std::optional<double> {
    bool read = false;
    const double value = field->text().replace(',', '.').toDouble(&read);
    const bool counts = form_->isRowVisible(field) && !field->text().trimmed().isEmpty();
    check(field, !counts || (read && value >= 0 && value <= 1e9));
    return counts && is_good ? std::optional(value) : std::nullopt;
  };
  const std::optional<Size> size = read_frame_size(size_->text());
  const QString background = background_->text().trimmed();
  check(size_, size.has_value());
  check(background_, background.isEmpty() || parse_color(utf8(background)));
  ExportChoices choices = {.output = output(),
                           .size = size.value_or(Size{1, 1}),
                           .start = number(start_).value_or(0),
                           .duration = number(duration_),
                           .fps = number(fps_),
                           .antialias = samples_->currentIndex() + 1,
                           .background = background};
  if (format_->currentIndex() == sheet_format) {
    choices.sheet_columns = static_cast<int>(number(columns_).value_or(4));
    if (const std::optional<double> frames = number(frames_))
      choices.frames = static_cast<int>(*frames);
  }
  if (pointer_->isChecked()) {
    choices.events = is_still() ? input_.events(choices.size) : input_.recording(choices.size);
  }
  return is_good ? std::optional(choices) : std::nullopt;
}

void ExportDialog::sync() {
  // A sheet may have any PNG file's name.
  const std::optional<int> named = format_of(file_->text());
  if (named && (named != 0 || format_->currentIndex() != sheet_format))
    format_->setCurrentIndex(*named);
  const bool is_sheet = format_->currentIndex() == sheet_format;
  const bool moves = !is_sheet && !is_still();
  form_->setRowVisible(duration_, moves);
  form_->setRowVisible(fps_, moves || session_.playback.stage()->facts().feedback);
  form_->setRowVisible(frames_, is_sheet);
  form_->setRowVisible(columns_, is_sheet);
  caveat_->setText(session_.has_errors()
                       ? "The code has an error, so this is the last version that worked."
                   : session_.workspace.has_unsaved()
                       ? "The command reads the files as they are saved, so save first."
                       : "");
  caveat_->setVisible(!caveat_->text().isEmpty());

  const std::optional<ExportChoices> choices = read_choices();
  export_->setEnabled(false);
  if (!choices) return say("The marked field cannot be read.", theme::error);
  const ExportJob job = plan_export(session_, *choices);
  command_->setPlainText(job.command);
  const Result<> valid = validate(job.options);
  export_->setEnabled(static_cast<bool>(valid));
  say(valid ? "" : worded(valid.errors()[0]), theme::error);
}

bool ExportDialog::may_replace(const QString& path) {
  QStringList names = files_in_the_way(path, format_->currentIndex() == sheet_format);
  if (path == agreed_) names.removeAll(file_name(path));
  if (names.isEmpty()) return true;
  const QString others = names.size() > 1 ? QString(" and %1 more").arg(names.size() - 1) : "";
  return ask(this, "Replace " + names[0] + others + "?", {"Cancel", "Replace"}) == "Replace";
}

void ExportDialog::start() {
  const std::optional<ExportChoices> choices = read_choices();
  if (running_ || !choices || !may_replace(choices->output)) return;
  running_ = make_cancel_flag();
  set_running(true);
  say("Exporting…");
  ExportJob job = plan_export(session_, *choices);
  job.options.on_progress = [this, reply = tasks_.replier()](std::int64_t done,
                                                             std::int64_t steps) {
    reply([this, done, steps] {
      progress_->setRange(0, static_cast<int>(steps));
      progress_->setValue(static_cast<int>(done));
      if (!*running_) say(QString("Exporting… %1 of %2").arg(done).arg(steps));
    });
  };
  const auto warnings = std::make_shared<QStringList>();
  job.render.monitor = {
      .on_diagnostic = [warnings](const Diagnostic& one) { *warnings << worded(one); },
      .cancel = running_.get()};
  tasks_.run([job, program = session_.playback.stage()->program(),
              cancel = running_] { return export_frames(program, job.render, job.options); },
             [this, warnings](const Result<>& result) { finish(result, *warnings); });
}

void ExportDialog::finish(const Result<>& result, const QStringList& warnings) {
  const bool cancelled = *std::exchange(running_, nullptr);
  set_running(false);
  if (result) {
    agreed_ = output();
    say("Saved " + file_name(output()), theme::accent);
    if (!warnings.isEmpty()) caveat_->setText("Note: " + warnings.join('\n'));
    if (!warnings.isEmpty()) caveat_->show();
  } else {
    cancelled ? say("Cancelled.") : say(worded(result.errors()[0]), theme::error);
  }
}

void ExportDialog::set_running(bool running) {
  form_box_->setEnabled(!running);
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

#include "ui/engine_page.h"

#include <QFileDialog>
#include <array>

#include "command.h"
#include "model/strings.h"
#include "ui/view_bar.h"
#include "values.h"

namespace whorl::studio {
namespace {

/// In the order of Target.
constexpr std::array target_labels = {"Godot 4",  "LÖVE",      "GameMaker", "Unity",
                                      "three.js", "Shadertoy", "A web page"};

QString check_result(const Conversion& conversion) {
  if (!conversion.agreement) return "Whorl has not compared the result with the original.";
  return QString::asprintf(
      "Whorl drew the original and the converted shaders: %.1f%% of pixels agree.",
      100 * *conversion.agreement);
}

}  // namespace

EnginePage::EnginePage(Session& session) : ExportPage(session, "engine") {
  const Playback& playback = session.playback;
  const RenderFacts& facts = playback.stage()->facts();
  for (const char* label : target_labels) target_->addItem(label);
  auto* place = new QWidget;
  row_of(place, {folder_, text_button("Choose…", [this] { browse(); })});
  name_->setPlaceholderText(usual_name());
  size_->setPlaceholderText(size_text(facts.default_size));
  if (playback.sizing().mode == Sizing::Mode::fixed)
    size_->setText(size_text(playback.frame_size()));
  // At another rate, feedback would play out differently.
  rate_->setPlaceholderText(QString::number(playback.fps(), 'g', 17));
  half_floats_->setObjectName("half floats");

  form->add("Engine", target_, {}, Form::Width::whole);
  form->add("Folder", place, "Where the files go, such as a folder of your game",
            Form::Width::whole);
  form->add("Name", name_, "What the files are called");
  form->add("Size", size_, "The size that it has until your game gives it another");
  form->add("Steps a second", rate_, "How often feedback advances");
  form->add("Half floats", half_floats_, "Enough for the buffers of trails and blurs",
            Form::Width::whole);
  form->set_shown(rate_, facts.feedback);
  form->add_heading("What is written");
  form->add_text(files_);
  form->add_heading("How to use it");
  form->add_text(steps_);
  finish_page();
}

void EnginePage::browse() {
  const QString folder =
      QFileDialog::getExistingDirectory(this, "Export into", usual_folder().path());
  if (folder.isEmpty()) return;
  fill_in(*folder_, folder);
  form->on_edit();
}

ConvertJob EnginePage::make_job() const {
  ConvertOptions options = {.target = static_cast<Target>(target_->currentIndex()),
                            .render = {.size = read_frame_size(size_->text())}};
  if (const QString name = name_->text().trimmed(); !name.isEmpty()) options.name = utf8(name);
  if (form->is_shown(rate_)) {
    const QString typed = rate_->text().trimmed().replace(',', '.');
    options.fps = cli::read_rate(utf8(typed.isEmpty() ? rate_->placeholderText() : typed));
  }
  options.half_floats = form->is_shown(half_floats_) && half_floats_->isChecked();
  return plan_conversion(session_, typed_path(*folder_), options);
}

ExportPage::Plan EnginePage::plan() {
  const int target = target_->currentIndex();
  if (!folder_->isModified())
    folder_->setText(usual_folder().filePath(usual_name() + '-' + qt(target_names().at(target))));
  form->set_shown(half_floats_, static_cast<Target>(target) == Target::godot);
  clear_mark();
  if (folder_->text().trimmed().isEmpty()) return refuse(folder_, "Choose a folder.");
  if (!size_->text().trimmed().isEmpty() && !read_frame_size(size_->text()))
    return refuse(size_, "expected a size such as 640x360");
  try {
    return {make_job().command};
  } catch (const cli::UsageError& error) {
    return refuse(rate_, qt(error.what()));
  }
}

void EnginePage::start_preview() {
  const CancelFlag cancel = begin_preview();
  tasks_.run([job = make_job(), cancel] { return try_conversion(job, cancel); },
             [this, cancel](const ConvertOutcome& done) {
               if (!is_wanted(cancel)) return;
               view->show_preview(done.preview);
               show_conversion(done);
             });
}

void EnginePage::show_conversion(const ConvertOutcome& done) {
  QStringList names;
  for (const std::filesystem::path& file : done.conversion.files)
    names << qt(file.filename().native());
  files_->setText(names.isEmpty() ? "None"
                                  : names.join(", ") + " (" + bytes_text(done.bytes) + ")");
  steps_->setText(qt(done.conversion.steps));
  show_summary(check_result(done.conversion), done.outcome);
}

void EnginePage::start_export(const Run& run) { convert(make_job(), run); }

void EnginePage::convert(const ConvertJob& job, const Run& run) {
  tasks_.run([job, cancel = run.cancel] { return run_conversion(job, cancel); },
             [this, job, run](const ConvertOutcome& done) {
               if (!done.in_the_way.isEmpty() && !*run.cancel) {
                 ConvertJob again = job;
                 again.options.replace = true;
                 if (may_replace(done.in_the_way)) return convert(again, run);
                 *run.cancel = true;
               }
               const std::size_t count = done.conversion.files.size();
               run.on_end(done.outcome,
                          QString("Saved %1 %2 in %3")
                              .arg(count)
                              .arg(count == 1 ? "file" : "files", QDir(job.folder).dirName()));
             });
}

}  // namespace whorl::studio

#include "ui/file_page.h"

#include <QFileDialog>
#include <QRegularExpression>
#include <algorithm>

#include "model/strings.h"
#include "model/wording.h"
#include "ui/view_bar.h"

namespace whorl::studio {
namespace {

/// As `whorl render` has it.
constexpr Size usual_cell = {256, 256};

bool has_cells(FrameLayout kind) {
  return kind == FrameLayout::sheet || kind == FrameLayout::strip;
}

/// How long an animation is when no option says.
std::optional<double> own_seconds(const Stage& stage) {
  const Declarations& declared = stage.program().declared();
  if (declared.duration) return declared.duration;
  return stage.facts().clip_seconds ? stage.facts().clip_seconds : declared.loop;
}

}  // namespace

FilePage::FilePage(Session& session) : ExportPage(session, "file") {
  make_form();
  const Playback& playback = session.playback;
  const bool moves = (playback.is_playing() || input_.kept_seconds()) && playback.length();
  const char* ending = !moves ? ".png" : playback.stage()->facts().clip_seconds ? ".mp4" : ".gif";
  file_->setText(usual_folder().filePath(usual_name() + ending));
  not_remembered_ = {"start", "pointer"};
  finish_page();
}

void FilePage::make_form() {
  for (const ExportFormat& format : export_formats()) format_->addItem(format.label);
  form->add("Format", format_, {}, Form::Width::whole);
  auto* place = new QWidget;
  row_of(place, {file_, text_button("Choose…", [this] { browse(); })});
  form->add("File", place, {}, Form::Width::whole);
  form->add("Pointer and keys", pointer_, {}, Form::Width::whole);
  form->add("Size", size_, "Of one frame, in pixels, before it is scaled");
  fields_ = add_option_fields(*form);

  const Playback& playback = session_.playback;
  input_.stamp(seconds_);
  const std::vector<Event> done = input_.recording({1, 1});
  // Merely crossing a playing picture on the way to the Export button is not worth replaying.
  const bool only_hovered =
      std::ranges::count(done, Event::Kind::move, &Event::kind) == std::ssize(done);
  pointer_->setObjectName("pointer");
  pointer_->setText(input_.kept_seconds() ? "Replay the recording" : "Replay what I did with them");
  pointer_->setChecked(input_.kept_seconds() || !playback.is_playing() ||
                       playback.stage()->facts().feedback || !only_hovered);
  form->set_shown(pointer_, !done.empty());

  const RenderFacts& facts = playback.stage()->facts();
  text_for(OptionId::fps)
      .setPlaceholderText(facts.clip_seconds
                              ? "The clip's"
                              : QString::number(session_.program()->declared().fps.value_or(30)));
  // At another rate, feedback would play out differently.
  if (facts.feedback) text_for(OptionId::fps).setText(QString::number(playback.fps(), 'g', 17));
}

const OptionField& FilePage::field_for(OptionId id) const {
  return *std::ranges::find(fields_, id, &OptionField::id);
}

QLineEdit& FilePage::text_for(OptionId id) const {
  return dynamic_cast<QLineEdit&>(*field_for(id).control);
}

void FilePage::choose_format(int index) { fill_in(*file_, with_format(file_->text(), index)); }

void FilePage::browse() {
  const QString file = QFileDialog::getSaveFileName(this, "Export to", typed_path(*file_));
  if (file.isEmpty()) return;
  fill_in(*file_, agreed_ = file);
  if (QFileInfo(file).suffix().isEmpty()) choose_format(format_->currentIndex());
  form->on_edit();
}

FrameLayout FilePage::layout_of_output() const {
  const FrameLayout kind = export_formats()[format_->currentIndex()].layout;
  return kind == FrameLayout::still && has_frame_number(utf8(file_->text()))
             ? FrameLayout::animation
             : kind;
}

void FilePage::suit_fields(FrameLayout kind) {
  const QString output = QString(has_frame_number(utf8(file_->text())) ? "%04d" : "a") +
                         export_formats()[format_->currentIndex()].ending;
  if (std::exchange(suited_, output) == output) return;
  suit_option_fields(fields_, *form, output, kind == FrameLayout::sheet);
  const auto show = [&](OptionId id, bool shown) { form->set_shown(field_for(id).line, shown); };
  for (const OptionId id : {OptionId::frames, OptionId::sheet_columns})
    show(id, kind == FrameLayout::sheet);
  for (const OptionId id : {OptionId::padding, OptionId::trim}) show(id, has_cells(kind));
  show(OptionId::fps, kind != FrameLayout::still || session_.playback.stage()->facts().feedback);
}

/// For the fields that the user has not touched.
void FilePage::propose_values(FrameLayout kind) {
  const Playback& playback = session_.playback;
  const Stage& stage = *playback.stage();
  const auto propose = [](QLineEdit& field, const QString& text) {
    if (!field.isModified() && field.text() != text) field.setText(text);
  };
  const bool has_own_size = stage.program().declared().size || stage.facts().image_sampler;
  propose(*size_, size_text(playback.sizing().mode == Sizing::Mode::fixed ? playback.frame_size()
                            : has_cells(kind) && !has_own_size ? usual_cell
                                                               : stage.facts().default_size));
  propose(text_for(OptionId::time),
          kind == FrameLayout::still && seconds_ > 0 ? QString::number(seconds_, 'g', 10) : "");
  const std::optional<double> recorded =
      pointer_->isChecked() ? input_.kept_seconds() : std::nullopt;
  QLineEdit& length = text_for(OptionId::duration);
  propose(length, recorded ? QString::number(*recorded, 'f', 2) : "");
  const std::optional<double> own = own_seconds(stage);
  length.setPlaceholderText(own || !has_cells(kind) ? QString::number(own.value_or(5), 'g', 4)
                                                    : "Automatic");
}

QStringList FilePage::option_words(FrameLayout kind) const {
  QStringList words;
  for (const OptionField& field : fields_) {
    if (form->is_shown(field.line)) words << field.word();
  }
  words.removeAll("");
  if (kind != FrameLayout::sheet) return words;
  QLineEdit& columns = text_for(OptionId::sheet_columns);
  if (columns.text().trimmed().isEmpty()) words << "--sheet=" + columns.placeholderText();
  // A number of frames is spread over a period, but cannot be given with a duration.
  if (!field_for(OptionId::frames).word().isEmpty())
    words.replaceInStrings(QRegularExpression("^--duration="), "--loop=");
  return words;
}

ExportJob FilePage::make_job() const {
  const FrameLayout kind = layout_of_output();
  const Size size = read_frame_size(size_->text()).value();
  ExportChoices choices = {typed_path(*file_), size, option_words(kind)};
  if (pointer_->isChecked())
    choices.events = kind == FrameLayout::still ? input_.events(size) : input_.recording(size);
  // To fit a number of bytes, the library may shrink a size that nobody has chosen.
  const bool is_chosen = size_->isModified() || !choices.events.empty() ||
                         session_.playback.sizing().mode == Sizing::Mode::fixed;
  const OptionField& most_bytes = field_for(OptionId::max_bytes);
  if (!is_chosen && form->is_shown(most_bytes.line) && !most_bytes.word().isEmpty())
    choices.size.reset();
  return plan_export(session_, choices);
}

ExportPage::Plan FilePage::plan() {
  // A sheet may have any PNG file's name.
  const std::optional<int> named = format_of(file_->text());
  if (named && (named != 0 || layout_of_output() != FrameLayout::sheet))
    format_->setCurrentIndex(*named);
  suit_fields(layout_of_output());
  propose_values(layout_of_output());

  clear_mark();
  if (!read_frame_size(size_->text())) return refuse(size_, "expected a size such as 640x360");
  for (const OptionField& field : fields_) {
    if (!form->is_shown(field.line) || field.word().isEmpty()) continue;
    if (const ErrorText refusal = refusal_of_option(field.word()))
      return refuse(field.control, *refusal);
  }
  const ExportJob job = make_job();
  const Result<> valid = validate(job.options);
  if (valid) return {job.command};
  const Diagnostic& error = valid.errors()[0];
  const auto blamed = std::ranges::find_if(fields_, [&](const OptionField& field) {
    return !error.hints.empty() && error.hints[0].option == field.id && form->is_shown(field.line);
  });
  if (blamed != fields_.end()) return refuse(blamed->control, qt(error.message));
  return refuse(error.hints.empty() ? file_ : nullptr, worded(error));
}

void FilePage::start_preview() { start_trial(1); }

void FilePage::start_trial(int shards) {
  ExportJob job = make_job();
  job.options.shard.count = shards;
  if (job.options.max_bytes) job.options.max_bytes = (*job.options.max_bytes + shards - 1) / shards;
  const CancelFlag cancel = begin_preview();
  tasks_.run([job, cancel] { return try_export(job, cancel); },
             [this, cancel, shards](const ExportTrial& trial) {
               if (!is_wanted(cancel)) return;
               trial.shards_needed > 1 ? start_trial(trial.shards_needed)
                                       : show_trial(trial, shards);
             });
}

void FilePage::show_trial(const ExportTrial& trial, int shards) {
  view->show_preview(trial.preview, shards > 1 ? "Only the start" : "");
  QStringList facts;
  if (trial.preview.stage) facts << size_text(trial.preview.stage->facts().default_size);
  facts << (shards > 1 ? "about " : "") + bytes_text(trial.bytes * shards) +
               (trial.files > 1 && shards == 1 ? QString(" in %1 files").arg(trial.files) : "");
  show_summary(facts.join(" · "), trial.outcome);
}

void FilePage::start_export(const Run& run) {
  ExportJob job = make_job();
  const QString path = typed_path(*file_);
  QStringList names;
  for (const std::filesystem::path& file : existing_outputs(job.options))
    names << QDir(folder_of(path)).relativeFilePath(qt(file.native()));
  if (path == agreed_) names.removeAll(file_name(path));
  if (!may_replace(names)) {
    *run.cancel = true;
    return run.on_end({.error = ""}, {});
  }
  job.options.on_progress = [run, reply = tasks_.replier()](std::int64_t done, std::int64_t steps) {
    reply([run, done, steps] { run.on_progress(done, steps); });
  };
  tasks_.run([job, cancel = run.cancel] { return run_export(job, cancel); },
             [this, run, path](const Outcome& outcome) {
               if (!outcome.error) agreed_ = path;
               run.on_end(outcome, "Saved " + file_name(path));
             });
}

}  // namespace whorl::studio

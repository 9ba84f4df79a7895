#include "model/export_run.h"

#include <QDir>
#include <QElapsedTimer>
#include <algorithm>

#include "model/export_formats.h"
#include "model/strings.h"
#include "model/wording.h"

namespace whorl::studio {
namespace {

// How long someone waits for a preview without minding, and how long a shortened one takes.
constexpr double longest_trial_seconds = 6;
constexpr double short_trial_seconds = 2;
/// Before this, the time to compile would spoil the forecast.
constexpr double forecast_after_seconds = 0.5;

/// Numbered frames and strips do not store their rate, and a texture plays them at this one.
constexpr double untimed_fps = 30;

constexpr const char* no_temporary_folder =
    "There is no preview: the temporary folder is unusable.";

Monitor monitor_for(std::vector<Diagnostic>& heard, const std::atomic<bool>& cancel) {
  return {.on_diagnostic = [&heard](const Diagnostic& one) { heard.push_back(one); },
          .cancel = &cancel};
}

Outcome outcome_of(const Result<>& result, const std::vector<Diagnostic>& heard) {
  if (!result) return {.error = worded(result.errors()[0])};
  Outcome outcome;
  for (const Diagnostic& one : heard) outcome.notes << worded(one);
  return outcome;
}

bool has_many_frames(ExportOptions options) {
  options.shard.count = 2;
  return static_cast<bool>(validate(options));
}

/// Stops a job that turns out to be long, and sets `shards` to how many short ones it would make.
void stop_if_long(ExportOptions& options, const CancelFlag& cancel, int& shards) {
  options.on_progress = [cancel, &shards, timer = QElapsedTimer()](std::int64_t done,
                                                                   std::int64_t steps) mutable {
    if (!timer.isValid()) timer.start();
    const double seconds = static_cast<double>(timer.elapsed()) / 1000;
    const double forecast = seconds * static_cast<double>(steps) / static_cast<double>(done);
    if (seconds < forecast_after_seconds || forecast - seconds < longest_trial_seconds) return;
    if (steps > 1 && !cancel->exchange(true))
      shards = static_cast<int>(std::min<double>(steps, forecast / short_trial_seconds));
  };
}

std::shared_ptr<Stage> stage_of(const Program& program, RenderOptions render) {
  render.size = Size{1, 1};
  render.texture_cache = TextureCache();
  const Result<std::shared_ptr<Stage>> stage = Stage::make(program, render, make_cancel_flag());
  return stage ? *stage : nullptr;
}

/// The library reads back every format that it writes.
std::shared_ptr<Stage> stage_showing(const std::filesystem::path& file) {
  constexpr std::string_view shader =
      "uniform sampler2D image; varying vec2 vUv;"
      "void main() { gl_FragColor = texture2D(image, vUv); }";
  const Result<Program> program = Program::load_text(shader, "preview.frag");
  if (!program) return nullptr;
  return stage_of(*program, {.image = TextureSource{.file = file, .filter = Filter::mipmap}});
}

/// Those in the job's folder that are not as it would write them.
QStringList files_that_differ(ConvertJob job) {
  const QTemporaryDir fresh;
  job.options.check = false;
  QStringList names;
  if (!fresh.isValid() || !convert_program(job.program, utf8(fresh.path()), job.options))
    return names;
  for (const QString& name : QDir(fresh.path()).entryList(QDir::Files)) {
    const QString old = QDir(job.folder).filePath(name);
    if (QFile::exists(old) && read_bytes(old) != read_bytes(fresh.filePath(name))) names << name;
  }
  return names;
}

}  // namespace

Outcome run_export(ExportJob job, const CancelFlag& cancel) {
  std::vector<Diagnostic> heard;
  job.render.monitor = monitor_for(heard, *cancel);
  const Result<> result = export_frames(job.program, job.render, job.options);
  // An export ends by reporting the file's size, which the window shows in its own way.
  if (!heard.empty() && heard.back().code == DiagnosticCode::report) heard.pop_back();
  return outcome_of(result, heard);
}

ExportTrial try_export(ExportJob job, const CancelFlag& cancel) {
  const auto folder = std::make_shared<QTemporaryDir>();
  ExportTrial trial;
  if (!folder->isValid()) return {.outcome = {.error = no_temporary_folder}};
  const QString wanted = qt(job.options.output.native());
  job.options.output = utf8(folder->filePath(file_name(wanted)));
  if (job.options.shard.count == 1 && has_many_frames(job.options))
    stop_if_long(job.options, cancel, trial.shards_needed);
  double fps = untimed_fps;
  job.options.on_rate = [&fps](double rate) { fps = rate; };
  trial.outcome = run_export(job, cancel);
  trial.outcome.notes.replaceInStrings(folder->path(), folder_of(wanted));
  if (trial.outcome.error) {
    trial.outcome.error->replace(folder->path(), folder_of(wanted));
    return trial;
  }
  for (const QFileInfo& file : QDir(folder->path()).entryInfoList(QDir::Files)) {
    trial.bytes += file.size();
    ++trial.files;
  }
  const std::shared_ptr<Stage> stage = stage_showing(job.options.output);
  trial.preview = {folder, stage, stage && stage->facts().clip_seconds};
  const std::optional<int> format = format_of(wanted);
  const bool is_strip = format && export_formats()[*format].layout == FrameLayout::strip;
  if (is_strip || has_frame_number(job.options.output)) trial.preview.speed = fps / untimed_fps;
  return trial;
}

ConvertOutcome run_conversion(ConvertJob job, const CancelFlag& cancel) {
  std::vector<Diagnostic> heard;
  job.options.render.monitor = monitor_for(heard, *cancel);
  const Result<Conversion> result = convert_program(job.program, utf8(job.folder), job.options);
  ConvertOutcome done = {outcome_of(result, heard), result ? *result : Conversion()};
  for (const std::filesystem::path& file : done.conversion.files)
    done.bytes += QFileInfo(qt(file.native())).size();
  if (!result && result.errors()[0].code == DiagnosticCode::would_overwrite && !job.options.replace)
    done.in_the_way = files_that_differ(job);
  return done;
}

ConvertOutcome try_conversion(ConvertJob job, const CancelFlag& cancel) {
  const auto folder = std::make_shared<QTemporaryDir>();
  if (!folder->isValid()) return {.outcome = {.error = no_temporary_folder}};
  job.folder = folder->filePath("files");
  job.options.preview_folder = utf8(folder->filePath("preview"));
  ConvertOutcome done = run_conversion(job, cancel);
  if (const auto& program = done.conversion.preview; program && !*cancel)
    done.preview = {folder, stage_of(*program, {}), true};
  return done;
}

}  // namespace whorl::studio

#include "model/session.h"

#include <algorithm>
#include <utility>

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// Code generation cannot be interrupted, so a build may run on after the next has begun.
constexpr std::size_t most_builds = 4;

bool is_error(const Diagnostic& message) { return message.severity == Severity::error; }

/// The parameter panel already shows what has no value.
bool is_about_unset_parameter(const Diagnostic& message) {
  return !is_error(message) && message.code == DiagnosticCode::unset_uniform;
}

}  // namespace

Session::Session(const QString& input, const Startup& startup)
    : workspace(input), startup_(startup), tuning_(Tuning::recall(workspace.main().path())) {
  for (const auto& [name, text] : startup.values) tuning_.force(name, text, false);
  for (const auto& [name, text] : startup.textures) tuning_.force(name, text, true);
  // A built-in effect suits any size, whatever it declares for exports.
  if (is_built_in(input)) playback.set_sizing({Sizing::Mode::view});
  if (startup.size) playback.set_sizing({Sizing::Mode::fixed, *startup.size});
  // Undoing a recovered draft leads to the saved texts.
  Snapshot saved = snapshot();
  saved.texts.edited.clear();
  history_ = History(std::move(saved));
  history_.record(snapshot());
  history_.end_step();
  workspace.on_rewrite = [this](const Rewrite& change) { history_.rewrite(change); };
  workspace.on_edit = [this] {
    history_.record(snapshot());
    forget_displaced_if_saved();
    note_edit();
  };
  playback.on_picture = [this](const Picture& picture, Size frame) { receive(picture, frame); };
  soon_.start();
}

Session::~Session() {
  for (const CancelFlag& cancel : running_) *cancel = true;
  remember();
}

/// After a crash the draft may be kept or discarded, so the values for both texts are written.
void Session::remember() const {
  Tuning all = displaced_;
  all.add(tuning_, "");
  all.remember(workspace.main().path());
}

void Session::forget_displaced_if_saved() {
  if (!workspace.has_unsaved()) displaced_.reset_all();
}

ErrorText Session::save() {
  ErrorText error_text = workspace.save();
  forget_displaced_if_saved();
  return error_text;
}

ErrorText Session::save_as(const QString& path) {
  const Document& main = workspace.main();
  const bool leaves_folder = !is_built_in(main.path()) && folder_of(path) != main.folder();
  ErrorText error_text =
      workspace.save_as(path, leaves_folder ? companions_of(main.path()) : QStringList());
  forget_displaced_if_saved();
  return error_text;
}

void Session::abandon() {
  workspace.abandon();
  tuning_.add(displaced_, "");
}

QStringList Session::companions_of(const QString& input) const {
  LoadOptions options = startup_.load;
  options.editing.texts = workspace.unsaved_texts();
  QStringList files;
  for (const std::filesystem::path& file : companion_files(utf8(input), options))
    files << qt(file.native());
  return files;
}

bool Session::has_errors() const { return std::ranges::any_of(messages_, is_error); }

Assignments Session::values() const { return program_ ? tuning_.values(*program_) : Assignments(); }

Assignments Session::textures() const {
  return program_ ? tuning_.textures(*program_) : Assignments();
}

RenderOptions Session::render_options(Size size) const {
  RenderOptions render = startup_.render;
  render.backend = Backend::cpu;
  render.size = size;
  render.values = values();
  give_textures(textures(), program_, render);
  return render;
}

Assignments Session::values_to_draw() const {
  Assignments all = values();
  if (!program_ || !live_value_) return all;
  for (const std::string& name : program_->live_uniforms()) {
    all[name] = utf8(QString::number(*live_value_, 'e', 17));
  }
  return all;
}

void Session::set(const Parameter& parameter, const std::string& text) {
  tuning_.set(parameter, text);
  note_tuning(is_sampler(parameter));
}

void Session::reset(const Parameter& parameter) {
  tuning_.reset(parameter.name);
  note_tuning(is_sampler(parameter));
}

void Session::reset_all() {
  const bool had_textures = !textures().empty();
  tuning_.reset_all();
  note_tuning(had_textures);
}

/// They have changed along with the text. The picture keeps its values until that has loaded.
void Session::note_moved_choices(const Tuning& before) {
  displaced_.gather_lost(before, tuning_);
  forget_displaced_if_saved();
  history_.record(snapshot());
  remember_.start();
}

void Session::rename_choices(const std::string& from, const std::optional<std::string>& to) {
  const Tuning before = tuning_;
  const Tuning taken = tuning_.take(from);
  if (to) tuning_.add(taken, *to);
  note_moved_choices(before);
}

void Session::copy_choices(const std::string& from, const std::string& to) {
  const Tuning before = tuning_;
  tuning_.add(Tuning(before).take(from), to);
  note_moved_choices(before);
}

void Session::reset_written(const Assignments& written) {
  const Tuning before = tuning_;
  for (const auto& [name, text] : written) tuning_.reset(name);
  note_moved_choices(before);
  soon_.arm();
}

// The watcher may not have seen another program's latest change yet, and a closed file has none.
void Session::undo() {
  workspace.refresh();
  restore(history_.undo());
}

void Session::redo() {
  workspace.refresh();
  restore(history_.redo());
}

void Session::restore(const std::optional<History::Step>& step) {
  if (!step) return;
  const Assignments textures_before = textures();
  const bool edits = step->state.texts != workspace.texts();
  const Tuning before = std::exchange(tuning_, step->state.tuning);
  const Page* changed = workspace.restore(step->state.texts);
  if (edits) note_moved_choices(before);
  note_tuning(textures() != textures_before);
  if (changed != nullptr && step->name.isEmpty()) on_retyped(*changed);
}

void Session::note_tuning(bool textures_too) {
  history_.record(snapshot());
  if (textures_too) soon_.arm();
  playback.set_values(values_to_draw());
  remember_.start();
  on_tuning();
}

void Session::show(std::optional<ShowOptions> options) {
  wanted_show_ = std::move(options);
  soon_.arm();
}

void Session::begin_drag(const SourceLocation& number) {
  drag_ = Drag{{.texts = workspace.unsaved_texts(), .live_number = number}};
  start_build(true);
}

void Session::drag_number(double value) {
  if (!drag_) return;
  drag_->value = value;
  if (!drag_->is_ready) return;
  live_value_ = value;
  playback.set_values(values_to_draw());
}

void Session::end_drag() {
  drag_.reset();
  note_edit();
}

void Session::note_edit() {
  if (drag_ && drag_->is_live) return;
  polish_.stop();
  // A drag never pauses, so if each step cancelled the last there would be no picture.
  if (drag_ && !running_.empty() && !*running_.back()) {
    waiting_ = true;
  } else {
    soon_.arm();
  }
}

void Session::start_build(bool hasty) {
  soon_.stop();
  polish_.stop();
  for (const CancelFlag& cancel : running_) *cancel = true;
  waiting_ = running_.size() >= most_builds;
  if (waiting_) return;

  const Stage* stage = playback.stage();
  Recipe recipe = {
      .input = utf8(workspace.main().path()),
      .load = startup_.load,
      .render = startup_.render,
      .tuning = tuning_,
      .texture_cache = texture_cache,
      .show = wanted_show_,
      .time = {playback.seconds(), playback.fps()},
      .sizing = playback.sizing(),
      .likely_default_size = stage != nullptr ? stage->facts().default_size : Size{1280, 720},
      .shrink = playback.shrink(),
      .hasty = hasty && (stage == nullptr || !stage->has_state())};
  recipe.load.editing =
      drag_ && drag_->is_live ? drag_->editing : Editing{.texts = workspace.unsaved_texts()};
  ++loads_;
  is_polishing_ = !hasty;
  playback.give_way(hasty);
  const CancelFlag cancel = running_.emplace_back(make_cancel_flag());
  tasks_.run([recipe, cancel] { return build_stage(recipe, cancel); },
             [this, cancel, is_live = drag_ && drag_->is_live](const Build& build) {
               std::erase(running_, cancel);
               // The drag that a live build was for may be over.
               if (!*cancel && (!is_live || drag_)) finish_build(build);
               if (running_.empty()) playback.give_way(false);
               if (waiting_) start_build(true);
             });
}

void Session::finish_build(const Build& build) {
  if (drag_ && drag_->is_live) {
    drag_->is_live = drag_->is_ready = build.stage && !build.program->live_uniforms().empty();
    if (!drag_->is_live) return note_edit();
  }
  // An edit that came after this build may name files that it did not.
  const bool is_latest = !soon_.isActive() && !waiting_;
  workspace.follow(build.files, build.program && is_latest);
  messages_ = build.messages;
  // Without a stage the parameters are still shown, since a texture may be what is wrong.
  if (build.stage || (build.program && playback.stage() == nullptr)) program_ = build.program;
  if (build.stage) {
    shown_ = build.shown;
    if (is_latest) wanted_show_ = shown_;
    if (!build.why_not_shown.empty()) on_notice("Cannot show that: " + qt(build.why_not_shown));
    live_value_ = drag_ && drag_->is_live ? drag_->value : std::nullopt;
    playback.set_stage(build.stage, values_to_draw());
    if (build.stage->is_hasty() && !soon_.isActive()) polish_.start();
  }
  on_program();
  on_messages();
}

void Session::receive(const Picture& picture, Size frame) {
  const std::size_t before = messages_.size();
  for (const Diagnostic& message : picture.messages) {
    // The only note from drawing names the GPU.
    if (message.severity == Severity::note || is_about_unset_parameter(message)) continue;
    if (std::ranges::contains(messages_, message)) continue;
    messages_.insert(is_error(message) ? messages_.begin() : messages_.end(), message);
    if (is_error(message)) draw_error_ = message;
  }
  if (picture.image.isNull()) {
    polish_.stop();
    if (messages_.size() != before) on_messages();
    return;
  }
  // Another time or value may get past what stopped a frame.
  const auto removed = std::erase(messages_, std::exchange(draw_error_, {}));
  if (removed > 0 || messages_.size() != before) on_messages();
  for (const auto& [name, why] : picture.refused) {
    tuning_.reset(name);
    history_.amend(snapshot());
    on_notice(qt(why));
    note_tuning(false);
  }
  numbers_ = picture.numbers;
  on_picture(picture, frame);
}

}  // namespace whorl::studio

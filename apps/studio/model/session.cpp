#include "model/session.h"

#include <algorithm>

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
    : workspace(input), startup_(startup), tuning_(Tuning::recall(input)) {
  for (const auto& [name, text] : startup.values) tuning_.force(name, text, false);
  for (const auto& [name, text] : startup.textures) tuning_.force(name, text, true);
  // A built-in effect suits any size, whatever it declares for exports.
  if (is_built_in(input)) playback.set_sizing({Sizing::Mode::view});
  if (startup.size) playback.set_sizing({Sizing::Mode::fixed, *startup.size});
  // Undoing a recovered draft leads to the saved texts.
  history_ = History({{&workspace.main()}, tuning_});
  history_.record(snapshot());
  history_.end_step();
  workspace.on_reload = [this] {
    history_.end_step();
    workspace.on_edit();
    history_.end_step();
  };
  workspace.on_edit = [this] {
    history_.record(snapshot());
    note_edit();
  };
  playback.on_picture = [this](const Picture& picture, Size frame) { receive(picture, frame); };
  soon_.start();
}

Session::~Session() {
  for (const CancelFlag& cancel : running_) *cancel = true;
  tuning_.remember(workspace.main().path());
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

// The picture keeps its values until the scene's new text has loaded.
void Session::rename_choices(const std::string& from, const std::optional<std::string>& to) {
  const Tuning taken = tuning_.take(from);
  if (to) tuning_.add(taken, *to);
  history_.record(snapshot());
  remember_.start();
}

void Session::copy_choices(const std::string& from, const std::string& to) {
  tuning_.add(Tuning(tuning_).take(from), to);
  history_.record(snapshot());
  remember_.start();
}

void Session::reset_written(const Assignments& written) {
  for (const auto& [name, text] : written) tuning_.reset(name);
  history_.record(snapshot());
  remember_.start();
  soon_.arm();
}

void Session::restore(const std::optional<History::Step>& step) {
  if (!step) return;
  const Assignments textures_before = textures();
  tuning_ = step->state.tuning;
  const Page* changed = workspace.restore(step->state.texts);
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
    if (std::ranges::count(messages_, message) > 0) continue;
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

#include "model/playback.h"

#include <cmath>

namespace whorl::studio {

Size Sizing::frame(const Declarations& declared, Size default_size) const {
  if (mode == Mode::fixed) return fixed;
  if (mode == Mode::own || (mode == Mode::automatic && declared.size)) return default_size;
  return fitted(default_size, view);
}

Playback::~Playback() {
  if (stage_) stage_->set_cancelled(true);
}

Size Playback::frame_size() const {
  if (!stage_) return sizing_.frame({}, {1280, 720});
  return sizing_.frame(stage_->program().declared(), stage_->facts().default_size);
}

/// Feedback at another size would be another simulation.
double Playback::shrink() const { return stage_ && stage_->facts().feedback ? 1 : pace_.shrink(); }

double Playback::fps() const { return stage_ ? stage_->program().declared().fps.value_or(60) : 60; }

std::optional<std::int64_t> Playback::length() const {
  if (!stage_) return std::nullopt;
  const Declarations& declared = stage_->program().declared();
  // A recording may go on through several periods.
  const std::optional<double> loop = recording_ == Recording::none ? declared.loop : std::nullopt;
  for (const auto& seconds :
       {input_.kept_seconds(), declared.duration, stage_->facts().clip_seconds, loop}) {
    if (seconds) return std::llround(std::clamp(*seconds * fps(), 1.0, 1e9));
  }
  return std::nullopt;
}

void Playback::set_stage(std::shared_ptr<Stage> stage, Assignments values) {
  const double time = seconds();
  if (stage_) stage_->set_cancelled(true);
  if (failed_) pace_ = {};
  stage_ = std::move(stage);
  values_ = std::move(values);
  in_flight_.reset();
  drawing_.invalidate();
  giving_way_.stop();
  set_clock(std::llround(time * fps()));
  stale_ = true;
  redraw();
}

void Playback::set_values(Assignments values) {
  values_ = std::move(values);
  redraw();
}

void Playback::set_sizing(const Sizing& sizing) {
  const Size before = frame_size();
  sizing_ = sizing;
  if (frame_size() != before) redraw();
}

void Playback::move_pointer(Event::Kind kind, QPointF place) {
  if (input_.kept_seconds()) return;
  input_.add_pointer(kind, place);
  note_input();
}

void Playback::press_key(Event::Kind kind, int key) {
  if (input_.kept_seconds()) return;
  input_.add_key(kind, key);
  note_input();
}

void Playback::note_input() {
  if (recording_ == Recording::armed) {
    input_.stamp(seconds());
    play(true);
  }
  if (!failed_) redraw();
}

void Playback::play(bool playing) {
  if (playing && recording_ == Recording::armed) recording_ = Recording::running;
  if (!playing) stop_recording();
  playing_ = playing;
  set_clock(frame_);
  if (playing) redraw();
  pump();
}

void Playback::seek(std::int64_t frame) {
  set_clock(std::max<std::int64_t>(frame, 0));
  catching_up_ = stage_ && stage_->facts().feedback;
  stale_ = true;
  redraw();
}

void Playback::restart() {
  stop_recording();
  if (!input_.kept_seconds()) input_ = {};
  seek(0);
}

void Playback::start_recording() {
  play(false);
  input_ = {};
  seek(0);
  recording_ = Recording::armed;
  on_clock();
}

void Playback::stop_recording() {
  if (std::exchange(recording_, Recording::none) == Recording::none) return;
  input_.stamp(seconds());
  const bool has_events = !input_.recording({1, 1}).empty();
  if (has_events) input_.keep_recording(static_cast<double>(frame_ + 1) / fps());
  on_clock();
}

void Playback::set_input(InputLog input) {
  input_ = std::move(input);
  recording_ = Recording::none;
  seek(0);
}

void Playback::give_way(bool giving) {
  constexpr double light_milliseconds = 4;
  giving&& last_milliseconds_ > light_milliseconds ? giving_way_.arm() : giving_way_.stop();
  pump();
}

void Playback::set_clock(std::int64_t frame) {
  if (frame < frame_) {
    stop_recording();
    input_.rewind();
  }
  frame_ = clock_frame_ = frame;
  clock_.start();
  on_clock();
}

void Playback::redraw() {
  // While it plays briskly, the next frame is soon enough.
  stale_ = stale_ || !playing_ || fps() < 30;
  failed_ = false;
  if (in_flight_ && *in_flight_ < shrink()) stage_->set_cancelled(true);
  pump();
}

void Playback::advance_clock() {
  const double rate = fps() * speed_;
  const double elapsed = static_cast<double>(clock_.nsecsElapsed()) / 1e9 * rate;
  const std::int64_t due = clock_frame_ + static_cast<std::int64_t>(elapsed);
  tick_.start(static_cast<int>(std::ceil((1 - std::fmod(elapsed, 1.0)) * 1000 / rate)));
  if (due == frame_) return;
  stale_ = true;
  const std::optional<std::int64_t> frames = length();
  if (looping_ && frames && due >= *frames) {
    set_clock(due % *frames);
  } else if (stage_->facts().feedback && due > frame_ + 1) {
    // Feedback skips no frame, so its time slows down instead.
    set_clock(frame_ + 1);
  } else {
    frame_ = due;
    on_clock();
  }
}

void Playback::pump() {
  sharpen_.stop();
  if (!stage_ || in_flight_ || failed_ || giving_way_.isActive()) return;
  if (playing_ && !catching_up_) advance_clock();
  if (stale_) {
    launch(shrink());
  } else if (blurred_ && !playing_) {
    sharpen_.start();
  }
}

void Playback::launch(double divisor) {
  const Size frame = frame_size();
  const Size size = shrunk(frame, divisor);
  if (!stage_->facts().feedback && stale_) input_.settle();
  input_.stamp(seconds());
  const Shot shot = {size, frame_, fps(), values_, input_.events(size)};
  stale_ = was_shading_ = false;
  in_flight_ = divisor;
  if (!drawing_.isValid()) drawing_.start();
  stage_->set_cancelled(false);
  watchdog_.start();
  tasks_.run([stage = stage_, shot] { return stage->draw(shot); },
             [this, stage = stage_, shot, frame](const Picture& picture) {
               if (stage == stage_) land(picture, shot, frame);
             });
}

/// A frame that takes too long is begun again, smaller. A clip's time goes on seeking instead.
void Playback::hurry() {
  if (!in_flight_ || stage_->has_state()) return;
  const bool is_sharpening = *in_flight_ < shrink();
  if (is_sharpening) return;
  if (!std::exchange(was_shading_, stage_->is_shading())) return watchdog_.start();
  if (pace_.shrink_sharply()) stage_->set_cancelled(true);
}

void Playback::land(const Picture& picture, const Shot& shot, Size frame) {
  const double divisor = std::exchange(in_flight_, std::nullopt).value();
  watchdog_.stop();
  if (picture.image.isNull() && stage_->is_cancelled()) {
    stale_ = true;
    return pump();
  }
  drawing_.invalidate();
  last_milliseconds_ = picture.milliseconds;
  failed_ = picture.image.isNull() && !stale_;
  if (!picture.image.isNull()) {
    pace_.record(picture.milliseconds, divisor);
    blurred_ = divisor > 1;
    const bool is_behind = picture.frame != shot.frame;
    catching_up_ = (catching_up_ || !playing_) && (is_behind || shot.frame != frame_);
    stale_ = stale_ || catching_up_;
    // New feedback starts from its own beginning, unless the user wants this very frame.
    if (is_behind && !catching_up_) set_clock(picture.frame);
    catching_up_ = catching_up_ && stage_->facts().feedback;
  }
  // The next frame is drawn while this one is painted.
  pump();
  on_picture(picture, frame);
}

}  // namespace whorl::studio

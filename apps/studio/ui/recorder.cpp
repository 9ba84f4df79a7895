#include "ui/recorder.h"

#include <utility>

namespace whorl::studio {

Recorder::Recorder(Session& session)
    : session_(session),
      record_(icon_button(Icon::record, "record", "Record the pointer and the keys (Ctrl+Shift+R)",
                          [this] { toggle(); })),
      forget_(icon_button(Icon::close, "forget recording",
                          "Forget the recording, and use the pointer again",
                          [this] { session_.playback.set_input({}); })) {
  row_of(this, {record_, length_, forget_}, {}, 2);
  length_->setToolTip("The recording plays instead of your pointer, and exports replay it");
  if (InputLog kept = InputLog::recall(session.workspace.main().path()); kept.kept_seconds())
    session.playback.set_input(std::move(kept));
  shown_ = session.playback.recording();
  show_state();
}

// The input may have been saved under another name.
Recorder::~Recorder() { remember(); }

void Recorder::remember() const {
  session_.playback.input().remember(session_.workspace.main().path());
}

bool Recorder::is_recording() const {
  return shown_ == Recording::armed || shown_ == Recording::running;
}

void Recorder::toggle() {
  if (is_recording()) return session_.playback.stop_recording();
  if (shown_ == Recording::replaying) {
    session_.on_notice("To record again, first forget this recording with its cross.");
  } else if (has_use_) {
    session_.playback.start_recording();
  } else {
    session_.on_notice("This shader reads neither the pointer nor the keys.");
  }
}

QString Recorder::advice() const {
  if (shown_ == Recording::armed) return "Recording starts with your first move in the picture";
  return shown_ == Recording::running ? "Recording. Esc ends it." : "";
}

void Recorder::set_interaction(Interaction reads) {
  has_use_ = reads.pointer || reads.button || reads.keys;
  show_state();
}

void Recorder::sync() {
  const Recording now = session_.playback.recording();
  if (std::exchange(shown_, now) == now) return;
  show_state();
  remember();
}

void Recorder::show_state() {
  const std::optional<double> seconds = session_.playback.input().kept_seconds();
  record_->setIcon(is_recording() ? icon(Icon::stop, theme::error) : icon(Icon::record));
  record_->setVisible(!seconds && (has_use_ || is_recording()));
  length_->setText(QString::asprintf("Replay, %.1f s", seconds.value_or(0)));
  length_->setVisible(seconds.has_value());
  forget_->setVisible(seconds.has_value());
}

}  // namespace whorl::studio

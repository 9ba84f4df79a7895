#include "ui/transport.h"

namespace whorl::studio {
namespace {

constexpr int timeline_margin = 6;

}  // namespace

Transport::Transport(Playback& playback)
    : playback_(playback),
      play_(icon_button(Icon::play, "play", "Play or pause (Space)", [this] { toggle_play(); })),
      loop_(icon_button(Icon::loop, "loop", "Loop",
                        [this] { playback_.set_looping(loop_->isChecked()); })),
      timeline_(new Slider("timeline", [this](int frame) { playback_.seek(frame); })) {
  loop_->setCheckable(true);
  loop_->setChecked(true);
  timeline_->setProperty("lit", true);
  timeline_->setFocusPolicy(Qt::NoFocus);
  time_->setFont(theme::code_font());
  speed_->setFont(theme::code_font(11));
  // With fixed sizes, a new text does not lay the window out again.
  time_->setFixedSize(time_->fontMetrics().horizontalAdvance("000.00 s") + 4, 20);
  speed_->setFixedSize(speed_->fontMetrics().horizontalAdvance("000.0 ms · 00 fps · 00%"), 20);
  for (QLabel* label : {time_, speed_}) label->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  speed_->setToolTip(
      "The time to draw a frame; frames a second; and the resolution, if it is lowered");
  setFixedHeight(theme::bar_height);
  timeline_->setStyleSheet(QString("QSlider { margin-left: %1px }").arg(timeline_margin));
  row_of(this,
         {icon_button(Icon::restart, "restart", "Start again (Ctrl+R)",
                      [this] { playback_.restart(); }),
          icon_button(Icon::previous, "step back", "One frame back (,)", [this] { step(-1); }),
          play_, icon_button(Icon::next, "step", "One frame on (.)", [this] { step(1); }), loop_,
          timeline_, time_, speed_},
         {8, 0, 12, 0}, 4);
  connect(timeline_, &QSlider::sliderPressed, this, [this] {
    resumes_ = playback_.is_playing();
    playback_.play(false);
  });
  connect(timeline_, &QSlider::sliderReleased, this, [this] { playback_.play(resumes_); });
  sync_clock();
}

void Transport::step(int frames) {
  playback_.play(false);
  playback_.seek(playback_.frame() + frames);
}

std::pair<double, double> Transport::ends() const {
  // The handle's middle stays half its width within the slider, and that has a margin on its left.
  constexpr int half_handle = 6;
  return {timeline_->x() + timeline_margin + half_handle,
          timeline_->x() + timeline_->width() - half_handle};
}

void Transport::sync_clock() {
  if (std::exchange(shows_playing_, playback_.is_playing()) != playback_.is_playing()) {
    play_->setIcon(icon(shows_playing_ ? Icon::pause : Icon::play));
  }
  time_->setText(
      QString::asprintf("%.*f s", playback_.seconds() < 1000 ? 2 : 0, playback_.seconds()));
  loop_->setVisible(playback_.length().has_value());
  if (timeline_->isSliderDown()) return;
  // Without an end, the timeline doubles whenever it runs out.
  std::int64_t frames =
      playback_.length().value_or(std::max(std::llround(10 * playback_.fps()), 1LL));
  while (frames <= playback_.frame()) frames *= 2;
  timeline_->setRange(0, static_cast<int>(std::min<std::int64_t>(frames - 1, INT32_MAX)));
  timeline_->setValue(static_cast<int>(playback_.frame()));
}

void Transport::count_frame(const Picture& picture, Size frame) {
  if (!tally_.isActive()) {
    frames_ = -1;
    counting_.start();
    tally_.start();
  }
  ++frames_;
  milliseconds_ = picture.milliseconds;
  resolution_ = qRound(100.0 * picture.image.width() / frame.width);
  if (!playback_.is_playing() || speed_->text().isEmpty()) show_speed();
}

void Transport::show_speed() {
  QStringList parts = {QString::asprintf("%.*f ms", milliseconds_ < 1000 ? 1 : 0, milliseconds_)};
  if (playback_.is_playing() && frames_ > 0) {
    parts << QString("%1 fps").arg(
        std::min(qRound((frames_ + 0.5) * 1e3 / counting_.elapsed()), qRound(playback_.fps())));
  }
  if (resolution_ < 100) {
    parts << QString("%1%").arg(resolution_);
  } else if (playback_.stage()->uses_gpu()) {
    parts << "GPU";
  }
  speed_->setText(parts.join(" · "));
}

}  // namespace whorl::studio

#pragma once

#include <QElapsedTimer>
#include <functional>

#include "model/alarm.h"
#include "model/input_log.h"
#include "model/pace.h"
#include "model/stage.h"

namespace whorl::studio {

/// How the frame's size is chosen.
struct Sizing {
  enum class Mode : std::uint8_t {
    automatic,  ///< The size that the input declares, or else as `view`.
    view,       ///< The input's own shape, as large as the view's pixels allow.
    own,        ///< What `whorl render` would choose.
    fixed,
  };

  Mode mode = Mode::automatic;
  Size fixed;
  Size view = {1280, 720};

  [[nodiscard]] Size frame(const Declarations& declared, Size default_size) const;
};

/// The states of a recording of the pointer and the keys.
enum class Recording : std::uint8_t {
  none,
  armed,  ///< Time waits for the user's first move.
  running,
  replaying,  ///< It plays in a loop, and the user's own moves are ignored.
};

/// Keeps time, and has a stage draw one frame after another away from the window's thread.
class Playback {
 public:
  Playback() = default;
  Playback(const Playback&) = delete;
  Playback& operator=(const Playback&) = delete;
  ~Playback();

  /// A frame that the old stage is drawing is abandoned.
  void set_stage(std::shared_ptr<Stage> stage, Assignments values);
  void set_values(Assignments values);
  void set_sizing(const Sizing& sizing);
  void move_pointer(Event::Kind kind, QPointF place);
  void press_key(Event::Kind kind, int key);

  void play(bool playing);
  void seek(std::int64_t frame);
  /// Frame 0, as if the pointer and the keys had never been touched. A kept recording stays.
  void restart();
  /// Goes to frame 0, and records from the first move until time is paused or goes back.
  void start_recording();
  /// Keeps the recording, if one is being made and anything was done in it.
  void stop_recording();
  /// Replaces all that the user has done, and any recording.
  void set_input(InputLog input);
  [[nodiscard]] Recording recording() const {
    return input_.kept_seconds() ? Recording::replaying : recording_;
  }
  /// Leaves the cores to a compilation for a moment, if frames are keeping them busy.
  void give_way(bool giving);
  void set_looping(bool looping) { looping_ = looping; }
  /// The seconds that its time advances in a real one. It is set before playing begins.
  void set_speed(double speed) { speed_ = speed; }

  [[nodiscard]] const Stage* stage() const { return stage_.get(); }
  [[nodiscard]] const Sizing& sizing() const { return sizing_; }
  [[nodiscard]] const InputLog& input() const { return input_; }
  [[nodiscard]] const Assignments& values() const { return values_; }
  [[nodiscard]] Size frame_size() const;
  [[nodiscard]] double shrink() const;
  [[nodiscard]] bool is_playing() const { return playing_; }
  [[nodiscard]] std::int64_t frame() const { return frame_; }
  [[nodiscard]] double fps() const;
  [[nodiscard]] double seconds() const { return static_cast<double>(frame_) / fps(); }
  /// How long the next picture has been in the making.
  [[nodiscard]] qint64 drawing_milliseconds() const {
    return drawing_.isValid() ? drawing_.elapsed() : 0;
  }
  /// How many frames the recording lasts, or else the input, if it says.
  [[nodiscard]] std::optional<std::int64_t> length() const;

  /// Each picture, or failure, with the size of the frame that it stands for.
  std::function<void(const Picture&, Size)> on_picture;
  /// The frame, or whether it is playing, has changed.
  std::function<void()> on_clock = [] {};

 private:
  void note_input();
  void redraw();
  void pump();
  void advance_clock();
  void set_clock(std::int64_t frame);
  void launch(double divisor);
  void land(const Picture& picture, const Shot& shot, Size frame);
  void hurry();

  std::shared_ptr<Stage> stage_;
  Assignments values_;
  Sizing sizing_;
  InputLog input_;
  Recording recording_ = Recording::none;  ///< Until it is kept.
  Pace pace_;

  bool playing_ = true;
  bool looping_ = true;
  double speed_ = 1;
  std::int64_t frame_ = 0;
  std::int64_t clock_frame_ = 0;  ///< The frame when `clock_` started.
  QElapsedTimer clock_;
  bool catching_up_ = false;  ///< Feedback is on its way to a frame that the user has chosen.

  double last_milliseconds_ = 0;
  QElapsedTimer drawing_;  ///< Since the next picture was begun; invalid if none is wanted.
  bool stale_ = false;     ///< The picture is not of the present frame and values.
  bool blurred_ = false;   ///< It was drawn smaller than the frame.
  bool failed_ = false;    ///< Nothing is drawn until something changes.
  std::optional<double> in_flight_;  ///< By how much the frame being drawn is shrunk.

  Tasks tasks_;
  Alarm tick_{0, [this] { pump(); }};
  Alarm giving_way_{150, [this] { pump(); }};
  Alarm sharpen_{120, [this] { launch(1); }};
  Alarm watchdog_{200, [this] { hurry(); }};
  bool was_shading_ = false;  ///< When the watchdog last looked.
};

}  // namespace whorl::studio

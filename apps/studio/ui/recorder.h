#pragma once

#include "model/session.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// The buttons that record the pointer and the keys, and that forget the recording.
class Recorder : public QWidget {
 public:
  /// It takes up the recording that the input had when it was last open.
  explicit Recorder(Session& session);
  ~Recorder() override;

  /// Starts a recording, or ends the one that is being made.
  void toggle();
  [[nodiscard]] bool is_recording() const;
  /// What the user should do next. Empty unless a recording is being made.
  [[nodiscard]] QString advice() const;

  /// It is shown only where there is something to record.
  void set_interaction(Interaction reads);
  /// Follows a change in the playback.
  void sync();

 private:
  void show_state();
  void remember() const;

  Session& session_;
  QToolButton* record_;
  QToolButton* forget_;
  QLabel* length_ = dim_label({}, "recording");
  Recording shown_ = Recording::none;
  bool has_use_ = false;
};

}  // namespace whorl::studio

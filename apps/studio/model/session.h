#pragma once

#include <functional>

#include "model/build.h"
#include "model/history.h"
#include "model/workspace.h"

namespace whorl::studio {

/// What the command line gives for every input that is opened.
struct Startup {
  LoadOptions load = {.stand_ins = true};
  RenderOptions render;  ///< What the window has no control for, such as the date.
  QStringList words;     ///< Those two, as `whorl render` takes them.
  std::optional<Size> size;
  /// These two are for the first input only.
  Assignments values;
  Assignments textures;
};

/// One open input: turns its text and the user's choices into pictures, and keeps the last good
/// one.
class Session {
 public:
  Session(const QString& input, const Startup& startup);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;
  ~Session();

  Workspace workspace;
  Playback playback;
  TextureCache texture_cache;

  /// The last one that loaded, without any value shown.
  [[nodiscard]] const std::optional<Program>& program() const { return program_; }
  [[nodiscard]] const Startup& startup() const { return startup_; }
  /// From the last attempt, errors first.
  [[nodiscard]] const std::vector<Diagnostic>& messages() const { return messages_; }
  [[nodiscard]] bool has_errors() const;
  /// The picture is waiting for a compilation.
  [[nodiscard]] bool is_building() const {
    return waiting_ || (!running_.empty() && !*running_.back() && !is_polishing_);
  }

  [[nodiscard]] Assignments values() const;
  [[nodiscard]] Assignments textures() const;
  /// For the probe and for exports, which draw on the CPU with the chosen values and textures.
  [[nodiscard]] RenderOptions render_options(Size size) const;
  void set(const Parameter& parameter, const std::string& text);
  void reset(const Parameter& parameter);
  void reset_all();
  /// For values that the code has just been given. The picture keeps them until that is compiled.
  void reset_written(const Assignments& written);
  /// What was chosen for a name, whether or not the program has it.
  [[nodiscard]] std::optional<std::string> choice_for(const std::string& name) const {
    return tuning_.choice_for(name);
  }
  /// The choices whose names start with `from` follow their layer: to another name, to a copy, or
  /// without `to` out of the scene.
  void rename_choices(const std::string& from, const std::optional<std::string>& to);
  void copy_choices(const std::string& from, const std::string& to);
  /// Picture::numbers of the last picture.
  [[nodiscard]] const std::map<std::string, std::vector<double>>& numbers() const {
    return numbers_;
  }

  /// Every change to a document or to the values joins it.
  [[nodiscard]] History& history() { return history_; }
  void undo();
  void redo();

  /// As the workspace's own, and they also settle which values are remembered.
  [[nodiscard]] ErrorText save();
  [[nodiscard]] ErrorText save_as(const QString& path);
  void abandon();
  /// See whorl::companion_files. Unsaved text counts.
  [[nodiscard]] QStringList companions_of(const QString& input) const;

  /// Draws a value instead of the colour, or the colour again.
  void show(std::optional<ShowOptions> options);
  [[nodiscard]] const std::optional<ShowOptions>& shown() const { return shown_; }

  /// While a number is dragged, edits to the text wait, and `drag_number` changes the picture.
  /// Where the number must be a constant, each edit is compiled instead.
  void begin_drag(const SourceLocation& number);
  /// For any other drag that edits the text.
  void begin_drag() { drag_ = Drag{.is_live = false}; }
  void drag_number(double value);
  void end_drag();

  /// How many times the input has been loaded.
  [[nodiscard]] int loads() const { return loads_; }

  std::function<void()> on_program = [] {};
  std::function<void()> on_messages = [] {};
  std::function<void()> on_tuning = [] {};
  /// Undo or Redo has changed what was typed in this page.
  std::function<void(const Page&)> on_retyped = [](const Page&) {};
  std::function<void(const Picture&, Size)> on_picture = [](const Picture&, Size) {};
  std::function<void(const QString&)> on_notice = [](const QString&) {};

 private:
  struct Drag {
    Editing editing;  ///< The text as it was when the drag began.
    bool is_live = true;
    bool is_ready = false;
    std::optional<double> value;
  };

  [[nodiscard]] Snapshot snapshot() const { return {workspace.texts(), tuning_}; }
  void restore(const std::optional<History::Step>& step);
  void note_moved_choices(const Tuning& before);
  void forget_displaced_if_saved();
  void remember() const;
  void note_edit();
  void start_build(bool hasty);
  void finish_build(const Build& build);
  void receive(const Picture& picture, Size frame);
  void note_tuning(bool textures_too);
  [[nodiscard]] Assignments values_to_draw() const;

  Startup startup_;
  Tuning tuning_;
  /// The choices that unsaved edits have renamed or removed, which the saved text still needs.
  Tuning displaced_;
  History history_{{}};
  std::optional<Program> program_;
  std::vector<Diagnostic> messages_;
  std::optional<Diagnostic> draw_error_;  ///< The one of them that came from drawing.
  std::optional<ShowOptions> wanted_show_;
  std::optional<ShowOptions> shown_;
  std::optional<Drag> drag_;
  std::optional<double> live_value_;  ///< For the stage, which outlasts its drag.
  std::map<std::string, std::vector<double>> numbers_;
  int loads_ = 0;

  std::vector<CancelFlag> running_;  ///< All but the last are cancelled.
  bool waiting_ = false;             ///< Another build starts when one of those ends.
  bool is_polishing_ = false;        ///< The last build is only for faster code.
  Tasks tasks_;
  Alarm soon_{0, [this] { start_build(true); }};
  Alarm polish_{700, [this] { start_build(false); }};
  Alarm remember_{500, [this] { remember(); }};
};

}  // namespace whorl::studio

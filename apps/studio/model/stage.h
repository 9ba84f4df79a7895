#pragma once

#include <QImage>
#include <atomic>
#include <deque>
#include <memory>

#include "model/tasks.h"
#include "model/tuning.h"

namespace whorl::studio {

/// What to draw.
struct Shot {
  Size size;  ///< Of the image, which may be smaller than the frame that it stands for.
  std::int64_t frame = 0;
  double fps = 60;
  Assignments values;
  std::vector<Event> events;
};

struct Picture {
  QImage image;            ///< Premultiplied. Null after a failure.
  std::int64_t frame = 0;  ///< With feedback, it may be on the way to the one that was asked for.
  double milliseconds = 0;
  /// What each parameter was, and each `LAYER.@rect` and `LAYER.@opacity`.
  std::map<std::string, std::vector<double>> numbers;
  Assignments refused;  ///< By a value's name, why it was not taken.
  std::vector<Diagnostic> messages;
};

/// A program that is ready to draw at any size. One thread draws at a time; the rest is for any.
class Stage {
 public:
  /// Generates code for `options.size`, and for the knobs among `options.values`.
  static Result<std::shared_ptr<Stage>> make(const Program& program, RenderOptions options,
                                             CancelFlag cancel);
  Stage(Program program, RenderOptions options, CancelFlag cancel);

  [[nodiscard]] const Program& program() const { return program_; }
  [[nodiscard]] const RenderFacts& facts() const { return facts_; }
  /// A new stage would start its feedback over, or make its clip stutter.
  [[nodiscard]] bool has_state() const { return facts_.feedback || facts_.clip_seconds; }
  [[nodiscard]] bool is_hasty() const { return options_.interleave != 0; }
  [[nodiscard]] bool uses_gpu() const { return options_.backend == Backend::gpu; }

  Picture draw(const Shot& shot);

  void set_cancelled(bool cancelled) { *cancel_ = cancelled; }
  [[nodiscard]] bool is_cancelled() const { return *cancel_; }
  /// Whether a shader is running, rather than being prepared.
  [[nodiscard]] bool is_shading() const { return shading_; }

 private:
  struct Sized {
    Renderer renderer;
    Assignments values;
    std::int64_t played = -1;  ///< The last frame of feedback.
    std::int64_t stride = 1;   ///< How many frames of it to play before showing one.
  };

  /// Puts a renderer of this size first.
  Result<> prepare(Size size, const Assignments& values);
  [[nodiscard]] bool is_knob(const std::string& name) const;
  bool restore_defaults(Sized& sized, const Assignments& values) const;
  Result<> shade(const Shot& shot, Picture& picture);

  Program program_;
  std::vector<Parameter> parameters_ = parameters_and_knobs(program_);
  std::vector<std::string> layers_ = buffer_names(program_);
  RenderOptions options_;
  CancelFlag cancel_;
  RenderFacts facts_;
  std::deque<Sized> renderers_;
  std::vector<Diagnostic> messages_;
  std::atomic<bool> shading_ = false;
};

/// One frame, or a null image.
QImage draw_thumbnail(const Result<Program>& program, RenderOptions options, Size size,
                      double seconds);

/// The seconds in which `progress` runs from 0 to 1.
double progress_seconds(const Declarations& declared);

/// The largest size of this shape within `room`.
Size fitted(Size shape, Size room);

}  // namespace whorl::studio

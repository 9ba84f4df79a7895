#include "model/stage.h"

#include <QElapsedTimer>
#include <algorithm>

namespace whorl::studio {
namespace {

Result<> render_image(Renderer& renderer, const FrameTime& time, QImage& image) {
  const Size size = renderer.size();
  image = QImage(size.width, size.height, QImage::Format_RGBA8888);
  Result<> drawn = renderer.render(time, {image.bits(), size});
  image = drawn ? std::move(image).convertToFormat(QImage::Format_ARGB32_Premultiplied) : QImage();
  return drawn;
}

}  // namespace

Stage::Stage(Program program, RenderOptions options, CancelFlag cancel)
    : program_(std::move(program)), options_(std::move(options)), cancel_(std::move(cancel)) {
  options_.monitor = {.on_diagnostic = [this](const Diagnostic& one) { messages_.push_back(one); },
                      .cancel = cancel_.get()};
}

Result<std::shared_ptr<Stage>> Stage::make(const Program& program, RenderOptions options,
                                           CancelFlag cancel) {
  const Size size = options.size.value();
  const Assignments values = options.values;
  auto stage = std::make_shared<Stage>(program, std::move(options), std::move(cancel));
  if (const Result<> ready = stage->prepare(size, values); !ready) {
    return Result<std::shared_ptr<Stage>>(ready.errors());
  }
  stage->facts_ = stage->renderers_.front().renderer.facts();
  return stage;
}

bool Stage::is_knob(const std::string& name) const {
  const auto found = std::ranges::find(parameters_, name, &Parameter::name);
  return found != parameters_.end() && found->is_knob;
}

Result<> Stage::prepare(Size size, const Assignments& values) {
  const auto found = std::ranges::find_if(
      renderers_, [&](const Sized& sized) { return sized.renderer.size() == size; });
  if (found != renderers_.end()) {
    std::rotate(renderers_.begin(), found, found + 1);
    return {};
  }
  // One serves the moving picture, and one the sharp one.
  if (renderers_.size() > 1) renderers_.pop_back();
  options_.size = size;
  // Each knob that was set afterwards would be another compilation.
  options_.values = values;
  std::erase_if(options_.values, [&](const auto& value) { return !is_knob(value.first); });
  Result<Renderer> renderer = Renderer::create(program_, options_);
  // A value that is at fault is refused by its name, when it is set alone.
  if (!renderer && !std::exchange(options_.values, {}).empty())
    renderer = Renderer::create(program_, options_);
  if (!renderer) return Result<>(renderer.errors());
  renderers_.push_front({*std::move(renderer), options_.values});
  return {};
}

/// False if only a new renderer can undo some value.
bool Stage::restore_defaults(Sized& sized, const Assignments& values) const {
  for (const auto& [name, text] : Assignments(sized.values)) {
    if (values.contains(name)) continue;
    const auto parameter = std::ranges::find(parameters_, name, &Parameter::name);
    // Within an inner scene, a default's words have that scene's meanings.
    const bool is_plain = parameter != parameters_.end() && !parameter->is_knob &&
                          parameter->default_value && std::ranges::count(name, '.') < 2;
    if (!is_plain || !sized.renderer.set(name, *parameter->default_value)) return false;
    sized.values.erase(name);
  }
  return true;
}

Result<> Stage::shade(const Shot& shot, Picture& picture) {
  Sized& sized = renderers_.front();
  Renderer& renderer = sized.renderer;
  for (const auto& [name, text] : shot.values) {
    if (std::exchange(sized.values[name], text) == text) continue;
    // A knob that is not yet a uniform gets new code, whose feedback starts again.
    if (is_knob(name) && renderer.get(name).empty()) sized.played = -1;
    if (const Result<> taken = renderer.set(name, text); !taken) {
      picture.refused[name] = taken.errors()[0].message;
    }
  }
  renderer.clear_events();
  for (const Event& event : shot.events) {
    if (Result<> sent = renderer.send(event); !sent) return sent;
  }
  // Feedback reaches a far frame in strides, so that it can be watched and interrupted.
  const std::int64_t from = shot.frame < sized.played ? -1 : sized.played;
  picture.frame = facts_.feedback ? std::min(shot.frame, from + sized.stride) : shot.frame;

  const double seconds = static_cast<double>(picture.frame) / shot.fps;
  const double length = progress_seconds(program_.declared());
  const FrameTime time = {seconds, shot.fps, picture.frame, std::fmod(seconds / length, 1.0)};
  QElapsedTimer timer;
  timer.start();
  shading_ = true;
  Result<> drawn = render_image(renderer, time, picture.image);
  shading_ = false;
  picture.milliseconds = static_cast<double>(timer.nsecsElapsed()) / 1e6;

  constexpr double stride_milliseconds = 60;
  const double each = picture.milliseconds / std::max<double>(picture.frame - from, 1);
  sized.stride = std::clamp<std::int64_t>(std::llround(stride_milliseconds / each), 1, 1000);
  sized.played = picture.frame;
  for (const Parameter& parameter : parameters_) {
    picture.numbers[parameter.name] = renderer.get(parameter.name);
  }
  for (const std::string& layer : layers_) {
    for (const char* key : {".@rect", ".@opacity"})
      picture.numbers[layer + key] = renderer.get(layer + key);
  }
  return drawn;
}

Picture Stage::draw(const Shot& shot) {
  for (auto sized = renderers_.begin(); sized != renderers_.end();) {
    sized = restore_defaults(*sized, shot.values) ? sized + 1 : renderers_.erase(sized);
  }
  Picture picture;
  Result<> done = prepare(shot.size, shot.values);
  if (done) {
    done = shade(shot, picture);
    // A frame that stops halfway may leave its buffers half drawn.
    if (!done) renderers_.pop_front();
  }
  picture.messages = std::exchange(messages_, {});
  picture.messages.append_range(done.errors());
  return picture;
}

double progress_seconds(const Declarations& declared) {
  return declared.duration.value_or(declared.loop.value_or(5));
}

Size fitted(Size shape, Size room) {
  const QSize size =
      QSize(shape.width, shape.height).scaled(room.width, room.height, Qt::KeepAspectRatio);
  return {std::max(size.width(), 1), std::max(size.height(), 1)};
}

QImage draw_thumbnail(const Result<Program>& program, RenderOptions options, Size size,
                      double seconds) {
  if (!program) return {};
  options.size = size;
  options.expected_frames = 1;
  Result<Renderer> renderer = Renderer::create(*program, options);
  QImage image;
  if (renderer) static_cast<void>(render_image(*renderer, {.seconds = seconds}, image));
  return image;
}

}  // namespace whorl::studio

#include "model/thumbnails.h"

#include <QFileInfo>
#include <algorithm>

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// Twice the largest that is shown, for dense screens.
constexpr Size thumbnail_room = {176, 112};
/// Most shaders have begun to show something by then.
constexpr double thumbnail_seconds = 1;

/// The library reads more formats than Qt does, clips too.
QImage draw_texture(const std::string& file, const RenderOptions& options) {
  // The picture keeps its shape, and covers the thumbnail.
  constexpr std::string_view shader = R"(#version 300 es
precision highp float;
uniform sampler2D image;
uniform vec2 u_resolution;
out vec4 color;
void main() {
  vec2 span = u_resolution / vec2(textureSize(image, 0));
  color = texture(image, 0.5 + (gl_FragCoord.xy / u_resolution - 0.5) * span / max(span.x, span.y));
})";
  RenderOptions with_texture = options;
  with_texture.textures["image"] = {.file = file, .filter = Filter::mipmap};
  return draw_thumbnail(Program::load_text(shader, "thumbnail.frag"), with_texture, thumbnail_room,
                        0);
}

}  // namespace

QImage Thumbnails::of_texture(const std::string& source) {
  const std::string file = parse_texture_source(source).file.native();
  const Layer* buffer = file.starts_with('@') ? composer_.find(file.substr(1)) : nullptr;
  if (buffer != nullptr && buffer->is_buffer) return of_layer(buffer->name);
  return file.empty() || file == "@below" || file == "@keyboard" ? QImage() : get({file});
}

QImage Thumbnails::get(const Subject& subject) {
  Entry& entry = entries_[subject];
  const bool waits = subject.is_layer && quiet_.isActive() && !entry.image.isNull();
  if (!waits && !std::exchange(entry.is_asked_for, true)) {
    if (!subject.is_layer) entry.file_time = QFileInfo(qt(subject.name)).lastModified();
    queue_.push_back(subject);
    draw_next();
  }
  return entry.image;
}

void Thumbnails::note_change() {
  *std::exchange(cancel_, make_cancel_flag()) = true;
  for (const Subject& subject : std::exchange(queue_, {})) entries_[subject].is_asked_for = false;
  // A layer that has no thumbnail yet does not wait for one.
  for (auto& [subject, entry] : entries_) {
    if (subject.is_layer) entry.is_asked_for = false;
  }
  quiet_.start();
  on_change();
}

void Thumbnails::renew() {
  for (auto& [subject, entry] : entries_) {
    if (!subject.is_layer && entry.file_time != QFileInfo(qt(subject.name)).lastModified()) {
      entry.is_asked_for = false;
    }
  }
  on_change();
}

std::function<QImage()> Thumbnails::work_for(const Subject& subject) const {
  const Session& session = composer_.session;
  const Size size = fitted(session.playback.frame_size(), thumbnail_room);
  RenderOptions options = subject.is_layer ? session.render_options(size) : RenderOptions();
  options.threads = 1;
  options.monitor = {.cancel = cancel_.get()};
  if (!subject.is_layer) {
    return [file = subject.name, options, cancel = cancel_] { return draw_texture(file, options); };
  }
  const Layer* layer = composer_.find(subject.name);
  if (!session.program() || layer == nullptr) return [] { return QImage(); };
  const double start = times_of(*layer).start;
  const double end = times_of(*layer).end.value_or(1e9);
  const double seconds = std::max(std::min(start + thumbnail_seconds, (start + end) / 2), 0.0);
  // A scene that shows one layer alone keeps no buffer for it.
  const bool is_alone = layer->visible && !layer->is_buffer &&
                        std::ranges::count_if(composer_.layers(), [](const Layer& other) {
                          return other.visible && !other.is_buffer;
                        }) == 1;
  return [program = *session.program(), name = layer->name, options, size, seconds, is_alone,
          cancel = cancel_] {
    const Result<Program> shown = show(program, {"@buffer", {}, name});
    return draw_thumbnail(!shown && is_alone ? program : shown, options, size, seconds);
  };
}

void Thumbnails::draw_next() {
  if (is_drawing_ || queue_.empty()) return;
  is_drawing_ = true;
  const Subject subject = queue_.front();
  queue_.pop_front();
  tasks_.run(work_for(subject), [this, subject, cancel = cancel_](const QImage& image) {
    is_drawing_ = false;
    Entry& entry = entries_[subject];
    if (!image.isNull()) entry.image = image;
    if (*cancel && image.isNull()) entry.is_asked_for = false;
    draw_next();
    if (!image.isNull() || *cancel) on_change();
  });
}

}  // namespace whorl::studio

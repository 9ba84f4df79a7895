#include "export/resume.h"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>
#include <variant>

#include "base/report.h"
#include "base/version.h"
#include "os/digest.h"
#include "os/file_label.h"

namespace whorl::exporting {
namespace {

/// Writes values as a text that differs whenever one of them does.
class Fingerprint {
 public:
  template <typename... Values>
  void add(const Values&... values) {
    (add_one(values), ...);
  }
  [[nodiscard]] std::string digest() const { return os::digest(text_); }

 private:
  template <typename Number>
    requires std::is_arithmetic_v<Number> || std::is_enum_v<Number>
  void add_one(Number number) {
    text_ += fmt::format("{},", static_cast<double>(number));
  }
  template <typename T>
  void add_one(const std::optional<T>& value) {
    value ? add(true, *value) : add(false);
  }
  void add_one(const std::string& text) { text_ += fmt::format("{}:{}", text.size(), text); }
  void add_one(Size size) { add(size.width, size.height); }
  void add_one(Point point) { add(point.x, point.y); }
  void add_one(Color color) { add(color.red, color.green, color.blue, color.alpha); }
  void add_one(const TextureSource& source) {
    const auto& [file, filter, spans_frame, wrap, flip, start, loops, live, srgb, pixels,
                 raw_format] = source;
    // A file counts by its content, so that machines may keep it in different places.
    std::error_code error;
    add(exists(file, error) ? std::string() : file.filename().string(), strip_frames(file));
    add(filter, spans_frame, wrap, flip, start, loops, srgb, raw_format);
  }

  std::string text_;
};

/// Reading a long video would hold up every render, so its size and time stand for its content.
std::string content_of(const std::filesystem::path& file) {
  constexpr std::uintmax_t most_bytes_read = 64 << 20;
  std::error_code error;
  const std::uintmax_t size = file_size(file, error);
  if (error || size <= most_bytes_read) return os::digest_of_file(file);
  return fmt::format("{} {}", size, last_write_time(file, error).time_since_epoch().count());
}

// These functions unpack each struct of options whole. A new option then fails to compile until
// someone has decided whether it changes a frame's bytes.

/// The plan has the size. The other options that are left out change no byte.
void add_render_options(const RenderOptions& render, Fingerprint& print) {
  const auto& [size, values, textures, mouse, events, date, backend, threads, isa, interleave,
               listing, expected_frames, monitor, texture_cache, image, on_work, later_images,
               audio] = render;
  for (const auto& [name, text] : values) print.add(name, text);
  for (const auto& [name, source] : textures) print.add(name, source);
  for (const TextureSource& source : later_images) print.add(source);
  for (const Event& event : events) print.add(event.seconds, event.kind, event.position, event.key);
  print.add(image, audio, mouse, date.year, date.month, date.day, date.seconds, backend);
}

/// The length counts only where it changes the frames, so a render can be made longer.
void add_export_options(const Plan& plan, Fingerprint& print) {
  const auto& [output, timing, antialias, motion_blur, background, sheet_columns, encoder, region,
               shard, skip_existing, on_progress, padding, trim, other_inputs, scale, palette,
               hard_alpha, max_bytes, on_rate] = plan.options;
  const auto& [start, fps, frames, duration, loop, crossfade, transition] = timing;
  const auto& [quality, codec, depth, dither] = encoder;
  print.add(plan.facts.size, plan.region.origin, plan.region.size, plan.background);
  print.add(start, crossfade, transition, antialias, motion_blur);
  print.add(plan.output.format, quality, depth, dither);
  print.add(scale, hard_alpha, max_bytes, palette.index());
  const int* best_colors = std::get_if<int>(&palette);
  if (best_colors != nullptr) print.add(*best_colors);
  if (best_colors != nullptr || crossfade > 0) print.add(plan.timetable().frames);
}

/// Pictures from a pipe or from memory cannot be compared with those of an earlier run.
bool has_unrepeatable_input(const Plan& plan) {
  const auto in_memory = [](const TextureSource& source) { return source.live || source.pixels; };
  const RenderOptions& render = plan.render;
  return plan.facts.standard_input || (render.image && in_memory(*render.image)) ||
         std::ranges::any_of(render.later_images, in_memory) ||
         std::ranges::any_of(render.textures,
                             [&](const auto& texture) { return in_memory(texture.second); });
}

}  // namespace

FrameLabels::FrameLabels(const Plan& plan) : plan_(plan) {
  Fingerprint print;
  print.add(std::string(release_version()), plan.provenance.settings);
  for (const auto& file : input_files(plan.provenance, plan.render, plan.options)) {
    print.add(content_of(file));
  }
  add_render_options(plan.render, print);
  add_export_options(plan, print);
  render_ = print.digest();
}

std::string FrameLabels::label(const std::filesystem::path& file, std::int64_t index) const {
  const FrameTime time = plan_.timetable().at(index);
  Fingerprint print;
  print.add(render_, time.seconds, time.fps, time.frame, plan_.facts.sweeps ? time.progress : 0,
            os::digest_of_file(file));
  return print.digest();
}

void FrameLabels::attach(const std::filesystem::path& file, std::int64_t index) const {
  std::error_code error;
  if (has_unrepeatable_input(plan_) || !is_regular_file(file, error)) return;
  os::write_label(file, label(file, index));
}

bool FrameLabels::matches(const std::filesystem::path& file, std::int64_t index) const {
  const std::string found = os::read_label(file);
  return !found.empty() && !has_unrepeatable_input(plan_) && found == label(file, index);
}

void report_resuming(const Monitor& monitor, std::int64_t kept, std::int64_t stale,
                     std::optional<std::int64_t> frames) {
  std::string text =
      fmt::format("kept {}{} frame{}", kept, frames ? fmt::format(" of {}", *frames) : "",
                  frames.value_or(kept) == 1 ? "" : "s");
  if (stale > 0) {
    text += fmt::format("; {} file{} not from this render, and will be drawn again", stale,
                        stale == 1 ? " is" : "s are");
  }
  note(monitor, Code::report, text);
}

}  // namespace whorl::exporting

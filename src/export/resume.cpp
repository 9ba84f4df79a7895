#include "export/resume.h"

#include <fmt/core.h>

#include <algorithm>
#include <type_traits>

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
    // A file counts by its content, so that machines may keep it in different places.
    std::error_code error;
    add(exists(source.file, error) ? std::string() : source.file.filename().string());
    add(source.filter, source.spans_frame, source.wrap, source.flip, source.start, source.loops);
    add(source.srgb, strip_frames(source.file));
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

/// The threads, the instruction set and the interleave change no byte.
void add_render_options(const RenderOptions& render, Fingerprint& print) {
  for (const auto& [name, text] : render.values) print.add(name, text);
  for (const auto& [name, source] : render.textures) print.add(name, source);
  for (const TextureSource& source : render.later_images) print.add(source);
  if (render.audio) print.add(*render.audio);
  for (const Event& event : render.events) {
    print.add(event.seconds, event.kind, event.position, event.key);
  }
  const Date& date = render.date;
  print.add(render.image, render.mouse, date.year, date.month, date.day, date.seconds,
            render.backend);
}

/// The length counts only where it changes the frames, so a render can be made longer.
void add_export_options(const Plan& plan, Fingerprint& print) {
  const ExportOptions& options = plan.options;
  const Timing& timing = options.timing;
  const EncoderOptions& encoder = options.encoder;
  print.add(plan.facts.size, plan.region.origin, plan.region.size, plan.background);
  print.add(timing.start, timing.crossfade, timing.transition, options.antialias,
            options.motion_blur);
  print.add(plan.output.format, encoder.quality, encoder.depth, encoder.dither);
  print.add(options.scale, options.hard_alpha, options.max_bytes, options.palette.index());
  // The whole animation chooses such a palette.
  if (const int* colors = std::get_if<int>(&options.palette))
    print.add(*colors, plan.timetable().frames, plan.timetable().fps);
  if (timing.crossfade > 0) print.add(plan.timetable().frames);
}

/// Pictures from a pipe or from memory cannot be compared with those of an earlier run.
bool has_unrepeatable_input(const Plan& plan) {
  const auto is_live = [](const auto& texture) { return texture.second.live.has_value(); };
  return plan.facts.standard_input || std::ranges::any_of(plan.render.textures, is_live);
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

#include "export/writers.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "base/error.h"
#include "base/memory.h"
#include "export/drawing.h"
#include "export/fitting.h"
#include "export/memory.h"
#include "export/resume.h"
#include "export/sequence.h"
#include "export/sheet.h"
#include "export/soundtrack.h"
#include "export/stills.h"
#include "os/atomic_file.h"

namespace whorl::exporting {
namespace {

/// A PNG with more pixels than this is drawn and compressed a band at a time.
constexpr std::int64_t most_pixels_unbanded = 4096 * 4096;
constexpr int pixels_in_band = 2 << 20;

void write_sound(const Plan& plan, render::Player& player) {
  if (!plan.facts.sound_pass) {
    throw Failure(Code::invalid_option,
                  "a .wav needs a sound pass (mainSound), and this input has none");
  }
  const double seconds = plan.options.timing.duration.value_or(
      static_cast<double>(plan.frames().value_or(0)) / plan.timetable().fps);
  media::write_wav(plan.options.output, drawn_sound(plan, player), seconds,
                   plan.options.encoder.depth.value_or(16));
}

void write_raw(const Plan& plan, render::Player& player) {
  auto file = plan.options.output == "-" ? os::AtomicFile::standard_output()
                                         : os::AtomicFile(plan.options.output);
  const bool has_reader = os::widen_pipe(file.descriptor());
  Drawing drawing(plan, player);
  if (plan.frames() != 1 && (has_reader || spreads_across_frames(plan.facts, plan.region.size))) {
    const auto accept = [&](const Shot&, const media::Frame& frame) {
      return [&file, frame] { return [&file, frame] { file.write(frame->bytes()); }; };
    };
    drawing.run({.accept = accept, .compresses = false});
  } else {
    // There is nothing to overlap, and a single buffer stays in the cache.
    Camera camera(player, drawing.exposure());
    media::Image frame(plan.finished_size(), plan.exposure.pixels);
    while (const auto shot = drawing.next_frame()) {
      camera.shoot(shot->index, plan.region.origin, frame);
      file.write(frame.bytes());
      drawing.step_done();
    }
    player.report_findings();
  }
  file.commit();
}

bool needs_bands(const Plan& plan) {
  const Size size = plan.finished_size();
  // A whole picture of floats, with its samples and its compression, takes this much at most.
  constexpr int bytes_a_pixel = 64;
  const std::int64_t most = std::clamp<std::int64_t>(memory_available() / bytes_a_pixel,
                                                     pixels_in_band, most_pixels_unbanded);
  return plan.output.layout == Layout::still && plan.output.format == Format::png &&
         std::int64_t{size.width} * size.height > most;
}

void write_in_bands(const Plan& plan, render::Player& player) {
  const Region& region = plan.region;
  const auto encoder = media::banded_png_encoder(plan.stream());
  const int scale = plan.exposure.scale;
  const int rows = std::max(std::max(1, 16 / scale),
                            pixels_in_band / plan.finished_size().width / scale / 16 * 16);
  Drawing drawing(plan, player);
  drawing.start_steps((region.size.height + rows - 1) / rows);
  int top = 0;
  const auto next_band = [&]() -> std::optional<Shot> {
    const int height = std::min(rows, region.size.height - top);
    if (height == 0) return std::nullopt;
    const Point origin{region.origin.x, region.origin.y + std::exchange(top, top + height)};
    return Shot{.region = {origin, {region.size.width, height}}};
  };
  drawing.run(
      {.next = next_band,
       .accept = [&](const Shot&, media::Frame band) { return encoder->accept(std::move(band)); },
       .largest_shot = {region.size.width, rows}});
  encoder->finish();
}

std::unique_ptr<media::Encoder> make_encoder(const Plan& plan, render::Player& player,
                                             const media::Stream& stream) {
  const ExportOptions& options = plan.options;
  const Output& output = plan.output;
  if (output.layout == Layout::still) return still_encoder(stream, output.format);
  if (output.layout == Layout::sheet) return sheet_encoder(plan);
  if (output.container) {
    return media::video_encoder(stream, *output.container, soundtrack_of(plan, player));
  }
  if (output.format == Format::apng) return media::apng_encoder(stream);
  if (output.format == Format::webp) return media::webp_encoder(stream);
  return media::gif_encoder(stream, options.background && options.background->alpha == 0);
}

void write_encoded(const Plan& plan, render::Player& player) {
  const std::unique_ptr<media::Encoder> encoder = make_encoder(plan, player, plan.stream());
  Drawing drawing(plan, player);
  drawing.show_previews(*encoder);
  drawing.run({.accept = [&](const Shot&, media::Frame frame) {
    return encoder->accept(std::move(frame));
  }});
  encoder->finish();
}

void write_one_file(const Plan& plan, render::Player& player) {
  if (plan.options.max_bytes) {
    return write_fitted(plan, player, [&](const media::Stream& stream) {
      return make_encoder(plan, player, stream);
    });
  }
  needs_bands(plan) ? write_in_bands(plan, player) : write_encoded(plan, player);
}

void resume_still(const Plan& plan, render::Player& player) {
  const std::filesystem::path& file = plan.options.output;
  const FrameLabels labels(plan);
  const bool keeps = labels.matches(file, 0);
  report_resuming(plan.render.monitor, keeps ? 1 : 0, !keeps && exists(file) ? 1 : 0, 1);
  if (keeps) return;
  write_one_file(plan, player);
  labels.attach(file, 0);
}

}  // namespace

void write_output(const Plan& plan, render::Player& player) {
  if (plan.memory != nullptr) return write_to_memory(plan, player);
  if (plan.frames() == 0) return;
  const os::WriteScope scope(plan.render.monitor.cancel);
  if (plan.output.format == Format::wav) return write_sound(plan, player);
  if (plan.output.format == Format::raw) return write_raw(plan, player);
  if (plan.output.layout == Layout::numbered) return write_sequence(plan, player);
  if (plan.options.skip_existing && plan.output.layout == Layout::still)
    return resume_still(plan, player);
  write_one_file(plan, player);
}

}  // namespace whorl::exporting

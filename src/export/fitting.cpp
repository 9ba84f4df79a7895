#include "export/fitting.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/memory.h"
#include "base/report.h"
#include "export/drawing.h"
#include "export/size_search.h"
#include "media/pixels.h"
#include "media/resize.h"
#include "os/atomic_file.h"
#include "os/temporary_folder.h"

namespace whorl::exporting {
namespace {

// Measured on the built-in effects. The search corrects for a picture that behaves otherwise.
constexpr std::array<QualityCost, 3> good_gif = {{{0.5, 75}, {0.75, 50}, {1.2, 25}}};
constexpr std::array<QualityCost, 2> poor_gif = {{{1.6, 12}, {2.6, 3}}};
constexpr std::array<QualityCost, 4> good_webp = {{{1.5, 99}, {2.6, 90}, {3.5, 75}, {4, 45}}};
constexpr std::array<QualityCost, 1> poor_webp = {{{5.3, 1}}};
constexpr std::array<QualityCost, 3> good_jpeg = {{{1.2, 95}, {2.2, 85}, {3.1, 45}}};
constexpr std::array<QualityCost, 1> poor_jpeg = {{{4.3, 5}}};
constexpr std::array<QualityCost, 2> good_video = {{{2.6, 80}, {4.8, 42}}};
constexpr std::array<QualityCost, 1> poor_video = {{{7, 1}}};

void allow_qualities(const Plan& plan, const media::Stream& stream, Leeway& leeway) {
  const auto allow = [&](std::span<const QualityCost> good, std::span<const QualityCost> poor,
                         double start) {
    leeway.good_qualities = good;
    leeway.poor_qualities = poor;
    leeway.first_halvings = start;
  };
  const Format format = plan.output.format;
  if (stream.options.quality) return;
  if (plan.output.container) allow(good_video, poor_video, good_video[0].halvings);
  if (format == Format::jpeg) allow(good_jpeg, poor_jpeg, 0);
  if (format == Format::gif && plan.options.palette.index() == 0) allow(good_gif, poor_gif, 0);
  // Lossy WebP is no smaller than lossless for pixel art, and lossless is slow for a large one.
  if (format == Format::webp && !stream.pixel_art) {
    allow(good_webp, poor_webp, stream.is_large() ? good_webp[1].halvings : 0);
  }
}

Leeway leeway_of(const Plan& plan, const media::Stream& stream) {
  Leeway leeway = {.best = {.quality = stream.options.quality, .size = stream.size},
                   .may_shrink = !plan.render.size && !plan.options.region && !stream.pixel_art};
  allow_qualities(plan, stream, leeway);
  // A video codec spends few bytes on frames that change little, so it keeps them all.
  const Timing& timing = plan.options.timing;
  if (!plan.output.container && !timing.fps && !timing.frames && stream.times.empty()) {
    // Hand-drawn animation has 12 pictures a second, and a short loop needs enough to read as one.
    constexpr double least_fps = 12;
    constexpr double least_frames = 20;
    const double step =
        std::min(stream.fps / least_fps, static_cast<double>(*stream.frames) / least_frames);
    leeway.longest_frame_step = std::max(1, static_cast<int>(step));
  }
  return leeway;
}

/// Nothing where even uncompressed sound takes no more than its share of the file.
std::optional<int> sound_bitrate_within(std::int64_t most_bytes, double seconds) {
  constexpr double share = 0.2;
  // From where speech is still clear to where music loses nothing that can be heard.
  constexpr double least = 24'000;
  constexpr double most = 192'000;
  constexpr double stereo_pcm = 1'536'000;
  const double rate = share * 8 * static_cast<double>(most_bytes) / seconds;
  if (rate >= stereo_pcm) return std::nullopt;
  return static_cast<int>(std::clamp(rate, least, most));
}

/// An encoded file that waits to be chosen.
struct Candidate {
  Compromise compromise;
  std::filesystem::path path;
  std::int64_t bytes = 0;
  std::vector<Diagnostic> diagnostics;  ///< What its encoder had to say.
};

/// Encodes a plan's frames in one way after another. They are drawn once if memory allows.
class Trials {
 public:
  Trials(const Plan& plan, render::Player& player, const MakeEncoder& make_encoder)
      : plan_(plan), whole_(plan.stream()), make_encoder_(make_encoder), drawing_(plan, player) {
    // The encoders need room beside the frames.
    const std::int64_t most_kept_bytes =
        std::min<std::int64_t>(512'000'000, memory_available() / 2);
    const double bytes = static_cast<double>(*whole_.frames) * whole_.size.width *
                         whole_.size.height * (whole_.format == PixelFormat::rgba8 ? 4 : 16);
    if (bytes <= static_cast<double>(most_kept_bytes)) {
      drawing_.run({.accept = [&](const Shot&, media::Frame frame) {
        kept_.push_back(std::move(frame));
        return nullptr;
      }});
    } else if (plan.facts.standard_input) {
      throw Failure(Code::limit, "to be fitted, frames from standard input have a limit of " +
                                     in_units(most_kept_bytes))
          .with({OptionId::max_bytes});
    }
  }

  Candidate encode(const Compromise& compromise) {
    Candidate candidate = {compromise,
                           folder_.path() / fmt::format("{}{}", count_++, plan_.output.ending)};
    const int step = compromise.frame_step;
    media::Stream stream = whole_;
    stream.path = candidate.path;
    stream.size = compromise.size;
    stream.options.quality = compromise.quality;
    stream.monitor.on_diagnostic = [&](const Diagnostic& said) {
      candidate.diagnostics.push_back(said);
    };
    stream.sound_bitrate =
        sound_bitrate_within(plan_.options.max_bytes.value(), whole_.start_of(*whole_.frames));
    std::vector<double> times;
    if (step > 1) {
      // The last frame may be shorter than the others, so that the length stays the same.
      for (std::int64_t i = 0; i < *whole_.frames; i += step) times.push_back(whole_.start_of(i));
      stream.frames = std::ssize(times);
      times.push_back(whole_.start_of(*whole_.frames));
      stream.times = times;
      stream.fps /= step;
    }
    send_frames(compromise, *stream.frames, *make_encoder_(stream));
    candidate.bytes = static_cast<std::int64_t>(file_size(candidate.path));
    return candidate;
  }

 private:
  [[nodiscard]] media::Frame recall(std::int64_t index) const {
    return kept_.empty() ? nullptr : kept_[index - plan_.first];
  }

  [[nodiscard]] media::Frame resized(media::Frame frame, Size size) const {
    if (frame->size() == size) return frame;
    auto small = std::make_shared<media::Image>(media::shrink(*frame, size));
    // Shrinking softens the edges of a cut-out, which a GIF would then flatten.
    const bool gif = plan_.output.format == Format::gif;
    if (plan_.options.hard_alpha || (gif && media::alpha_of(*frame) == media::Alpha::on_or_off)) {
      media::harden_alpha(*small);
    }
    return small;
  }

  void send_frames(const Compromise& compromise, std::int64_t count, media::Encoder& encoder) {
    drawing_.show_previews(encoder, kept_);
    drawing_.start_steps(count);
    std::int64_t sent = 0;
    const auto next = [&]() -> std::optional<Shot> {
      check_not_cancelled(plan_.render.monitor);
      if (sent == count) return std::nullopt;
      return Shot{plan_.first + compromise.frame_step * sent++, plan_.region};
    };
    const auto accept = [&](const Shot&, media::Frame frame) {
      return encoder.accept(resized(std::move(frame), compromise.size));
    };
    drawing_.run({.next = next, .accept = accept, .recall = [&](const Shot& shot) {
                    return recall(shot.index);
                  }});
    encoder.finish();
  }

  const Plan& plan_;
  media::Stream whole_;
  const MakeEncoder& make_encoder_;
  Drawing drawing_;
  std::vector<media::Frame> kept_;
  os::TemporaryFolder folder_;
  int count_ = 0;
};

std::string describe(const Compromise& compromise, const media::Stream& whole) {
  std::string text = fmt::format("{}x{}", compromise.size.width, compromise.size.height);
  if (whole.frames > 1)
    text += fmt::format(" at {:.4g} frames a second", whole.fps / compromise.frame_step);
  if (compromise.quality) text += fmt::format(" and quality {}", *compromise.quality);
  return text;
}

[[noreturn]] void refuse_to_fit(const Plan& plan, const Candidate& last) {
  Failure failure(Code::limit,
                  fmt::format("nothing fits the limit of {}: even {} takes {}",
                              in_units(*plan.options.max_bytes),
                              describe(last.compromise, plan.stream()), in_units(last.bytes)));
  if (plan.render.size || plan.options.scale > 1)
    failure = failure.with({OptionId::size, "WxH", "for a smaller picture"});
  if (plan.frames() > 1) failure = failure.with({OptionId::duration, "S", "for a shorter one"});
  throw std::move(failure);
}

void copy_content(const std::filesystem::path& from, os::AtomicFile& to) {
  const os::Descriptor file = os::open_regular_file(from);
  std::vector<std::byte> block(1 << 20);
  while (const std::size_t length = os::read_fully(file.get(), block, nullptr)) {
    to.write(std::span(block).first(length));
  }
}

}  // namespace

void check_max_bytes(const ExportOptions& options, const Output& output) {
  if (!options.max_bytes) return;
  const auto refuse = [](const std::string& message) {
    throw Failure(Code::invalid_option, message).with({OptionId::max_bytes});
  };
  if (*options.max_bytes < 1) refuse("the most bytes must be at least 1");
  if (output.format == Format::raw || output.format == Format::wav ||
      output.layout == Layout::numbered || output.layout == Layout::sheet) {
    refuse("only a single picture, animation or video can be fitted to a number of bytes");
  }
}

void write_fitted(const Plan& plan, render::Player& player, const MakeEncoder& make_encoder) {
  if (!plan.frames()) {
    throw Failure(Code::invalid_option, "standard input can be fitted only if its length is known")
        .with({OptionId::frames, "N", "to give it"});
  }
  const std::int64_t most_bytes = plan.options.max_bytes.value();
  os::AtomicFile file(plan.options.output);
  Trials trials(plan, player, make_encoder);
  SizeSearch search(leeway_of(plan, plan.stream()), most_bytes);
  std::optional<Candidate> best;
  Candidate last;
  while (search.next()) {
    last = trials.encode(*search.next());
    search.record(last.bytes);
    if (last.bytes <= most_bytes) best = last;
  }
  if (!best) refuse_to_fit(plan, last);
  report(plan.render.monitor, best->diagnostics);
  copy_content(best->path, file);
  file.commit();
  note(plan.render.monitor, Code::report,
       fmt::format("the best that fits in {} is {}", in_units(most_bytes),
                   describe(best->compromise, plan.stream())));
}

}  // namespace whorl::exporting

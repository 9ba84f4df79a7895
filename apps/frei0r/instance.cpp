#include "instance.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "errors.h"
#include "stage.h"

namespace whorl::frei0r {
namespace {

void draw_checks(Size size, std::uint32_t* out) {
  constexpr std::array<std::uint8_t, 4> magenta = {255, 0, 255, 255};
  constexpr std::array<std::uint8_t, 4> black = {0, 0, 0, 255};
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      std::memcpy(out++, (x / 16 + y / 16) % 2 == 0 ? magenta.data() : black.data(), sizeof *out);
    }
  }
}

}  // namespace

/// The clock outlives a change of input or options.
struct Instance::Run {
  Clock clock;
  std::optional<Stage> stage;
};

Instance::Instance(Size size, bool is_source, Host host)
    : size_(size), is_source_(is_source), host_(host) {}

Instance::~Instance() = default;

void Instance::update(double time, const std::uint32_t* in, std::uint32_t* out) {
  try {
    draw(time, in, out);
  } catch (const Errors& errors) {
    fail(errors.what());
  } catch (const std::exception& error) {
    fail(to_string({.message = error.what()}));
  }
  if (failed_) draw_checks(size_, out);
}

void Instance::draw(double time, const std::uint32_t* in, std::uint32_t* out) {
  if (!run_) run_ = std::make_unique<Run>(Clock(host_.is_libavfilter));
  if (knobs.input != loaded_.input || knobs.options != loaded_.options) {
    loaded_ = knobs;
    failed_ = false;
    run_->stage.reset();
  }
  if (failed_) return;
  if (knobs.input.empty() && !host_.is_libavfilter) {
    // An editor's user has only just added the effect.
    const std::size_t bytes = sizeof *out * size_.width * size_.height;
    in != nullptr ? std::memmove(out, in, bytes) : std::memset(out, 0, bytes);
    return;
  }
  if (knobs.input.empty()) throw cli::UsageError("name an input, as in frei0r=whorl:@spotlight");
  if (!run_->stage) {
    run_->stage.emplace(knobs.input, parse_options(knobs.options), size_, is_source_);
  }
  const std::optional<FrameTime> moment = run_->clock.next(time, run_->stage->clock_options());
  if (!moment) {
    throw cli::UsageError(
        "ffmpeg has lost this frame's time, as it does after 'crop'; put the filter 'copy' before "
        "'frei0r', or give Whorl the option --fps");
  }
  run_->stage->move_sliders(knobs.sliders);
  run_->stage->draw(*moment, in, out);
}

void Instance::fail(const std::string& text) {
  failed_ = true;
  std::fprintf(stderr, "Whorl cannot draw this frame:\n%s", text.c_str());
  host_.stop_after_failure();
}

}  // namespace whorl::frei0r

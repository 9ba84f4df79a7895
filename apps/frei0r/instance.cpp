#include "instance.h"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#include "console.h"
#include "errors.h"
#include "stage.h"

namespace whorl::frei0r {
namespace {

/// The input that leaves the frame as it is.
constexpr std::string_view no_effect = "-";

void draw_checks(const Frame& frame) {
  constexpr std::array<std::uint8_t, 4> magenta = {255, 0, 255, 255};
  constexpr std::array<std::uint8_t, 4> black = {0, 0, 0, 255};
  for (int y = 0; y < frame.size.height; ++y) {
    std::uint32_t* row = frame.out + std::ptrdiff_t{y} * frame.stride;
    for (int x = 0; x < frame.size.width; ++x) {
      std::memcpy(row + x, (x / 16 + y / 16) % 2 == 0 ? magenta.data() : black.data(), sizeof *row);
    }
  }
}

void pass_through(const Frame& frame) {
  const std::size_t bytes = sizeof *frame.out * frame.length();
  frame.in != nullptr ? std::memmove(frame.out, frame.in, bytes) : std::memset(frame.out, 0, bytes);
}

}  // namespace

Instance::Instance(Size size, Host host) : size_(size), host_(host), clock_(host.is_libavfilter) {}

Instance::~Instance() = default;

Knobs& Instance::turn_knobs() {
  slices_.end_frame();
  return knobs_;
}

void Instance::update(double time, const std::uint32_t* in, std::uint32_t* out) {
  clock_.announce(time);
  const std::scoped_lock lock(mutex_);
  std::optional<Frame> frame = Frame{size_, host_.stride_of(size_.width), in, out};
  if (host_.is_mlt && !knobs_.input.empty()) frame = slices_.add(*frame);
  if (!frame) return;
  try {
    draw(time, *frame);
  } catch (const Errors& errors) {
    fail(errors.what());
  } catch (const std::exception& error) {
    fail(to_string({.message = error.what()}));
  }
  if (failed_) draw_checks(*frame);
}

void Instance::draw(double time, const Frame& frame) {
  if (knobs_.input != loaded_.input || knobs_.options != loaded_.options ||
      frame.size != loaded_size_) {
    loaded_ = knobs_;
    loaded_size_ = frame.size;
    failed_ = false;
    stage_.reset();
  }
  if (failed_) return;
  // In an editor, an empty input means that the user has only just added the effect.
  if (knobs_.input == no_effect || (knobs_.input.empty() && !host_.is_libavfilter)) {
    return pass_through(frame);
  }
  if (!stage_) load(frame);
  const ClockOptions& options = stage_->clock_options();
  if (Clock::is_lost(time) && !options.fps && !std::exchange(warned_of_time_, true)) {
    cli::print({Severity::warning,
                "this ffmpeg gives Whorl no times at this width, so frames are counted at 30 a "
                "second; put 'frei0r=whorl:-,' before the filter to keep their own times"});
  }
  stage_->move_sliders(knobs_.sliders);
  stage_->draw(clock_.next(time, options), frame.in, frame.out);
}

void Instance::load(const Frame& frame) {
  if (knobs_.input.empty()) throw cli::UsageError("name an input, as in frei0r=whorl:@spotlight");
  // What MLT leaves of "--set speed=2" is "2".
  const std::size_t first = knobs_.options.find_first_not_of(" \t\r\n");
  if (host_.is_mlt && first != std::string::npos && knobs_.options[first] != '-') {
    throw cli::UsageError(
        "MLT cuts the options at their first '='; write a colon instead, as in --set speed:2");
  }
  stage_ = std::make_unique<Stage>(knobs_.input, parse_options(knobs_.options), frame);
}

void Instance::fail(const std::string& text) {
  failed_ = true;
  std::fprintf(stderr, "Whorl cannot draw this frame:\n%s", text.c_str());
  host_.stop_after_failure();
}

}  // namespace whorl::frei0r

#include "render/feed.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/error.h"
#include "os/descriptor.h"
#include "render/sound_texture.h"

namespace whorl::render {

double seconds_into(const media::Clip& clip, double played, bool loops) {
  played = std::max(played, 0.0);
  if (!loops || clip.duration <= 0) return played;
  // A time that rounding has left just short of the end is the next start.
  const double repeats = std::floor((played + time_tolerance) / clip.duration);
  return std::max(played - clip.duration * repeats, 0.0);
}

StandardInput::StandardInput(Size size, std::span<const Source> sources,
                             const std::atomic<bool>* cancel)
    : size_(size), cancel_(cancel) {
  for (const Source& source : sources) {
    if (source.type != Source::Type::standard_input) continue;
    const PixelFormat format = std::get<MediaFile>(source.input.source).raw_format;
    if (format_ && format != *format_) {
      throw Failure(Code::invalid_option,
                    "standard input holds either bytes or floats, but its samplers ask for both");
    }
    format_ = format;
  }
}

double StandardInput::seconds_in(const Moment& moment) {
  if (!reader_) {
    reader_ = media::open_raw_video(os::standard_input, size_, format_.value_or(PixelFormat::rgba8),
                                    moment.fps, cancel_);
    start_ = moment.seconds;
  }
  return moment.seconds - start_;
}

media::VideoFrame StandardInput::frame_at(const Moment& moment) {
  const double seconds = seconds_in(moment);
  return reader_->frame_at(seconds);
}

bool StandardInput::ended_before(const Moment& moment) {
  const double seconds = seconds_in(moment);
  return reader_->ended_before(seconds);
}

Feed::Feed(const Source& source, const backend::Backend& backend, StandardInput& input,
           const std::atomic<bool>* cancel)
    : source_(source), backend_(backend), input_(input), cancel_(cancel) {
  if (source.type == Source::Type::sound) sound_.emplace(source.input.sound, source.clip, cancel);
}

double Feed::seconds_at(const Moment& moment) const {
  if (!source_.clip) return 0;
  const auto& media = std::get<MediaFile>(source_.input.source);
  return seconds_into(*source_.clip, moment.seconds + media.start, media.loops);
}

void Feed::rest() {
  video_.reset();
  texture_.reset();
}

const backend::Texture& Feed::texture_at(const Moment& moment) {
  switch (source_.type) {
    case Source::Type::still:
      return texture_ ? *texture_ : *source_.still;
    case Source::Type::video:
      if (!video_) video_ = media::open_video(source_.clip.value(), cancel_);
      show_frame(video_->frame_at(seconds_at(moment)));
      break;
    case Source::Type::standard_input:
      show_frame(input_.frame_at(moment));
      break;
    case Source::Type::sound:
      show_sound(seconds_at(moment));
      break;
    case Source::Type::keyboard:
      show_keys(moment.keys);
      break;
    case Source::Type::live:
      if (!texture_) texture_ = backend_.make_texture(source_.shape);
      break;
  }
  return *texture_;
}

void Feed::show(const ImageView& picture) {
  if (!texture_) texture_ = backend_.make_texture(source_.shape);
  write_picture(source_, picture, *texture_);
  texture_->finish();
  ++version_;
}

void Feed::replace_still(const OpenFiles& files) {
  if (!texture_) texture_ = backend_.make_texture(source_.shape);
  // Unlike the first picture, this one may have transparent texels.
  Source source = source_;
  source.premultiply = source.input.premultiplied;
  fill_still(source, files, *texture_);
  ++version_;
}

void Feed::show_frame(const media::VideoFrame& frame) {
  if (texture_ && frame.serial == shown_) return;
  show(view_of(*frame.image));
  shown_ = frame.serial;
}

void Feed::show_sound(double seconds) {
  const std::int64_t now = std::llround(seconds * media::sample_rate);
  if (texture_ && now == shown_) return;
  show(view_of(sound_->texture_at(now)));
  shown_ = now;
}

void Feed::show_keys(const Keys& keys) {
  if (texture_ && keys == shown_keys_) return;
  media::Image picture(source_.shape.size);
  const std::array rows = {&keys.held, &keys.pressed, &keys.toggled};
  for (int y = 0; y < std::ssize(rows); ++y) {
    for (std::size_t key = 0; key < keys.held.size(); ++key) {
      const std::uint8_t red = rows[y]->test(key) ? 255 : 0;
      std::ranges::copy(std::array<std::uint8_t, 4>{red, 0, 0, 255}, picture.row(y) + 4 * key);
    }
  }
  show(view_of(picture));
  shown_keys_ = keys;
}

}  // namespace whorl::render

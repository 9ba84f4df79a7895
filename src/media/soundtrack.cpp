#include "media/soundtrack.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>

#include "base/error.h"
#include "media/bytes.h"
#include "media/sound_reader.h"
#include "os/atomic_file.h"

namespace whorl::media {
namespace {

/// Hands the samples to `take` a few seconds at a time, each from -1 to 1.
void draw_in_blocks(const DrawSound& draw, std::int64_t count,
                    const std::function<void(std::span<const float>)>& take) {
  constexpr std::int64_t block = 512 * 512;
  std::vector<float> stereo;
  for (std::int64_t first = 0; first < count; first += block) {
    stereo.resize(2 * std::min(block, count - first));
    draw(first, stereo);
    for (float& value : stereo) value = std::isnan(value) ? 0 : std::clamp(value, -1.0F, 1.0F);
    take(stereo);
  }
}

os::Descriptor draw_to_temporary_file(const DrawSound& draw, double seconds) {
  const auto check = [](bool succeeded) {
    if (!succeeded)
      throw Failure(Code::cannot_write,
                    "cannot write the sound to a temporary file: " + os::last_error());
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::tmpfile(), std::fclose);
  check(file != nullptr);
  draw_in_blocks(draw, std::llround(seconds * sample_rate), [&](std::span<const float> stereo) {
    check(std::fwrite(stereo.data(), stereo.size_bytes(), 1, file.get()) == 1);
  });
  check(std::fflush(file.get()) == 0);
  return os::duplicate(file.get());
}

/// Adds the input, and returns the filters that put it in its place.
std::string add_clip(FfmpegCommand& command, const ClipSound& sound,
                     std::optional<double> seconds) {
  const Clip& clip = sound.clip;
  const bool wraps = sound.loops && clip.duration > 0;
  const double start =
      wraps && sound.start > 0 ? std::fmod(sound.start, clip.duration) : sound.start;
  constexpr double rounding = 0.05;
  if (wraps && (!seconds || start + *seconds > clip.duration + rounding)) {
    command.add({"-stream_loop", "-1"});
  }
  const double skipped = std::max(start, 0.0) + clip.lead;
  if (skipped > 0) command.add({"-ss", fmt::format("{:.6f}", skipped)});
  command.add({"-vn"});
  command.add_input(clip.file);

  // Sound that starts late, or has gaps, is filled with silence to keep its time.
  std::string filters = "aresample=async=1:first_pts=0";
  if (start < 0) filters += fmt::format(",adelay={:.3f}:all=1", -1000 * start);
  if (const auto& fade = sound.fade) {
    filters += fmt::format(
        ",asetnsamples=64:p=0,volume=eval=frame:volume='sqrt(clip({}(t-({:.6f}))/{:.6f},0,1))'",
        fade->in ? "" : "1-", fade->start, fade->length);
  }
  return filters;
}

}  // namespace

SoundInputs add_sound_inputs(FfmpegCommand& command, const Soundtrack& sound,
                             std::optional<double> seconds) {
  if (sound.empty()) return {};
  std::string graph;
  std::string parts;
  int count = 0;
  const auto add_part = [&](const std::string& filters) {
    ++count;
    graph += fmt::format("[{0}:a:0]{1}[part{0}];", count, filters);
    parts += fmt::format("[part{}]", count);
  };
  for (const ClipSound& clip : sound.clips) add_part(add_clip(command, clip, seconds));
  os::Descriptor drawn;
  if (sound.drawn) {
    constexpr double shadertoy_seconds = 180;
    drawn = draw_to_temporary_file(sound.drawn, seconds.value_or(shadertoy_seconds));
    command.add({"-f", "f32le", "-ar", std::to_string(sample_rate), "-ac", "2", "-i",
                 "file:" + os::path_of_descriptor(command.share(drawn.get()))});
    add_part("anull");
  }
  graph += parts + (count > 1 ? fmt::format("amix=inputs={}:normalize=0,", count) : "");
  graph += "aformat=channel_layouts=mono|stereo|5.1|7.1,";
  graph += seconds ? fmt::format("apad=whole_dur={0:.6f},atrim=end={0:.6f}", *seconds) : "apad";
  Words words = {"-filter_complex", graph + "[sound]", "-map", "[sound]"};
  if (!seconds) words.emplace_back("-shortest");
  return {std::move(words), std::move(drawn)};
}

void write_wav(const std::filesystem::path& path, const DrawSound& draw, double seconds,
               int depth) {
  const int pair_bytes = 2 * depth / 8;
  const std::int64_t most_seconds = 0xffffff00 / pair_bytes / sample_rate;
  if (seconds > static_cast<double>(most_seconds)) {
    throw Failure(Code::limit,
                  fmt::format("the sound is past a WAV file's limit of {} seconds", most_seconds));
  }
  const std::int64_t count = std::llround(seconds * sample_rate);
  Bytes out;
  append(out, "RIFF");
  append_little(out, 36 + count * pair_bytes, 4);
  append(out, "WAVEfmt ");
  append_little(out, 16, 4);
  append_little(out, depth == 32 ? 3 : 1, 2);  // Floats or integers.
  append_little(out, 2, 2);
  append_little(out, sample_rate, 4);
  append_little(out, sample_rate * pair_bytes, 4);
  append_little(out, pair_bytes, 2);
  append_little(out, depth, 2);
  append(out, "data");
  append_little(out, count * pair_bytes, 4);

  os::AtomicFile file(path);
  file.write(view_of(out));
  draw_in_blocks(draw, count, [&](std::span<const float> stereo) {
    out.clear();
    for (const float value : stereo) {
      append_little(out,
                    depth == 32 ? std::bit_cast<std::uint32_t>(value) : std::lround(value * 32767),
                    depth / 8);
    }
    file.write(view_of(out));
  });
  file.commit();
}

}  // namespace whorl::media

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/error.h"
#include "media/bytes.h"
#include "media/soundtrack.h"
#include "os/atomic_file.h"

namespace whorl::media {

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
  std::vector<float> stereo;
  for (std::int64_t first = 0; first < count; first += sample_rate) {
    stereo.resize(2 * std::min<std::int64_t>(sample_rate, count - first));
    draw(first, stereo);
    out.clear();
    for (const float value : stereo) {
      append_little(out,
                    depth == 32 ? std::bit_cast<std::uint32_t>(value) : std::lround(value * 32767),
                    depth / 8);
    }
    file.write(view_of(out));
  }
  file.commit();
}

}  // namespace whorl::media

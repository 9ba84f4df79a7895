#include "media/color_sample.h"

#include <algorithm>
#include <random>
#include <span>
#include <utility>

namespace whorl::media {

std::optional<ColorSample> count_colors(const Image& image) {
  const std::span pixels(image.row<std::uint32_t>(0), image.pixel_count());
  constexpr std::uint32_t slot_count = 1024;
  ColorSample slots(slot_count);
  int found = 0;
  for (auto run = pixels.begin(); run != pixels.end();) {
    const std::uint32_t pixel = *run;
    const auto end = std::find_if(run, pixels.end(), [&](auto other) { return other != pixel; });
    const auto length = static_cast<float>(end - std::exchange(run, end));
    if (pixel <= rgb_bits) continue;
    const Rgb color = pixel & rgb_bits;
    std::uint32_t slot = color * 0x9e3779b1 >> 22;
    while (slots[slot].weight > 0 && slots[slot].color != color) slot = (slot + 1) % slot_count;
    if (slots[slot].weight == 0 && ++found > most_palette_colors) return std::nullopt;
    slots[slot] = {color, slots[slot].weight + length};
  }
  std::erase_if(slots, [](const WeightedColor& slot) { return slot.weight == 0; });
  return slots;
}

ColorSample sample_colors(const Image& image) {
  const std::span pixels(image.row<std::uint32_t>(0), image.pixel_count());
  std::optional<ColorSample> sample = count_colors(image);
  std::size_t step = 1;
  if (!sample) {
    // About 30 pixels for each colour of a full palette.
    constexpr std::size_t sampled_pixels = 8000;
    // One pixel from each stretch, at random so as not to fall in step with a pattern.
    step = pixels.size() / sampled_pixels + 1;
    std::minstd_rand random(1);
    sample.emplace();
    for (std::size_t start = 0; start + step <= pixels.size(); start += step) {
      const std::uint32_t pixel = pixels[start + random() % step];
      if (pixel > rgb_bits) sample->push_back({pixel & rgb_bits, 1});
    }
  }
  const float scale = static_cast<float>(step) / static_cast<float>(pixels.size());
  for (WeightedColor& entry : *sample) entry.weight *= scale;
  return std::move(*sample);
}

}  // namespace whorl::media

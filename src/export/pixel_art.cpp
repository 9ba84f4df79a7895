#include "export/pixel_art.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"
#include "base/limits.h"
#include "base/report.h"
#include "media/gif_blocks.h"
#include "media/palette_file.h"
#include "media/pixels.h"

namespace whorl::exporting {
namespace {

media::Dither palette_dither(const ExportOptions& options) {
  return options.encoder.dither == true ? media::Dither::everywhere : media::Dither::none;
}

/// A GIF keeps one index for transparency, so it goes without the colour that will be missed least.
void drop_least_distinct(std::vector<media::Rgb>& colors) {
  const auto distance_to_others = [&](media::Rgb color) {
    std::vector<media::Rgb> others = colors;
    std::erase(others, color);
    return media::Palette(std::move(others), media::Dither::none).error({{color, 1}});
  };
  std::vector<double> distances(colors.size());
  std::ranges::transform(colors, distances.begin(), distance_to_others);
  colors.erase(colors.begin() + (std::ranges::min_element(distances) - distances.begin()));
}

/// Small animations are sampled in every frame, which keeps a sprite's few colours exact.
std::int64_t frames_to_sample(const Plan& plan) {
  if (plan.facts.standard_input) return 1;
  constexpr std::int64_t pixels_to_sample = 8 << 20;
  const std::int64_t pixels = std::int64_t{plan.facts.size.width} * plan.facts.size.height;
  return std::min(plan.timetable().frames.value(),
                  std::clamp<std::int64_t>(pixels_to_sample / pixels, 16, 256));
}

media::ColorSample sample_animation(const Plan& plan, render::Player& player) {
  Exposure unscaled = plan.exposure;
  unscaled.scale = 1;
  Camera camera(player, unscaled);
  // A huge still is sampled in bands, as it is written.
  constexpr int most_pixels_at_once = 16 << 20;
  const auto [width, height] = plan.facts.size;
  const int rows = most_pixels_at_once / width;
  const std::int64_t count = frames_to_sample(plan);
  media::ColorSample all;
  for (std::int64_t i = 0; i < count; ++i) {
    const std::int64_t index =
        count > 1 ? (plan.timetable().frames.value() - 1) * i / (count - 1) : 0;
    for (int top = 0; top < height; top += rows) {
      check_not_cancelled(plan.render.monitor);
      media::Image band({width, std::min(rows, height - top)}, unscaled.pixels);
      camera.shoot(index, {0, top}, band);
      const media::ColorSample sample = media::sample_colors(media::to_rgba8(band));
      all.append_range(sample);
    }
  }
  return all;
}

}  // namespace

void check_pixel_art(const ExportOptions& options, const Output& output) {
  const auto refuse = [](Code code, OptionId option, const std::string& message) {
    throw Failure(code, message).with({option});
  };
  if (options.scale < 1)
    refuse(Code::invalid_option, OptionId::scale, "the scale must be at least 1");
  const int* count = std::get_if<int>(&options.palette);
  if (count != nullptr && *count < 1) {
    refuse(Code::invalid_option, OptionId::palette, "a palette needs at least 1 colour");
  }
  if (count != nullptr && *count > media::most_palette_colors) {
    refuse(Code::limit, OptionId::palette,
           fmt::format("the palette is past the limit of {} colours", media::most_palette_colors));
  }
  if (options.palette.index() != 0 && output.format == Format::gif && options.encoder.quality) {
    refuse(Code::invalid_option, OptionId::quality,
           "a GIF's quality sets its number of colours, so give a quality or a palette, not both");
  }
}

void plan_pixel_art(Plan& plan) {
  const ExportOptions& options = plan.options;
  Exposure& exposure = plan.exposure;
  const auto times = static_cast<double>(options.scale);
  check_picture_size(times * plan.region.size.width, times * plan.region.size.height,
                     "the scaled frame");
  exposure.scale = options.scale;

  const bool gif = plan.output.format == Format::gif;
  const bool has_palette = options.palette.index() != 0;
  const bool covered = plan.background && plan.background->alpha == 1;
  // Flattening a GIF's soft edges afterwards would add colours to the palette.
  exposure.hard_alpha = options.hard_alpha || (gif && has_palette && !covered);
  if (exposure.hard_alpha && exposure.background && !covered) {
    exposure.background->alpha = exposure.background->alpha >= 0.5F ? 1 : 0;
  }
  if (has_palette) exposure.dither = false;

  if (const auto* file = std::get_if<std::filesystem::path>(&options.palette)) {
    std::vector<media::Rgb> colors = media::read_palette(*file, plan.render.monitor.cancel);
    if (gif && colors.size() > media::most_gif_colors) drop_least_distinct(colors);
    exposure.palette = std::make_shared<media::Palette>(std::move(colors), palette_dither(options));
  }
}

std::shared_ptr<const media::Palette> settle_palette(const Plan& plan, render::Player& player) {
  const int* wanted = std::get_if<int>(&plan.options.palette);
  if (wanted == nullptr) return plan.exposure.palette;
  if (plan.facts.standard_input && plan.frames() != 1) {
    note(plan.render.monitor, Code::assumption,
         "standard input cannot be read twice, so its first frame chooses the palette",
         {{OptionId::palette, "FILE", "to give the colours"}});
  }
  const int count =
      plan.output.format == Format::gif ? std::min(*wanted, media::most_gif_colors) : *wanted;
  return std::make_shared<media::Palette>(media::Palette::best_for(
      sample_animation(plan, player), count, palette_dither(plan.options)));
}

}  // namespace whorl::exporting

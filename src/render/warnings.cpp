#include "render/warnings.h"

#include <fmt/core.h>

#include <cstdint>
#include <cstring>
#include <set>
#include <string>

namespace whorl::render {
namespace {

std::set<std::string> unset_uniforms(const Job& job, const Values& values) {
  std::set<std::string> names;
  for (int pass = 0; pass < std::ssize(job.graph.passes); ++pass) {
    if (!job.schedule.passes[pass].live) continue;
    for (std::string& name : values.unset(pass)) names.insert(std::move(name));
  }
  return names;
}

/// "'a', 'b' and 3 more".
std::string listed(const std::set<std::string>& names) {
  constexpr std::size_t most = 8;
  std::string text;
  std::size_t count = 0;
  for (const std::string& name : names) {
    if (count == most) return fmt::format("{} and {} more", text, names.size() - most);
    text += fmt::format("{}'{}'", count++ == 0 ? "" : ", ", name);
  }
  return text;
}

struct RowLook {
  bool transparent = true;
  bool black = true;
};

RowLook look_at_bytes(const std::byte* row, int width) {
  // Whole pixels, with no branch, so that the compiler can use vectors.
  constexpr std::uint32_t alpha = 0xFF000000;
  std::uint32_t any = 0;
  std::uint32_t all = alpha;
  for (std::ptrdiff_t x = 0; x < width; ++x) {
    std::uint32_t pixel = 0;
    std::memcpy(&pixel, row + 4 * x, sizeof pixel);
    any |= pixel;
    all &= pixel;
  }
  return {(any & alpha) == 0, any == alpha && all == alpha};
}

RowLook look_at_floats(const std::byte* row, int width) {
  RowLook look;
  const auto* pixel = reinterpret_cast<const float*>(row);
  for (int x = 0; x < width; ++x, pixel += 4) {
    const bool lit = pixel[0] > 0 || pixel[1] > 0 || pixel[2] > 0;
    if (pixel[3] > 0) look.transparent = false;
    if (lit || pixel[3] < 1) look.black = false;
  }
  return look;
}

Diagnostic transparency_warning(const Job& job, const Values& values, const Hint& probe) {
  const std::set<std::string> names = unset_uniforms(job, values);
  if (names.empty()) {
    return {Severity::warning,
            "the picture is wholly transparent: every pixel is discarded or has alpha 0",
            {},
            Code::suspect_picture,
            {probe}};
  }
  return {Severity::warning,
          "the picture is wholly transparent, perhaps because nothing sets " + listed(names),
          {},
          Code::suspect_picture,
          {{OptionId::values, *names.begin() + "=1", "to try a value"}}};
}

}  // namespace

std::vector<Diagnostic> missing_input_warnings(const Job& job, const Values& values) {
  std::vector<Diagnostic> warnings;
  if (const std::set<std::string> names = unset_uniforms(job, values); !names.empty()) {
    const bool one = names.size() == 1;
    warnings.push_back(
        {Severity::warning,
         fmt::format("{} {} {} no value, so {} 0", one ? "uniform" : "uniforms", listed(names),
                     one ? "has" : "have", one ? "it is" : "they are"),
         {},
         Code::unset_uniform,
         {{OptionId::values, *names.begin() + "=VALUE",
           one ? "to give it one" : "to give each one"}}});
  }
  const std::vector<std::string> samplers = job.unbound_samplers();
  if (const std::set<std::string> names(samplers.begin(), samplers.end()); !names.empty()) {
    const bool one = names.size() == 1;
    warnings.push_back(
        {Severity::warning,
         fmt::format("{} {} {} no texture, so {} as black", one ? "sampler" : "samplers",
                     listed(names), one ? "has" : "have", one ? "it reads" : "they read"),
         {},
         Code::unbound_sampler,
         {{OptionId::textures, *names.begin() + "=FILE",
           one ? "to give it one" : "to give each one"}}});
  }
  return warnings;
}

void PictureWatch::look_at(const ImageView& frame) {
  const auto [width, height] = frame.size;
  // The middle of a picture is the likeliest part to have something in it.
  for (int i = 0; i < height && (all_transparent_ || all_black_); ++i) {
    const std::byte* row =
        static_cast<const std::byte*>(frame.pixels) + (height / 2 + i) % height * frame.stride;
    const RowLook look =
        frame.format == PixelFormat::rgba8 ? look_at_bytes(row, width) : look_at_floats(row, width);
    if (!look.transparent) all_transparent_ = false;
    if (!look.black) all_black_ = false;
  }
  looked_ = true;
}

void PictureWatch::saw_nan_at(double seconds) {
  double known = first_nan_;
  while (seconds < known && !first_nan_.compare_exchange_weak(known, seconds)) {
  }
}

std::vector<Diagnostic> PictureWatch::findings(const Job& job, const Values& values,
                                               bool complete) const {
  if (!looked_) return {};
  const Size size = job.facts.size;
  const Hint probe = {OptionId::probe, fmt::format("{},{}", size.width / 2, size.height / 2),
                      "to follow one pixel"};
  std::vector<Diagnostic> found;
  if (all_transparent_) found.push_back(transparency_warning(job, values, probe));
  if (!job.graph.shown.empty()) return found;
  if (const double seconds = first_nan_; std::isfinite(seconds)) {
    found.push_back({Severity::note,
                     fmt::format("some pixels are not a number (NaN){}",
                                 seconds == 0 ? "" : fmt::format(", first at {:g} s", seconds)),
                     {},
                     Code::suspect_picture,
                     {{OptionId::show, "@nan", "to see which"}, probe}});
  } else if (all_black_ && complete) {
    found.push_back(
        {Severity::note, "the picture is wholly black", {}, Code::suspect_picture, {probe}});
  }
  return found;
}

}  // namespace whorl::render

#include "export/transition.h"

#include <fmt/core.h>

#include "base/error.h"
#include "media/input.h"

namespace whorl::exporting {
namespace {

/// How long a source plays for, which is at least the overlap.
double playing_time(const TextureSource& source, double overlap, const Monitor& monitor) {
  if (source.file == "-")
    throw Failure(Code::invalid_option,
                  "a transition needs files, since it must know their lengths")
        .with({OptionId::transition});
  if (source.file.string().starts_with('@')) return overlap;
  const auto input = media::open_input(source.file, monitor.cancel);
  const auto* clip = std::get_if<media::Clip>(&input);
  if (clip == nullptr) return overlap;
  const double seconds = clip->duration - source.start;
  if (seconds < overlap - 0.002) {
    throw Failure(Code::invalid_option,
                  fmt::format("a transition of {:g} s is longer than '{}', which plays for {:g} s",
                              overlap, source.file.string(), seconds))
        .with({OptionId::transition});
  }
  return std::max(seconds, overlap);
}

}  // namespace

Transition arrange_transition(double seconds, RenderOptions& options) {
  const bool isf = options.textures.contains("startImage");
  Transition transition{
      .from = isf ? "startImage" : "from", .to = isf ? "endImage" : "to", .length = seconds};
  if (!options.textures.contains(transition.from) || !options.textures.contains(transition.to)) {
    throw Failure(Code::invalid_option,
                  "a transition joins two textures, called from and to, or in an ISF file "
                  "startImage and endImage")
        .with({OptionId::textures, "NAME=FILE", "to give each"});
  }
  TextureSource& from = options.textures.at(transition.from);
  TextureSource& to = options.textures.at(transition.to);
  transition.start = playing_time(from, seconds, options.monitor) - seconds;
  transition.end = transition.start + playing_time(to, seconds, options.monitor);
  from.loops = to.loops = false;
  to.start -= transition.start;
  options.values.try_emplace(
      "progress", fmt::format("clamp((time - {}) / {}, 0, 1)", transition.start, seconds));
  return transition;
}

}  // namespace whorl::exporting

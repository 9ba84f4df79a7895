#include "export/transition.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"

namespace whorl::exporting {
namespace {

/// A container may round a clip's length down by this much.
constexpr double length_rounding = 0.002;
/// The next pair takes over this long after an overlap, so that no frame's time ties with it.
constexpr double handover_delay = 1e-4;

/// In the order of playing.
std::vector<TextureSource> take_sources(const TransitionNames& names, RenderOptions& options) {
  std::vector<TextureSource> sources;
  const auto take_named = [&](const std::string& name) {
    if (auto entry = options.textures.extract(name)) sources.push_back(std::move(entry.mapped()));
  };
  take_named(names.from);
  if (options.image) sources.push_back(*std::exchange(options.image, std::nullopt));
  for (TextureSource& later : std::exchange(options.later_images, {})) sources.push_back(later);
  take_named(names.to);
  if (sources.size() < 2) {
    throw Failure(Code::invalid_option,
                  fmt::format("a transition joins two or more pictures or clips, which it reads "
                              "as '{}' and '{}'",
                              names.from, names.to))
        .with({OptionId::image, "FILE", "for each in turn"});
  }
  for (const TextureSource& source : sources) {
    if (source.file != "-" && !source.live &&
        std::holds_alternative<MediaFile>(to_input(source).source))
      continue;
    throw Failure(Code::invalid_option,
                  "a transition needs files, since it must know their lengths")
        .with({OptionId::transition});
  }
  return sources;
}

void check_is_transition(const render::Graph& graph) {
  const TransitionNames& names = graph.transition;
  // A scene passes a name on to its layers, and has its own words for one that they lack.
  if (graph.scopes.size() > 1 ||
      std::ranges::contains(graph.parameters, names.to, &Parameter::name))
    return;
  throw Failure(
      Code::invalid_option,
      fmt::format("this shader is not a transition, which has samplers called '{}' and '{}'",
                  names.from, names.to))
      .with({OptionId::transition});
}

/// Opens the files once, for the transition and for the player.
render::OpenFiles open_ahead(const std::vector<TextureSource>& sources,
                             render::Services& services) {
  std::set<std::filesystem::path> paths;
  for (const TextureSource& source : sources) paths.insert(source.file);
  render::OpenFiles files = services.open_files(paths);
  services.open_files = [files,
                         open = services.open_files](std::set<std::filesystem::path> wanted) {
    std::erase_if(wanted, [&](const auto& path) { return files.contains(path); });
    render::OpenFiles all = open(wanted);
    all.insert(files.begin(), files.end());
    return all;
  };
  return files;
}

/// A still lasts only for its overlaps, which take `least` seconds.
double playing_time(const TextureSource& source, const render::OpenFile& file, double least) {
  const auto* clip = std::get_if<media::Clip>(&file);
  if (clip == nullptr) return least;
  const double seconds = clip->duration - source.start;
  if (seconds < least - length_rounding) {
    throw Failure(Code::invalid_option,
                  fmt::format("'{}' plays for {:g} s, which is less than the {:g} s of transition "
                              "that it takes part in",
                              source.file.string(), seconds, least))
        .with({OptionId::transition});
  }
  return std::max(seconds, least);
}

/// One sampler plays every piece but the last, and the other every piece but the first.
TextureInput sampler_input(const Transition& transition, const TextureSource& source, int first) {
  TextureInput input = to_input(source);
  input.source = transition.pieces[first].media;
  for (int pair = 1; pair + 1 < std::ssize(transition.pieces); ++pair) {
    input.later.push_back(
        {transition.pieces[pair - 1].end + handover_delay, transition.pieces[first + pair].media});
  }
  return input;
}

/// It rises from 0 to 1 over each overlap, and drops again as the next pair takes over.
std::string progress_expression(const Transition& transition) {
  std::string text;
  for (std::size_t i = 1; i < transition.pieces.size(); ++i) {
    if (i > 1)
      text += fmt::format(" - step({}, time) + ", transition.pieces[i - 2].end + handover_delay);
    text += fmt::format("clamp((time - {}) / {}, 0, 1)", transition.pieces[i].begin,
                        transition.overlap);
  }
  return text;
}

}  // namespace

Arrangement arrange_transition(double overlap, render::Graph graph, RenderOptions options,
                               render::Services services) {
  check_is_transition(graph);
  const TransitionNames names = graph.transition;
  const std::vector<TextureSource> sources = take_sources(names, options);
  const render::OpenFiles files = open_ahead(sources, services);
  Transition transition{.overlap = overlap};
  double begin = 0;
  for (const TextureSource& source : sources) {
    const int overlaps = &source == &sources.front() || &source == &sources.back() ? 1 : 2;
    const double end = begin + playing_time(source, *files.at(source.file), overlaps * overlap);
    transition.pieces.push_back(
        {{.file = source.file, .start = source.start - begin, .loops = false, .from_user = true},
         begin,
         end});
    begin = end - overlap;
  }
  graph.apply({names.from, sampler_input(transition, sources[0], 0)});
  graph.apply({names.to, sampler_input(transition, sources[1], 1)});
  options.values.try_emplace(names.progress, progress_expression(transition));
  return {std::move(graph), std::move(options), std::move(services), std::move(transition)};
}

}  // namespace whorl::exporting

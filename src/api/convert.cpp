#include "whorl/convert.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "api/budget.h"
#include "api/guarded.h"
#include "api/program_state.h"
#include "api/services.h"
#include "base/report.h"
#include "base/text.h"
#include "convert/new_files.h"
#include "convert/pictures.h"
#include "convert/preview.h"
#include "convert/steps.h"
#include "convert/translate.h"
#include "convert/words.h"
#include "os/temporary_folder.h"
#include "render/player.h"

namespace whorl {
namespace {

struct KnownTarget {
  const char* name;
  convert::Engine (*engine)();
};

/// In the order of Target.
constexpr auto known_targets = std::to_array<KnownTarget>({{"godot", convert::godot_engine},
                                                           {"love", convert::love_engine},
                                                           {"gamemaker", convert::gamemaker_engine},
                                                           {"unity", convert::unity_engine},
                                                           {"threejs", convert::threejs_engine},
                                                           {"shadertoy", convert::shadertoy_engine},
                                                           {"web", convert::web_engine}});

/// The bounds by which docs/compatibility.md also judges Whorl against other renderers.
constexpr double agreeing_levels = 8;
constexpr double least_agreement = 0.97;

media::Image draw_for_check(const Program& program, const render::Graph& graph,
                            const RenderOptions& given, const convert::Effect& effect) {
  // The check is small, and plays little feedback, so that it takes no longer than compiling.
  constexpr double check_width = 128;
  constexpr double feedback_frames = 3;
  constexpr double check_seconds = 1.7;
  const double scale = std::min(1.0, check_width / std::max(effect.size.width, effect.size.height));
  const auto even = [&](int length) { return 2 * static_cast<int>(std::ceil(length * scale / 2)); };
  const RenderOptions options = {.size = Size{even(effect.size.width), even(effect.size.height)},
                                 .date = given.date,
                                 .monitor = {.cancel = given.monitor.cancel}};
  render::Player player(graph, options, api::services_for(program, options));
  player.compile({.draws = 1});
  const double seconds = effect.feedback ? feedback_frames / effect.fps : check_seconds;
  const Declarations& declared = program.declared();
  const double length = declared.duration.value_or(declared.loop.value_or(HUGE_VAL));
  media::Image image(*options.size);
  player.draw({.seconds = seconds, .fps = effect.fps, .progress = std::fmod(seconds / length, 1)},
              image.view());
  return image;
}

/// Both are compared as they look over `background`.
double share_that_agrees(const media::Image& first, const media::Image& second,
                         const Color& background) {
  const std::array below = {background.red, background.green, background.blue};
  std::size_t agreeing = 0;
  for (std::size_t i = 0; i < first.pixel_count(); ++i) {
    const auto seen = [&](const media::Image& image, std::size_t channel) {
      const std::uint8_t* pixel = image.row(0) + 4 * i;
      return std::lerp(255.0 * below.at(channel) * background.alpha, 1.0 * pixel[channel],
                       pixel[3] / 255.0);
    };
    const auto is_close = [&](std::size_t channel) {
      return std::abs(seen(first, channel) - seen(second, channel)) <= agreeing_levels;
    };
    if (is_close(0) && is_close(1) && is_close(2)) ++agreeing;
  }
  return static_cast<double>(agreeing) / static_cast<double>(first.pixel_count());
}

/// The graph with the user's values and textures. Where the target has no mipmaps, a picture must
/// not start to need them only because the check is small.
render::Graph original_graph(const render::Job& job, const convert::Dialect& dialect) {
  render::Graph graph = job.graph;
  for (Pass& pass : graph.passes) {
    for (auto& [name, input] : pass.textures) {
      if (input.spans_frame && !dialect.has_mipmaps) input.filter = Filter::linear;
    }
  }
  return graph;
}

/// Writes the port's own files into `folder`, and reads them as Whorl would any others.
Result<Program> load_port(const Program& program, const ConvertOptions& options,
                          const convert::Port& port, const std::string& scene,
                          const std::filesystem::path& folder) {
  convert::Files files = port.files;
  files.insert(port.parts.begin(), port.parts.end());
  files["check.toml"] = scene;
  convert::write_new_files(folder, files);
  return Program::load(folder / "check.toml", {.host = port.host,
                                               .cache_folder = program.state().cache_folder,
                                               .monitor = {.cancel = options.render.monitor.cancel},
                                               .cache_size = program.state().cache_size});
}

/// Draws the port from a folder that the user never sees.
double measure_agreement(const Program& program, const render::Graph& original,
                         const ConvertOptions& options, const convert::Effect& effect,
                         const convert::Port& port, const std::string& scene) {
  const os::TemporaryFolder folder;
  const Result<Program> converted = load_port(program, options, port, scene, folder.path());
  if (!converted) throw Failure(converted.errors());
  return share_that_agrees(
      draw_for_check(program, original, options.render, effect),
      draw_for_check(*converted, converted->state().graph, options.render, effect),
      program.declared().background.value_or(Color()));
}

std::optional<double> check_port(const Program& program, const render::Graph& original,
                                 const ConvertOptions& options, const convert::Effect& effect,
                                 const convert::Port& port, const std::string& scene) {
  const Monitor& monitor = options.render.monitor;
  double agreement = 0;
  try {
    agreement = measure_agreement(program, original, options, effect, port, scene);
  } catch (const Failure& failure) {
    check_not_cancelled(monitor);
    warn(monitor, Code::suspect_picture,
         "the converted shaders could not be checked: " + failure.diagnostics()[0].message);
    return std::nullopt;
  }
  if (agreement < least_agreement) {
    warn(monitor, Code::suspect_picture,
         fmt::format("the converted shaders agree with the original at only {:.1f}% of pixels",
                     100 * agreement));
  }
  return agreement;
}

convert::Effect translate_program(const Program& program, const render::Job& job,
                                  const ConvertOptions& options, const convert::Dialect& dialect) {
  const double fps = options.fps.value_or(program.declared().fps.value_or(FrameTime().fps));
  if (!std::isfinite(fps) || fps <= 0)
    throw Failure(Code::invalid_option, "the frame rate must be above 0");
  std::string name = std::filesystem::path(program.state().name).stem().string();
  if (name.starts_with('@')) name.erase(0, 1);
  hosts::LoadOptions loading;
  loading.cache = program.state().cache.get();
  loading.cancel = options.render.monitor.cancel;
  return convert::translate(job, dialect, options.name.value_or(name), fps, loading);
}

}  // namespace

std::vector<std::string> target_names() {
  std::vector<std::string> names(known_targets.size());
  std::ranges::transform(known_targets, names.begin(), &KnownTarget::name);
  return names;
}

std::optional<Target> find_target(std::string_view name) {
  std::string plain = lower_case(convert::replaced(convert::replaced(name, "Ö", "o"), "ö", "o"));
  std::erase(plain, '.');
  const auto* const found = std::ranges::find(known_targets, plain, &KnownTarget::name);
  if (found == known_targets.end()) return std::nullopt;
  return static_cast<Target>(found - known_targets.begin());
}

Result<Conversion> convert_program(const Program& program, const std::filesystem::path& folder,
                                   const ConvertOptions& options) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for(program));
    convert::Engine engine = known_targets.at(static_cast<std::size_t>(options.target)).engine();
    if (options.half_floats) engine.dialect.splits_floats = false;
    render::Services services = api::services_for(program, options.render);
    services.backend = convert::make_texel_keeper();
    const render::Player player(program.state().graph, options.render, services);
    const convert::Effect effect =
        translate_program(program, player.job(), options, engine.dialect);
    report(options.render.monitor, effect.diagnostics);
    convert::Port port = engine.write(effect);
    Conversion conversion = {.instructions = folder / port.instructions,
                             .steps = convert::opening_comment(port.files.at(port.instructions))};
    const std::optional<std::string> scene = convert::preview_scene(effect, engine.dialect, port);
    if (scene && options.check)
      conversion.agreement = check_port(program, original_graph(player.job(), engine.dialect),
                                        options, effect, port, *scene);
    if (scene && options.preview_folder) {
      if (const auto preview = load_port(program, options, port, *scene, *options.preview_folder))
        conversion.preview = *preview;
    }
    if (scene && options.with_scene && port.parts.empty()) {
      port.files[effect.name + ".toml"] = *scene;
      conversion.scene = folder / (effect.name + ".toml");
    }
    if (options.replace) {
      const exporting::ProtectedFiles inputs(input_files(program, options.render, {}));
      for (const auto& [name, content] : port.files) inputs.check(folder / name);
    }
    check_not_cancelled(options.render.monitor);
    conversion.files = convert::write_new_files(folder, port.files, options.replace);
    return conversion;
  });
}

}  // namespace whorl

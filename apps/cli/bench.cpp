#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <memory>

#include "commands.h"
#include "console.h"
#include "json.h"
#include "shared_options.h"
#include "values.h"
#include "whorl/gpu.h"

namespace whorl::cli {
namespace {

constexpr const char* bench_examples = R"(Examples:
  whorl bench shader.frag --size 1920x1080
  whorl bench @portal --dump assembly)";

constexpr double default_milliseconds = 1000;
constexpr std::size_t least_frames = 3;

struct BenchRequest {
  std::string input;
  Settings settings;
  double start = 0;
  std::optional<std::size_t> frames;
  bool counts = false;
  bool json = false;
};

class Stopwatch {
 public:
  /// Since the last lap.
  double lap_milliseconds() {
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<double, std::milli>(last_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

struct Timings {
  std::string engine;  ///< The instruction set, or the GPU's name.
  Size size;
  double read = 0;
  double generate = 0;
  std::vector<double> frames;  ///< Shortest first.
};

Result<std::vector<double>> time_frames(Renderer& renderer, const BenchRequest& request) {
  const Size size = renderer.size();
  std::vector<std::uint32_t> pixels(std::size_t{1} * size.width * size.height);
  std::vector<double> times;
  double spent = 0;
  const auto wants_more = [&] {
    if (request.frames) return times.size() < *request.frames;
    return times.size() < least_frames || spent < default_milliseconds;
  };
  for (Stopwatch watch; wants_more(); spent += times.back()) {
    // One second of the animation, over and over, so that a faster machine draws the same pictures.
    FrameTime time{.seconds = request.start + static_cast<double>(times.size() % 30) / 30};
    time.frame = static_cast<std::int64_t>(request.start * time.fps) + std::ssize(times);
    const Result<> drawn = renderer.render(time, {pixels.data(), size});
    if (!drawn) return Result<std::vector<double>>(drawn.errors());
    times.push_back(watch.lap_milliseconds());
  }
  std::ranges::sort(times);
  return times;
}

void print_timings(const Timings& timings, const BenchRequest& request) {
  const auto [width, height] = timings.size;
  const double frame = timings.frames[timings.frames.size() / 2];
  const double pixels_per_second = 1000.0 * width * height / frame;
  const bool on_gpu = request.settings.render.backend == Backend::gpu;
  if (request.json) {
    return print_json({{"input", request.input},
                       {"size", timings.size},
                       {on_gpu ? "device" : "isa", timings.engine},
                       {"compile_ms", timings.read + timings.generate},
                       {"read_ms", timings.read},
                       {"generate_ms", timings.generate},
                       {"frames", timings.frames.size()},
                       {"frame_ms", frame},
                       {"fastest_frame_ms", timings.frames.front()},
                       {"pixels_per_second", pixels_per_second}});
  }
  const std::string text = fmt::format(
      "{} at {}x{}, with {}\n"
      "compile  {:.1f} ms ({:.1f} to read, {:.1f} to generate code)\n"
      "frame    {:.3f} ms (median of {}), {:.1f} frames a second\n"
      "pixels   {:.1f} million a second\n",
      request.input, width, height, timings.engine, timings.read + timings.generate, timings.read,
      timings.generate, frame, timings.frames.size(), 1000 / frame, pixels_per_second / 1e6);
  std::fputs(text.c_str(), stdout);
}

std::string engine_name(const RenderOptions& render) {
  if (render.backend == Backend::cpu) return render.isa.value_or(isa_names().front());
  const Result<GpuDevice> device = find_gpu();
  return device ? device->name : "the GPU";
}

void print_counts(const WorkCounts& counts, bool as_json) {
  std::int64_t total = 0;
  for (const auto& [name, count] : counts.vector_operations) total += count;
  const double live = static_cast<double>(counts.live_lanes) /
                      static_cast<double>(std::max<std::int64_t>(total * counts.lanes, 1));
  if (as_json) {
    return print_json({{"lanes", counts.lanes},
                       {"interleave", counts.interleave},
                       {"groups", counts.groups},
                       {"vector_operations", total},
                       {"by_operation", counts.vector_operations},
                       {"scalar_operations", counts.scalar_operations},
                       {"live_share", live},
                       {"spills", counts.spills}});
  }
  const std::string text = fmt::format(
      "{} x {} vectors of {} lanes: {} vector operations with {:.0f}% of lanes live, {} scalar "
      "operations, {} spills in the code\n",
      counts.groups, counts.interleave, counts.lanes, total, 100 * live, counts.scalar_operations,
      counts.spills);
  std::fputs(text.c_str(), stdout);
}

int bench(BenchRequest& request) {
  if (request.counts) {
    request.frames = request.frames.value_or(1);
    request.settings.render.on_work = [&](const WorkCounts& work) {
      print_counts(work, request.json);
    };
  }
  Stopwatch watch;
  const Result<Program> program = load(request.input, request.settings);
  if (!program) return report_failure(program.errors());
  Timings timings{.read = watch.lap_milliseconds()};
  Result<Renderer> renderer = Renderer::create(*program, request.settings.render);
  if (!renderer) return report_failure(renderer.errors());
  if (request.settings.render.listing) return exit_done;
  timings.generate = watch.lap_milliseconds();
  timings.size = renderer->size();
  const auto frames = time_frames(*renderer, request);
  if (!frames) return report_failure(frames.errors());
  if (request.counts) return exit_done;
  timings.frames = *frames;
  timings.engine = engine_name(request.settings.render);
  print_timings(timings, request);
  return exit_done;
}

Listing listing_of(const std::string& name, const std::vector<std::string>& stages) {
  const auto stage = std::ranges::find(stages, read_choice(name, stages)) - stages.begin();
  return {CompilerStage(stage), [](const std::string& text) { std::fputs(text.c_str(), stdout); }};
}

OptionGroup bench_options(BenchRequest& request) {
  const std::vector<std::string> stages = {"translated", "optimised", "lowered", "llvm",
                                           "assembly"};
  RenderOptions& render = request.settings.render;
  const auto set_frames = [&](Text text) {
    request.frames = read_count(text);
    if (read_count(text) < 1) throw UsageError("expected a count of 1 or more");
  };
  return {
      "Options",
      {input_option(request.input),
       {"--time", "S", "Time of the first frame. Default: 0",
        [&](Text text) { request.start = read_number(text); }},
       {"--frames", "N", "Default: as many as fill a second", set_frames},
       {"--interleave", "N", "Vectors of pixels that run together, 1 to 8",
        [&](Text text) { render.interleave = read_int(text); }},
       {"--cached", "", "Use compiled code from earlier runs, as render does",
        [&](Text) { request.settings.load.cache_folder = default_cache_folder(); }},
       with_choices({"--dump", "STAGE", "Print the code after a stage instead: " + joined(stages),
                     [&render, stages](Text text) { render.listing = listing_of(text, stages); }},
                    stages),
       {"--count", "", "Print each pass's operations, live lanes and spills instead",
        [&](Text) { request.counts = true; }},
       {"--json", "", "Print the figures as an object", [&](Text) { request.json = true; }}}};
}

}  // namespace

Command bench_command() {
  const auto request = std::make_shared<BenchRequest>();
  Settings& settings = request->settings;
  settings.load.cache_folder.clear();
  return {.name = "bench",
          .summary = "Measure compile time and frame time",
          .groups = {bench_options(*request), picture_options(settings), reading_options(settings),
                     backend_options(settings), message_options(settings)},
          .examples = bench_examples,
          .run = [request] { return bench(*request); }};
}

}  // namespace whorl::cli

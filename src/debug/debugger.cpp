#include "debug/debugger.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <exception>

#include "backend/cpu/backend.h"
#include "base/nearest_name.h"
#include "base/report.h"
#include "debug/buffers.h"
#include "debug/recorder.h"
#include "debug/taps.h"
#include "export/timetable.h"
#include "hosts/copy_passes.h"
#include "media/pixels.h"
#include "render/schedule.h"
#include "scene/compose.h"

namespace whorl::debug {
namespace {

using render::Graph;

/// Such as `Buffer A`, `foam` or `toy.Image`.
std::string name_of(const Graph& graph, int index) {
  const Pass& pass = graph.passes[index];
  std::string name = graph.scopes[pass.scope].prefix + pass.name;
  if (name.ends_with('.')) name.pop_back();
  return name.empty() && pass.vertex ? "fragment" : name;
}

/// Those with the user's own source that draw something flat for the picture.
std::vector<int> own_passes(const Graph& graph) {
  const render::Schedule schedule(graph);
  std::vector<int> passes;
  for (int index = 0; index < std::ssize(graph.passes); ++index) {
    const Pass& pass = graph.passes[index];
    const bool is_flat = !pass.target || graph.buffers[*pass.target].kind == TextureKind::flat;
    if (pass.shader->locate && is_flat && schedule.passes[index].live) passes.push_back(index);
  }
  if (passes.empty()) throw Failure(Code::invalid_option, "this input has no shader to look into");
  return passes;
}

std::vector<std::string> pass_names(const Graph& graph) {
  std::vector<std::string> names;
  for (const int pass : own_passes(graph)) {
    if (std::string name = name_of(graph, pass); !name.empty()) names.push_back(std::move(name));
  }
  return names;
}

/// The last drawn come first. A layer's name stands for all of its passes.
std::vector<int> passes_named(const Graph& graph, const std::optional<std::string>& wanted) {
  const auto tight = [](std::string name) {
    std::erase(name, ' ');
    return name + ".";
  };
  std::vector<int> passes = own_passes(graph);
  std::erase_if(passes, [&](int pass) {
    return wanted && !tight(name_of(graph, pass)).starts_with(tight(*wanted));
  });
  if (passes.empty()) {
    throw Failure(Code::unknown_name,
                  fmt::format("no pass or layer '{}' is drawn{}", wanted.value_or(""),
                              suggestion("", pass_names(graph))));
  }
  std::ranges::reverse(passes);
  return passes;
}

/// Compiles the player as an export of one picture would, and returns that picture's moment.
FrameTime compile_still(render::Player& player, const StillTime& time, const Monitor& monitor,
                        render::CodeOptions code) {
  const ExportOptions still = {.output = "still.png",
                               .timing = {.start = time.seconds, .fps = time.fps}};
  const exporting::Timetable timetable = exporting::plan_timetable(
      still.timing, exporting::describe_output(still), player.facts(), monitor);
  code.draws = 1;
  code.first_frame = timetable.number(0);
  code.time_of = std::bind_front(&exporting::Timetable::at_number, timetable);
  player.compile(code);
  return timetable.at(0);
}

bool covers(const render::Canvas& canvas, Point pixel) {
  const int x = pixel.x - canvas.corner.x;
  const int y = pixel.y - canvas.corner.y;
  return canvas.shown && x >= 0 && y >= 0 && x < canvas.size.width && y < canvas.size.height;
}

/// `pixel` counts from the bottom left. VertexStage says where each vertex's position is drawn.
int nearest_vertex(const Sites& sites, int count, Point pixel, const render::DrawnPass& drawn) {
  std::vector<double> distances;
  for (int vertex = 0; vertex < count; ++vertex) {
    const auto [x, y, z, w] =
        cpu::interpret({sites.program, 2 * vertex, 0}, *drawn.vertex_kernel, drawn.vertex_draw)
            .value_or(std::array<float, 4>());
    distances.push_back(std::hypot((x / w + 1) / 2.0 * drawn.size.width - (pixel.x + 0.5),
                                   (y / w + 1) / 2.0 * drawn.size.height - (pixel.y + 0.5)));
  }
  return static_cast<int>(std::ranges::min_element(distances) - distances.begin());
}

class Prober {
 public:
  Prober(const Graph& graph, const RenderOptions& render, const render::Services& services,
         const ProbeOptions& options)
      : monitor_(render.monitor),
        options_(options),
        player_(graph, render, services),
        graph_(player_.graph()),
        result_{.size = player_.facts().size, .passes = pass_names(graph_)} {
    for (const int pass : own_passes(graph_)) {
      if (!graph_.passes[pass].vertex) continue;
      const std::string name = name_of(graph_, pass);
      result_.passes.push_back(name == "fragment" ? "vertex" : name + ".vertex");
      if (options.pass == result_.passes.back()) vertex_pass_ = pass;
    }
  }

  Probe run() && {
    FrameTime time;
    const auto on_drawn = [&](const render::DrawnPass& drawn) {
      if (drawn.pass == pass_ && drawn.frame >= time.frame) follow(drawn);
    };
    time = compile_still(player_, options_.time, monitor_, {.on_drawn = on_drawn});
    choose_pass(player_.canvases_at(time));
    media::Image pixel({1, 1});
    player_.draw(time, pixel.view(), options_.pixel);
    const std::optional<Color>& background = graph_.declared.background;
    if (background && background->alpha > 0) media::put_over(pixel, *background);
    std::copy_n(pixel.row(0), result_.rendered.size(), result_.rendered.begin());
    return std::move(result_);
  }

 private:
  void choose_pass(const std::vector<render::Canvas>& canvases) {
    const auto [x, y] = options_.pixel;
    if (!covers(canvases[0], options_.pixel)) {
      throw Failure(Code::invalid_option,
                    fmt::format("pixel {},{} is outside the frame, which is {}x{}", x, y,
                                result_.size.width, result_.size.height));
    }
    for (const int pass :
         vertex_pass_ ? std::vector{*vertex_pass_} : passes_named(graph_, options_.pass)) {
      pass_ = pass;
      canvas_ = canvases[graph_.passes[pass].scope];
      result_.pass = vertex_pass_ ? options_.pass.value() : name_of(graph_, pass);
      if (covers(canvas_, options_.pixel)) return;
    }
    if (!canvas_.shown) {
      throw Failure(Code::invalid_option,
                    fmt::format("'{}' does not show at this time", result_.pass))
          .with({OptionId::time, "S", "to choose another"});
    }
    throw Failure(Code::invalid_option,
                  fmt::format("pixel {},{} is outside '{}', which has {}x{} pixels from {},{}", x,
                              y, result_.pass, canvas_.size.width, canvas_.size.height,
                              canvas_.corner.x, canvas_.corner.y));
  }

  void follow(const render::DrawnPass& drawn) {
    const auto scaled = [](int at, int from, int to) {
      return static_cast<int>((at + 0.5) * to / from);
    };
    const Point pixel = {
        scaled(options_.pixel.x - canvas_.corner.x, canvas_.size.width, drawn.size.width),
        drawn.size.height - 1 -
            scaled(options_.pixel.y - canvas_.corner.y, canvas_.size.height, drawn.size.height)};
    const Pass& pass = graph_.passes[pass_];
    if (!vertex_pass_) return trace(Sites(*pass.shader), pixel, drawn.kernel, drawn.draw);
    const VertexStage& stage = pass.vertex.value();
    const Sites sites(*stage.shader);
    const int vertex = nearest_vertex(sites, stage.count, pixel, drawn);
    trace(sites, {2 * vertex, 0}, *drawn.vertex_kernel, drawn.vertex_draw);
  }

  void trace(const Sites& sites, Point pixel, const backend::Kernel& kernel,
             const backend::Draw& draw) {
    cpu::PixelRun run = {sites.program, pixel.x, pixel.y};
    Recorder recorder(sites, options_);
    run.instrument = &recorder;
    run.observe = [&](const cpu::Sighting& sighting) {
      check_not_cancelled(monitor_);
      recorder.observe(sighting);
    };
    const auto interpret = [&] {
      return render::locating_faults(graph_.passes[pass_],
                                     [&] { return cpu::interpret(run, kernel, draw); });
    };
    const auto traced = interpret();
    recorder.report(result_);

    // Tracing keeps dead code alive, which can change what is inlined, and so what is constant.
    run.instrument = nullptr;
    result_.color = interpret();
    const auto same = [](float a, float b) { return a == b || (std::isnan(a) && std::isnan(b)); };
    if (traced && result_.color ? !std::ranges::equal(*traced, *result_.color, same)
                                : traced != result_.color) {
      warn(monitor_, Code::assumption,
           "the values on the lines do not lead exactly to this colour, because the compiler "
           "simplified the traced shader differently; the colour is the render's");
    }
  }

  const Monitor& monitor_;
  const ProbeOptions& options_;
  render::Player player_;
  const Graph& graph_;
  Probe result_;
  int pass_ = 0;
  std::optional<int> vertex_pass_;  ///< Set if its vertex shader is followed.
  render::Canvas canvas_;
};

/// The last pass that has it, or else the last pass's reason for not having it.
std::pair<int, Shown> find_in_passes(const Graph& graph, const ShowOptions& options) {
  std::exception_ptr failure;
  for (const int pass : passes_named(graph, options.pass)) {
    try {
      return {pass, find_shown(Sites(*graph.passes[pass].shader), options.what)};
    } catch (const Failure&) {
      if (!failure) failure = std::current_exception();
    }
  }
  std::rethrow_exception(failure);
}

/// A twin of the pass draws the value just before it, so it reads the same textures and leaves
/// feedback as it was. What the twin draws is laid over the picture.
void draw_twin(Graph& graph, int index, const hosts::LoadOptions& loading) {
  const auto add_buffer = [&](Buffer buffer) {
    buffer.format = BufferFormat::rgba32f;
    graph.buffers.push_back(std::move(buffer));
    return static_cast<int>(graph.buffers.size()) - 1;
  };
  Pass twin = graph.passes[index];
  twin.target = add_buffer(graph.buffers[twin.target.value()]);
  twin.discard_keeps_texel = false;
  graph.passes.insert(graph.passes.begin() + index, twin);
  const int picture = add_buffer({.name = "picture"});
  graph.passes.back().target = picture;

  PassGraph stretching = {.passes = {twin}, .buffers = graph.buffers};
  hosts::present_last_buffer(stretching, loading);
  Pass stretch = stretching.passes.back();
  stretch.scope = twin.scope;
  const int value = add_buffer({.name = "value"});
  stretch.target = value;
  graph.append(std::move(stretch));

  graph.append(scene::cover_pass(picture, value, twin.scope, loading));
}

/// What is shown is found by its place in the code, so it is found again after a knob is set.
template <typename Show>
Graph shown_again(Graph shown, const Show& show_in) {
  if (!shown.reread) return shown;
  shown.reread = [reread = std::move(shown.reread), show_in](const auto& values,
                                                             const auto* cancel) {
    return show_in(reread(values, cancel));
  };
  return shown;
}

Graph showing(Graph graph, int pass, Shown shown, const os::DiskCache* cache) {
  if (!graph.shown.empty())
    throw Failure(Code::invalid_option, "this program already shows a value");
  graph.shown[pass] = std::move(shown);
  if (graph.passes[pass].target) {
    draw_twin(graph, pass, {.cache = cache});
  } else {
    graph.opaque = true;
  }
  return graph;
}

}  // namespace

Probe probe(const Graph& graph, const RenderOptions& render, const render::Services& services,
            const ProbeOptions& options) {
  return Prober(graph, render, services, options).run();
}

Graph show(const Graph& graph, const ShowOptions& options, const os::DiskCache* cache) {
  const float span = options.range.high - options.range.low;
  if (!std::isfinite(span) || span == 0)
    throw Failure(Code::invalid_option, "the range needs two different numbers");
  if (options.what == "@buffer") return show_buffer(graph, options, cache);
  auto [pass, shown] = find_in_passes(graph, options);
  shown.low = options.range.low;
  shown.high = options.range.high;
  return shown_again(showing(graph, pass, std::move(shown), cache),
                     [=](const Graph& other) { return show(other, options, cache); });
}

Graph show_plain_cost(const Graph& graph, const std::optional<std::string>& pass,
                      const os::DiskCache* cache) {
  return shown_again(
      showing(graph, passes_named(graph, pass).front(), {Shown::Kind::plain_cost}, cache),
      [=](const Graph& other) { return show_plain_cost(other, pass, cache); });
}

float highest_cost(const Graph& costs, const RenderOptions& render,
                   const render::Services& services, const StillTime& time) {
  render::Player player(costs, render, services);
  if (player.facts().standard_input) {
    throw Failure(Code::invalid_option,
                  "standard input cannot be read twice to find the highest cost; give a range");
  }
  const FrameTime moment =
      compile_still(player, time, render.monitor, {.format = PixelFormat::rgba32f});
  media::Image picture(player.facts().size, PixelFormat::rgba32f);
  player.draw(moment, picture.view());
  float highest = 1;
  for (std::size_t i = 0; i < picture.pixel_count(); ++i) {
    highest = std::max(highest, picture.row<float>(0)[4 * i]);
  }
  return highest;
}

}  // namespace whorl::debug

#pragma once

#include <optional>
#include <span>
#include <vector>

#include "graph/pass_graph.h"
#include "render/builtins.h"

// Where and when the layers of a scene lie in the frame.
namespace whorl::render {

/// The canvas of a scope with a fixed rect. Throws Failure past the size limit.
Canvas place_canvas(const Scope& scope, const Canvas& parent);

/// The same for a moving rect that has these four numbers now.
Canvas place_moving_canvas(const Scope& scope, const Canvas& parent, std::span<const double> rect);

/// Each scope's canvas in a frame of this size. A moving one fills its parent here.
std::vector<Canvas> lay_out(const PassGraph& graph, Size frame);

/// Whether the scope's rect moves, or that of a scope around it.
bool moves(const PassGraph& graph, int scope);

/// When a scope shows, in the frame's own seconds.
struct TimeSpan {
  double origin = 0;  ///< Its own time 0.
  std::optional<double> start;
  std::optional<double> end;
};

TimeSpan time_span(const PassGraph& graph, int scope);

/// The frame in which a layer that starts at this time first shows.
std::int64_t first_frame_at(double start, double fps);

/// Whether a layer shows at its parent's moment.
bool shows_at(const Placement& placement, const Moment& parent);

/// A layer's own moment. With an end, its progress runs from its first frame to its last.
Moment own_moment(const Placement& placement, Moment parent);

}  // namespace whorl::render

#include "render/layout.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/limits.h"

namespace whorl::render {
namespace {

Canvas canvas_within(const Scope& scope, const Canvas& parent, const Rect& pixels) {
  const double width = std::max(pixels.width, 1.0);
  const double height = std::max(pixels.height, 1.0);
  const std::string_view name(scope.prefix.data(), scope.prefix.size() - 1);
  check_picture_size(width, height, fmt::format("layer '{}'", name));
  return {
      {parent.corner.x + static_cast<int>(pixels.x), parent.corner.y + static_cast<int>(pixels.y)},
      {static_cast<int>(width), static_cast<int>(height)},
      parent.shown};
}

}  // namespace

Canvas place_canvas(const Scope& scope, const Canvas& parent) {
  const Rect& rect = scope.placement.rect;
  const auto [width, height] = parent.size;
  // Rounding the edges, not the sizes, leaves no gap between layers that meet.
  const double left = std::round(rect.x * width);
  const double top = std::round(rect.y * height);
  return canvas_within(scope, parent,
                       {left, top, std::round((rect.x + rect.width) * width) - left,
                        std::round((rect.y + rect.height) * height) - top});
}

Canvas place_moving_canvas(const Scope& scope, const Canvas& parent, std::span<const double> rect) {
  const auto [width, height] = parent.size;
  // Rounding the size, not the far edges, keeps it steady while the layer travels.
  const Rect pixels = {std::round(rect[0] * width), std::round(rect[1] * height),
                       std::round(rect[2] * width), std::round(rect[3] * height)};
  const bool near = std::abs(rect[0]) <= farthest_rect && std::abs(rect[1]) <= farthest_rect;
  if (near && pixels.width >= 1 && pixels.height >= 1) return canvas_within(scope, parent, pixels);
  return {parent.corner, {1, 1}, false};
}

std::vector<Canvas> lay_out(const PassGraph& graph, Size frame) {
  std::vector<Canvas> canvases = {{.size = frame}};
  for (const Scope& scope : std::span(graph.scopes).subspan(1)) {
    canvases.push_back(place_canvas(scope, canvases[scope.parent]));
  }
  return canvases;
}

bool moves(const PassGraph& graph, int scope) {
  const Scope& own = graph.scopes[scope];
  return scope != 0 && (own.placement.moving_rect || moves(graph, own.parent));
}

TimeSpan time_span(const PassGraph& graph, int scope) {
  if (scope == 0) return {};
  const Placement& placement = graph.scopes[scope].placement;
  TimeSpan span = time_span(graph, graph.scopes[scope].parent);
  if (placement.end) span.end = std::min(span.end.value_or(HUGE_VAL), span.origin + *placement.end);
  if (placement.start) {
    span.origin += *placement.start;
    span.start = std::max(span.start.value_or(-HUGE_VAL), span.origin);
  }
  return span;
}

std::int64_t first_frame_at(double start, double fps) {
  constexpr double last_frame = 1e15;
  return std::llround(
      std::clamp(std::ceil((start - time_tolerance) * fps), -last_frame, last_frame));
}

bool shows_at(const Placement& placement, const Moment& parent) {
  const double now = parent.seconds + time_tolerance;
  return now >= placement.start.value_or(-HUGE_VAL) && now < placement.end.value_or(HUGE_VAL);
}

Moment own_moment(const Placement& placement, Moment parent) {
  const std::int64_t first = first_frame_at(placement.start.value_or(0), parent.fps);
  if (placement.end) {
    const std::int64_t last = first_frame_at(*placement.end, parent.fps) - 1;
    const double played = parent.seconds * parent.fps - static_cast<double>(first);
    parent.progress =
        std::clamp(played / std::max(static_cast<double>(last - first), 1.0), 0.0, 1.0);
  }
  if (placement.start) {
    parent.seconds = std::max(parent.seconds - *placement.start, 0.0);
    parent.frame = std::max<std::int64_t>(parent.frame - first, 0);
  }
  return parent;
}

}  // namespace whorl::render

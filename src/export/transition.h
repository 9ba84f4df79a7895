#pragma once

#include <vector>

#include "graph/texture_input.h"
#include "render/graph.h"
#include "render/services.h"
#include "whorl/renderer.h"

namespace whorl::exporting {

/// Pictures or clips joined end to end, each overlapping the next.
struct Transition {
  struct Piece {
    MediaFile media;
    double begin = 0;  ///< Seconds in the output, with both its overlaps.
    double end = 0;
  };

  std::vector<Piece> pieces;  ///< At least two.
  double overlap = 0;
};

/// What a player is made from, to play a transition.
struct Arrangement {
  render::Graph graph;        ///< Its two samplers have the clips, with their timing.
  RenderOptions options;      ///< They set the progress, and no longer name the clips.
  render::Services services;  ///< They remember the files that were opened.
  Transition transition;
};

/// Throws Failure.
Arrangement arrange_transition(double overlap, render::Graph graph, RenderOptions options,
                               render::Services services);

}  // namespace whorl::exporting

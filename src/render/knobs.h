#pragma once

#include <functional>
#include <map>
#include <string>

#include "graph/knob_settings.h"
#include "graph/pass_graph.h"

namespace whorl::render {

/// Reads one input, as often as it is asked to. Throws Failure.
using InputReader = std::function<PassGraph(const KnobSettings&)>;

/// An input as it was read with some settings.
struct KnobReading {
  PassGraph graph;
  KnobSettings settings;
};

/// Reads the input again until it has the knobs that its scenes and `values` set. A plain number is
/// written into the shader; for anything that changes, the knob becomes a uniform. Throws Failure.
KnobReading set_knobs(KnobReading reading, const std::map<std::string, std::string>& values,
                      const InputReader& read);

}  // namespace whorl::render

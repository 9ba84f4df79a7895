#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "backend/backend.h"
#include "base/memory.h"
#include "render/graph.h"
#include "render/player.h"
#include "render/schedule.h"
#include "render/sources.h"
#include "render/vertex_stage.h"

namespace whorl::render {

/// What one sampler of one pass reads. With neither index, nothing is bound.
struct Binding {
  std::optional<int> buffer;
  /// An index into Job::sources. Beside a buffer, it is the blank texture that stands for it.
  std::optional<int> source;
  Sampling sampling;
  bool used = false;  ///< Otherwise only its size may be read.
  /// The sources that take over in turn, each with the time at which it does.
  std::vector<std::pair<double, int>> later;
};

/// A graph with its size chosen, its textures open and, after `compile`, its code. From then on it
/// does not change, so any number of time lines may draw it at once.
struct Job {
  /// The graph has the user's values and textures. Throws Failure.
  Job(Graph given_graph, const RenderOptions& render, Services given_services,
      std::optional<Size> fallback_size, std::optional<std::string> image_sampler = {});

  /// Generates each distinct kernel once, all in parallel. Throws Failure.
  void compile(const CodeOptions& wanted);

  [[nodiscard]] backend::TextureShape shape_of(int buffer, Size size) const;

  /// The names of the samplers that are read and have no texture.
  [[nodiscard]] std::vector<std::string> unbound_samplers() const;

  Reservation events_memory;
  Graph graph;
  Schedule schedule;
  RenderOptions options;
  Services services;
  Facts facts;
  std::vector<Source> sources;
  std::vector<std::vector<Binding>> bindings;  ///< By pass and sampler.
  std::vector<bool> mipmapped;                 ///< By buffer.

  CodeOptions code;
  std::vector<PassKernels> kernels;  ///< By pass; empty where it is not live.
};

/// Generates code for every pass, with a guess at its textures, and drops it. Throws Failure.
void verify(const Graph& graph, const backend::Backend& backend);

}  // namespace whorl::render

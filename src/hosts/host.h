#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "graph/pass_graph.h"
#include "hosts/candidate.h"
#include "hosts/vocabulary.h"

// To add a host, write a file NAME_host.cpp anywhere under this folder, and define
// `Host NAME_host()` in it. The build registers it. A small host needs only a table: see table.h.
namespace whorl::hosts {

/// How strong the signs are that an input was written for a host. The strongest wins.
enum class Match : std::uint8_t {
  none,
  fallback,     ///< Nothing speaks for this host, but it takes what no other wants.
  usual_names,  ///< The shader has names that are usual in this host, and occur in others.
  own_names,    ///< It has names that only this host gives.
  header,       ///< It opens with this host's metadata.
  entry_point,  ///< It defines the function that this host calls.
  variant,      ///< It also has what sets this host apart from others that call that function.
  file_kind,    ///< Its ending or its language is this host's alone.
};

/// One kind of program that shaders are written for.
struct Host {
  std::string_view name;
  /// Another host's name, which stands for a whole group. Choosing it picks the best match in the
  /// group, and PassGraph::host gives it.
  std::string_view family;
  std::vector<std::string_view> aliases;
  /// Runs for every input, so it should be quick. It does not throw.
  Match (*recognise)(Candidate& candidate) = nullptr;
  /// Adds the passes to `graph`, and says which sampler takes a picture. Throws Failure.
  void (*load)(Candidate& candidate, PassGraph& graph) = nullptr;
  /// Null if a shader declares all that it uses. It may throw Failure.
  Vocabulary (*vocabulary)(Candidate& candidate) = nullptr;
};

/// In the order of their files' names, which settles ties.
const std::vector<Host>& all_hosts();

/// The best match among all hosts, or among the one that the user chose and its family.
/// Throws Failure if there is no such host.
const Host& choose_host(Candidate& candidate);

}  // namespace whorl::hosts

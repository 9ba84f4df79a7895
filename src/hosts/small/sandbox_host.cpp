// GLSL Sandbox.

#include "hosts/table.h"

namespace whorl::hosts {
namespace {

Match recognise_sandbox(Candidate& candidate) {
  const bool is_sandbox = candidate.mentions({"surfacePosition"}) &&
                          candidate.declares("surfacePosition", "varying", "vec2");
  return is_sandbox ? Match::usual_names : Match::none;
}

HostTable sandbox_table() {
  HostTable table = webgl_table();
  // The surface is one unit high. `surfacePosition` is among the usual varyings.
  table.uniforms.push_back({"surfaceSize", "width / height, 1"});
  return table;
}

}  // namespace

Host sandbox_host() {
  return {.name = "sandbox",
          .family = "webgl",
          .recognise = recognise_sandbox,
          .load = [](Candidate& candidate, PassGraph& graph) {
            load_table(sandbox_table(), candidate, graph);
          }};
}

}  // namespace whorl::hosts

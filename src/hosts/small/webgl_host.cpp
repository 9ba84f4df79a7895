// Any page or program that draws a shader with its own `main` on a quad.

#include "hosts/shadertoy/pass.h"
#include "hosts/table.h"

namespace whorl::hosts {

HostTable webgl_table() {
  HostTable table = {
      .quad = {.vertex_builtins = {{"whorl_gl_Vertex", "attribute vec4 whorl_gl_Vertex;"},
                                   {"whorl_gl_MultiTexCoord0",
                                    "attribute vec4 whorl_gl_MultiTexCoord0;"},
                                   {"ftransform",
                                    "vec4 ftransform() { return whorl_gl_Vertex; }"}}},
      // Editors with a live preview give Shadertoy's uniforms to a shader with its own `main`.
      .uniforms = shadertoy_uniforms(),
      .textures = {.sampling = {Filter::linear, Wrap::repeat},
                   .repeat_only_power_of_two = true,
                   .clip_sampling = Sampling()},
      .previous_frame_samplers = {"backbuffer", "backbuf", "bb", "renderbuffer", "lastframe",
                                  "prevframe", "previousframe", "feedback"}};
  for (Builtin builtin : shadertoy_channels({})) {
    builtin.always = false;
    table.quad.fragment_builtins.push_back(builtin);
    table.quad.vertex_builtins.push_back(builtin);
  }
  return table;
}

Host webgl_host() {
  return {.name = "webgl",
          .recognise = [](Candidate&) { return Match::fallback; },
          .load = [](Candidate& candidate,
                     PassGraph& graph) { load_table(webgl_table(), candidate, graph); }};
}

}  // namespace whorl::hosts

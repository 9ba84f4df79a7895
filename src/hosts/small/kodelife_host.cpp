// KodeLife, with the parameters of its default project.

#include "hosts/table.h"

namespace whorl::hosts {
namespace {

Match recognise_kodelife(Candidate& candidate) {
  const bool is_kodelife = candidate.mentions({"spectrum"}) &&
                           candidate.mentions({"VertexData", "prevFrame", "prevPass"}) &&
                           candidate.declares("spectrum", "uniform", "vec3");
  return is_kodelife ? Match::own_names : Match::none;
}

void load_kodelife(Candidate& candidate, PassGraph& graph) {
  // The stand-in for music beats twice a second.
  const char* spectrum = candidate.options().stand_ins
                             ? "0.1 + 0.2 * (1 - fract(2 * time)), 0.05, 0.02"
                             : "audio_bass, audio_mid, audio_treble";
  load_table({.uniforms = {{"spectrum", spectrum}},
              .textures = {.sampling = {Filter::linear, Wrap::repeat}},
              .picture_samplers = {"texture0", "prevPass"},
              .previous_frame_samplers = {"prevframe"},
              .previous_frame_filter = Filter::linear,
              .opaque = true},
             candidate, graph);
}

}  // namespace

Host kodelife_host() {
  return {.name = "kodelife", .recognise = recognise_kodelife, .load = load_kodelife};
}

}  // namespace whorl::hosts

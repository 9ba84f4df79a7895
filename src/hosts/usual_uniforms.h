#pragma once

#include <string_view>

#include "graph/pass_graph.h"
#include "hosts/quad.h"

namespace whorl::hosts {

/// Offers values for the uniforms that a shader declares under the usual names for time, frame,
/// date, resolution, pointer, a sampler's size and a camera's matrices. With `top_down`, the
/// pointer counts from the top.
void offer_usual_uniforms(const Unit& unit, bool top_down, Pass& pass);
void offer_usual_uniforms(const Stages& stages, bool top_down, Pass& pass);

/// Whether a uniform with this name is given the resolution, or the time.
bool names_resolution(std::string_view name);
bool names_time(std::string_view name);

}  // namespace whorl::hosts

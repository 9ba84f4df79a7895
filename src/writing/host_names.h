#pragma once

#include "hosts/vocabulary.h"
#include "writing/surroundings.h"

namespace whorl::writing {

/// Adds the names of `state.host`, whose vocabulary this is, and then those of GLSL that it has.
void add_host_names(const hosts::Vocabulary& vocabulary, Surroundings::State& state);

}  // namespace whorl::writing

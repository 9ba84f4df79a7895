#pragma once

#include "hosts/reader.h"

namespace whorl::hosts {

/// Writes out each loop that follows `#pragma unroll_loop_start`, as three.js does before the
/// preprocessor runs: `[ i ]` and UNROLLED_LOOP_INDEX become the iteration's number.
void unroll_loops(glsl::Tokens& tokens, Reader& reader);

}  // namespace whorl::hosts

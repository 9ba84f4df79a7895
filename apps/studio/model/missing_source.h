#pragma once

#include "model/session.h"

namespace whorl::studio {

/// The one that the session's errors are about, if there is one.
std::optional<MissingSource> missing_source_of(const Session& session);

/// Writes it, from the template for its ending if it is a shader. It never overwrites.
[[nodiscard]] ErrorText create_source(const MissingSource& source);

}  // namespace whorl::studio

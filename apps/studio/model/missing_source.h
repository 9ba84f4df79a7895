#pragma once

#include "model/session.h"

namespace whorl::studio {

/// A file that a scene or an `#include` names, and that is not there yet.
struct MissingSource {
  QString path;
  bool is_shader = false;  ///< Otherwise it is only included.

  /// The one that the session's errors are about, if there is one.
  static std::optional<MissingSource> of(const Session& session);

  /// Writes it, from the template for its ending if it is a shader. It never overwrites.
  [[nodiscard]] ErrorText create() const;
};

}  // namespace whorl::studio

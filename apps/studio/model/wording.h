#pragma once

#include <QString>

#include "whorl/diagnostic.h"

namespace whorl::studio {

/// A message of the library's, with hints that name the studio's own controls.
QString worded(const Diagnostic& diagnostic);

}  // namespace whorl::studio

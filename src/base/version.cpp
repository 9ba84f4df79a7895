#include "base/version.h"

namespace whorl {

std::string_view release_version() { return WHORL_VERSION; }

}  // namespace whorl

#pragma once

#include "hosts/host.h"

namespace whorl::hosts {

/// It tells Godot 4's shaders from Godot 3's itself.
Host godot_host();

}  // namespace whorl::hosts

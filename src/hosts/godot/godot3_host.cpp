// The user's way to say that a shader is for Godot 3, where nothing in it shows that.

#include "hosts/godot/godot_host.h"

namespace whorl::hosts {

Host godot3_host() {
  return {.name = "godot3",
          .family = "godot",
          .recognise = [](Candidate& /*candidate*/) { return Match::none; },
          .load = godot_host().load,
          .vocabulary = godot_host().vocabulary};
}

}  // namespace whorl::hosts

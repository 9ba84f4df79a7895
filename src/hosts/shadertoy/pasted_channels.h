#pragma once

#include <set>
#include <string>

#include "hosts/shadertoy/pass.h"

namespace whorl::hosts {

/// A tab that was pasted into a file does not say what its channels held. This binds a stand-in to
/// each channel that `unit` reads, chosen by how it is read, and adds a note for it.
void fill_pasted_channels(const Unit& unit, const ChannelKinds& channels,
                          const std::set<std::string>& given, Pass& pass, PassGraph& graph);

}  // namespace whorl::hosts

#pragma once

#include <string>

#include "graph/pass_graph.h"
#include "hosts/input.h"

namespace whorl::hosts {

/// A file on Shadertoy's server, or a device, that a saved shader names.
struct StockItem {
  std::string kind;  ///< texture, cubemap, volume, video, music, musicstream, mic or webcam.
  std::string path;
  std::string channel;  ///< The sampler that reads it, for messages.
};

/// The file in the media folder or beside the input; else a stand-in, with a note, if the options
/// ask for them; else MissingMedia. It never opens a network address. Throws Failure.
TextureInput find_stock_media(const StockItem& item, const Input& input, const LoadOptions& options,
                              std::vector<Diagnostic>& diagnostics);

}  // namespace whorl::hosts

#pragma once

#include <filesystem>
#include <memory>
#include <string>

#include "base/memory.h"
#include "export/inputs.h"
#include "render/graph.h"
#include "whorl/program.h"

namespace whorl {
namespace os {
class DiskCache;
}

struct Program::State {
  std::string name;     ///< The input's, for messages.
  render::Graph graph;  ///< Its last pass has no target.
  std::filesystem::path cache_folder;
  std::shared_ptr<const os::DiskCache> cache;  ///< Null where there is no folder.
  std::vector<std::string> live_uniforms;
  exporting::Provenance provenance;
  std::int64_t cache_size = 0;
  std::shared_ptr<const MemoryBudget> budget;  ///< That of its loading.
};

}  // namespace whorl

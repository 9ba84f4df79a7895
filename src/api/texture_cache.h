#pragma once

#include <functional>
#include <mutex>
#include <tuple>

#include "render/services.h"
#include "whorl/renderer.h"

namespace whorl {

struct TextureCache::State {
  using Opened = std::shared_ptr<const render::OpenFile>;

  /// What was kept for the file, if that has not changed since. Otherwise what `open` gives.
  Opened find_or_open(const std::filesystem::path& path, double svg_scale,
                      const std::function<Opened()>& open);
  void keep_only(const std::set<std::filesystem::path>& paths);

 private:
  using Stamp = std::tuple<std::filesystem::file_time_type, std::uintmax_t, double>;

  std::mutex mutex_;
  std::map<std::filesystem::path, std::pair<Stamp, Opened>> entries_;
};

}  // namespace whorl

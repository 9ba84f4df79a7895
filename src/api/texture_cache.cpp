#include "api/texture_cache.h"

namespace whorl {

TextureCache::TextureCache() : state_(std::make_shared<State>()) {}

TextureCache::State::Opened TextureCache::State::find_or_open(const std::filesystem::path& path,
                                                              double svg_scale,
                                                              const std::function<Opened()>& open) {
  // A built-in texture has no file, so its stamp never changes.
  std::error_code ignored;
  const Stamp stamp = {last_write_time(path, ignored), file_size(path, ignored), svg_scale};
  std::unique_lock lock(mutex_);
  const auto found = entries_.find(path);
  if (found != entries_.end() && found->second.first == stamp) return found->second.second;
  lock.unlock();
  Opened opened = open();
  lock.lock();
  entries_[path] = {stamp, opened};
  return opened;
}

void TextureCache::State::keep_only(const std::set<std::filesystem::path>& paths) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(entries_, [&](const auto& entry) { return !paths.contains(entry.first); });
}

}  // namespace whorl

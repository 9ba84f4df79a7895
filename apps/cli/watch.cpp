#include "watch.h"

#include <chrono>
#include <thread>

#include "interruption.h"

namespace whorl::cli {

void Watch::add(const std::filesystem::path& file) { stamps_.try_emplace(file, stamp_of(file)); }

bool Watch::wait() {
  constexpr std::chrono::milliseconds interval(100);
  constexpr std::chrono::milliseconds pause_in_saving(40);
  bool changed = false;
  while (!cancelled()) {
    const bool is_changing = refresh();
    if (changed && !is_changing) return true;
    changed = is_changing;
    std::this_thread::sleep_for(changed ? pause_in_saving : interval);
  }
  return false;
}

Watch::Stamp Watch::stamp_of(const std::filesystem::path& file) {
  std::error_code missing;
  return {last_write_time(file, missing), file_size(file, missing)};
}

bool Watch::refresh() {
  bool changed = false;
  for (auto& [file, stamp] : stamps_) {
    const Stamp now = stamp_of(file);
    changed = std::exchange(stamp, now) != now || changed;
  }
  return changed;
}

}  // namespace whorl::cli

#include "model/prober.h"

namespace whorl::studio {

void Prober::choose(std::optional<ProbeOptions> choice) {
  choice_ = std::move(choice);
  if (running_) *running_ = true;
  refresh();
}

void Prober::refresh() {
  stale_ = true;
  const Playback& playback = session_.playback;
  if (running_ || !choice_ || playback.stage() == nullptr) return;
  stale_ = false;
  running_ = make_cancel_flag();
  const Size size = playback.frame_size();
  RenderOptions render = session_.render_options(size);
  render.values = playback.values();
  render.events = playback.input().events(size);
  render.monitor = {.cancel = running_.get()};
  render.texture_cache = session_.texture_cache;
  ProbeOptions options = *choice_;
  options.time = {playback.seconds(), playback.fps()};
  tasks_.run([program = session_.program().value(), render, options,
              cancel = running_] { return probe(program, render, options); },
             [this](const Result<Probe>& result) {
               const bool cancelled = *std::exchange(running_, nullptr);
               if (!cancelled) on_result(result);
               if (stale_) refresh();
             });
}

}  // namespace whorl::studio

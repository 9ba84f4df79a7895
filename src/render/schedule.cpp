#include "render/schedule.h"

#include <algorithm>

namespace whorl::render {
namespace {

using Lists = std::vector<std::vector<int>>;

/// For each pass, the buffers that it reads, except those that are sure to be blank.
Lists buffers_read(const Graph& graph, const Schedule& schedule) {
  Lists reads(graph.passes.size());
  for (int index = 0; index < std::ssize(reads); ++index) {
    const Pass& pass = graph.passes[index];
    for (const ir::Sampler& sampler : graph.interface_of(pass).samplers) {
      const auto input = pass.textures.find(sampler.name);
      if (!sampler.used || input == pass.textures.end()) continue;
      const auto* output = std::get_if<BufferOutput>(&input->second.source);
      if (output != nullptr && !schedule.reads_blank(graph, index, output->buffer)) {
        reads[index].push_back(output->buffer);
      }
    }
  }
  return reads;
}

void mark_live(Schedule& schedule, const Lists& reads, int pass) {
  if (std::exchange(schedule.passes[pass].live, true)) return;
  for (const int buffer : reads[pass]) {
    for (const int writer : schedule.buffers[buffer].writers) mark_live(schedule, reads, writer);
  }
}

void mark_stateful(Schedule& schedule, const Graph& graph, const Lists& reads, int pass) {
  if (!schedule.passes[pass].live || std::exchange(schedule.passes[pass].stateful, true)) return;
  for (const int buffer : reads[pass]) {
    for (const int writer : schedule.buffers[buffer].writers) {
      mark_stateful(schedule, graph, reads, writer);
    }
  }
  // The stateful passes of a frame run before the others. So any pass that draws or reads this
  // buffer before its last writer has to be stateful too, or it would see the finished buffer.
  const int target = graph.passes[pass].target.value();
  const std::vector<int>& writers = schedule.buffers[target].writers;
  for (int other = 0; other <= writers.back(); ++other) {
    if (std::ranges::contains(writers, other) || std::ranges::contains(reads[other], target)) {
      mark_stateful(schedule, graph, reads, other);
    }
  }
}

}  // namespace

Schedule::Schedule(const Graph& graph)
    : passes(graph.passes.size()), buffers(graph.buffers.size()) {
  const int count = static_cast<int>(passes.size());
  for (int pass = 0; pass < count; ++pass) {
    if (const auto target = graph.passes[pass].target) buffers[*target].writers.push_back(pass);
  }
  const Lists reads = buffers_read(graph, *this);
  mark_live(*this, reads, count - 1);

  for (int pass = 0; pass < count; ++pass) {
    const Pass& drawn = graph.passes[pass];
    if (!passes[pass].live || !drawn.target) continue;
    const bool keeps = drawn.discard_keeps_texel && graph.interface_of(drawn).discards;
    passes[pass].keeps_discarded = keeps;
    if (keeps || std::ranges::contains(reads[pass], *drawn.target))
      buffers[*drawn.target].doubled = true;
    const auto is_from_last_frame = [&](int buffer) { return buffers[buffer].writers[0] >= pass; };
    if (keeps || std::ranges::any_of(reads[pass], is_from_last_frame)) {
      feedback = true;
      mark_stateful(*this, graph, reads, pass);
    }
  }
}

bool Schedule::reads_blank(const Graph& graph, int pass, int buffer) const {
  const std::vector<int>& writers = buffers[buffer].writers;
  return writers.empty() || (!graph.buffers[buffer].persistent && writers[0] >= pass);
}

}  // namespace whorl::render

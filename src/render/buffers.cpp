#include <fmt/core.h>

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/nearest_name.h"
#include "render/timeline.h"

// The part of a time line that shows its buffers to the caller.

namespace whorl::render {
namespace {

/// A buffer within a layer has the layer's name before its own. A scene's buffer is a layer itself.
std::string full_buffer_name(const Job& job, int buffer) {
  const int writer = job.schedule.buffers[buffer].writers.back();
  const std::string& prefix = job.graph.scopes[job.graph.passes[writer].scope].prefix;
  const std::string& name = job.graph.buffers[buffer].name;
  const bool is_layer = ("." + prefix).ends_with("." + name + ".");
  return is_layer ? prefix.substr(0, prefix.size() - 1) : prefix + name;
}

}  // namespace

std::optional<BufferFacts> Timeline::facts_of_buffer(int buffer) const {
  const Buffer& declared = job_.graph.buffers[buffer];
  const std::vector<int>& writers = job_.schedule.buffers[buffer].writers;
  const Size size = buffers_[buffer].size;
  if (declared.format == BufferFormat::picture || declared.kind != TextureKind::flat ||
      size == Size{} || !job_.schedule.passes[writers.back()].live) {
    return std::nullopt;
  }
  return BufferFacts{full_buffer_name(job_, buffer), size, job_.shape_of(buffer, size).format};
}

std::vector<BufferFacts> Timeline::buffers() const {
  std::vector<BufferFacts> all;
  for (int buffer = 0; buffer < std::ssize(buffers_); ++buffer) {
    const std::optional<BufferFacts> facts = facts_of_buffer(buffer);
    if (facts && !std::ranges::contains(all, facts->name, &BufferFacts::name)) {
      all.push_back(*facts);
    }
  }
  return all;
}

void Timeline::read_buffer(const std::string& name, ImageView target) {
  std::vector<std::string> others;
  for (int buffer = 0; buffer < std::ssize(buffers_); ++buffer) {
    const std::optional<BufferFacts> facts = facts_of_buffer(buffer);
    if (!facts) continue;
    if (facts->name != name) {
      others.push_back(facts->name);
      continue;
    }
    if (target.size != facts->size || target.format != facts->format) {
      throw Failure(Code::invalid_option,
                    fmt::format("buffer '{}' has {}x{} pixels of {}", name, facts->size.width,
                                facts->size.height,
                                facts->format == PixelFormat::rgba8 ? "bytes" : "floats"));
    }
    // A texture's first row is its bottom one.
    target.pixels =
        static_cast<std::byte*>(target.pixels) + (target.size.height - 1) * target.stride;
    target.stride = -target.stride;
    return texture_of(buffer, 0).read(target);
  }
  throw Failure(Code::unknown_name,
                fmt::format("no buffer '{}' has been drawn{}", name, suggestion(name, others)));
}

}  // namespace whorl::render

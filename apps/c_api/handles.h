#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "json.h"
#include "whorl/c_api.h"
#include "whorl/renderer.h"

// What lies behind C's opaque types, and the plain values that cross between the languages.

struct WhorlCancel {
  std::atomic<bool> flag = false;
};

struct WhorlProgram {
  whorl::Program program;
  std::optional<std::int64_t> max_memory;  ///< It also bounds the reading of each job's events.
};

struct WhorlRenderer {
  whorl::Renderer renderer;
  bool has_image = false;
  /// The list that C was last given, and the owners of its names.
  std::vector<WhorlBuffer> buffers;
  std::vector<whorl::BufferFacts> buffer_facts;
};

namespace whorl::c_api {

inline PixelFormat format_of(WhorlFormat format) {
  return format == WHORL_RGBA32F ? PixelFormat::rgba32f : PixelFormat::rgba8;
}

inline ImageView view_of(const WhorlImage& image) {
  return {image.pixels, {image.width, image.height}, format_of(image.format), image.stride};
}

template <typename Text>
std::vector<Text> list_of(const char* const* texts) {
  std::vector<Text> list;
  while (texts != nullptr && *texts != nullptr) list.emplace_back(*texts++);
  return list;
}

/// A copy with a zero after it, for whorl_free. Throws std::bad_alloc.
char* c_text(std::string_view text);
/// Bytes that are not UTF-8 become U+FFFD.
char* c_json(const nlohmann::ordered_json& json);

}  // namespace whorl::c_api

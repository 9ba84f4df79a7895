#include <cmath>
#include <fstream>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/version.h"
#include "export/sheet_formats.h"

namespace whorl::exporting {
namespace {

using nlohmann::ordered_json;

constexpr const char* app_name = "Whorl";

ordered_json json_of(Size size) { return {{"w", size.width}, {"h", size.height}}; }

ordered_json json_of(Region area) {
  return {
      {"x", area.origin.x}, {"y", area.origin.y}, {"w", area.size.width}, {"h", area.size.height}};
}

ordered_json new_description(const SheetLayout& layout, const std::string& name) {
  const std::size_t count = layout.places.size();
  auto frames = ordered_json::array();
  for (std::size_t i = 0; i < count; ++i) frames.push_back({{"filename", std::to_string(i)}});
  const ordered_json tag = {
      {"name", name}, {"from", 0}, {"to", count - 1}, {"direction", "forward"}};
  return {{"frames", frames}, {"meta", {{"frameTags", ordered_json::array({tag})}}}};
}

/// Slices are rectangles and points in a frame's pixels, which may have become more or fewer.
void scale_slices(ordered_json& meta, Size from, Size to) {
  if (from == to || !meta.contains("slices")) return;
  ordered_json leaves = meta["slices"].flatten();
  for (const auto& [pointer, value] : leaves.items()) {
    const bool across = pointer.ends_with("/x") || pointer.ends_with("/w");
    const bool down = pointer.ends_with("/y") || pointer.ends_with("/h");
    if (!value.is_number() || !(across || down)) continue;
    const double factor = across ? 1.0 * to.width / from.width : 1.0 * to.height / from.height;
    meta["slices"][ordered_json::json_pointer(pointer)] =
        std::llround(value.get<double>() * factor);
  }
}

}  // namespace

std::string aseprite_json(const SheetLayout& layout, const media::Stream& stream,
                          const SheetFile* source) {
  ordered_json sheet = source != nullptr ? ordered_json::parse(source->json)
                                         : new_description(layout, stream.path.stem().string());
  std::int64_t index = 0;
  for (ordered_json& frame : sheet["frames"]) {
    frame.update({{"frame", json_of(layout.cell(index))},
                  {"rotated", false},
                  {"trimmed", layout.is_trimmed()},
                  {"spriteSourceSize", json_of(layout.kept)},
                  {"sourceSize", json_of(layout.frame)}});
    if (source == nullptr || source->cells[index].milliseconds == 0) {
      frame["duration"] = media::frame_ticks(stream, index, 1000);
    }
    ++index;
  }
  ordered_json meta = {{"app", app_name},
                       {"version", release_version()},
                       {"image", stream.path.filename().string()},
                       {"format", "RGBA8888"},
                       {"size", json_of(layout.size)},
                       {"scale", "1"}};
  for (const auto& [key, value] : sheet["meta"].items()) {
    if (!meta.contains(key)) meta[key] = value;
  }
  if (source != nullptr) scale_slices(meta, source->frame, layout.frame);
  sheet["meta"] = std::move(meta);
  return sheet.dump(1, ' ', false, ordered_json::error_handler_t::replace) + "\n";
}

bool is_whorls_json(const std::filesystem::path& file) {
  const auto old = ordered_json::parse(std::ifstream(file), nullptr, false);
  const ordered_json::json_pointer app("/meta/app");
  return old.contains(app) && old[app] == app_name;
}

}  // namespace whorl::exporting

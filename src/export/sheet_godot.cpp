#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "export/sheet_formats.h"

namespace whorl::exporting {
namespace {

constexpr std::string_view resource_mark =
    "; Written by Whorl, which replaces this file when it writes the sheet again.";

/// Godot's resource files escape a string as JSON does.
std::string godot_string(const std::string& text) {
  return nlohmann::ordered_json(text).dump(-1, ' ', false,
                                           nlohmann::ordered_json::error_handler_t::replace);
}

std::string atlas_texture(const SheetLayout& layout, std::size_t index) {
  const auto [width, height] = layout.kept.size;
  std::string text = fmt::format(
      "[sub_resource type=\"AtlasTexture\" id=\"frame_{}\"]\natlas = ExtResource(\"1\")\n"
      "region = Rect2({}, {}, {}, {})\n",
      index, layout.places[index].x, layout.places[index].y, width, height);
  if (layout.is_trimmed()) {
    text +=
        fmt::format("margin = Rect2({}, {}, {}, {})\n", layout.kept.origin.x, layout.kept.origin.y,
                    layout.frame.width - width, layout.frame.height - height);
  }
  return text + "\n";
}

std::string godot_animation(const SheetTag& tag, const media::Stream& stream) {
  std::string frames;
  for (const int index : tag.frames) {
    // Godot counts a frame's duration in periods of the animation's rate.
    frames +=
        fmt::format("{}{{\"duration\": {:.6f}, \"texture\": SubResource(\"frame_{}\")}}",
                    frames.empty() ? "" : ",\n", stream.seconds_of(index) * stream.fps, index);
  }
  return fmt::format("{{\n\"frames\": [{}],\n\"loop\": {},\n\"name\": &{},\n\"speed\": {:.6f}\n}}",
                     frames, tag.loops, godot_string(tag.name), stream.fps);
}

}  // namespace

std::string godot_sprite_frames(const SheetLayout& layout, const media::Stream& stream,
                                const SheetFile* source) {
  std::string text = fmt::format(
      "[gd_resource type=\"SpriteFrames\" load_steps={} format=3]\n{}\n\n"
      "[ext_resource type=\"Texture2D\" path={} id=\"1\"]\n\n",
      layout.places.size() + 2, resource_mark, godot_string(stream.path.filename().string()));
  // An AnimatedSprite2D starts with the animation of this name.
  SheetTag whole = {.name = "default"};
  for (int i = 0; i < std::ssize(layout.places); ++i) {
    text += atlas_texture(layout, i);
    whole.frames.push_back(i);
  }
  std::vector<SheetTag> tags = source != nullptr ? source->tags : std::vector<SheetTag>();
  if (!std::ranges::contains(tags, whole.name, &SheetTag::name)) tags.insert(tags.begin(), whole);
  text += "[resource]\nanimations = [";
  for (const SheetTag& tag : tags) {
    text += (&tag == tags.data() ? "" : ", ") + godot_animation(tag, stream);
  }
  return text + "]\n";
}

bool is_whorls_resource(const std::filesystem::path& file) {
  std::ifstream stream(file);
  std::string second_line;
  std::getline(std::getline(stream, second_line), second_line);
  return second_line.starts_with(resource_mark);
}

}  // namespace whorl::exporting

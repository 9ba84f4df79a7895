#include "scene/edit.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "graph/texture_source.h"
#include "scene/layer_blocks.h"
#include "scene/text.h"

namespace whorl::scene {
namespace {

std::map<std::string, std::string> own_keys(const SceneLayer& layer) {
  const Placement& placement = layer.placement;
  const Rect& rect = placement.rect;
  std::map<std::string, std::string> keys;
  if (layer.blend) keys["blend"] = blend_words.at(static_cast<std::size_t>(*layer.blend));
  if (layer.fit != Fit::stretch) keys["fit"] = fit_words.at(static_cast<std::size_t>(layer.fit));
  if (placement.opacity) keys["opacity"] = placement.opacity->expression;
  if (rect != Rect{}) {
    keys["rect"] = fmt::format("{}, {}, {}, {}", rect.x, rect.y, rect.width, rect.height);
  }
  if (placement.moving_rect) keys["rect"] = placement.moving_rect->expression;
  if (placement.start) keys["start"] = fmt::format("{}", *placement.start);
  if (placement.end) keys["end"] = fmt::format("{}", *placement.end);
  return keys;
}

SceneKey layer_key(const std::string& name, const std::string& section) {
  const std::size_t dot = name.find('.');
  if (dot == name.npos || dot == 0) {
    throw Failure(Code::unknown_name, fmt::format("the scene has no parameter '{}'", name));
  }
  return {name.substr(0, dot), section, name.substr(dot + 1)};
}

std::string with_texture(const SceneText& text, const std::string& name, const std::string& file) {
  SceneKey key = layer_key(name, "textures");
  const SceneKey image = {key.layer, "", "image"};
  if (key.name == "image" && text.find(key) == nullptr && text.find(image) != nullptr) key = image;
  return file.empty() ? text.without(key) : text.with(key, toml_string(file));
}

/// A texture that names a buffer.
struct BufferReader {
  std::string layer;
  std::string sampler;
  std::string options;  ///< What follows the buffer's name.
  bool is_image = false;
};

std::vector<BufferReader> readers_of(const std::string& scene, const std::string& buffer) {
  std::vector<BufferReader> readers;
  for (const whorl::Layer& layer : list_layers(scene)) {
    const auto add = [&](const std::string& sampler, const std::string& source, bool is_image) {
      if (read_texture_source(source).file != "@" + buffer) return;
      const std::size_t comma = std::min(source.find(','), source.size());
      readers.push_back({layer.name, sampler, source.substr(comma), is_image});
    };
    if (layer.is_image) add("image", layer.input, true);
    for (const auto& [sampler, source] : layer.textures) add(sampler, source, false);
  }
  return readers;
}

std::string reading(const std::string& scene, const BufferReader& reader,
                    const std::string& buffer) {
  const SceneKey key = {reader.layer, reader.is_image ? "" : "textures", reader.sampler};
  return SceneText(scene).with(key, toml_string("@" + buffer + reader.options));
}

/// A buffer's name would hide any built-in texture of that name.
void check_buffer_name(const std::string& scene, const std::string& name) {
  const std::vector<whorl::Layer> layers = list_layers(scene);
  // The reader of the scene has the better words for a name that is taken.
  if (std::ranges::contains(layers, name, &whorl::Layer::name)) return;
  if (name != "keyboard" && readers_of(scene, name).empty()) return;
  throw Failure(Code::invalid_input,
                fmt::format("'@{}' is a texture already; give the buffer another name", name));
}

/// Blocks are whole lines, so the last line needs an ending too.
std::string in_whole_lines(std::string scene) {
  const std::string ending = SceneText(scene).line_ending();
  scene.erase(scene.find_last_not_of('\0') + 1);
  return scene.ends_with('\n') || scene.ends_with('\r') ? scene : scene + ending;
}

/// The layers from `first` to `last` are about to change places, so those whose names come from
/// their places have them written down.
std::string with_names_kept(std::string scene, LayerPlace first, std::size_t last = SIZE_MAX) {
  const SceneFile file = parse_scene(scene, edited_scene);
  const std::vector<SceneLayer>& all = first.is_buffer ? file.buffers : file.layers;
  for (std::size_t i = first.index; i < all.size() && i <= last; ++i) {
    const SceneText text(scene);
    const SceneKey key = {all[i].name, "", "name"};
    if (text.find(key) == nullptr) scene = text.with(key, toml_string(all[i].name));
  }
  return scene;
}

/// Throws the Failure that the scene's reader has for it, if there is one.
std::string checked(std::string scene) {
  parse_scene(scene, edited_scene);
  return scene;
}

}  // namespace

std::vector<whorl::Layer> list_layers(std::string_view scene) {
  const SceneFile file = parse_scene(scene, edited_scene);
  std::vector<whorl::Layer> layers;
  for (const auto* kind : {&file.buffers, &file.layers}) {
    for (const SceneLayer& layer : *kind) {
      whorl::Layer& listed = layers.emplace_back(
          whorl::Layer{layer.name, layer.input.text, kind == &file.buffers, layer.visible,
                       layer.input.key == "image", own_keys(layer)});
      for (const SceneEntry& entry : layer.values) listed.values[entry.key] = entry.text;
      for (const SceneEntry& entry : layer.textures) listed.textures[entry.key] = entry.text;
    }
  }
  return layers;
}

std::string free_name(const std::vector<whorl::Layer>& layers, std::string_view wish) {
  // That leaves room for a number within the limit of a name.
  constexpr std::size_t longest_stem = 56;
  std::string stem;
  for (std::string_view rest = wish; !rest.empty() && stem.size() < longest_stem;) {
    const std::size_t length = character_length(rest);
    const bool suits = length > 0 || is_identifier(std::string("_") + rest[0]) || rest[0] == '-';
    stem += suits ? rest.substr(0, std::max<std::size_t>(length, 1)) : "_";
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  if (stem.empty()) stem = "layer";
  const auto is_taken = [&](const std::string& name) {
    return is_one_of(name, {"below", "keyboard"}) ||
           std::ranges::contains(layers, name, &whorl::Layer::name);
  };
  if (!is_taken(stem)) return stem;
  // After foam2 comes foam3.
  stem.erase(stem.find_last_not_of("0123456789") + 1);
  int number = 2;
  while (is_taken(stem + std::to_string(number))) ++number;
  return stem + std::to_string(number);
}

std::string edit_scene(std::string scene, const SceneChanges& changes) {
  for (const auto& [name, value] : changes.values) {
    const SceneText text(scene);
    const SceneKey parameter = {"", "parameters", name};
    const SceneKey key = text.find(parameter) != nullptr ? parameter : layer_key(name, "set");
    scene = value.empty() ? text.without(key) : text.with(key, toml_value(value));
  }
  for (const auto& [name, file] : changes.textures)
    scene = with_texture(SceneText(scene), name, file);
  for (const auto& [layer, visible] : changes.visible) {
    scene = SceneText(scene).with({layer, "", "visible"}, visible ? "true" : "false");
  }
  return scene;
}

std::string with_key(const std::string& scene, const std::string& name,
                     const std::vector<std::string_view>& parts) {
  const SceneText text(scene);
  const SceneKey key = !name.contains('.') ? SceneKey{"", "", name} : layer_key(name, "");
  if (parts.size() == 1) {
    return parts[0].empty() ? text.without(key) : text.with(key, toml_value(std::string(parts[0])));
  }
  std::string list;
  for (std::string_view part : parts) {
    // Within a list, key frames need no brackets.
    const bool is_bracketed = part.starts_with('(') && part.find(')') == part.size() - 1 &&
                              part.find(':') < part.find('?');
    if (is_bracketed) part = part.substr(1, part.size() - 2);
    list += (list.empty() ? "[" : ", ") + toml_value(std::string(part));
  }
  return text.with(key, list + "]");
}

std::string with_layer(const std::string& scene, const whorl::Layer& layer) {
  if (scene.empty()) return checked(layer_block(layer, "\n"));
  if (layer.is_buffer) check_buffer_name(scene, layer.name);
  const SceneText text(in_whole_lines(scene));
  return checked(LayerBlocks(text, layer.is_buffer).with_added(layer));
}

std::string with_copy(const std::string& scene, const std::string& layer, const std::string& copy) {
  const LayerPlace place = SceneText(scene).place_of(layer);
  if (place.is_buffer) check_buffer_name(scene, copy);
  const SceneText text(with_names_kept(in_whole_lines(scene), {place.is_buffer, place.index + 1}));
  const SceneText model(with_name(text.bytes(), layer, copy));
  return checked(
      LayerBlocks(text, place.is_buffer).with_copy(place.index, {model, place.is_buffer}));
}

std::string without_layer(const std::string& scene, const std::string& layer) {
  const LayerPlace place = SceneText(scene).place_of(layer);
  std::string rest = in_whole_lines(scene);
  for (const BufferReader& reader :
       place.is_buffer ? readers_of(scene, layer) : std::vector<BufferReader>()) {
    if (reader.layer == layer) continue;
    if (reader.is_image) {
      throw Failure(Code::invalid_input,
                    fmt::format("'{}' is the picture of '{}'; remove that, or give it another",
                                layer, reader.layer));
    }
    rest = SceneText(rest).without({reader.layer, "textures", reader.sampler});
  }
  const SceneText text(with_names_kept(rest, {place.is_buffer, place.index + 1}));
  return checked(LayerBlocks(text, place.is_buffer).without(place.index));
}

std::string with_name(const std::string& scene, const std::string& layer, const std::string& name) {
  std::string renamed = scene;
  if (SceneText(scene).place_of(layer).is_buffer) {
    check_buffer_name(scene, name);
    for (const BufferReader& reader : readers_of(scene, layer))
      renamed = reading(renamed, reader, name);
  }
  return SceneText(renamed).with({layer, "", "name"}, toml_string(name));
}

std::string with_layer_at(const std::string& scene, const std::string& layer, std::size_t place) {
  const SceneText before(scene);
  const LayerPlace from = before.place_of(layer);
  place =
      std::min(place, (from.is_buffer ? before.scene().buffers : before.scene().layers).size() - 1);
  if (place == from.index) return scene;
  const auto [first, last] = std::minmax(from.index, place);
  const SceneText text(with_names_kept(in_whole_lines(scene), {from.is_buffer, first}, last));
  return checked(LayerBlocks(text, from.is_buffer).with_moved(from.index, place));
}

}  // namespace whorl::scene

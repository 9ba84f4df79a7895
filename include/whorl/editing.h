#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/diagnostic.h"
#include "whorl/result.h"

// What a live editor needs.

namespace [[gnu::visibility("default")]] whorl {

class Program;
struct LoadOptions;

/// A file that an input names, whether or not it is there.
struct NamedFile {
  std::filesystem::path path;  ///< With its links resolved, or `@effect`.
  bool is_source = false;      ///< It has been read as a shader, an include or a scene.
};

/// A part of LoadOptions.
struct Editing {
  /// Bytes that stand in for sources, by NamedFile::path.
  std::map<std::filesystem::path, std::string> texts;
  /// Hears of each file, perhaps several times, also when the loading fails.
  std::function<void(const NamedFile&)> on_file;
  /// The first digit of a number that is to be a uniform: see Program::live_uniforms. `file` is a
  /// NamedFile::path. Loading fails if the language needs a constant there.
  std::optional<SourceLocation> live_number;
};

/// The files that must go with an input to another folder: those under its own folder that it names
/// and that are there, in order. An error in it may hide some that it names after that.
std::vector<std::filesystem::path> companion_files(const std::filesystem::path& input,
                                                   LoadOptions options);

/// One of a scene's own layers or buffers.
struct Layer {
  std::string name;
  std::string input;  ///< Its shader or image, as the scene writes it.
  bool is_buffer = false;
  bool visible = true;
  bool is_image = false;
  /// Those that it has of `blend`, `fit`, `opacity`, `rect`, `start` and `end`, as
  /// SceneChanges::keys takes them.
  std::map<std::string, std::string> keys;
  std::map<std::string, std::string> values;    ///< Its `set`.
  std::map<std::string, std::string> textures;  ///< By sampler.

  bool operator==(const Layer&) const = default;
};

/// What an input reads of the user's doings.
struct Interaction {
  bool pointer = false;
  bool button = false;
  bool keys = false;
};

/// An empty text removes a layer's value, texture or key.
struct SceneChanges {
  std::map<std::string, std::string> values;    ///< As in RenderOptions.
  std::map<std::string, std::string> textures;  ///< As parse_texture_source reads them.
  std::map<std::string, bool> visible;          ///< By layer.
  /// A top-level key such as `size`, or a layer's own such as `foam.rect`, with a word, numbers
  /// with commas, or a value as in RenderOptions.
  std::map<std::string, std::string> keys;
};

/// A scene's buffers, then its layers from the back. It reads no file.
Result<std::vector<Layer>> scene_layers(std::string_view scene);

/// A scene's bytes with these changes. Every other byte stays, so comments and layout do.
Result<std::string> change_scene(std::string_view scene, const SceneChanges& changes);

// These keep comments and layout too. A layer takes the comments within it and directly above it
// wherever it goes. One whose name came from its place is given that name if its place changes.
// They work on buffers alike, and fail if the result would not be a scene.

/// A name like `wish` that a layer may have, and that none of these has.
std::string free_layer_name(const std::vector<Layer>& layers, std::string_view wish);

/// Adds it after the others of its kind. If `scene` is empty, the result has that layer alone.
Result<std::string> add_layer(std::string_view scene, const Layer& layer);
/// The copy comes directly after the layer. A buffer's copy reads itself where the buffer does.
Result<std::string> duplicate_layer(std::string_view scene, const std::string& layer,
                                    const std::string& copy);
/// The samplers that read a buffer lose their texture. It fails if the buffer is a layer's `image`.
Result<std::string> remove_layer(std::string_view scene, const std::string& layer);
/// What reads a buffer goes on reading it.
Result<std::string> rename_layer(std::string_view scene, const std::string& layer,
                                 const std::string& name);
/// `place` counts from 0 among those of its kind, in drawing order.
Result<std::string> move_layer(std::string_view scene, const std::string& layer, std::size_t place);

/// A scene whose one layer, called `name`, is this input: what add_layer makes of an empty one.
std::string scene_around(const std::string& input, const std::string& name);

/// The buffers and layers that `show` can draw as `@buffer`, whether or not anything reads them.
std::vector<std::string> buffer_names(const Program& program);

/// Every sampler that the program declares, in alphabetical order. Program::parameters has only
/// those that are read, and that read no buffer.
std::vector<std::string> sampler_names(const Program& program);

/// Where a saved Shadertoy keeps a tab's code: a JSON string, with its quotes.
struct SavedTab {
  std::string name;  ///< Messages call its code `FILE (NAME)`.
  std::size_t offset = 0;
  std::size_t length = 0;
};

/// In the file's order.
Result<std::vector<SavedTab>> shadertoy_tabs(std::string_view json);

}  // namespace whorl

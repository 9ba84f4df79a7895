#pragma once

#include <toml++/toml.h>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "scene/file.h"

// toml++ can print a table, but not its comments. So a scene's text is edited where the parser says
// that each value lies.
namespace whorl::scene {

/// What messages call a scene that is being edited.
inline constexpr const char* edited_scene = "the scene";

/// `text` as a TOML string.
std::string toml_string(std::string_view text);
/// Numbers and booleans go without quotes, as a person would write them.
std::string toml_value(const std::string& value);

/// A place for a value: in a layer itself, or in its `set` or `textures`. Without a layer it is at
/// the top level, or among the `parameters`.
struct SceneKey {
  std::string layer;
  std::string section;
  std::string name;
};

/// Which `[[layer]]` or `[[buffer]]` has a name.
struct LayerPlace {
  bool is_buffer = false;
  std::size_t index = 0;

  [[nodiscard]] const char* kind() const { return is_buffer ? "buffer" : "layer"; }
};

/// One state of a scene's text. Each change returns the bytes of the next. All throw Failure.
class SceneText {
 public:
  explicit SceneText(std::string bytes);

  [[nodiscard]] const std::string& bytes() const { return bytes_; }
  [[nodiscard]] const SceneFile& scene() const { return scene_; }
  [[nodiscard]] const toml::table& root() const { return root_; }
  [[nodiscard]] LayerPlace place_of(const std::string& layer) const;
  /// Null if it has no value.
  [[nodiscard]] const toml::node* find(const SceneKey& key) const;

  /// `value` is TOML.
  [[nodiscard]] std::string with(const SceneKey& key, const std::string& value) const;
  [[nodiscard]] std::string without(const SceneKey& key) const;

  [[nodiscard]] std::size_t offset_of(toml::source_position position) const;
  /// Where a line, counted from 1, begins. Past the last line it is the end of the text.
  [[nodiscard]] std::size_t line_start(std::size_t line) const;
  /// Without its ending. Empty past the last line.
  [[nodiscard]] std::string_view line(std::size_t number) const;
  [[nodiscard]] bool is_comment(std::size_t line) const;
  /// The file's own line ending.
  [[nodiscard]] std::string line_ending() const;

 private:
  [[nodiscard]] const toml::table& keys_of(const std::string& layer) const;
  [[nodiscard]] std::size_t line_end(std::size_t from) const;
  [[nodiscard]] std::string replaced(const toml::node& node, std::string value) const;
  [[nodiscard]] std::string below(toml::source_position position, const std::string& entry) const;
  [[nodiscard]] std::string with_top_level(const std::string& entry) const;
  [[nodiscard]] std::vector<std::string> insertions(const SceneKey& key,
                                                    const std::string& value) const;
  [[nodiscard]] std::vector<std::string> removals(const toml::node& node) const;

  std::string bytes_;
  SceneFile scene_;
  std::string plain_;
  toml::table root_;
  std::vector<std::size_t> line_starts_;
};

}  // namespace whorl::scene

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scene/text.h"
#include "whorl/editing.h"

namespace whorl::scene {

/// A `[[layer]]` or a `[[buffer]]` with this one's name and input.
std::string layer_block(const whorl::Layer& layer, const std::string& line_ending);

/// The text of a scene's layers, or of its buffers, cut into one block for each. A block has its
/// tables, the comments within them and those directly above. Changes return the scene's new bytes,
/// and leave the names to the caller.
class LayerBlocks {
 public:
  /// `text` must outlive it, and ends with a line ending.
  LayerBlocks(const SceneText& text, bool of_buffers);

  [[nodiscard]] std::string with_added(const whorl::Layer& layer) const;
  /// The copy comes after the block, and has the text of the same block of `model`.
  [[nodiscard]] std::string with_copy(std::size_t index, const LayerBlocks& model) const;
  [[nodiscard]] std::string without(std::size_t index) const;
  [[nodiscard]] std::string with_moved(std::size_t from, std::size_t to) const;

 private:
  /// How the file writes them.
  enum class Form : std::uint8_t {
    tables,    ///< Under `[[layer]]` headings.
    lines,     ///< In a list, each on lines of its own.
    elements,  ///< In a list, in any other way.
  };
  struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;
  };
  struct Block {
    /// In the file's order. There are several where other tables lie between a layer's own.
    std::vector<Span> spans;
    std::string text;
    /// Where the last of a list lacks the comma that `text` has, and that it needs before another.
    std::optional<std::size_t> missing_comma;
  };

  void find_tables(const toml::array& all);
  [[nodiscard]] bool find_lines(const toml::array& all);
  void add_span(Block& block, Span span) const;
  [[nodiscard]] std::string gap() const;
  [[nodiscard]] std::string with_top_kept_apart(std::string bytes) const;
  [[nodiscard]] std::string with_text_after(std::size_t index, const std::string& text) const;

  const SceneText& text_;
  const toml::array* all_;  ///< Null if the scene has none of this kind.
  Form form_ = Form::tables;
  std::vector<Block> blocks_;
};

}  // namespace whorl::scene

#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace whorl::gpu {

/// GLSL in the making, in which what follows a way out of a block becomes an `else`.
class Lines {
 public:
  void add(std::string line);
  /// The variable is visible until `end_block`.
  void declare(std::string_view type, const std::string& name, const std::string& value);
  /// The same, with the value zero.
  void declare(std::string_view type, const std::string& name);

  /// A place for a line that may turn out to be needed.
  [[nodiscard]] std::size_t reserve();
  std::string& operator[](std::size_t place) { return lines_[place]; }

  void begin_block() { blocks_.push_back({.start = reserve()}); }
  /// Closes an `if`. The rest of the block runs only where that was not entered.
  void otherwise();
  /// Returns whether `otherwise` was called in it.
  bool end_block();

  /// How many braces are open.
  [[nodiscard]] int depth() const { return depth_; }
  [[nodiscard]] std::string text() const;

 private:
  struct Declaration {
    std::size_t line;
    std::string_view type;
    std::string name;
  };
  struct OpenBlock {
    std::size_t start = 0;
    int braces = 0;
    std::vector<Declaration> within_braces;
  };

  void close_braces();
  void unnest();

  std::vector<std::string> lines_;
  std::vector<int> depths_;  ///< By line.
  int depth_ = 0;
  std::vector<OpenBlock> blocks_;
};

}  // namespace whorl::gpu

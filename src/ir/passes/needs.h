#pragma once

#include <cstdint>
#include <vector>

#include "ir/ir.h"

namespace whorl::ir {

/// Spreads a mark along "this needs that" links among a module's values, labels and variables.
class Needs {
 public:
  enum class Node : std::uint32_t {};

  explicit Needs(const Module& module);

  [[nodiscard]] static Node node(Value value) { return Node(index_of(value)); }
  [[nodiscard]] Node node(Label label) const { return Node(first_label_ + index_of(label)); }
  [[nodiscard]] Node node(VariableId id) const { return Node(first_variable_ + index_of(id)); }
  [[nodiscard]] static Node node(Node same) { return same; }

  /// All links are made before the first mark.
  void link(auto user, auto needed) { link_nodes(node(user), node(needed)); }
  void mark(auto root) { mark_node(node(root)); }
  [[nodiscard]] bool marked(auto id) const { return marked_[index_of(node(id))]; }

 private:
  struct Link {
    Node needed{};
    std::uint32_t next = 0;  ///< The same user's previous link, or 0.
  };

  void link_nodes(Node user, Node needed);
  void mark_node(Node root);

  std::size_t first_label_;
  std::size_t first_variable_;
  std::vector<std::uint32_t> last_link_;
  std::vector<bool> marked_;
  std::vector<Link> links_;
};

}  // namespace whorl::ir

#include "ir/passes/needs.h"

namespace whorl::ir {

Needs::Needs(const Module& module)
    : first_label_(module.value_count()),
      first_variable_(first_label_ + module.label_count()),
      last_link_(first_variable_ + module.variables.size()),
      marked_(last_link_.size()),
      links_(1) {}

void Needs::link_nodes(Node user, Node needed) {
  links_.push_back({needed, last_link_[index_of(user)]});
  last_link_[index_of(user)] = links_.size() - 1;
}

void Needs::mark_node(Node root) {
  std::vector<Node> pending = {root};
  while (!pending.empty()) {
    const std::size_t next = index_of(pending.back());
    pending.pop_back();
    if (marked_[next]) continue;
    marked_[next] = true;
    for (auto link = last_link_[next]; link != 0; link = links_[link].next) {
      pending.push_back(links_[link].needed);
    }
  }
}

}  // namespace whorl::ir

#pragma once

#include <string>
#include <vector>

#include "hosts/godot/project.h"

namespace whorl::hosts::godot {

/// A node of a scene, with every scene that it instantiates put in its place.
struct Node {
  std::string name;
  std::string type;
  /// The sections that describe it. An outer scene's come later, and override the others.
  std::vector<Resource> sections;
  std::vector<Node> children;

  /// The section that decides this property.
  [[nodiscard]] const Resource& section_with(std::string_view property) const;
  [[nodiscard]] double number(std::string_view property, double fallback) const {
    return section_with(property).number(property, fallback);
  }
  [[nodiscard]] int integer(std::string_view property, int fallback) const {
    return section_with(property).integer(property, fallback);
  }
  [[nodiscard]] bool flag(std::string_view property, bool fallback = false) const {
    return section_with(property).flag(property, fallback);
  }
  template <std::size_t Count>
  [[nodiscard]] std::array<double, Count> vector(std::string_view property,
                                                 std::array<double, Count> fallback = {}) const {
    return section_with(property).vector(property, fallback);
  }
  [[nodiscard]] std::optional<Resource> resource(std::string_view property,
                                                 Project& project) const {
    return project.follow(section_with(property), property);
  }
};

/// The root of the scene in a .tscn file. Throws Failure.
Node read_node_tree(const ResourceFile& file, Project& project,
                    std::vector<Diagnostic>& diagnostics);

}  // namespace whorl::hosts::godot

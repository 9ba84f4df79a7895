#include "hosts/godot/node_tree.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

namespace whorl::hosts::godot {
namespace {

constexpr int most_nodes = 20000;
constexpr int deepest_node = 128;

/// The node at a path such as `A/B` or `.` from `root`, or null.
Node* descend(Node& root, std::string_view path) {
  Node* node = &root;
  for (const std::filesystem::path& name : std::filesystem::path(path)) {
    if (name == "." || name.empty()) continue;
    const auto child = std::ranges::find(node->children, name.native(), &Node::name);
    if (child == node->children.end()) return nullptr;
    node = &*child;
  }
  return node;
}

class TreeReader {
 public:
  TreeReader(Project& project, std::vector<Diagnostic>& diagnostics)
      : project_(project), diagnostics_(diagnostics) {}

  Node read(const ResourceFile& file, int depth) {
    std::optional<Node> root;
    for (const Section& section : file.sections) {
      if (section.tag != "node") continue;
      const Resource described = {&file, &section};
      if (!root) {
        root = make(described, depth + 1);
        continue;
      }
      // A node may have a parent in a scene that cannot be read, such as a 3D model.
      const std::string& path = section.attributes.get("parent").text;
      Node* parent = descend(*root, path);
      if (parent == nullptr) continue;
      const std::string& name = section.attributes.get("name").text;
      const auto same = std::ranges::find(parent->children, name, &Node::name);
      if (same != parent->children.end()) {
        same->sections.push_back(described);
      } else {
        const auto steps = static_cast<int>(std::ranges::count(path, '/'));
        parent->children.push_back(make(described, depth + steps + 2));
      }
    }
    if (root) return std::move(*root);
    throw Failure(Code::invalid_input, "this scene has no nodes",
                  SourceLocation{.file = file.input.name});
  }

 private:
  Node make(const Resource& described, int depth) {
    if (++count_ > most_nodes || depth > deepest_node) {
      throw Failure(Code::limit,
                    fmt::format("the scene is past the limit of {} nodes in {} levels; does it "
                                "instantiate itself?",
                                most_nodes, deepest_node),
                    described.location());
    }
    const Properties& attributes = described.section->attributes;
    Node node = {.type = described.type()};
    if (const auto scene = project_.follow(attributes.get("instance"), *described.file)) {
      const Variant& path = scene->section->attributes.get("path");
      if (ending_of(path.text) == ".tscn" &&
          is_source(project_.path_of(path, *described.file), project_.options())) {
        node = read(project_.open(path, *described.file), depth);
      } else {
        diagnostics_.push_back(
            {Severity::warning,
             fmt::format("'{}' is left out: there is no such .tscn file", path.text),
             scene->location(), Code::assumption});
      }
    }
    node.name = attributes.get("name").text;
    node.sections.push_back(described);
    return node;
  }

  Project& project_;
  std::vector<Diagnostic>& diagnostics_;
  int count_ = 0;
};

}  // namespace

const Resource& Node::section_with(std::string_view property) const {
  const auto found = std::ranges::find_last_if(
      sections, [&](const Resource& one) { return one.section->properties.contains(property); });
  return found.empty() ? sections.back() : found.front();
}

Node read_node_tree(const ResourceFile& file, Project& project,
                    std::vector<Diagnostic>& diagnostics) {
  return TreeReader(project, diagnostics).read(file, 0);
}

}  // namespace whorl::hosts::godot

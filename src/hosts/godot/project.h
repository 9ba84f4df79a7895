#pragma once

#include <algorithm>
#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "hosts/godot/resource_file.h"

namespace whorl::hosts::godot {

/// A resource or a node, as one section of a file describes it. For a resource in a file of another
/// format, such as a picture or a shader, that is the `ext_resource` section.
struct Resource {
  const ResourceFile* file = nullptr;
  const Section* section = nullptr;

  [[nodiscard]] bool is_external() const { return section->tag == "ext_resource"; }
  [[nodiscard]] const std::string& type() const;
  [[nodiscard]] SourceLocation location() const { return file->locate(section->offset); }

  /// Godot leaves out each property that has its default, so each of these takes that default.
  [[nodiscard]] const Variant& operator[](std::string_view name) const {
    return section->properties.get(name);
  }
  [[nodiscard]] double number(std::string_view name, double fallback) const {
    return (*this)[name].number_or(fallback);
  }
  [[nodiscard]] int integer(std::string_view name, int fallback) const {
    return static_cast<int>(std::clamp<double>(number(name, fallback), INT32_MIN, INT32_MAX));
  }
  [[nodiscard]] bool flag(std::string_view name, bool fallback = false) const {
    return number(name, fallback ? 1 : 0) != 0;
  }
  template <std::size_t Count>
  [[nodiscard]] std::array<double, Count> vector(std::string_view name,
                                                 std::array<double, Count> fallback = {}) const {
    const std::vector<double>& given = (*this)[name].numbers;
    std::copy_n(given.begin(), std::min(Count, given.size()), fallback.begin());
    return fallback;
  }
};

/// The Godot project that an input belongs to: the nearest folder above it with a project.godot,
/// or else its own folder. Every function throws Failure.
class Project {
 public:
  Project(const Input& input, LoadOptions options);

  /// The caller's options, with the project's folder as the first to include from, and so allowed.
  [[nodiscard]] const LoadOptions& options() const { return options_; }
  /// A value from project.godot; null if there is none.
  [[nodiscard]] const Variant& setting(std::string_view section, std::string_view name) const;
  /// project.godot, if there is one.
  [[nodiscard]] const ResourceFile* settings() const { return settings_; }

  /// The allowed file that a path in `from` names. It may not exist.
  [[nodiscard]] std::filesystem::path path_of(const Variant& path, const ResourceFile& from) const;
  /// The same, read.
  [[nodiscard]] Input read(const Variant& path, const ResourceFile& from) const;
  /// The same, parsed once. It lives as long as the project.
  const ResourceFile& open(const Variant& path, const ResourceFile& from);

  /// What an `ExtResource(...)` or `SubResource(...)` in `from` refers to; nothing for any other
  /// value. A .tres file is opened.
  std::optional<Resource> follow(const Variant& reference, const ResourceFile& from);
  std::optional<Resource> follow(const Resource& owner, std::string_view property) {
    return follow(owner[property], *owner.file);
  }

 private:
  LoadOptions options_;
  std::optional<std::filesystem::path> root_;  ///< What `res://` names. Text in memory has none.
  std::map<std::string, ResourceFile> files_;
  const ResourceFile* settings_ = nullptr;
};

/// The resource that a .tres file holds. Throws Failure if there is none.
Resource main_resource(const ResourceFile& file);

}  // namespace whorl::hosts::godot

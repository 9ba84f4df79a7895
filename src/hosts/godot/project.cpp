#include "hosts/godot/project.h"

#include <fmt/core.h>

#include <utility>

#include "base/text.h"

namespace whorl::hosts::godot {
namespace {

namespace fs = std::filesystem;

fs::path find_root(const fs::path& folder, const LoadOptions& options) {
  fs::path above = real_path(folder, options).value_or("");
  for (; above.has_relative_path(); above = above.parent_path()) {
    if (!is_file(above / "project.godot", options)) continue;
    // Messages keep to relative paths if the user did.
    return folder.is_absolute() ? above
                                : above.lexically_proximate(real_path(".", options).value_or(""));
  }
  return folder;
}

/// Godot 3 numbers its resources, and Godot 4 names them.
std::string resource_id(const Variant& value) {
  if (!value.numbers.empty()) return fmt::format("{}", value.numbers[0]);
  return value.items.empty() ? value.text : value.items[0].text;
}

fs::path written_path(std::string_view path, const std::optional<fs::path>& root,
                      const Input& from) {
  constexpr std::string_view scheme = "res://";
  if (path.starts_with(scheme)) return root.value_or("") / path.substr(scheme.size());
  return from.folder().value_or("") / path;
}

}  // namespace

const std::string& Resource::type() const {
  // A .tres file states its resource's type in its heading.
  return (section->tag == "resource" ? file->sections[1] : *section).attributes.get("type").text;
}

Project::Project(const Input& input, LoadOptions options) : options_(std::move(options)) {
  if (!input.folder()) return;
  root_ = find_root(*input.folder(), options_);
  options_.include_folders.insert(options_.include_folders.begin(), *root_);
  const std::optional<fs::path> path = allowed_path(*root_ / "project.godot", input, options_);
  if (!path || !is_file(*path, options_)) return;
  settings_ = &files_.try_emplace(path->string(), read_input(*path, options_)).first->second;
}

const Variant& Project::setting(std::string_view section, std::string_view name) const {
  static const Variant unset;
  return settings_ == nullptr ? unset : settings_->properties_of(section).get(name);
}

fs::path Project::path_of(const Variant& path, const ResourceFile& from) const {
  std::optional<fs::path> real =
      allowed_path(written_path(path.text, root_, from.input), from.input, options_);
  if (!real) throw not_allowed(path.text, from.locate(path.offset));
  return std::move(*real);
}

Input Project::read(const Variant& path, const ResourceFile& from) const {
  const fs::path real = path_of(path, from);
  if (!is_source(real, options_)) {
    throw Failure(
        Code::unreadable_file,
        fmt::format(
            "cannot find '{}'{}", path.text,
            settings_ != nullptr ? "" : "; with no project.godot above it, res:// is this folder"),
        from.locate(path.offset));
  }
  Input input = read_input(real, options_);
  input.name = written_path(path.text, root_, from.input).lexically_normal().string();
  return input;
}

const ResourceFile& Project::open(const Variant& path, const ResourceFile& from) {
  const std::string key = path_of(path, from).string();
  if (const auto found = files_.find(key); found != files_.end()) return found->second;
  return files_.try_emplace(key, read(path, from)).first->second;
}

std::optional<Resource> Project::follow(const Variant& reference, const ResourceFile& from) {
  const bool is_external = reference.text == "ExtResource";
  if (reference.kind != Variant::Kind::constructor ||
      (!is_external && reference.text != "SubResource")) {
    return std::nullopt;
  }
  const std::string id = resource_id(reference);
  for (const Section& section : from.sections) {
    if (section.tag != (is_external ? "ext_resource" : "sub_resource") ||
        resource_id(section.attributes.get("id")) != id) {
      continue;
    }
    const Variant& path = section.attributes.get("path");
    if (is_external && ending_of(path.text) == ".tres") return main_resource(open(path, from));
    return Resource{&from, &section};
  }
  throw Failure(Code::invalid_input, fmt::format("this file has no resource '{}'", excerpt(id)),
                from.locate(reference.offset));
}

Resource main_resource(const ResourceFile& file) {
  const auto found = std::ranges::find(file.sections, "resource", &Section::tag);
  if (found == file.sections.end()) {
    throw Failure(Code::invalid_input, "this file has no [resource] section",
                  SourceLocation{.file = file.input.name});
  }
  return {&file, &*found};
}

}  // namespace whorl::hosts::godot

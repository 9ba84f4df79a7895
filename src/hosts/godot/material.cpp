#include "hosts/godot/material.h"

#include <fmt/core.h>

namespace whorl::hosts::godot {

Input shader_source(const Resource& shader, const Project& project) {
  if (shader.is_external()) {
    return project.read(shader.section->attributes.get("path"), *shader.file);
  }
  const Variant& code = shader["code"];
  if (code.kind != Variant::Kind::string) {
    throw Failure(
        Code::unsupported,
        fmt::format("this {} holds no code; in Godot, convert it to a text shader", shader.type()),
        shader.location());
  }
  const Input& whole = shader.file->input;
  const SourceLocation quote = shader.file->locate(code.offset);
  return {.name = whole.name,
          .text = std::string(quote.line - 1, '\n') + std::string(quote.column, ' ') + code.text,
          .ending = whole.ending,
          .file = whole.file};
}

std::optional<Input> shader_of(const Resource& material, Project& project) {
  if (material.is_external()) {
    throw Failure(Code::unsupported, "this material is a binary file; in Godot, save it as .tres",
                  material.location());
  }
  const std::optional<Resource> shader = project.follow(material, "shader");
  return shader ? std::optional(shader_source(*shader, project)) : std::nullopt;
}

}  // namespace whorl::hosts::godot

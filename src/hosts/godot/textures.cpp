#include "hosts/godot/textures.h"

#include <fmt/core.h>

#include "hosts/godot/generated_textures.h"
#include "hosts/names.h"
#include "hosts/solid_texels.h"

namespace whorl::hosts::godot {
namespace {

/// Of atlases and canvas textures, which wrap another texture and might wrap themselves.
constexpr int deepest_wrapping = 8;
constexpr std::size_t generated_megabytes = 256;

Texture missing_texture(Code code, const std::string& message, const SourceLocation& where) {
  return {.input = {MissingMedia{{.message = message,
                                  .location = where,
                                  .code = code,
                                  .hints = {{OptionId::textures, "NAME=FILE",
                                             "to give its sampler another picture"}}}}}};
}

constexpr int mipmaps_flag = 1;
constexpr int repeat_flag = 2;
constexpr int filter_flag = 4;
constexpr int mirror_flag = 32;

/// In Godot 3 a texture's own `flags` say how it is read.
Texture with_flags(Texture texture, const Resource& resource, int usual) {
  if (!resource.file->is_from_godot_3()) return texture;
  const int flags = resource.integer("flags", usual);
  const auto has = [&](int flag) { return (flags & flag) != 0; };
  const Filter smooth = has(mipmaps_flag) ? Filter::mipmap : Filter::linear;
  texture.input.filter = has(filter_flag) ? smooth : Filter::nearest;
  texture.input.wrap = has(mirror_flag)   ? Wrap::mirror
                       : has(repeat_flag) ? Wrap::repeat
                                          : Wrap::clamp;
  return texture;
}

}  // namespace

TextureInput Texture::sampled(Sampling sampling) const {
  TextureInput bound = input;
  if (sampling.filter == Filter::mipmap && !has_mipmaps) sampling.filter = Filter::linear;
  bound.filter = input.filter.value_or(sampling.filter);
  bound.wrap = input.wrap.value_or(sampling.wrap);
  return bound;
}

std::optional<Texture> Textures::find(const Variant& value, const ResourceFile& from, int depth) {
  if (value.kind == Variant::Kind::string && !value.text.empty()) {
    if (ending_of(value.text) != ".tres") return imported(value, from);
    return described(main_resource(project_.open(value, from)), depth);
  }
  const std::optional<Resource> resource = project_.follow(value, from);
  if (!resource) return std::nullopt;
  if (resource->is_external()) return imported(resource->section->attributes.get("path"), from);
  return described(*resource, depth);
}

Texture Textures::described(const Resource& resource, int depth) {
  const std::string& type = resource.type();
  if (type == "CanvasTexture" && depth < deepest_wrapping) return canvas_texture(resource, depth);
  if (type == "AtlasTexture" && depth < deepest_wrapping) {
    Texture texture =
        find(resource["atlas"], *resource.file, depth + 1).value_or(unset_texture({}));
    if (const auto region = resource.vector<4>("region"); region[2] > 0) texture.region = region;
    texture.margin = resource.vector<4>("margin");
    return texture;
  }
  if (type == "ViewportTexture") {
    const std::vector<Variant>& path = resource["viewport_path"].items;
    const auto found = viewports.find(path.empty() ? "" : path[0].text);
    if (found != viewports.end())
      return with_flags({.input = {BufferOutput{found->second}}}, resource, 0);
    return missing_texture(Code::missing_media, "this texture's viewport is not in the scene",
                           resource.location());
  }
  if (generated_.contains(resource.section)) return generated_[resource.section];
  const std::shared_ptr<const Texels> texels = generate_texture(resource, project_, diagnostics_);
  if (texels == nullptr) {
    return missing_texture(Code::unsupported,
                           fmt::format("Whorl cannot make a picture from this {}", excerpt(type)),
                           resource.location());
  }
  if ((generated_bytes_ += texels->bytes.size()) > generated_megabytes << 20) {
    throw Failure(
        Code::limit,
        fmt::format("the generated textures are past the limit of {} MB", generated_megabytes),
        resource.location());
  }
  Texture texture = {
      .input = {texels},
      .has_mipmaps = type.starts_with("Noise") && resource.flag("generate_mipmaps", true),
      .size = texels->size};
  if (is_one_of(type, {"NoiseTexture", "ImageTexture"}))
    texture = with_flags(texture, resource, mipmaps_flag | repeat_flag | filter_flag);
  return generated_[resource.section] = texture;
}

Texture Textures::canvas_texture(const Resource& resource, int depth) {
  const auto part = [&](const char* name) {
    std::optional<Texture> texture = find(resource[name], *resource.file, depth + 1);
    if (!texture) return texture;
    if (const auto filter = filter_numbered(resource.integer("texture_filter", 0))) {
      texture->input.filter = texture->sampled({*filter}).filter;
    }
    if (const auto wrap = wrap_numbered(resource.integer("texture_repeat", 0)))
      texture->input.wrap = wrap;
    return texture;
  };
  Texture texture = part("diffuse_texture").value_or(unset_texture({}));
  if (const auto normal = part("normal_texture")) texture.maps["NORMAL_TEXTURE"] = normal->input;
  if (const auto specular = part("specular_texture"))
    texture.maps["SPECULAR_SHININESS_TEXTURE"] = specular->input;
  return texture;
}

/// A picture, treated as its .import file says, or else as Godot imports one for 2D.
Texture Textures::imported(const Variant& path, const ResourceFile& from) {
  const std::filesystem::path file = project_.path_of(path, from);
  if (!is_file(file, project_.options())) {
    return missing_texture(Code::missing_media, fmt::format("cannot find '{}'", path.text),
                           from.locate(path.offset));
  }
  if (is_one_of(ending_of(file), {".res", ".ctex", ".stex"})) {
    return missing_texture(
        Code::unsupported,
        fmt::format("Whorl cannot read '{}'; export it as a PNG picture", path.text),
        from.locate(path.offset));
  }
  const Variant import_path = {.text = path.text + ".import", .offset = path.offset};
  Properties settings;
  if (is_file(project_.path_of(import_path, from), project_.options())) {
    settings = project_.open(import_path, from).properties_of("params");
  }
  const auto number = [&](std::string_view name, double fallback) {
    return settings.get(name).number_or(fallback);
  };
  Texture texture = {
      .input = {.source = MediaFile{.file = file, .svg_scale = number("svg/scale", 1)},
                .premultiplied = number("process/premult_alpha", 0) != 0},
      .has_mipmaps = number("mipmaps/generate", 0) != 0};
  texture.input.bleeds_colors = number("process/fix_alpha_border", 1) != 0;
  if (settings.contains("flags/filter")) {
    const Filter smooth = number("flags/mipmaps", 0) != 0 ? Filter::mipmap : Filter::linear;
    texture.input.filter = number("flags/filter", 1) != 0 ? smooth : Filter::nearest;
    const double repeat = number("flags/repeat", 0);
    texture.input.wrap = repeat == 0 ? Wrap::clamp : repeat == 1 ? Wrap::repeat : Wrap::mirror;
  }
  return texture;
}

Texture unset_texture(const Uniform& sampler, bool is_godot_3) {
  std::array<std::uint8_t, 4> color = {255, 255, 255, 255};
  if (sampler.hints.contains("hint_default_black")) color = {0, 0, 0, 255};
  if (sampler.hints.contains("hint_default_transparent")) color = {0, 0, 0, 0};
  if (sampler.has_hint_with("_normal")) color = {128, 128, 255, 255};
  if (sampler.hints.contains("hint_anisotropy"))
    color = {255, 128, is_godot_3 ? std::uint8_t{0} : std::uint8_t{255}, 255};
  // A picture that the user gives in its place gets the mipmaps that the hints ask for.
  return {.input = {solid_texels(color, sampler.type)}, .has_mipmaps = true};
}

std::optional<Filter> filter_numbered(int number) {
  if (number <= 0) return std::nullopt;
  // From 1 on, the filters are nearest and linear in turn, and have mipmaps from 3 on.
  return number % 2 == 1 ? Filter::nearest : number > 2 ? Filter::mipmap : Filter::linear;
}

std::optional<Wrap> wrap_numbered(int number) {
  if (number <= 0) return std::nullopt;
  return number == 1 ? Wrap::clamp : number == 2 ? Wrap::repeat : Wrap::mirror;
}

Sampling hinted_sampling(const Uniform& sampler) {
  const Filter smooth = sampler.has_hint_with("mipmap") ? Filter::mipmap : Filter::linear;
  return {sampler.has_hint_with("nearest") ? Filter::nearest : smooth,
          sampler.hints.contains("repeat_enable") ? Wrap::repeat : Wrap::clamp};
}

}  // namespace whorl::hosts::godot

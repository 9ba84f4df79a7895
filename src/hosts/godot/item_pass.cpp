#include "hosts/godot/item_pass.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "hosts/comments.h"
#include "hosts/godot/built_ins.h"
#include "hosts/godot/screen.h"
#include "hosts/godot/source.h"
#include "hosts/godot/stages.h"
#include "hosts/godot/values.h"
#include "hosts/names.h"

namespace whorl::hosts::godot {
namespace {

/// In the order of Blend, which a CanvasItemMaterial's numbers follow too.
constexpr std::array blend_modes = {"blend_mix", "blend_add",          "blend_sub",
                                    "blend_mul", "blend_premul_alpha", "blend_disabled"};

/// What draws a node that has no shader.
Input plain_shader(const Item& item) {
  const int mode = item.material ? item.material->integer("blend_mode", 0) : 0;
  return {.name = item.name,
          .text = fmt::format("shader_type canvas_item; render_mode {};",
                              blend_modes.at(std::clamp<int>(mode, 0, blend_modes.size() - 1)))};
}

void require_canvas_item(const Reader& reader) {
  const glsl::Token* type = find_shader_type(reader.file().tokens);
  if (type == nullptr) {
    reader.sources()->fail({}, "a Godot shader starts with 'shader_type canvas_item;'");
  }
  if (type->is("canvas_item")) return;
  if (!type->is_any({"spatial", "particles", "sky", "fog", "texture_blit"})) {
    reader.sources()->fail(type->place,
                           fmt::format("Godot has no shader type '{}'; the one for 2D is "
                                       "'canvas_item'",
                                       type->text));
  }
  reader.sources()->fail(
      type->place,
      fmt::format("this is a Godot {} shader; Whorl runs only Godot's 2D (canvas_item) shaders",
                  type->is("spatial")     ? "3D (spatial)"
                  : type->is("particles") ? "particle"
                                          : type->text),
      Code::unsupported);
}

const glsl::SourceFile* find_in_project(const std::string& name, const glsl::Token& path,
                                        Reader& reader) {
  constexpr std::string_view scheme = "res://";
  if (!name.starts_with(scheme)) return nullptr;
  for (const std::filesystem::path& folder : reader.options().include_folders) {
    const std::filesystem::path shown = folder / name.substr(scheme.size());
    const auto real = allowed_path(shown, reader.input(), reader.options());
    if (!real) throw not_allowed(name, reader.sources()->blame(path.place));
    if (is_source(*real, reader.options())) return &reader.open(shown, *real);
  }
  return nullptr;
}

/// The value of CURRENT_RENDERER.
enum class Renderer : std::uint8_t { compatibility, mobile, forward_plus };

/// A shader with no project is drawn as the renderer that runs everywhere draws it.
Renderer renderer_of(const Project& project) {
  const std::string& method = project.setting("rendering", "renderer/rendering_method").text;
  if (project.settings() == nullptr || method == "gl_compatibility") return Renderer::compatibility;
  return method == "mobile" ? Renderer::mobile : Renderer::forward_plus;
}

/// The Compatibility renderer samples the screen in one way, whatever the hints say.
void ignore_screen_hints(Header& header) {
  for (Uniform& uniform : header.uniforms) {
    if (uniform.reads_screen()) uniform.hints = {"hint_screen_texture", "filter_linear_mipmap"};
  }
}

Setup godot_setup(Renderer renderer) {
  return {.version = 300,
          .defines = {"RENDERER_COMPATIBILITY=0", "RENDERER_MOBILE=1", "RENDERER_FORWARD_PLUS=2",
                      fmt::format("CURRENT_RENDERER={}", static_cast<int>(renderer))},
          .desktop = true,
          .real_conditions = true,
          .rewrite = prepare_file,
          .find_include = find_in_project};
}

/// Gives each uniform its value, in Godot's order of choice.
class Material {
 public:
  Material(const Item& item, const Reader& reader, Context& context, ItemPass& drawn)
      : item_(item), reader_(reader), context_(context), drawn_(drawn) {}

  void give(Uniform uniform) {
    if (uniform.reads_screen()) {
      drawn_.screen_samplers.push_back(uniform);
    } else if (uniform.is_sampler() && uniform.array_length) {
      give_textures(uniform);
    } else if (uniform.is_sampler()) {
      give_texture(uniform, find_stored(uniform));
    } else {
      give_value(uniform);
    }
    list(std::move(uniform.parameter));
  }

 private:
  struct Stored {
    const Variant* value = nullptr;
    const ResourceFile* file = nullptr;
  };

  [[nodiscard]] Stored find_stored(const Uniform& uniform) const {
    if (uniform.owner == Uniform::Owner::project) {
      const Variant& value = context_.project.setting("shader_globals", uniform.name)["value"];
      if (value.kind != Variant::Kind::null) return {&value, context_.project.settings()};
    } else if (uniform.owner == Uniform::Owner::node && item_.node != nullptr) {
      const std::string name = "instance_shader_parameters/" + uniform.name;
      const Resource& section = item_.node->section_with(name);
      return {&section[name], section.file};
    } else if (uniform.owner == Uniform::Owner::material && item_.material) {
      for (const char* prefix :
           {"shader_parameter/", "shader_param/", "shader_uniform/", "param/"}) {
        const Variant& value = (*item_.material)[prefix + uniform.name];
        if (value.kind != Variant::Kind::null) return {&value, item_.material->file};
      }
    }
    return {};
  }

  void give_value(Uniform& uniform) {
    const Stored stored = find_stored(uniform);
    std::optional<std::string>& value = uniform.parameter.default_value;
    std::optional<SourceLocation> where = reader_.sources()->locate_briefly(uniform.place);
    if (const auto text = stored.value ? stored_value(uniform, *stored.value) : std::nullopt) {
      value = text;
      where = stored.file->locate(stored.value->offset);
    }
    // Zero is an ordinary default in Godot. But a missing global is a mistake, so it stays unset.
    if (!value && uniform.owner != Uniform::Owner::project)
      value = unset_value(uniform, drawn_.conventions.is_godot_3);
    if (!value) return;
    drawn_.pass.values[uniform.parameter.name] =
        UniformValue{.expression = *value, .location = where};
  }

  /// Each element of an array of samplers is a sampler of its own.
  void give_textures(const Uniform& array) {
    const Stored stored = find_stored(array);
    for (int i = 0; i < *array.array_length; ++i) {
      Uniform element = array;
      element.parameter.name += fmt::format("[{}]", i);
      const bool is_stored = stored.value != nullptr && i < std::ssize(stored.value->elements());
      give_texture(element,
                   is_stored ? Stored{&stored.value->elements()[i], stored.file} : Stored());
    }
  }

  void give_texture(Uniform& uniform, const Stored& stored) {
    std::optional<Texture> texture;
    if (stored.value != nullptr) texture = context_.textures.find(*stored.value, *stored.file);
    // A picture that a comment names is Whorl's own convention, and stands in for the material's.
    if (!texture && drawn_.pass.textures.contains(uniform.parameter.name)) {
      texture = {.input = drawn_.pass.textures[uniform.parameter.name], .has_mipmaps = true};
    }
    if (!texture && item_.texture && item_.texture->maps.contains(uniform.parameter.name)) {
      const TextureInput& map = item_.texture->maps.at(uniform.parameter.name);
      texture = {.input = Texture{.input = map}.sampled(item_.sampling)};
    }
    if (!texture) texture = unset_texture(uniform, drawn_.conventions.is_godot_3);
    drawn_.pass.textures[uniform.parameter.name] = texture->sampled(hinted_sampling(uniform));
    if (const auto* media = std::get_if<MediaFile>(&texture->input.source)) {
      uniform.parameter.default_value = media->file.string();
    }
  }

  /// A comment after the uniform fills in what its hints leave open.
  void list(Parameter parameter) {
    const auto commented = std::ranges::find(drawn_.parameters, parameter.name, &Parameter::name);
    if (commented != drawn_.parameters.end()) {
      if (parameter.description.empty()) parameter.description = commented->description;
      if (!parameter.minimum) parameter.minimum = commented->minimum;
      if (!parameter.maximum) parameter.maximum = commented->maximum;
      drawn_.parameters.erase(commented);
    }
    drawn_.parameters.push_back(std::move(parameter));
  }

  const Item& item_;
  const Reader& reader_;
  Context& context_;
  ItemPass& drawn_;
};

/// Some of Godot's built-ins are samplers that a shader need not declare.
void add_built_in_samplers(const Unit& unit, Header& header) {
  const auto add = [&](const char* name, std::set<std::string, std::less<>> hints) {
    if (!unit.mentions(name) || unit.outline.find_global(name) != nullptr) return;
    header.uniforms.push_back(
        {.parameter = {.name = name}, .type = "sampler2D", .hints = std::move(hints)});
  };
  add("SCREEN_TEXTURE", {"hint_screen_texture", "filter_linear_mipmap"});
  add("NORMAL_TEXTURE", {"hint_normal"});
  add("SPECULAR_SHININESS_TEXTURE", {});
}

Blend blend_of(const Header& header) {
  for (std::size_t i = 0; i < blend_modes.size(); ++i) {
    if (header.render_modes.contains(blend_modes[i])) return static_cast<Blend>(i);
  }
  return Blend::mix;
}

}  // namespace

Vocabulary vocabulary_in(const Project& project) {
  return {.setup = godot_setup(renderer_of(project)),
          .builtins = built_in_declarations(false),
          .keywords = own_words(),
          .lacks = {"gl_", "texture2D", "textureCube"},
          .include_folders = project.options().include_folders};
}

ItemPass make_item_pass(const Item& item, const Viewport& viewport, Context& context) {
  const Input input = item.shader ? *item.shader : plain_shader(item);
  Reader reader(input, context.project.options(), input.name, input.text);
  require_canvas_item(reader);
  const Renderer renderer = renderer_of(context.project);
  Unit unit = reader.preprocess(godot_setup(renderer));
  Header header = take_header(unit, reader);
  add_built_in_samplers(unit, header);
  if (renderer == Renderer::compatibility) ignore_screen_hints(header);

  const bool is_godot_3 = context.version_is_chosen
                              ? context.is_godot_3
                              : header.is_for_godot_3.value_or(context.is_godot_3);
  ItemPass drawn = {.blend = blend_of(header),
                    .conventions = {is_godot_3, is_godot_3 && !viewport.is_flipped},
                    .reads_screen_mipmaps = redirect_screen_reads(unit, header, reader)};
  Stages stages = make_stages(std::move(unit), header, item, drawn.conventions, reader);
  drawn.covers_viewport = !stages.vertex && !stages.fragment.mentions("discard");
  PassGraph own = {.host = context.graph.host};
  drawn.pass = make_quad_pass(stages, {}, reader, own);
  drawn.parameters = std::move(own.parameters);
  std::ranges::move(own.diagnostics, std::back_inserter(context.graph.diagnostics));
  if (item.shader) read_declarations(reader, context.graph);

  Pass& pass = drawn.pass;
  pass.texture_defaults = {.flip = false};
  pass.textures["TEXTURE"] = item.texture.value_or(unset_texture({})).sampled(item.sampling);
  offer_built_ins(pass, item, viewport, context.project, drawn.conventions);
  Material material(item, reader, context, drawn);
  for (Uniform& uniform : header.uniforms) material.give(std::move(uniform));
  if (const auto* media = std::get_if<MediaFile>(&pass.textures["TEXTURE"].source)) {
    drawn.parameters.push_back({.name = "TEXTURE", .default_value = media->file.string()});
  }
  return drawn;
}

}  // namespace whorl::hosts::godot

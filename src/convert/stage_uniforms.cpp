#include "convert/stage_uniforms.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/text.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

std::string godot_hint(const Control& control, bool draws_floats) {
  const Parameter& about = control.about;
  // In a viewport of floats, Godot would turn a `source_color` into linear light.
  if (about.is_color) return draws_floats ? "" : "source_color";
  if (!about.minimum || !about.maximum || !is_one_of(glsl_name(control.type), {"float", "int"}))
    return "";
  const auto spell = [&](double end) {
    return print_expr(make_number(end, control.type.base), Language::godot, 0);
  };
  return fmt::format("hint_range({}, {})", spell(*about.minimum), spell(*about.maximum));
}

std::string sampler_hint(const Texture& texture, Language language) {
  const auto [filter, wrap] = texture.sampling;
  const auto level = static_cast<std::size_t>(filter);
  if (language == Language::hlsl) {
    return fmt::format("sampler_{}_{}", std::array{"point", "linear", "trilinear"}.at(level),
                       name_of(wrap));
  }
  if (language != Language::godot) return "";
  return fmt::format(
      "{}, filter_{}, repeat_{}",
      texture.kind == Texture::Kind::buffer ? "hint_default_transparent" : "hint_default_black",
      std::array{"nearest", "linear", "linear_mipmap"}.at(level),
      wrap == Wrap::repeat ? "enable" : "disable");
}

}  // namespace

std::string name_of(Filter filter) {
  return std::array{"nearest", "linear", "mipmap"}.at(static_cast<std::size_t>(filter));
}

std::string name_of(Wrap wrap) {
  return std::array{"repeat", "clamp", "mirror"}.at(static_cast<std::size_t>(wrap));
}

std::string numbers_text(const Control& control, bool as_floats) {
  std::vector<std::string> parts;
  for (const double number : control.numbers) {
    parts.push_back(print_expr(make_number(number, as_floats ? Base::real : control.type.base),
                               Language::es300, 0));
  }
  return joined(parts);
}

std::string range_and_description(const Control& control) {
  const Parameter& about = control.about;
  std::string text = about.minimum && about.maximum
                         ? fmt::format("[{}, {}] ", *about.minimum, *about.maximum)
                         : "";
  text += about.description;
  for (const auto& [label, value] : about.choices) text += fmt::format(" {}: {};", value, label);
  return comment_text(trimmed(text));
}

StageUniforms::StageUniforms(Plan& plan, Stage& stage, Module& module)
    : plan_(plan), stage_(stage), module_(module) {
  for (const EngineUniform& one : engine_uniforms) sampler_names_.emplace(one.name);
}

Variable* StageUniforms::declare(const std::string& name, const Type& type) {
  Variable*& uniform = declared_[name];
  if (uniform == nullptr) {
    uniform = module_.add_global(
        {.name = name, .type = type, .storage = Storage::uniform, .keeps_name = true});
  }
  return uniform;
}

Expr StageUniforms::external(std::string_view text, const Type& type) {
  Variable* variable = declare(std::string(text), type);
  variable->storage = Storage::external;
  return make_use(variable);
}

Expr StageUniforms::engine(std::string_view name) {
  const Type type =
      vector_type(std::ranges::find(engine_uniforms, name, &EngineUniform::name)->size);
  const auto own = plan_.dialect.built_in.find(name);
  // Feedback advances in steps, which only the script can time.
  const bool is_stepped = name == "u_time" && plan_.effect.feedback && !plan_.dialect.is_site;
  if (own != plan_.dialect.built_in.end() && !is_stepped) return external(own->second, type);
  Variable* uniform = declare(std::string(name), type);
  if (plan_.dialect.language == Language::godot && (name == "u_resolution" || name == "u_canvas")) {
    const Size size = plan_.effect.size;
    uniform->value = make_numbers(std::array{1.0 * size.width, 1.0 * size.height}, type);
    uniform->comments.after = " in pixels; the scene's script keeps it up to date";
  }
  return make_use(uniform);
}

Expr StageUniforms::canvas() { return engine(stage_.is_full_size() ? "u_resolution" : "u_canvas"); }

void StageUniforms::describe(Variable& uniform, const Control& control) const {
  const Dialect& dialect = plan_.dialect;
  std::string comment = range_and_description(control);
  if (dialect.is_site || dialect.language == Language::godot) {
    uniform.value = make_numbers(control.numbers, uniform.type);
    if (dialect.is_site) uniform.storage = Storage::macro;
    if (!dialect.is_site) uniform.hint = godot_hint(control, stage_.floats);
  } else {
    // Whorl reads this comment as the uniform's default.
    comment = fmt::format(
        "= {} {}", print_expr(make_numbers(control.numbers, uniform.type), Language::es300, 0),
        comment);
  }
  uniform.comments.after = comment.empty() ? "" : " " + std::string(trimmed(comment));
}

Expr StageUniforms::control(const Parameter& about, const Type& type, std::vector<double> numbers) {
  const Control& made = plan_.control(about, type, std::move(numbers));
  const bool is_new = !declared_.contains(made.name);
  Variable* uniform = declare(
      made.name, plan_.dialect.has_whole_uniforms ? made.type : made.type.with_base(Base::real));
  if (is_new) describe(*uniform, made);
  return make_use(uniform);
}

/// A sampler called `iChannel2` keeps that channel if it is free.
void StageUniforms::attach_channel(SamplerPlan& sampler, const Variable& declared,
                                   std::size_t texture) {
  const Sampling sampling = {sampler.wanted.filter,
                             sampler.wanted.wrap == Wrap::repeat ? Wrap::repeat : Wrap::clamp};
  std::string channel;
  for (const char* name : {"iChannel3", "iChannel2", "iChannel1", "iChannel0"}) {
    const auto input = std::ranges::find(stage_.inputs, name, &Input::sampler);
    const bool is_free = input == stage_.inputs.end();
    if (is_free) channel = name;
    if (is_free ? declared.name == name
                : input->texture == texture && input->sampling == sampling) {
      channel = name;
      break;
    }
  }
  if (channel.empty()) {
    refuse(declared.origin,
           fmt::format("there is no channel left for '{}': a tab on Shadertoy has four",
                       declared.name));
  }
  if (!declared_.contains(channel)) stage_.inputs.push_back({channel, texture, sampling});
  sampler.uniform = external(channel, declared.type).variable;
  sampler.actual = sampling;
  sampler.size = make_member(
      external(fmt::format("iChannelResolution[{}]", channel.back()), vector_type(3)), "xy");
}

void StageUniforms::attach(SamplerPlan& sampler, const Variable& declared, std::size_t texture) {
  const Dialect& dialect = plan_.dialect;
  if (dialect.is_site) return attach_channel(sampler, declared, texture);
  const Texture& source = plan_.effect.textures[texture];
  const bool is_file =
      source.kind == Texture::Kind::picture || source.kind == Texture::Kind::unbound;
  const std::string& name = sampler.name = plan_.claim_name(declared.name, sampler_names_);
  plan_.uniform_names.insert(name);
  stage_.inputs.push_back({name, texture, source.sampling});
  sampler.uniform = declare(name, {Base::sampler});
  sampler.uniform->hint = sampler_hint(source, dialect.language);
  sampler.uniform->comments.before = declared.comments.before;
  if (!source.file.empty() && dialect.language != Language::godot) {
    sampler.uniform->comments.after = fmt::format(
        " = {},{},{}", source.file, name_of(source.sampling.filter), name_of(source.sampling.wrap));
  }
  sampler.actual = source.sampling;
  sampler.flip = is_file && source.flipped == dialect.top_down;
  if (dialect.has_pages) {
    sampler.size = make_use(declare(name + "Resolution", vector_type(2)));
    sampler.area = declare(name + "Area", vector_type(4));
    sampler.area->comments.after = " = vec4(0.0, 0.0, 1.0, 1.0) where it lies on its texture page";
  } else if (dialect.language == Language::hlsl) {
    sampler.size = make_member(make_use(declare(name + "_TexelSize", vector_type(4))), "zw");
  } else {
    sampler.size = parse_expression(module_, "vec2(textureSize(image, 0))",
                                    {.values = {{"image", make_use(sampler.uniform)}}});
  }
  sampler.parts = source.parts;
  if (source.shape == TextureKind::cube) sampler.layers = cube_faces;
  if (sampler.layers > 1 || sampler.parts > 1) {
    sampler.size = make_binary(
        "/", sampler.size,
        make_numbers(std::array{1.0 * sampler.parts, 1.0 * sampler.layers}, vector_type(2)));
  }
}

void StageUniforms::finish() {
  for (const Variable* global : module_.globals) {
    if (global->storage == Storage::uniform || (global->keeps_name && plan_.dialect.is_site)) {
      stage_.uniforms.insert(global->name);
    }
  }
  // Shadertoy gives a channel's size even where the shader reads nothing else of it.
  if (plan_.dialect.is_site) return;
  std::erase_if(stage_.inputs, [&](const Input& input) {
    return !stage_.uniforms.contains(input.sampler) &&
           !stage_.uniforms.contains(input.sampler + "Resolution") &&
           !stage_.uniforms.contains(input.sampler + "_TexelSize");
  });
}

}  // namespace whorl::convert

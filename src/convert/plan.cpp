#include "convert/plan.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/color.h"
#include "base/error.h"
#include "base/text.h"
#include "convert/passes/passes.h"
#include "convert/pictures.h"
#include "convert/words.h"
#include "effects/textures.h"
#include "glsl/shader_text.h"
#include "render/values.h"

namespace whorl::convert {
namespace {

/// Where the pass's own code first names `word`, or else just its file.
std::optional<SourceLocation> place_of(const Pass& pass, std::string_view word) {
  const glsl::ShaderText& text = *pass.shader->text;
  const auto use = std::ranges::find_if(text.tokens, [&](const glsl::Token& token) {
    return token.is(word) && token.place.file != 0;
  });
  return text.sources->blame(use == text.tokens.end() ? glsl::Place() : use->place);
}

bool looks_like_color(const Parameter& about, const Type& type,
                      const std::vector<double>& numbers) {
  const std::string name = lower_case(about.name.substr(about.name.rfind('.') + 1));
  const bool is_named_so = name.contains("colo") || name.contains("tint");
  return type.rows >= 3 &&
         std::ranges::all_of(numbers, [](double x) { return x >= 0 && x <= 1; }) &&
         (about.is_color || is_named_so ||
          read_color(about.default_value.value_or("")).has_value());
}

}  // namespace

bool Effect::reads(std::string_view uniform) const {
  return std::ranges::any_of(stages,
                             [&](const Stage& one) { return one.uniforms.contains(uniform); });
}

bool Effect::has(Texture::Kind kind) const {
  return std::ranges::contains(textures, kind, &Texture::kind);
}

std::optional<std::string> built_in_texture_of(const render::Source& source) {
  const auto* media = std::get_if<MediaFile>(&source.input.source);
  if (media == nullptr || !effects::is_built_in(media->file)) return std::nullopt;
  return media->file.string();
}

Plan::Plan(const render::Job& given_job, const Dialect& given_dialect, Effect& given_effect,
           const hosts::LoadOptions& given_loading)
    : job(given_job), dialect(given_dialect), effect(given_effect), loading(given_loading) {
  const int count = static_cast<int>(job.graph.passes.size());
  for (const EngineUniform& one : engine_uniforms) uniform_names.emplace(one.name);
  for (int pass = 0; pass < count; ++pass) {
    if (!job.schedule.passes[pass].live) continue;
    check_pass(pass);
    if (!is_inlined(pass)) add_stage(pass);
  }
  for (int pass = 0; pass < count; ++pass) {
    if (!job.schedule.passes[pass].live) continue;
    for (std::size_t i = 0; i < job.bindings[pass].size(); ++i) add_input(pass, i);
  }
  if (job.graph.sound) {
    tell(Severity::warning, "only the picture is converted, and the sound pass is left out",
         place_of(*job.graph.sound, "mainSound"));
  }
}

void Plan::tell(Severity severity, const std::string& message,
                std::optional<SourceLocation> location) {
  if (std::ranges::contains(effect.diagnostics, message, &Diagnostic::message)) return;
  effect.diagnostics.push_back({severity, message, std::move(location), Code::adjusted});
}

int Plan::writer_of(int buffer, int reader) const {
  const std::vector<int>& writers = job.schedule.buffers[buffer].writers;
  const auto later = std::ranges::lower_bound(writers, reader);
  return later == writers.begin() ? writers.back() : *(later - 1);
}

bool Plan::is_inlined(int pass) const {
  const std::optional<int> target = job.graph.passes[pass].target;
  return dialect.is_site && target && job.graph.buffers[*target].format == BufferFormat::picture;
}

Rect Plan::rect_of(int scope) const {
  if (scope == 0) return {};
  const Rect outer = rect_of(job.graph.scopes[scope].parent);
  const Rect& own = job.graph.scopes[scope].placement.rect;
  return {outer.x + own.x * outer.width, outer.y + own.y * outer.height, own.width * outer.width,
          own.height * outer.height};
}

void Plan::check_pass(int pass) const {
  const Pass& drawn = job.graph.passes[pass];
  for (int index = drawn.scope; index != 0; index = job.graph.scopes[index].parent) {
    const Scope& scope = job.graph.scopes[index];
    const std::string layer = scope.prefix.substr(0, scope.prefix.size() - 1);
    if (scope.placement.moving_rect) {
      throw Failure(Code::unsupported,
                    fmt::format("the rect of layer '{}' moves, which cannot be converted", layer),
                    scope.placement.moving_rect->location);
    }
    if (scope.placement.start.value_or(0) != 0 && job.schedule.passes[pass].stateful) {
      throw Failure(
          Code::unsupported,
          fmt::format("layer '{}' has both feedback and a start, which cannot be converted", layer),
          place_of(drawn, ""));
    }
  }
}

std::string Plan::unique_texture_name(std::string_view wanted) const {
  const std::string stem = lower_case(identifier_from(wanted));
  std::string name = stem;
  for (int number = 2; std::ranges::contains(effect.textures, name, &Texture::name); ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

void Plan::add_stage(int pass) {
  const Pass& drawn = job.graph.passes[pass];
  Stage stage = {.name = effect.identifier};
  if (drawn.target) {
    const Buffer& buffer = job.graph.buffers[*drawn.target];
    stage = {.name = unique_texture_name(buffer.name),
             .target = effect.textures.size(),
             .rect = rect_of(drawn.scope),
             .scaling = scaling_of(pass),
             .floats = buffer.format == BufferFormat::rgba32f,
             .doubled = job.schedule.passes[pass].keeps_discarded,
             .keeps = job.schedule.passes[pass].keeps_discarded};
    if (stage.floats && dialect.splits_floats) stage.parts = float_parts;
    if (buffer.kind == TextureKind::cube) stage.scaling.extra[1] *= cube_faces;
    textures_by_pass_[pass] = effect.textures.size();
    effect.textures.push_back({.kind = Texture::Kind::buffer,
                               .name = stage.name,
                               .sampling = {Filter::nearest},
                               .shape = buffer.kind,
                               .parts = stage.parts});
  }
  constexpr std::size_t site_buffers = 4;
  if (dialect.is_site && drawn.target && (!stage.is_full_size() || passes.size() == site_buffers)) {
    throw Failure(Code::unsupported,
                  fmt::format("there is no room for the buffer '{}': Shadertoy has four, each of "
                              "the picture's size",
                              stage.name),
                  place_of(drawn, ""));
  }
  passes.push_back(pass);
  effect.stages.push_back(std::move(stage));
}

/// Fits a line to the buffer's size, which the renderer evaluates for frames of several sizes.
Scaling Plan::scaling_of(int pass) const {
  const Pass& drawn = job.graph.passes[pass];
  const Buffer& buffer = job.graph.buffers[*drawn.target];
  if (buffer.width == "width" && buffer.height == "height") return {};
  const auto measure = [&](Size frame, std::size_t axis) {
    render::Values values(job.graph, {.size = frame});
    values.begin({});
    const Size canvas = values.scopes().canvas(drawn.scope).size;
    const Size size = values.target_size(pass);
    return axis == 0 ? std::pair(canvas.width, size.width) : std::pair(canvas.height, size.height);
  };
  Scaling scaling;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    // The usual divisors and percentages leave no remainder from these sizes.
    const auto [small, from] = measure({1200, 1200}, axis);
    const auto [large, to] = measure({3600, 3600}, axis);
    const double factor = scaling.factor.at(axis) = 1.0 * (to - from) / std::max(large - small, 1);
    const double extra = scaling.extra.at(axis) = std::round(from - factor * small);
    const auto [other, found] = measure({1920, 1080}, axis);
    if (std::abs(std::floor(factor * other + extra) - found) > 1) {
      throw Failure(Code::unsupported,
                    fmt::format("the size of buffer '{}' cannot be converted: it is neither fixed "
                                "nor in proportion to the picture's",
                                buffer.name),
                    place_of(drawn, buffer.name));
    }
  }
  return scaling;
}

std::optional<Texture> Plan::describe_texture(int pass, std::size_t sampler) {
  const Pass& reader = job.graph.passes[pass];
  const ir::Sampler& declared = job.graph.interface_of(reader).samplers[sampler];
  const std::string name = job.graph.full_name(reader, declared.name);
  const std::optional<int> index = job.bindings[pass][sampler].source;
  if (!index)
    return Texture{.kind = Texture::Kind::unbound,
                   .name = unique_texture_name(name),
                   .flipped = reader.texture_defaults.flip};
  const render::Source& source = job.sources[*index];
  if (source.type == render::Source::Type::keyboard) {
    return Texture{
        .kind = Texture::Kind::keyboard, .name = "key_states", .sampling = {Filter::nearest}};
  }
  if (source.type == render::Source::Type::sound && !source.clip) {
    tell(Severity::note, fmt::format("'{}' takes a sound, and is converted as silence", name));
    return std::nullopt;
  }
  const auto* media = std::get_if<MediaFile>(&source.input.source);
  const auto refusal = [&](std::string_view reason) {
    return Failure(Code::unsupported, fmt::format("'{}' reads {}", name, reason),
                   place_of(reader, declared.name));
  };
  if (source.type != render::Source::Type::still) {
    throw refusal("a video or a sound, which cannot be converted")
        .with({OptionId::textures, name + "=FILE", "to give it a still picture"});
  }
  const bool is_built_in = built_in_texture_of(source).has_value();
  if (job.bindings[pass][sampler].buffer || (dialect.is_site && is_built_in)) return std::nullopt;
  if (dialect.is_site && media != nullptr && media->from_user) {
    throw refusal("a picture, and Shadertoy takes only its own stock pictures");
  }
  Texture texture = {
      .name = unique_texture_name(media != nullptr ? media->file.stem().string() : name),
      .sampling = {Filter::nearest},
      .flipped = source.flip && declared.kind == TextureKind::flat,
      .shape = declared.kind,
      .png = png_of(source, name),
      .original = media != nullptr ? media->file.filename().string() : ""};
  texture.file = fmt::format("{}{}{}.png", dialect.has_pages ? "spr_" : "",
                             is_built_in ? "" : effect.identifier + "_", texture.name);
  return texture;
}

bool Plan::spans_frame(int pass, std::size_t sampler) const {
  const Pass& reader = job.graph.passes[pass];
  const auto input = reader.textures.find(job.graph.interface_of(reader).samplers[sampler].name);
  return dialect.has_mipmaps && input != reader.textures.end() && input->second.spans_frame &&
         input->second.filter == Filter::mipmap && !job.bindings[pass][sampler].buffer;
}

Sampling Plan::sampling_of(int pass, std::size_t sampler) const {
  const Sampling& now = job.bindings[pass][sampler].sampling;
  return {spans_frame(pass, sampler) ? Filter::mipmap : now.filter, now.wrap};
}

void Plan::add_input(int pass, std::size_t sampler) {
  if (!job.graph.interface_of(job.graph.passes[pass]).samplers[sampler].used) return;
  const render::Binding& binding = job.bindings[pass][sampler];
  std::size_t index = effect.textures.size();
  if (binding.buffer && !binding.source) {
    const int writer = writer_of(*binding.buffer, pass);
    if (is_inlined(writer)) return;
    index = textures_by_pass_.at(writer);
    if (writer == pass)
      effect.stages[std::ranges::find(passes, pass) - passes.begin()].doubled = true;
  } else if (binding.source && textures_by_source_.contains(*binding.source)) {
    index = textures_by_source_[*binding.source];
  } else if (std::optional<Texture> texture = describe_texture(pass, sampler)) {
    effect.textures.push_back(*std::move(texture));
    if (binding.source) textures_by_source_[*binding.source] = index;
  } else {
    return;
  }
  textures_by_sampler_[{pass, sampler}] = index;

  // The reader with the finest filter decides the texture's own sampling.
  Texture& texture = effect.textures[index];
  Sampling wanted = sampling_of(pass, sampler);
  if (texture.shape != TextureKind::flat || texture.parts > 1 ||
      wanted.filter < texture.sampling.filter)
    return;
  const bool has_mipmaps =
      texture.kind == Texture::Kind::buffer ? dialect.has_buffer_mipmaps : dialect.has_mipmaps;
  if (wanted.filter == Filter::mipmap && !has_mipmaps) wanted.filter = Filter::linear;
  if (dialect.has_pages || (wanted.wrap == Wrap::mirror && !dialect.has_mirror))
    wanted.wrap = Wrap::clamp;
  texture.sampling = wanted;
}

std::optional<std::size_t> Plan::texture_of(int pass, std::size_t sampler) const {
  const auto found = textures_by_sampler_.find({pass, sampler});
  return found == textures_by_sampler_.end() ? std::nullopt : std::optional(found->second);
}

std::string Plan::claim_name(std::string_view wanted, std::set<std::string>& taken) const {
  for (const std::string_view prefix : {"whorl_", "gm_", "love_", "hint_", "webgl_"}) {
    if (wanted.starts_with(prefix)) wanted.remove_prefix(prefix.size());
  }
  const std::string stem = identifier_from(wanted);
  std::string name = is_reserved(stem, dialect.language, dialect.reserved) ? stem + "_" : stem;
  for (int number = 2;
       std::ranges::contains(effect.controls, name, &Control::name) || !taken.insert(name).second;
       ++number) {
    name = fmt::format("{}_{}", stem, number);
  }
  return name;
}

const Control& Plan::control(const Parameter& about, const Type& type,
                             std::vector<double> numbers) {
  for (const Control& one : effect.controls) {
    if (one.about.name == about.name && one.numbers == numbers) return one;
  }
  const auto listed = std::ranges::find(job.graph.parameters, about.name, &Parameter::name);
  Control made = {
      .name = claim_name(about.name, uniform_names),
      .type = type.is_scalar() && type.base != Base::natural ? type : vector_type(type.rows),
      .about = listed != job.graph.parameters.end() ? *listed : about};
  made.about.is_color = type.base == Base::real && looks_like_color(made.about, type, numbers);
  made.numbers = std::move(numbers);
  return effect.controls.emplace_back(std::move(made));
}

}  // namespace whorl::convert

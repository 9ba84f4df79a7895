#include "convert/translate.h"

#include <algorithm>
#include <array>
#include <functional>

#include "base/report.h"
#include "base/text.h"
#include "convert/entry_point.h"
#include "convert/import_pass.h"
#include "convert/mipmaps.h"
#include "convert/passes/passes.h"
#include "convert/syntax/build.h"
#include "convert/syntax/parse.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

/// The pixel's centre, as gl_FragCoord.xy has it in Whorl.
Expr pixel_position(const PassContext& context, const Stage& stage) {
  const bool is_picture = !stage.target;
  const Dialect& dialect = context.plan.dialect;
  Expr place = context.uniforms.external(dialect.place, vector_type(2));
  if (dialect.place_unit == PlaceUnit::centres) return place;
  Expr position = place;
  if (dialect.place_unit == PlaceUnit::fractions)
    position = make_binary("*", position, context.size);
  if (stage.parts > 1)
    position =
        make_binary("*", position, make_numbers(std::array{1.0 * stage.parts, 1.0}, position.type));
  position = call_helper(context.module, "snap", position.type, "pixel",
                         "return floor(pixel * 256.0 + 0.5) / 256.0;", list_of(position));
  position.function->comments.before = {
      " Interpolation is slightly off, and noise needs the exact centre of each pixel."};
  if (!is_picture || !dialect.top_down) return position;
  Expr upward =
      call_helper(context.module, "from_bottom", position.type, "pixel size",
                  "return vec2(pixel.x, size.y - pixel.y);", list_of(position, context.size));
  upward.function->comments.before = {" The engine's y points down, and the shader's points up."};
  return upward;
}

/// A buffer may hold several pictures: a float's parts in a row, and a cube's faces in a column.
void find_tile(PassContext& context, const Stage& stage, Output& output) {
  const bool is_cube =
      stage.target && context.plan.effect.textures[*stage.target].shape == TextureKind::cube;
  if (!is_cube && stage.parts == 1) return;
  if (is_cube) context.size = make_member(context.size, "xx");
  const Bindings names = {.values = {{"pixel", output.position.value()}, {"size", context.size}}};
  const Expr tile = parse_expression(context.module, "floor(pixel / size)", names);
  if (is_cube) context.face = make_member(tile, "y");
  if (stage.parts > 1) output.part = make_member(tile, "x");
  output.position = parse_expression(context.module, "mod(pixel, size)", names);
}

void turn_derivatives(const PassContext& context) {
  const std::string_view sign = context.plan.dialect.derivative_sign;
  for_each_expr(context.module, [&](Expr& expr) {
    if (!expr.is(Expr::Kind::builtin, "dFdy")) return;
    expr = sign == "-1"
               ? make_prefix("-", std::move(expr))
               : make_binary("*", std::move(expr), context.uniforms.external(sign, float_type));
  });
}

Frame frame_for(Module& module, const Dialect& dialect, bool is_picture) {
  Frame frame = is_picture ? dialect.picture_frame : dialect.buffer_frame;
  bool derives = false;
  for_each_expr(module, [&](Expr& expr) {
    derives =
        derives || (expr.kind == Expr::Kind::builtin && is_listed(expr.text, "dFdx dFdy fwidth"));
  });
  if (derives && dialect.language == Language::es100) {
    frame.preamble.insert(0, "#extension GL_OES_standard_derivatives : enable\n");
  }
  return frame;
}

using EntryMaker = std::function<Function*(const PassContext&, const Output&)>;

void translate_stage(Plan& plan, int pass, Stage& stage, const EntryMaker& make_entry) {
  const render::Graph& graph = plan.job.graph;
  const Dialect& dialect = plan.dialect;
  const bool is_picture = !stage.target;
  Module module;
  StageUniforms uniforms(plan, stage, module);
  PassContext context = {plan, uniforms, module, graph, pass, uniforms.engine("u_resolution")};
  Output output = {.position = pixel_position(context, stage)};
  find_tile(context, stage, output);
  if (is_picture) output.background = graph.declared.background;
  if (dialect.is_site) {
    // The site's picture is opaque, its buffers hold floats, and neither is ever cleared.
    if (is_picture && !output.background && !graph.opaque) output.background = Color();
    output.bytes = !is_picture && !stage.floats;
    output.discards_to_zero = !stage.keeps;
  }
  module.entry = make_entry(context, output);
  if (is_picture && !dialect.derivative_sign.empty()) turn_derivatives(context);
  make_legal(module, dialect.language, dialect.reserved);
  uniforms.finish();
  stage.code = print_module(module, dialect.language, frame_for(module, dialect, is_picture));
}

/// The stage that draws one of a buffer's atlases, given the stage that draws the buffer.
Stage atlas_stage(Plan& plan, const Stage& source, int number) {
  const std::vector<std::size_t>& atlases = plan.atlases.at(source.target.value());
  Stage stage = {.name = plan.effect.textures[atlases[number]].name,
                 .target = atlases[number],
                 .rect = source.rect,
                 .scaling = source.scaling,
                 .floats = source.floats,
                 .parts = source.parts};
  stage.scaling.factor[1] /= 2;
  stage.scaling.extra[1] /= 2;
  translate_stage(plan, 0, stage, [&](const PassContext& context, const Output& output) {
    SamplerPlan texture = {.key = "source"};
    SamplerPlan earlier = {.key = "earlier"};
    context.uniforms.attach(texture, {.name = texture.key}, *source.target);
    if (number > 0) context.uniforms.attach(earlier, {.name = earlier.key}, atlases[number - 1]);
    Expr color = next_mipmaps(context.module, output.position.value(), texture,
                              number > 0 ? &earlier : nullptr, number * levels_per_stage);
    Function* entry = context.module.add_function({.result = vector_type(4)});
    entry->body.push_back(make_jump("return", finished(context.module, std::move(color), output)));
    return entry;
  });
  return stage;
}

/// They come right after their buffer, so whatever reads them gets the same frame from both.
void add_atlas_stages(Plan& plan) {
  std::vector<Stage>& stages = plan.effect.stages;
  for (const auto& [texture, atlases] : plan.atlases) {
    const auto source = std::ranges::find(stages, texture, &Stage::target);
    if (source == stages.end()) continue;
    std::vector<Stage> added;
    added.reserve(atlases.size());
    for (int i = 0; i < std::ssize(atlases); ++i) added.push_back(atlas_stage(plan, *source, i));
    stages.insert(source + 1, added.begin(), added.end());
  }
}

/// Leaves those that some shader reads, in the order in which the input lists them.
void tidy_controls(Effect& effect, const std::vector<Parameter>& listed) {
  std::erase_if(effect.controls, [&](const Control& one) { return !effect.reads(one.name); });
  std::ranges::sort(effect.controls, {}, [&](const Control& one) {
    return std::pair(std::ranges::find(listed, one.about.name, &Parameter::name) - listed.begin(),
                     one.name);
  });
}

/// Without what a path or a URL would take for something else.
std::string file_stem(std::string_view name) {
  std::string stem = comment_text(name);
  std::ranges::replace_if(
      stem, [](char c) { return std::string_view("/\\\"'`#?%:<>&*|$").contains(c); }, '_');
  return stem.empty() ? "effect" : stem;
}

}  // namespace

Effect translate(const render::Job& job, const Dialect& dialect, const std::string& name,
                 double fps, const hosts::LoadOptions& loading) {
  Effect effect = {.name = file_stem(name),
                   .identifier = identifier_from(name),
                   .size = job.facts.size,
                   .fps = fps,
                   .loop = job.graph.declared.loop,
                   .feedback = job.schedule.feedback};
  Plan plan(job, dialect, effect, loading);
  for (std::size_t i = 0; i < plan.passes.size(); ++i) {
    check_not_cancelled(job.options.monitor);
    translate_stage(plan, plan.passes[i], effect.stages[i],
                    [](const PassContext& context, const Output& output) {
                      return import_pass(context, "", output);
                    });
  }
  add_atlas_stages(plan);
  tidy_controls(effect, job.graph.parameters);
  return effect;
}

}  // namespace whorl::convert

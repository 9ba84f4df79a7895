#include "model/build.h"

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// The chosen pass may not have the value, and a declaration's line may run no code. So it falls
/// back on any pass, and then on `NAME` without its line.
Result<Program> program_showing(const Program& program, ShowOptions& options,
                                const RenderOptions& render, const StillTime& time) {
  if (options.what == "@cost" && options.range.high == options.range.low) {
    RenderOptions small = render;
    small.size = fitted(render.size.value(), {160, 160});
    const Result<float> top = highest_cost(program, small, time, options.pass);
    if (!top) return Result<Program>(top.errors());
    options.range = {0, *top};
  }
  Result<Program> shown = show(program, options);
  if (options.what == "@buffer") return shown;
  if (!shown && std::exchange(options.pass, std::nullopt)) shown = show(program, options);
  const std::size_t at = options.what.find('@');
  if (shown || at == 0 || at == std::string::npos) return shown;
  options.what.resize(at);
  return show(program, options);
}

Result<std::shared_ptr<Stage>> make_stage(const Program& program, RenderOptions render,
                                          const Recipe& recipe, const CancelFlag& cancel) {
  if (render.backend == Backend::gpu) return Stage::make(program, render, cancel);
  render.interleave = recipe.hasty ? 1 : 0;
  Result<std::shared_ptr<Stage>> stage = Stage::make(program, render, cancel);
  if (!stage || !recipe.hasty || !(*stage)->has_state()) return stage;
  render.interleave = 0;
  return Stage::make(program, render, cancel);
}

}  // namespace

void give_textures(const Assignments& textures, const std::optional<Program>& program,
                   RenderOptions& render) {
  render.textures = texture_sources(textures);
  if (program && textures.contains(program->picture_sampler().value_or(""))) render.image.reset();
}

Build build_stage(Recipe recipe, const CancelFlag& cancel) {
  Build build;
  const auto failed = [&](const Result<>& result) {
    build.messages.insert(build.messages.begin(), result.errors().begin(), result.errors().end());
    return build;
  };
  recipe.load.editing.on_file = [&](const NamedFile& file) { build.files.push_back(file); };
  recipe.load.monitor = {
      .on_diagnostic = [&](const Diagnostic& one) { build.messages.push_back(one); },
      .cancel = cancel.get()};
  const Result<Program> program = Program::load(recipe.input, recipe.load);
  if (!program) return failed(program);
  build.program = *program;

  const Size own = program->declared().size.value_or(recipe.likely_default_size);
  RenderOptions render = recipe.render;
  render.size = shrunk(recipe.sizing.frame(program->declared(), own), recipe.shrink);
  render.monitor = {.cancel = cancel.get()};
  render.texture_cache = recipe.texture_cache;
  give_textures(recipe.tuning.textures(*program), *program, render);
  const auto watch = [&](const TextureSource& source) {
    build.files.push_back({utf8(real_path(qt(source.file.native())))});
  };
  for (const auto& [name, source] : render.textures) watch(source);
  if (render.image) watch(*render.image);
  render.values = recipe.tuning.values(*program);
  Program drawn = *program;
  if (recipe.show) {
    const Result<Program> shown = program_showing(*program, *recipe.show, render, recipe.time);
    if (shown) drawn = *shown;
    if (shown) build.shown = recipe.show;
    // A buffer that has been removed needs no mention.
    if (!shown && recipe.show->what != "@buffer") build.why_not_shown = shown.errors()[0].message;
  }

  const Result<std::shared_ptr<Stage>> stage = make_stage(drawn, render, recipe, cancel);
  if (!stage) return failed(stage);
  build.stage = *stage;
  return build;
}

}  // namespace whorl::studio

#include "convert/preview.h"

#include <fmt/core.h>

#include <algorithm>

#include "convert/stage_uniforms.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

std::string preview_values(const Effect& effect, const Stage& stage) {
  std::string text;
  for (const EngineUniform& uniform : engine_uniforms) {
    if (!stage.uniforms.contains(uniform.name)) continue;
    std::string value(uniform.value);
    if (uniform.name == "u_resolution") value = fmt::format("width / {}, height", stage.parts);
    if (uniform.name == "u_canvas") {
      value = fmt::format("round(width / {}), round(height / {})",
                          stage.rect.width * stage.scaling.factor[0] * stage.parts,
                          stage.rect.height * stage.scaling.factor[1]);
    }
    text += fmt::format("set.{} = \"{}\"\n", uniform.name, value);
  }
  for (const Control& control : effect.controls) {
    if (stage.uniforms.contains(control.name))
      text += fmt::format("set.{} = \"{}\"\n", control.name, numbers_text(control, true));
  }
  return text;
}

std::string preview_textures(const Effect& effect, const Dialect& dialect, const Stage& stage) {
  std::string text;
  for (const Input& input : stage.inputs) {
    const Texture& texture = effect.textures[input.texture];
    if (texture.kind == Texture::Kind::unbound || !stage.uniforms.contains(input.sampler)) continue;
    std::string source =
        texture.kind == Texture::Kind::keyboard ? "@keyboard" : "@buffer_" + texture.name;
    if (texture.kind == Texture::Kind::picture) {
      source = texture.file +
               ((dialect.is_site ? texture.flipped : !dialect.top_down) ? ",flip" : ",noflip");
    }
    text += fmt::format("textures.{} = \"{},{},{}\"\n", input.sampler, source,
                        name_of(input.sampling.filter), name_of(input.sampling.wrap));
  }
  return text;
}

}  // namespace

std::optional<std::string> preview_scene(const Effect& effect, const Dialect& dialect,
                                         const Port& port) {
  const auto has_fixed_size = [](const Stage& stage) {
    return stage.scaling.extra != Scaling().extra;
  };
  if (port.shaders.empty() || std::ranges::any_of(effect.stages, has_fixed_size))
    return std::nullopt;
  std::string text = fmt::format(
      "# Lets Whorl draw the shaders for {}, which does not need this file.\nsize = [{}, {}]\nfps "
      "= {}\n",
      dialect.name, effect.size.width, effect.size.height, effect.fps);
  if (effect.loop) text += fmt::format("loop = {}\n", *effect.loop);
  for (std::size_t i = 0; i < effect.stages.size(); ++i) {
    const Stage& stage = effect.stages[i];
    text += stage.target ? fmt::format("\n[[buffer]]\nname = \"buffer_{}\"\n", stage.name)
                         : "\n[[layer]]\n";
    text += fmt::format("shader = {}\n", in_quotes(port.shaders[i]));
    if (!stage.is_full_size() || stage.parts > 1) {
      text += fmt::format("rect = [{}, {}, {}, {}]\n", stage.rect.x, stage.rect.y,
                          stage.rect.width * stage.scaling.factor[0] * stage.parts,
                          stage.rect.height * stage.scaling.factor[1]);
    }
    if (!dialect.is_site) text += preview_values(effect, stage);
    text += preview_textures(effect, dialect, stage);
  }
  return text;
}

}  // namespace whorl::convert

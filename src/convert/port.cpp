#include "convert/port.h"

#include <fmt/core.h>

#include "convert/edit.h"

namespace whorl::convert {

Port shaders_and_pictures(const Design& design, const FileHost& host) {
  Port port;
  std::string scene(design.scene);
  for (const Source& source : design.sources) {
    std::string text = host.shader_text(source);
    for (const Sampler& sampler : source.samplers) {
      const std::string file = host.picture_file(sampler);
      const std::string marker = "= @" + sampler.texture;
      text = replaced(text, marker + std::string(between(text, marker, "\n")),
                      fmt::format("= {},{},{}", file,
                                  sampler.mipmapped && host.has_mipmaps ? "mipmap" : "linear",
                                  sampler.repeats ? "repeat" : "clamp"));
      port.pictures[file] = sampler.texture;
    }
    port.input = host.shader_file(source);
    port.texts[port.input] = text;
    scene = replaced(scene, "\"@" + source.name + "\"", "\"" + port.input + "\"");
  }
  if (!scene.empty()) {
    port.input = design.name + ".toml";
    port.texts[port.input] = scene;
  }
  return port;
}

Port plain_port(const Design& design) {
  Port port = shaders_and_pictures(
      design, {.shader_file = [](const Source& source) { return source.name + ".frag"; },
               .picture_file = [](const Sampler& sampler) { return sampler.texture + ".png"; },
               .shader_text = [](const Source& source) { return std::string(source.text); }});
  port.instructions = port.input;
  return port;
}

}  // namespace whorl::convert

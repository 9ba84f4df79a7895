// An Image tab and the buffer tabs, each of which starts with how to set its channels.

#include <fmt/core.h>

#include "base/text.h"
#include "convert/stage_uniforms.h"
#include "convert/targets/script.h"
#include "convert/words.h"

namespace whorl::convert {
namespace {

constexpr std::string_view shadertoy_words = R"(
mainImage mainSound mainCubemap mainVR iResolution iTime iTimeDelta iFrameRate iFrame iMouse iDate
iSampleRate iChannelTime iChannelResolution iChannel0 iChannel1 iChannel2 iChannel3 iCh0 iCh1 iCh2
iCh3 st_assert HW_PERFORMANCE outColor shadertoy_out_color out_color pixel_centre)";

/// Only the last stage has no buffer, so the buffers are the first textures.
std::string tab_name(const Stage& stage) {
  return stage.target ? fmt::format("Buffer {:c}", static_cast<char>('A' + *stage.target))
                      : "Image";
}

std::string channel_step(const Effect& effect, const Input& input) {
  const Texture& texture = effect.textures[input.texture];
  if (texture.kind == Texture::Kind::keyboard)
    return fmt::format("// - Give {} the Keyboard.\n", input.sampler);
  if (texture.kind == Texture::Kind::unbound)
    return fmt::format("// - Give {} any picture.\n", input.sampler);
  const std::string source =
      texture.kind == Texture::Kind::buffer
          ? tab_name(effect.stages[input.texture])
          : fmt::format("the stock texture that looks like {}, with VFlip {}", texture.file,
                        texture.flipped ? "on" : "off");
  return fmt::format("// - Give {} {}. Its filter is {}, and its wrap {}.\n", input.sampler, source,
                     name_of(input.sampling.filter), name_of(input.sampling.wrap));
}

Port write_shadertoy(const Effect& effect) {
  Port port = {.files = picture_files(effect), .instructions = effect.name + "-image.glsl"};
  std::string other_tabs;
  for (const Stage& stage : effect.stages) {
    const std::string file =
        fmt::format("{}-{}.glsl", effect.name, replaced(lower_case(tab_name(stage)), " ", "-"));
    std::string steps = fmt::format("// - Paste this into the {} tab.\n", tab_name(stage));
    for (const Input& input : stage.inputs) steps += channel_step(effect, input);
    if (stage.target) {
      other_tabs +=
          fmt::format("// - Add {}, and follow the steps in {}.\n", tab_name(stage), file);
    } else {
      steps += other_tabs;
    }
    port.files[port.shaders.emplace_back(file)] = steps + "\n" + stage.code;
  }
  return port;
}

}  // namespace

Engine shadertoy_engine() {
  const Frame frame = {"", "void mainImage(out vec4 out_color, in vec2 pixel_centre)",
                       "out_color ="};
  return {
      {.name = "Shadertoy",
       .reserved = shadertoy_words,
       .picture_frame = frame,
       .buffer_frame = frame,
       .place = "pixel_centre",
       .place_unit = PlaceUnit::centres,
       // The site knows where the pointer is only while it is held, and counts from the bottom.
       .built_in = {{"u_time", "iTime"},
                    {"u_step", "float(iFrame)"},
                    {"u_resolution", "iResolution.xy"},
                    {"u_pointer",
                     "vec4(iMouse.x, iResolution.y - iMouse.y, iMouse.z != 0.0, iMouse.z > 0.0)"},
                    {"u_drag",
                     "vec4(iMouse.x, iResolution.y - iMouse.y, abs(iMouse.z), iResolution.y - "
                     "abs(iMouse.w))"},
                    {"u_clicks", "vec2(iMouse.z != 0.0, iMouse.w > 0.0)"}},
       .fetches_zero_outside = true,
       .has_mipmaps = false,
       .has_mirror = false,
       .is_site = true},
      write_shadertoy};
}

}  // namespace whorl::convert

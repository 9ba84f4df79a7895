#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

OptionGroup picture_options(Settings& settings) {
  RenderOptions& render = settings.render;
  const auto set = [&](Text text) {
    const auto [name, value] = read_assignment(text, "NAME=VALUE");
    render.values[name] = value;
  };
  const auto bind = [&](Text text) {
    const auto [name, source] = read_assignment(text, "NAME=SOURCE, such as iChannel0=picture.png");
    if (render.textures.contains(name))
      settings.replaced_files.push_back(render.textures[name].file);
    render.textures[name] = parse_texture_source(source);
  };
  const auto add_image = [&](Text text) {
    (render.image ? render.later_images.emplace_back() : render.image.emplace()) =
        parse_texture_source(text);
  };
  const auto set_date = [&](Text text) {
    const std::optional<Date> date = parse_date(text);
    if (!date) throw UsageError("expected a date such as 2024-02-29 or 2024-02-29T18:30:00");
    render.date = *date;
  };
  return {
      "Picture",
      {setting(OptionId::size,
               {"--size", "WxH", "Default: the scene's, the filtered picture's, or 1280x720",
                [&](Text text) { render.size = read_size(text); }}),
       setting(OptionId::values, {"--set", "NAME=VALUE",
                                  "Numbers, a colour, an expression, or a sweep A..B", set, true}),
       setting(OptionId::textures,
               {"--texture", "NAME=SOURCE",
                "A picture, video, sound, @built-in, or - for raw RGBA on standard input\n(-,float "
                "for floats);\n"
                "then ,nearest ,linear ,mipmap ,repeat ,clamp ,mirror ,noflip ,srgb ,once ,start=S",
                bind, true}),
       setting(OptionId::image,
               {"--image", "SOURCE",
                "What to filter: a picture, a video, a sheet's .json, name_strip8.png,\n"
                "frames/%04d.png, or a folder with -o out/{name}.png",
                add_image, true}),
       setting(OptionId::audio,
               {"--audio", "FILE",
                "The soundtrack; expressions see audio_level, _bass, _mid and _treble",
                [&](Text text) { render.audio = parse_texture_source(text); }}),
       {"--mouse", "X,Y", "The pointer, held down, from the top left",
        [&](Text text) { render.mouse = read_point(text); }},
       setting(OptionId::events, {"--events", "FILE", "A script of pointer and key events",
                                  [&](Text text) { settings.events_file = text; }}),
       {"--date", "ISO", "The date that the shader sees", set_date}}};
}

}  // namespace whorl::cli

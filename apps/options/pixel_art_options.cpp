#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

OptionGroup pixel_art_options(ExportOptions& options) {
  const auto set_palette = [&](Text text) {
    if (text.find_first_not_of("+-0123456789") == std::string::npos) {
      options.palette = read_int(text);
    } else {
      options.palette = std::filesystem::path(text);
    }
  };
  return {
      "Pixel art",
      {setting(OptionId::scale, {"--scale", "N", "Enlarge the finished frame, each pixel to N x N",
                                 [&](Text text) { options.scale = read_int(text); }}),
       setting(
           OptionId::palette,
           {"--palette", "N|FILE",
            "The best N colours for the whole animation,\nor those of a picture, .gpl or .hex file",
            set_palette}),
       {"--hard-alpha", "", "Make each pixel opaque or wholly transparent",
        [&](Text) { options.hard_alpha = true; }}}};
}

}  // namespace whorl::cli

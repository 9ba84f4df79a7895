#include "model/wording.h"

#include <algorithm>
#include <map>

#include "hints.h"
#include "model/strings.h"
#include "studio_options.h"

namespace whorl::studio {
namespace {

/// Empty if the window has no control for it.
std::string_view control_for(OptionId option) {
  static const std::map<OptionId, std::string_view> controls = {
      {OptionId::values, "the Parameters panel"},
      {OptionId::textures, "its channel under the code"},
      {OptionId::image, "its channel under the code"},
      {OptionId::size, "the Size setting"},
      {OptionId::show, "the menu above the picture"},
      {OptionId::output, "the File field"},
      {OptionId::time, "the Time field"},
      {OptionId::duration, "the Length field"},
      {OptionId::fps, "the field Frames a second"},
      {OptionId::frames, "the Frames field"},
      {OptionId::sheet_columns, "the Sprite sheet format"},
      {OptionId::crossfade, "the Crossfade field"},
      {OptionId::padding, "the Padding field"},
      {OptionId::trim, "the Trim box"},
      {OptionId::scale, "the Scale field"},
      {OptionId::palette, "the Palette field"},
      {OptionId::quality, "the Quality field"},
      {OptionId::max_bytes, "the field Largest file"},
      {OptionId::codec, "the Codec field"},
      {OptionId::depth, "the field Bits a channel"},
      {OptionId::motion_blur, "the field Motion blur"},
      {OptionId::antialias, "the Anti-aliasing field"},
      {OptionId::background, "the Background field"}};
  const auto found = controls.find(option);
  return found != controls.end() ? found->second : "";
}

bool is_startup_option(OptionId option) {
  cli::StudioRequest unused;
  return std::ranges::contains(cli::describe_studio(unused).options(), option, &cli::Option::id);
}

std::string spell_for_studio(const Hint& hint) {
  if (hint.option == OptionId::background && hint.value == "transparent")
    return "the background 'transparent'";
  const std::string_view control = control_for(hint.option);
  if (!control.empty()) return std::string(control);
  return is_startup_option(hint.option) ? "'whorl studio " + cli::spell_flag(hint) + "'" : "";
}

}  // namespace

QString worded(const Diagnostic& diagnostic) {
  return qt(with_hints(diagnostic, spell_for_studio));
}

}  // namespace whorl::studio

#include "hints.h"

namespace whorl::cli {
namespace {

std::string flag_for(OptionId option) {
  switch (option) {
    case OptionId::host:
      return "--host";
    case OptionId::defines:
      return "-D";
    case OptionId::allowed_folders:
      return "--allow";
    case OptionId::media_folder:
      return "--media";
    case OptionId::stand_ins:
      return "--stand-ins";
    case OptionId::size:
      return "--size";
    case OptionId::values:
      return "--set";
    case OptionId::textures:
      return "--texture";
    case OptionId::image:
      return "--image";
    case OptionId::audio:
      return "--audio";
    case OptionId::events:
      return "--events";
    case OptionId::backend:
      return "--backend";
    case OptionId::output:
      return "-o";
    case OptionId::time:
      return "--time";
    case OptionId::fps:
      return "--fps";
    case OptionId::frames:
      return "--frames";
    case OptionId::duration:
      return "--duration";
    case OptionId::loop:
      return "--loop";
    case OptionId::crossfade:
      return "--crossfade";
    case OptionId::transition:
      return "--transition";
    case OptionId::antialias:
      return "--aa";
    case OptionId::motion_blur:
      return "--motion-blur";
    case OptionId::background:
      return "--background";
    case OptionId::sheet_columns:
      return "--sheet";
    case OptionId::region:
      return "--region";
    case OptionId::shard:
      return "--shard";
    case OptionId::skip_existing:
      return "--skip-existing";
    case OptionId::quality:
      return "--quality";
    case OptionId::codec:
      return "--codec";
    case OptionId::depth:
      return "--depth";
    case OptionId::show:
      return "--show";
  }
  return "";
}

}  // namespace

std::string spell_flag(const Hint& hint) {
  return flag_for(hint.option) + (hint.value.empty() ? "" : " " + hint.value);
}

}  // namespace whorl::cli

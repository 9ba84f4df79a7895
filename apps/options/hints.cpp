#include "hints.h"

#include <map>

#include "shared_options.h"

namespace whorl::cli {
namespace {

std::map<OptionId, std::string> flags_in_table() {
  RenderRequest unused;
  std::map<OptionId, std::string> flags;
  for (const Option& option : Command{.groups = render_options(unused)}.options()) {
    if (option.id) flags[*option.id] = option.spellings().front();
  }
  flags[OptionId::probe] = "whorl probe INPUT --pixel";
  return flags;
}

}  // namespace

std::string spell_flag(const Hint& hint) {
  static const std::map<OptionId, std::string> flags = flags_in_table();
  const auto flag = flags.find(hint.option);
  if (flag == flags.end()) return "";
  return flag->second + (hint.value.empty() ? "" : " " + hint.value);
}

}  // namespace whorl::cli

#include "command.h"

#include <utility>

namespace whorl::cli {

std::vector<std::string> Option::spellings() const {
  const std::size_t comma = names.find(',');
  if (comma == std::string::npos) return {names};
  return {names.substr(0, comma), names.substr(comma + 1)};
}

Option with_choices(Option option, std::vector<std::string> choices) {
  option.choices = std::move(choices);
  return option;
}

Option setting(OptionId id, Option option) {
  option.id = id;
  return option;
}

std::vector<Option> Command::options() const {
  std::vector<Option> all;
  for (const OptionGroup& group : groups) {
    all.append_range(group.options);
  }
  return all;
}

}  // namespace whorl::cli

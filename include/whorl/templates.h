#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

/// A small file to start from. Its views last as long as the program.
struct Template {
  std::string_view name;     ///< One of host_names(), or "scene".
  std::string_view title;    ///< As people write it, such as "LÖVE".
  std::string_view summary;  ///< One sentence.
  std::string_view ending;   ///< Of a file with its text, with the dot.
  std::string_view source;
};

/// One for each host and one for a scene, the commonest first.
std::vector<Template> templates();

/// Also takes a host's other spellings, such as "three.js".
std::optional<Template> find_template(std::string_view name);

/// The one that suits a file with this name's ending.
std::optional<Template> template_for(const std::filesystem::path& file);

/// Writes it as `file`, whose folder is made if it is missing. It never overwrites: it fails if the
/// file is there with other content.
Result<> write_template(const Template& chosen, const std::filesystem::path& file);

/// The usual endings of the files that Program::load takes, with their dots.
std::vector<std::string> input_endings();

}  // namespace whorl

#include "effects/textures.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/nearest_name.h"
#include "effects/files.h"

namespace whorl::effects {

bool is_built_in(const std::filesystem::path& name) {
  return name.native().starts_with('@') && !name.has_parent_path() && !name.has_extension();
}

std::string_view texture_shader(const std::string& name, std::vector<std::string> other_names,
                                const std::optional<SourceLocation>& where) {
  for (const File& file : files()) {
    const std::filesystem::path path = file.path;
    if (path.parent_path() != "textures") continue;
    if (other_names.emplace_back("@" + path.stem().string()) == name) return file.text;
  }
  throw Failure(Code::unknown_name,
                fmt::format("there is no texture '{}'{}", name, suggestion(name, other_names)),
                where);
}

}  // namespace whorl::effects

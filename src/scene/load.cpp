#include "scene/load.h"

#include "scene/scene.h"

namespace whorl::scene {
namespace {

PassGraph load_input(const hosts::Input& input, const hosts::LoadOptions& options) {
  hosts::require_text(input);
  return input.ending == ".toml" ? load_scene(input, options) : hosts::load(input, options);
}

}  // namespace

PassGraph load(const std::filesystem::path& input, const hosts::LoadOptions& options) {
  return load_input(hosts::read_input(input, options), options);
}

PassGraph load_text(std::string_view text, const std::string& name,
                    const hosts::LoadOptions& options) {
  return load_input({.name = name, .text = std::string(text), .ending = ending_of(name)}, options);
}

}  // namespace whorl::scene

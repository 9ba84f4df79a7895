#include "whorl/templates.h"

#include <algorithm>

#include "api/guarded.h"
#include "base/text.h"
#include "convert/new_files.h"
#include "hosts/host.h"
#include "writing/templates.h"

namespace whorl {

std::vector<Template> templates() { return writing::all_templates(); }

std::optional<Template> find_template(std::string_view name) {
  std::string wanted = lower_case(name);
  for (const hosts::Host& host : hosts::all_hosts()) {
    if (std::ranges::contains(host.aliases, wanted)) wanted = host.name;
  }
  const std::vector<Template> all = templates();
  const auto found = std::ranges::find(all, wanted, &Template::name);
  return found != all.end() ? std::optional(*found) : std::nullopt;
}

std::optional<Template> template_for(const std::filesystem::path& file) {
  const std::vector<Template> all = templates();
  const auto found = std::ranges::find(all, ending_of(file), &Template::ending);
  return found != all.end() ? std::optional(*found) : std::nullopt;
}

Result<> write_template(const Template& chosen, const std::filesystem::path& file) {
  return api::guarded([&] {
    convert::write_new_files(file.has_parent_path() ? file.parent_path() : ".",
                             {{file.filename(), std::string(chosen.source)}});
  });
}

std::vector<std::string> input_endings() {
  // Godot's materials and scenes, LÖVE's shaders within Lua, and a saved Shadertoy.
  std::vector<std::string> endings = {".tres", ".tscn", ".lua", ".json"};
  for (const Template& one : templates()) {
    if (!std::ranges::contains(endings, one.ending)) endings.emplace_back(one.ending);
  }
  std::ranges::sort(endings);
  return endings;
}

}  // namespace whorl

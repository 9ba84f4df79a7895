#include "writing/surroundings.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "hosts/host.h"
#include "hosts/json.h"
#include "hosts/shadertoy/saved.h"
#include "scene/file.h"
#include "writing/host_names.h"
#include "writing/scanned_text.h"

namespace whorl::writing {
namespace {

namespace fs = std::filesystem;
using glsl::SourceFile;

/// Runs work on files that are being edited, whose faults are for compiling to report.
template <typename Work>
bool succeeds(const Work& work) {
  try {
    work();
    return true;
  } catch (const Failure&) {
    return false;
  }
}

void add_globals(std::string_view text, const std::string& file, Symbols& symbols) {
  // A text that the host provides is no file to go to.
  const ScannedText scanned(text, file.starts_with('<') ? "" : file);
  std::ranges::copy_if(scanned.symbols(), std::back_inserter(symbols), &Symbol::is_global);
}

const SourceFile* find_included(const glsl::Token& path, const hosts::Setup& setup,
                                hosts::Reader& reader) {
  const std::string name(path.text.substr(1, path.text.size() - 2));
  const SourceFile* found = nullptr;
  succeeds([&] {
    found = reader.find_file(name, path.place);
    if (found == nullptr && setup.find_include != nullptr)
      found = setup.find_include(name, path, reader);
  });
  return found;
}

/// Adds what `files` include, and all that those do. False if `state.file` is not among them.
bool add_files(std::vector<const SourceFile*> files, const hosts::Setup& setup,
               hosts::Reader& reader, Surroundings::State& state) {
  bool has_file = false;
  for (std::size_t i = 0; i < files.size(); ++i) {
    const bool is_edited = hosts::editing_path(files[i]->name) == state.file;
    has_file = has_file || is_edited;
    if (!is_edited) add_globals(files[i]->text, files[i]->name, state.symbols);
    for (const glsl::Token& token : files[i]->tokens) {
      if (token.kind != glsl::Token::Kind::path) continue;
      const SourceFile* included = find_included(token, setup, reader);
      if (included == nullptr) continue;
      if (is_edited && included->folder) state.includes.emplace(token.text, included->name);
      if (!std::ranges::contains(files, included)) files.push_back(included);
    }
  }
  return has_file;
}

/// Nothing if `file` is no part of the shader.
std::optional<Surroundings::State> surroundings_in(const fs::path& shader, const fs::path& file,
                                                   hosts::LoadOptions options) {
  const hosts::Input input = hosts::read_input(shader, options);
  hosts::Candidate candidate(input, options);
  const hosts::Host& host = hosts::choose_host(candidate);
  Surroundings::State state = {.file = file, .host = std::string(host.name)};
  hosts::Vocabulary vocabulary;
  if (host.vocabulary != nullptr) succeeds([&] { vocabulary = host.vocabulary(candidate); });
  state.is_guess = !succeeds([&] { candidate.unit({}); });

  options.include_folders.append_range(vocabulary.include_folders);
  bool has_file = hosts::editing_path(shader) == file;
  succeeds([&] {
    hosts::Reader reader(input, options, input.name, input.text);
    std::vector<const SourceFile*> files = reader.files();
    const SourceFile* vertex = reader.vertex_file();
    if (vertex != nullptr && hosts::editing_path(vertex->name) == file) files = {vertex};
    has_file = add_files(files, vocabulary.setup, reader, state) || has_file;
  });
  if (!has_file) return std::nullopt;
  add_host_names(vocabulary, state);
  return state;
}

/// The tabs of a saved Shadertoy share only its Common.
Surroundings::State surroundings_of_tab(const hosts::Input& input, const fs::path& file,
                                        const hosts::LoadOptions& options) {
  hosts::Candidate candidate(input, options);
  const hosts::Host& host = hosts::choose_host(candidate);
  Surroundings::State state = {.file = file, .host = std::string(host.name)};
  const std::string common = input.name + " (Common)";
  for (const SavedTab& tab : hosts::find_saved_tabs(input.text)) {
    if (tab.name != "Common" || file == common) continue;
    const hosts::Json code = hosts::parse_json(input.text.substr(tab.offset, tab.length),
                                               [](std::size_t) { return std::nullopt; });
    add_globals(plain_text(hosts::text_of(code), common), common, state.symbols);
  }
  add_host_names(host.vocabulary != nullptr ? host.vocabulary(candidate) : hosts::Vocabulary(),
                 state);
  return state;
}

/// Also gives `options` the scene's folder and its common file, as its layers have them.
std::vector<fs::path> shaders_of_scene(const hosts::Input& input, hosts::LoadOptions& options) {
  const auto resolved = [&](const scene::SceneEntry& entry) -> fs::path {
    return entry.text.starts_with('@') ? fs::path(entry.text)
                                       : hosts::resolve_name(entry.text, input, options, {});
  };
  if (input.folder()) options.allowed_folders.push_back(*input.folder());
  std::vector<fs::path> shaders;
  succeeds([&] {
    const scene::SceneFile scene = scene::parse_scene(input.text, input.name);
    for (const auto* kind : {&scene.buffers, &scene.layers}) {
      for (const scene::SceneLayer& layer : *kind) {
        if (layer.input.key == "shader") shaders.push_back(resolved(layer.input));
      }
    }
    if (scene.common) options.common = resolved(*scene.common);
  });
  return shaders;
}

}  // namespace

Surroundings::State read_surroundings(const fs::path& input, const fs::path& file,
                                      hosts::LoadOptions options) {
  const hosts::Input whole = hosts::read_input(input, options);
  if (whole.ending == ".json") return surroundings_of_tab(whole, file, options);
  const fs::path edited = hosts::editing_path(file);
  std::vector<fs::path> shaders = {input};
  if (whole.ending == ".toml") shaders = shaders_of_scene(whole, options);
  if (std::ranges::contains(shaders, edited)) shaders.clear();
  for (const fs::path& shader : shaders) {
    std::optional<Surroundings::State> found;
    succeeds([&] { found = surroundings_in(shader, edited, options); });
    if (found) return *std::move(found);
  }
  return surroundings_in(edited, edited, options).value();
}

}  // namespace whorl::writing

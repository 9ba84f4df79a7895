#include "whorl/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <set>
#include <utility>

#include "api/budget.h"
#include "api/guarded.h"
#include "api/input_graph.h"
#include "api/program_state.h"
#include "backend/cpu/backend.h"
#include "base/report.h"
#include "glsl/live_number.h"
#include "hosts/input.h"
#include "hosts/load.h"
#include "os/disk_cache.h"
#include "render/job.h"
#include "render/values.h"
#include "scene/load.h"

namespace whorl {
namespace {

/// A live number is no parameter of the input's.
std::vector<std::string> take_live_uniforms(std::vector<Parameter>& parameters) {
  std::vector<std::string> names;
  std::erase_if(parameters, [&](const Parameter& parameter) {
    const bool is_live = parameter.name.ends_with(glsl::live_uniform);
    if (is_live) names.push_back(parameter.name);
    return is_live;
  });
  return names;
}

/// `text` is the input's, unless it is in a file.
std::string settings_of(std::string_view text, const LoadOptions& options) {
  std::string settings =
      fmt::format("{}\n{}\n{}", options.host.value_or(""), options.stand_ins, text);
  for (const std::string& define : options.defines) settings += '\0' + define;
  for (const auto& [path, unsaved] : options.editing.texts) settings += '\0' + unsaved;
  return settings;
}

/// The caller's own `editing`, which also lists each file in `provenance`.
Editing listing_files(Editing editing, exporting::Provenance& provenance) {
  editing.on_file = [&provenance, heard = std::set<std::filesystem::path>(),
                     pass_on = editing.on_file](const NamedFile& file) mutable {
    if (pass_on) pass_on(file);
    if (!heard.insert(file.path).second) return;
    provenance.files.push_back(file.path);
    if (file.path.native().starts_with('@')) provenance.settings += '\0' + file.path.string();
  };
  return editing;
}

std::shared_ptr<const Program::State> make_state(const std::string& name, std::string_view text,
                                                 const LoadOptions& options,
                                                 const api::ReadInput& read) {
  std::shared_ptr<const os::DiskCache> cache;
  // The working folder may change while the program lives.
  const std::filesystem::path cache_folder =
      options.cache_folder.empty() ? "" : hosts::absolute_path(options.cache_folder, {});
  if (!cache_folder.empty() && options.cache_size > 0) {
    cache = std::make_shared<os::DiskCache>(cache_folder, options.cache_size);
  }
  const std::shared_ptr<MemoryBudget> budget = api::budget_for_loading(options.max_memory);
  const BudgetScope scope(budget);
  exporting::Provenance provenance = {.settings = settings_of(text, options)};
  for (const std::filesystem::path& folder : options.allowed_folders)
    provenance.allowed_folders.push_back(hosts::absolute_path(folder, {}));
  const Editing editing = listing_files(options.editing, provenance);
  hosts::LoadOptions reading;
  reading.host = options.host;
  reading.include_folders = options.include_folders;
  reading.defines = options.defines;
  reading.allowed_folders = options.allowed_folders;
  reading.media_folder = options.media_folder;
  reading.stand_ins = options.stand_ins;
  reading.cache = cache.get();
  reading.cancel = options.monitor.cancel;
  reading.editing = &editing;

  render::Graph graph = api::read_graph(read, reading, cache);
  // A scene's expressions are part of the input, so their faults are found now.
  if (graph.scopes.size() > 1) render::Values(graph, {});
  report(options.monitor, std::exchange(graph.diagnostics, {}));
  std::vector<std::string> live = take_live_uniforms(graph.parameters);
  return std::make_shared<Program::State>(name, std::move(graph), cache_folder, cache,
                                          std::move(live), std::move(provenance),
                                          options.cache_size, budget);
}

/// Like `guarded`, but an error that does not say which file it is about is given `input`.
template <typename Work>
auto guarded_for(const std::string& input, const Work& work) {
  auto result = api::guarded(work);
  std::vector<Diagnostic> errors = result.errors();
  for (Diagnostic& error : errors) {
    // A file or an effect that is not there is the subject of the message, and no place in it.
    const bool is_missing = error.code == Code::unreadable_file || error.code == Code::unknown_name;
    if (!error.location && !is_missing) error.location = SourceLocation{.file = input};
  }
  return result ? result : decltype(result)(std::move(errors));
}

}  // namespace

std::filesystem::path default_cache_folder() {
  const auto folder = [](const char* variable) {
    const char* value = std::getenv(variable);
    return std::filesystem::path(value != nullptr ? value : "");
  };
  if (const auto cache = folder("XDG_CACHE_HOME"); cache.is_absolute()) return cache / "whorl";
  if (const auto home = folder("HOME"); home.is_absolute()) return home / ".cache" / "whorl";
  return {};
}

std::vector<std::string> host_names() { return hosts::host_names(); }

Program::Program(std::shared_ptr<const State> state) : state_(std::move(state)) {}

Result<Program> Program::load(const std::filesystem::path& input, const LoadOptions& options) {
  return guarded_for(input.string(), [&] {
    return Program(make_state(
        input.string(), {}, options,
        [input](const hosts::LoadOptions& reading) { return scene::load(input, reading); }));
  });
}

Result<Program> Program::load_text(std::string_view text, const std::string& name,
                                   const LoadOptions& options) {
  return guarded_for(name, [&] {
    return Program(make_state(name, text, options,
                              [kept = std::string(text), name](const hosts::LoadOptions& reading) {
                                return scene::load_text(kept, name, reading);
                              }));
  });
}

const std::string& Program::host() const { return state_->graph.host; }
const std::string& Program::host_variant() const {
  return state_->graph.host_variant.empty() ? host() : state_->graph.host_variant;
}
const std::vector<Parameter>& Program::parameters() const { return state_->graph.parameters; }
const std::vector<std::string>& Program::live_uniforms() const { return state_->live_uniforms; }
const Declarations& Program::declared() const { return state_->graph.declared; }

std::vector<Parameter> Program::knobs() const {
  std::vector<Parameter> all = state_->graph.knobs;
  std::erase_if(all, [&](const Parameter& knob) {
    return std::ranges::contains(parameters(), knob.name, &Parameter::name);
  });
  return all;
}

Result<> Program::verify() const {
  return guarded_for(state_->name, [&] {
    const BudgetScope scope(api::budget_for(*this));
    const render::Values values(state_->graph, {});
    render::verify(state_->graph, *cpu::make_backend({}, state_->cache));
  });
}

}  // namespace whorl

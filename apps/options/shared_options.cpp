#include "shared_options.h"

#include <utility>

#include "console.h"
#include "interruption.h"
#include "values.h"

namespace whorl::cli {

Monitor console_monitor() { return {.on_diagnostic = print, .cancel = &cancelled()}; }

std::vector<OptionGroup> render_options(RenderRequest& request) {
  Settings& settings = request.settings;
  const Option watch = {"--watch", "", "Render again whenever a file that it reads is saved",
                        [&](Text) { request.watch = true; }};
  return {{"Input", {input_option(request.input), watch}},
          output_options(request.options),
          pixel_art_options(request.options),
          picture_options(settings),
          time_options(request.options.timing),
          reading_options(settings),
          farm_options(request.options),
          debug_options(request),
          backend_options(settings),
          resource_options(settings),
          message_options(settings)};
}

void protect_inputs(RenderRequest& request) {
  const Settings& settings = request.settings;
  std::vector<std::filesystem::path>& inputs = request.options.other_inputs;
  if (!settings.events_file.empty()) inputs.emplace_back(settings.events_file);
  inputs.append_range(settings.replaced_files);
}

Result<> add_events_from_file(Settings& settings) {
  if (settings.events_file.empty()) return {};
  Result<std::vector<Event>> read = read_events(settings.events_file, settings.load.max_memory);
  if (!read) return Result<>(read.errors());
  std::vector<Event>& events = settings.render.events;
  // The file's may be many, so they are not copied.
  read->insert(read->begin(), events.begin(), events.end());
  events = std::move(*read);
  return {};
}

Result<Program> load(const std::string& input, Settings& settings) {
  // The same settings may be loaded again.
  if (!settings.events_file.empty()) settings.render.events.clear();
  if (const Result<> read = add_events_from_file(settings); !read)
    return Result<Program>(read.errors());
  return Program::load(input, settings.load);
}

}  // namespace whorl::cli

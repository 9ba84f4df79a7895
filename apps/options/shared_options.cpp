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

Result<Program> load(const std::string& input, Settings& settings) {
  if (!settings.events_file.empty()) {
    auto events = read_events(settings.events_file);
    if (!events) return Result<Program>(events.errors());
    settings.render.events = std::move(*events);
  }
  return Program::load(input, settings.load);
}

}  // namespace whorl::cli

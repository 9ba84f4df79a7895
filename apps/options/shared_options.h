#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "command.h"
#include "interruption.h"
#include "whorl/debug.h"
#include "whorl/export.h"
#include "whorl/program.h"
#include "whorl/renderer.h"

// The table of options that the command line, the studio and the plug-in share. Each group is in a
// file of its name, and writes to its argument, which must outlive it.

namespace whorl::cli {

/// Prints notes and warnings, and stops the job on Ctrl-C or --timeout.
Monitor console_monitor();

struct Settings {
  LoadOptions load{.monitor = console_monitor()};
  RenderOptions render{.monitor = console_monitor()};
  std::string events_file;
  /// Files that the options named, and then replaced with others. They are still no output's.
  std::vector<std::filesystem::path> replaced_files;
  /// What --timeout does.
  std::function<void(double seconds)> limit_time = set_time_limit;
};

/// All that the options of `whorl render` can say.
struct RenderRequest {
  std::string input;
  Settings settings;
  ExportOptions options;
  std::optional<std::string> show;
  std::optional<ShowRange> range;
  std::optional<std::string> pass;
  bool watch = false;
  bool json = false;
};

/// The positional INPUT.
Option input_option(std::string& input);

/// How the input is read, such as --host and --allow.
OptionGroup reading_options(Settings& settings);
/// --max-memory and --cache-size.
OptionGroup resource_options(Settings& settings);
/// What a frame shows, such as --size and --set.
OptionGroup picture_options(Settings& settings);
/// How the processor is used, such as --threads.
OptionGroup engine_options(Settings& settings);
/// The same, and --backend.
OptionGroup backend_options(Settings& settings);
/// --strict, --timeout and --quiet.
OptionGroup message_options(Settings& settings);
OptionGroup time_options(Timing& timing);
OptionGroup output_options(ExportOptions& options);
OptionGroup pixel_art_options(ExportOptions& options);
/// How machines share a job, such as --shard.
OptionGroup farm_options(ExportOptions& options);
OptionGroup debug_options(RenderRequest& request);

/// The whole table, in the order of --help.
std::vector<OptionGroup> render_options(RenderRequest& request);

/// Tells the export of the files that only the options know of, so that it overwrites none.
void protect_inputs(RenderRequest& request);

/// Adds those of `events_file`, if there is one, to the events to draw with.
Result<> add_events_from_file(Settings& settings);

/// Reads the input, and the files that the options name.
Result<Program> load(const std::string& input, Settings& settings);

}  // namespace whorl::cli

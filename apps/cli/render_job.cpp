#include "render_job.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>

#include "hints.h"
#include "showing.h"
#include "whorl/export.h"

namespace whorl::cli {

std::vector<OptionGroup> render_job_options(RenderRequest& request) {
  std::vector<OptionGroup> groups = render_options(request);
  groups.back().options.push_back({"--json", "", "Report progress and diagnostics as lines of JSON",
                                   [&request](const std::string&) { request.json = true; }});
  return groups;
}

void check_render_usage(const RenderRequest& request) {
  if (const Result<> valid = validate(request.options); !valid) {
    throw UsageError(with_hints(valid.errors()[0], spell_flag));
  }
  check_showing(request, "--");
}

bool reads_standard_input(const RenderRequest& request) {
  const RenderOptions& render = request.settings.render;
  const auto is_piped = [](const TextureSource& source) { return source.file == "-"; };
  return std::ranges::any_of(render.textures,
                             [&](const auto& named) { return is_piped(named.second); }) ||
         std::ranges::any_of(render.later_images, is_piped) ||
         (render.image && is_piped(*render.image));
}

bool writes_standard_output(const RenderRequest& request) {
  const std::filesystem::path& output = request.options.output;
  struct stat named{};
  struct stat standard{};
  return output == "-" || (output != "/dev/null" && ::stat(output.c_str(), &named) == 0 &&
                           ::fstat(STDOUT_FILENO, &standard) == 0 &&
                           named.st_dev == standard.st_dev && named.st_ino == standard.st_ino);
}

Result<> run_render(RenderRequest request, Watch* watch) {
  ExportOptions& options = request.options;
  Settings& settings = request.settings;
  protect_inputs(request);
  if (watch != nullptr) {
    watch->add(request.input);
    watch->add(settings.events_file);
    settings.load.editing.on_file = [watch](const NamedFile& file) { watch->add(file.path); };
  }
  Result<Program> program = load(request.input, settings);
  if (program && watch != nullptr) {
    for (const auto& file : input_files(*program, settings.render, options)) watch->add(file);
  }
  if (program && request.show) program = showing(*program, request);
  if (!program) return Result<>(program.errors());
  return export_frames(*program, settings.render, options);
}

}  // namespace whorl::cli

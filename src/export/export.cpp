#include "export/export.h"

#include <filesystem>
#include <string>

#include "base/error.h"
#include "export/backdrop.h"
#include "export/fitting.h"
#include "export/folder.h"
#include "export/footage.h"
#include "export/sheet_file.h"
#include "export/size_report.h"
#include "export/transition.h"
#include "export/writers.h"

namespace whorl::exporting {
namespace {

constexpr Size sheet_cell{256, 256};

std::string with_name(std::string pattern, const std::string& name) {
  for (std::size_t at = 0; (at = pattern.find(name_placeholder, at)) != std::string::npos;
       at += name.size()) {
    pattern.replace(at, name_placeholder.size(), name);
  }
  return pattern;
}

/// The output is described first, so a `%d` in the picture's own name is only text.
void name_output_after(const TextureSource& image, ExportOptions& options, Output& output) {
  if (!options.output.string().contains(name_placeholder)) return;
  if (image.pixels) {
    throw Failure(Code::invalid_option, "a picture in memory has no name to put in place of {name}")
        .with({OptionId::output});
  }
  const std::string name = image.file.stem().string();
  options.output = with_name(options.output.string(), name);
  output.numbered.before = with_name(output.numbered.before, name);
  output.numbered.after = with_name(output.numbered.after, name);
  // Opening the file reports any failure, with the reason.
  std::error_code ignored;
  if (output.layout != Layout::numbered) create_directories(options.output.parent_path(), ignored);
}

/// A sheet or strip that is filtered into a picture stays one, unless a single moment is asked for.
bool stays_a_sheet(const std::filesystem::path& image, const Timing& timing, const Output& output) {
  return output.layout == Layout::still && !timing.frames && timing.start == 0 &&
         (names_sheet(image) || strip_frames(image));
}

}  // namespace

double untimed_fps(const Timing& timing, const Declarations& declared) {
  return timing.fps.value_or(declared.fps.value_or(Timetable().fps));
}

std::int64_t export_one(const render::Graph& graph, const Request& request,
                        const render::Services& services) {
  ExportOptions options = request.options;
  Output output = request.output;
  std::optional<SheetFile> source_sheet;
  if (const std::optional<TextureSource>& image = request.render.image;
      image && !image->live && request.memory == nullptr) {
    name_output_after(*image, options, output);
    if (stays_a_sheet(image->file, options.timing, output)) output.layout = Layout::sheet;
    if (output.layout == Layout::sheet && names_sheet(image->file)) {
      source_sheet = read_sheet(image->file, request.provenance.allowed_folders);
    }
  }
  check_sheet_options(options, output);
  check_max_bytes(options, output);
  request.inputs.check(options.output);

  std::optional<Transition> transition;
  const auto fallback_size =
      output.layout == Layout::sheet ? std::optional(sheet_cell) : std::nullopt;
  render::Player player = [&] {
    if (!options.timing.transition) {
      return render::Player(with_backdrop(graph, options.background), request.render, services,
                            fallback_size);
    }
    Arrangement joined =
        arrange_transition(*options.timing.transition, graph, request.render, services);
    transition = std::move(joined.transition);
    return render::Player(joined.graph, joined.options, joined.services, fallback_size);
  }();
  keep_color_detail(player.facts(), request.render.monitor, options.encoder, output);
  const Plan plan =
      plan_export({options, output, request.render, request.provenance, request.inputs,
                   source_sheet ? &*source_sheet : nullptr, request.memory},
                  player.facts(), transition);
  if (options.on_rate) options.on_rate(plan.timetable().fps);
  player.run_on_threads([&] { write_output(plan, player); });
  return report_size(plan);
}

void export_frames(const render::Graph& graph, const Provenance& provenance,
                   const RenderOptions& render, const render::Services& services,
                   const ExportOptions& options) {
  const Output output = describe_output(options);
  const ProtectedFiles inputs(input_files(provenance, render, options));
  const Request request = {options, output, render, provenance, inputs};
  std::error_code error;
  if (render.image && is_directory(render.image->file, error))
    return export_folder(graph, request, services);
  export_one(graph, request, services);
}

}  // namespace whorl::exporting

#include <fmt/core.h>

#include "errors.h"
#include "handles.h"
#include "named_options.h"
#include "probe_report.h"
#include "requests.h"
#include "values.h"
#include "whorl/memory.h"

namespace c_api = whorl::c_api;

WhorlDiagnostic* whorl_export(const WhorlProgram* program, const WhorlRenderOptions* options,
                              const char* output) {
  return c_api::errors_of([&] {
    c_api::Drawing job(*program, options, WHORL_EXPORT);
    job.request.options.output = output;
    c_api::checked(export_frames(job.program, job.request.settings.render, job.request.options));
  });
}

WhorlDiagnostic* whorl_export_to_memory(const WhorlProgram* program,
                                        const WhorlRenderOptions* options, bool animation,
                                        WhorlAllocate allocate, void* context) {
  return c_api::errors_of([&] {
    const c_api::Drawing job(*program, options, animation ? WHORL_ANIMATION : WHORL_STILL);
    const WhorlFormat format = c_api::or_defaults(options).format;
    const auto ask = [&](whorl::Size size, std::int64_t frames) {
      WhorlImage first = {.width = size.width, .height = size.height, .format = format};
      allocate(&first, frames, context);
      return c_api::view_of(first);
    };
    c_api::checked(export_to_memory(job.program, job.request.settings.render, job.request.options,
                                    {c_api::format_of(format), animation, ask}));
  });
}

WhorlDiagnostic* whorl_encode_png(const WhorlImage* picture, char** png, size_t* length) {
  *length = 0;
  return c_api::errors_of_making(png, [&] {
    const std::string bytes = c_api::checked(whorl::encode_png(c_api::view_of(*picture)));
    *length = bytes.size();
    return c_api::c_text(bytes);
  });
}

WhorlDiagnostic* whorl_convert(const WhorlProgram* program, const WhorlRenderOptions* options,
                               const char* target, const char* folder, char** json) {
  return c_api::errors_of_making(json, [&] {
    const std::optional<whorl::Target> found = whorl::find_target(target);
    if (!found) {
      throw c_api::Refusal(whorl::DiagnosticCode::invalid_option,
                           fmt::format("'{}' is not a target; they are {}", target,
                                       whorl::cli::joined(whorl::target_names())));
    }
    const WhorlRenderOptions& given = c_api::or_defaults(options);
    whorl::cli::ConvertRequest request = {.settings = c_api::settings_of(*program, given)};
    c_api::apply_named(given.named, request);
    request.options.target = *found;
    request.options.render = request.settings.render;
    const whorl::Conversion done =
        c_api::checked(convert_program(program->program, folder, request.options));
    return c_api::c_json({{"files", done.files},
                          {"instructions", done.instructions},
                          {"agreement", done.agreement}});
  });
}

WhorlDiagnostic* whorl_compare(const char* first, const char* second, const char* const* named,
                               const WhorlCancel* cancel, char** json) {
  return c_api::errors_of_making(json, [&] {
    whorl::cli::CompareRequest request;
    if (cancel != nullptr) request.options.cancel = &cancel->flag;
    c_api::apply_named(named, request);
    const auto files = c_api::checked(whorl::compare_files(first, second, request.options));
    return c_api::c_json(whorl::cli::comparison_json(files, request.options));
  });
}

WhorlDiagnostic* whorl_probe(const WhorlProgram* program, const WhorlRenderOptions* options, int x,
                             int y, char** json) {
  return c_api::errors_of_making(json, [&] {
    const WhorlRenderOptions& given = c_api::or_defaults(options);
    whorl::cli::ProbeRequest request = {.settings = c_api::settings_of(*program, given),
                                        .options = {.pixel = {x, y}}};
    c_api::apply_named(given.named, request);
    c_api::checked(whorl::cli::add_events_from_file(request.settings));
    const whorl::Probe found =
        c_api::checked(probe(program->program, request.settings.render, request.options));
    nlohmann::ordered_json report = whorl::cli::probe_json(found, {x, y});
    report["text"] = whorl::cli::probe_text(found, {x, y}, "the pass option");
    return c_api::c_json(report);
  });
}

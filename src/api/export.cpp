#include "export/export.h"

#include "api/budget.h"
#include "api/guarded.h"
#include "api/program_state.h"
#include "api/services.h"
#include "base/error.h"
#include "export/compare_files.h"
#include "export/compare_report.h"
#include "export/output.h"

namespace whorl {

Result<> validate(const ExportOptions& options) {
  return api::guarded([&] { exporting::describe_output(options); });
}

bool has_frame_number(const std::filesystem::path& output) {
  return exporting::numbered_name(output.string()).has_value();
}

std::vector<std::filesystem::path> existing_outputs(const ExportOptions& options) {
  return exporting::existing_outputs(options);
}

Result<> export_frames(const Program& program, const RenderOptions& render,
                       const ExportOptions& options) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for(program));
    exporting::export_frames(
        program.state().graph, program.state().provenance, render,
        api::services_for(program, render,
                          exporting::untimed_fps(options.timing, program.declared())),
        options);
  });
}

std::vector<std::filesystem::path> input_files(const Program& program, const RenderOptions& render,
                                               const ExportOptions& options) {
  return exporting::input_files(program.state().provenance, render, options);
}

Result<Comparison> compare_pictures(const std::filesystem::path& first,
                                    const std::filesystem::path& second,
                                    const CompareOptions& options) {
  return api::guarded([&] {
    if (is_directory(first))
      throw Failure(Code::unreadable_file, "'" + first.string() + "' is a folder");
    const FileComparison file = exporting::compare_paths(first, second, options).at(0);
    if (!file.errors.empty()) throw Failure(file.errors);
    return file.pixels;
  });
}

Result<std::vector<FileComparison>> compare_files(const std::filesystem::path& first,
                                                  const std::filesystem::path& second,
                                                  const CompareOptions& options) {
  return api::guarded([&] { return exporting::compare_paths(first, second, options); });
}

std::string to_string(FileComparison::Outcome outcome) {
  return std::string(exporting::name_of(outcome));
}

std::string describe(const FileComparison& file, const CompareOptions& options) {
  return exporting::describe_comparison(file, options);
}

}  // namespace whorl

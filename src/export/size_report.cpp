#include "export/size_report.h"

#include <fmt/core.h>

#include <system_error>

#include "base/memory.h"
#include "base/report.h"

namespace whorl::exporting {

std::int64_t report_size(const Plan& plan) {
  const Monitor& monitor = plan.render.monitor;
  if (!monitor.on_diagnostic || plan.options.output == "-" || plan.frames() == 0) return 0;
  std::error_code error;
  std::int64_t bytes = 0;
  const auto add = [&](const std::filesystem::path& file) {
    const auto size = static_cast<std::int64_t>(file_size(file, error));
    if (!error) bytes += size;
    return !error;
  };
  std::string what = fmt::format("'{}'", plan.options.output.string());
  if (plan.output.layout == Layout::numbered) {
    std::int64_t count = 0;
    while (count != plan.frames() &&
           add(plan.output.numbered.with(plan.timetable().number(plan.first + count)))) {
      ++count;
    }
    what += fmt::format(", {} file{}", count, count == 1 ? "" : "s");
  } else if (!add(plan.options.output)) {
    return 0;
  }
  note(monitor, Code::report, fmt::format("wrote {}, {}", what, in_units(bytes)));
  return bytes;
}

}  // namespace whorl::exporting

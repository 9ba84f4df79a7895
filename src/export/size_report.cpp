#include "export/size_report.h"

#include <fmt/core.h>

#include <system_error>

#include "base/report.h"

namespace whorl::exporting {

std::string in_units(std::int64_t bytes) {
  if (bytes < 1000) return fmt::format("{} bytes", bytes);
  auto amount = static_cast<double>(bytes) / 1000;
  const char* prefix = "kMGTPE";
  // From here up, three digits would round to 1000.
  for (; amount >= 999.5; amount /= 1000) ++prefix;
  return fmt::format("{:.3g} {}B", amount, *prefix);
}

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

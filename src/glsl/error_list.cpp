#include "glsl/error_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <string>
#include <tuple>

namespace whorl::glsl {
namespace {

bool share_a_line(const Diagnostic& one, const Diagnostic& other) {
  return one.location && other.location && one.location->line == other.location->line &&
         one.location->file == other.location->file;
}

}  // namespace

void ErrorList::add(const std::vector<Diagnostic>& errors) {
  const auto earlier = std::ssize(errors_);
  for (const Diagnostic& error : errors) {
    const auto is_beside = [&](const Diagnostic& other) { return share_a_line(error, other); };
    if (!is_full() && std::none_of(errors_.begin(), errors_.begin() + earlier, is_beside) &&
        !std::ranges::contains(errors_, error)) {
      errors_.push_back(error);
    }
  }
}

std::vector<Diagnostic> ErrorList::sorted() const {
  std::vector<Diagnostic> all = errors_;
  std::map<std::string, std::size_t> file_order;
  const auto place_of = [](const Diagnostic& error) {
    return error.location.value_or(SourceLocation());
  };
  for (const Diagnostic& error : all) file_order.emplace(place_of(error).file, file_order.size());
  std::ranges::sort(all, {}, [&](const Diagnostic& error) {
    const SourceLocation place = place_of(error);
    return std::tuple(file_order.at(place.file), place.line, place.column);
  });
  if (is_full()) {
    all.back() = {.severity = Severity::note,
                  .message = fmt::format(
                      "there are more errors than the limit of {} that are listed", most_errors),
                  .code = DiagnosticCode::limit};
  }
  return all;
}

}  // namespace whorl::glsl

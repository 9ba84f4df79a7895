#include "export/difference_labels.h"

#include <fmt/core.h>

#include <functional>
#include <sstream>
#include <string_view>
#include <vector>

#include "os/descriptor.h"
#include "os/file_label.h"

namespace whorl::exporting {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view difference_mark = "difference";

std::string short_hash(std::string_view text) {
  return fmt::format("{:x}", std::hash<std::string_view>()(text));
}

/// A picture that the user has renamed or changed is the user's.
std::string seal_of(const fs::path& picture) {
  return short_hash(picture.filename().native() +
                    os::read_file(picture, fs::file_size(picture) + 1));
}

std::vector<fs::path> files_at(const fs::path& place) {
  if (!fs::is_directory(place)) return {place};
  return {fs::recursive_directory_iterator(place, fs::directory_options::skip_permission_denied),
          {}};
}

}  // namespace

DifferenceLabels::DifferenceLabels(const fs::path& first) {
  std::error_code ignored;
  owner_ = short_hash(fs::weakly_canonical(first / "", ignored).native());
}

void DifferenceLabels::attach(const fs::path& picture, const fs::path& name) const {
  if (!fs::is_regular_file(picture)) return;
  os::write_label(picture, fmt::format("{} {} {} {}", difference_mark, owner_,
                                       short_hash(name.native()), seal_of(picture)));
}

void DifferenceLabels::remove_earlier(const fs::path& place, const std::set<fs::path>& names,
                                      const ProtectedFiles& inputs) const {
  std::set<std::string> subjects;
  for (const fs::path& name : names) subjects.insert(short_hash(name.native()));
  for (const fs::path& file : files_at(place)) {
    std::error_code ignored;
    if (!fs::is_regular_file(fs::symlink_status(file, ignored))) continue;
    std::string mark;
    std::string owner;
    std::string subject;
    std::string seal;
    std::istringstream(os::read_label(file)) >> mark >> owner >> subject >> seal;
    const bool is_ours = mark == difference_mark && (owner == owner_ || subjects.contains(subject));
    if (!is_ours || seal != seal_of(file)) continue;
    inputs.check(file);
    fs::remove(file);
  }
}

}  // namespace whorl::exporting

#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "export/inputs.h"

namespace whorl::exporting {

/// Labels each picture of differences, so that a later comparison can tell it from the user's own
/// files and from those of other comparisons that share its folder.
class DifferenceLabels {
 public:
  /// `first` is the first of the two files or folders that are compared.
  explicit DifferenceLabels(const std::filesystem::path& first);

  /// `picture` shows the differences of the file that is called `name`.
  void attach(const std::filesystem::path& picture, const std::filesystem::path& name) const;

  /// Deletes each picture at or under `place` that is as it was written, and that was drawn for the
  /// same `first` or for one of `names`. Throws Failure if one is among `inputs`.
  void remove_earlier(const std::filesystem::path& place,
                      const std::set<std::filesystem::path>& names,
                      const ProtectedFiles& inputs) const;

 private:
  std::string owner_;
};

}  // namespace whorl::exporting

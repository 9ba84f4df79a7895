#include "os/temporary_folder.h"

#include <fmt/core.h>

#include <cstdlib>
#include <string>
#include <system_error>

#include "base/error.h"
#include "os/descriptor.h"

namespace whorl::os {

TemporaryFolder::TemporaryFolder() {
  std::error_code error;
  std::string name = std::filesystem::temp_directory_path(error) / "whorl-XXXXXX";
  if (error || ::mkdtemp(name.data()) == nullptr) {
    throw Failure(Code::cannot_write, fmt::format("cannot make a temporary folder (see TMPDIR): {}",
                                                  error ? error.message() : last_error()));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace whorl::os

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/file_name.h"
#include "hosts/load.h"

namespace whorl::hosts {

/// A file, a built-in effect or a text in memory.
struct Input {
  std::string name;                           ///< For messages.
  std::string text;                           ///< Its bytes, as they were saved.
  std::string ending;                         ///< In lower case, with its dot.
  std::optional<std::filesystem::path> file;  ///< Only for an ordinary file.

  [[nodiscard]] std::optional<std::filesystem::path> folder() const;
};

/// Reads a file or `@effect` that the user has named, or that `allowed_path` has passed.
/// Throws Failure.
Input read_input(const std::filesystem::path& path, const LoadOptions& options);

/// The bytes of a shader or an include, or the unsaved ones that stand in for them. Throws Failure.
std::string read_source(const std::filesystem::path& path, const LoadOptions& options);

/// Whether there is such a file, or unsaved text for it.
bool is_source(const std::filesystem::path& path, const LoadOptions& options);

/// What Editing calls the source that messages call `name`.
std::filesystem::path editing_path(const std::filesystem::path& name,
                                   const LoadOptions& options = {});

/// `path` with its links resolved, if that lies under the input's own folder or one that the
/// options allow. Whether the file exists makes no difference.
std::optional<std::filesystem::path> allowed_path(const std::filesystem::path& path,
                                                  const Input& input, const LoadOptions& options);

/// The same for a name written in `input`, which is relative to its folder. Throws
/// `not_allowed`.
std::filesystem::path resolve_name(std::string_view name, const Input& input,
                                   const LoadOptions& options,
                                   const std::optional<SourceLocation>& where);

Failure not_allowed(std::string_view name, const std::optional<SourceLocation>& where);

/// From the working folder of the input's first reading.
std::filesystem::path absolute_path(const std::filesystem::path& path, const LoadOptions& options);

/// The same, with its links resolved.
std::optional<std::filesystem::path> real_path(const std::filesystem::path& path,
                                               const LoadOptions& options);

/// That of what any link leads to.
std::filesystem::file_type type_of_file(const std::filesystem::path& path,
                                        const LoadOptions& options);

/// False for a folder, a pipe, a device, or nothing.
bool is_file(const std::filesystem::path& path, const LoadOptions& options = {});

/// The file's bytes. Throws Failure if it cannot be read or is past the limit.
std::string read_file(const std::filesystem::path& path, std::size_t most_megabytes,
                      const LoadOptions& options);

}  // namespace whorl::hosts

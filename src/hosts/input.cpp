#include "hosts/input.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/nearest_name.h"
#include "effects/files.h"
#include "glsl/limits.h"
#include "hosts/names.h"
#include "os/descriptor.h"

namespace whorl::hosts {
namespace {

namespace fs = std::filesystem;

/// A saved Shadertoy holds several shaders, each under the limit for one.
constexpr std::size_t json_megabytes = 16;

Input read_effect(const std::string& name) {
  std::vector<std::string> names;
  for (const effects::File& file : effects::files()) {
    const fs::path path = file.path;
    names.push_back("@" + path.stem().string());
    if (names.back() == name) {
      return {.name = name, .text = std::string(file.text), .ending = ending_of(path)};
    }
  }
  throw Failure(Code::unknown_name,
                fmt::format("there is no built-in effect '{}'{}", name, suggestion(name, names)));
}

std::optional<fs::path> without_links(const fs::path& path) {
  std::error_code error;
  fs::path result = fs::absolute(path.empty() ? "." : path, error);
  // Dropping `missing/..` can uncover a link, so one round is not enough.
  for (int round = 0; round < 2 && !error; ++round) result = fs::weakly_canonical(result, error);
  if (error || path.native().find('\0') != std::string::npos) return std::nullopt;
  return result;
}

bool is_under(const fs::path& path, const fs::path& folder) {
  const std::optional<fs::path> root = without_links(folder);
  if (!root) return false;
  const fs::path relative = path.lexically_relative(*root);
  return !relative.empty() && *relative.begin() != "..";
}

bool names_effect(const fs::path& path) { return path.native().starts_with('@') && !is_file(path); }

void tell_editor(const NamedFile& file, const LoadOptions& options) {
  if (options.editing != nullptr && options.editing->on_file) options.editing->on_file(file);
}

const std::string* unsaved_text(const fs::path& path, const LoadOptions& options) {
  if (options.editing == nullptr || options.editing->texts.empty()) return nullptr;
  const auto found = options.editing->texts.find(editing_path(path));
  return found != options.editing->texts.end() ? &found->second : nullptr;
}

std::string source_text(const fs::path& path, const LoadOptions& options) {
  if (const std::string* text = unsaved_text(path, options)) return *text;
  if (names_effect(path)) return read_effect(path.string()).text;
  return read_file(path,
                   ending_of(path) == ".json" ? json_megabytes : glsl::limits::source_megabytes);
}

}  // namespace

std::optional<fs::path> Input::folder() const {
  if (!file) return std::nullopt;
  return file->parent_path();
}

bool is_file(const fs::path& path) {
  std::error_code error;
  return fs::is_regular_file(path, error);
}

std::string read_file(const fs::path& path, std::size_t most_megabytes) {
  std::string bytes = os::read_file(path, (most_megabytes << 20) + 1);
  if (bytes.size() > most_megabytes << 20) {
    throw Failure(Code::limit, fmt::format("'{}' is past the size limit of {} MB", path.string(),
                                           most_megabytes));
  }
  return bytes;
}

fs::path editing_path(const fs::path& name) {
  return names_effect(name) ? name : without_links(name).value_or(name);
}

bool is_source(const fs::path& path, const LoadOptions& options) {
  return is_file(path) || unsaved_text(path, options) != nullptr;
}

std::string read_source(const fs::path& path, const LoadOptions& options) {
  const fs::path known_as = editing_path(path);
  tell_editor({known_as, true}, options);
  std::string text = source_text(path, options);
  if (options.sources_read != nullptr) options.sources_read->try_emplace(known_as, text);
  return text;
}

Input read_input(const fs::path& path, const LoadOptions& options) {
  if (names_effect(path)) {
    Input effect = read_effect(path.string());
    effect.text = read_source(path, options);
    return effect;
  }
  std::error_code error;
  if (!fs::exists(path, error) && (effects::find_file(path.string() + ".frag") ||
                                   effects::find_file(path.string() + ".toml"))) {
    throw Failure(
        Code::unreadable_file,
        fmt::format("there is no file '{0}'; the built-in effect is '@{0}'", path.string()));
  }
  return {.name = path.string(),
          .text = read_source(path, options),
          .ending = ending_of(path),
          .file = is_source(path, options) ? std::optional(path) : std::nullopt};
}

std::optional<fs::path> allowed_path(const fs::path& path, const Input& input,
                                     const LoadOptions& options) {
  std::optional<fs::path> real = without_links(path);
  if (!real) return std::nullopt;
  const auto holds_it = [&](const std::optional<fs::path>& folder) {
    return folder && is_under(*real, *folder);
  };
  const bool allowed = holds_it(input.folder()) || holds_it(options.media_folder) ||
                       std::ranges::any_of(options.include_folders, holds_it) ||
                       std::ranges::any_of(options.allowed_folders, holds_it);
  if (!allowed) return std::nullopt;
  tell_editor({*real}, options);
  return real;
}

Failure not_allowed(std::string_view name, const std::optional<SourceLocation>& where) {
  return Failure(Code::not_allowed,
                 fmt::format("'{}' is outside the folders that this input may read", name), where)
      .with({OptionId::allowed_folders, "DIR", "to add its folder"});
}

fs::path resolve_name(std::string_view name, const Input& input, const LoadOptions& options,
                      const std::optional<SourceLocation>& where) {
  std::optional<fs::path> path =
      allowed_path(input.folder().value_or("") / with_forward_slashes(name), input, options);
  if (!path) throw not_allowed(name, where);
  return std::move(*path);
}

}  // namespace whorl::hosts

#include "hosts/input.h"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "base/error.h"
#include "base/nearest_name.h"
#include "effects/files.h"
#include "glsl/limits.h"
#include "hosts/file_memo.h"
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
  fs::path result = fs::absolute(path, error);
  // Dropping `missing/..` can uncover a link, so one round is not enough.
  for (int round = 0; round < 2 && !error; ++round) result = fs::weakly_canonical(result, error);
  if (error || path.native().contains('\0')) return std::nullopt;
  return result;
}

/// What `ask` gives, unless the options have a memo that knows the answer.
template <typename Answer, typename Ask>
Answer recall(FileMemo::Answers<Answer> FileMemo::* answers, const fs::path& path,
              const LoadOptions& options, const Ask& ask) {
  return options.files != nullptr ? (options.files->*answers).recall(path, ask) : ask();
}

bool is_under(const fs::path& path, const fs::path& folder, const LoadOptions& options) {
  const std::optional<fs::path> root = real_path(folder, options);
  if (!root) return false;
  const fs::path relative = path.lexically_relative(*root);
  return !relative.empty() && *relative.begin() != "..";
}

bool names_effect(const fs::path& path, const LoadOptions& options) {
  return path.native().starts_with('@') && !is_file(path, options);
}

void tell_editor(const NamedFile& file, const LoadOptions& options) {
  if (options.editing != nullptr && options.editing->on_file) options.editing->on_file(file);
}

const std::string* unsaved_text(const fs::path& path, const LoadOptions& options) {
  if (options.editing == nullptr || options.editing->texts.empty()) return nullptr;
  const auto found = options.editing->texts.find(editing_path(path, options));
  return found != options.editing->texts.end() ? &found->second : nullptr;
}

std::string source_text(const fs::path& path, const LoadOptions& options) {
  if (const std::string* text = unsaved_text(path, options)) return *text;
  if (names_effect(path, options)) return read_effect(path.string()).text;
  return read_file(
      path, ending_of(path) == ".json" ? json_megabytes : glsl::limits::source_megabytes, options);
}

}  // namespace

std::optional<fs::path> Input::folder() const {
  if (!file) return std::nullopt;
  return file->parent_path();
}

fs::path absolute_path(const fs::path& path, const LoadOptions& options) {
  std::error_code ignored;
  if (path.is_absolute()) return path;
  return (options.files != nullptr ? options.files->working_folder : fs::current_path(ignored)) /
         path;
}

std::optional<fs::path> real_path(const fs::path& path, const LoadOptions& options) {
  return recall(&FileMemo::real_paths, path, options,
                [&] { return without_links(absolute_path(path.empty() ? "." : path, options)); });
}

fs::file_type type_of_file(const fs::path& path, const LoadOptions& options) {
  return recall(&FileMemo::types, path, options, [&] {
    std::error_code ignored;
    return fs::status(absolute_path(path, options), ignored).type();
  });
}

bool is_file(const fs::path& path, const LoadOptions& options) {
  return type_of_file(path, options) == fs::file_type::regular;
}

std::string read_file(const fs::path& path, std::size_t most_megabytes,
                      const LoadOptions& options) {
  const fs::path whole = absolute_path(path, options);
  std::string bytes =
      recall(&FileMemo::bytes, real_path(path, options).value_or(whole), options, [&] {
        // A message names the file as the user did, while that still leads to it.
        const bool has_moved = whole != absolute_path(path, {});
        return os::read_file(has_moved ? whole : path, (most_megabytes << 20) + 1);
      });
  if (bytes.size() > most_megabytes << 20) {
    throw Failure(Code::limit, fmt::format("'{}' is past the size limit of {} MB", path.string(),
                                           most_megabytes));
  }
  return bytes;
}

fs::path editing_path(const fs::path& name, const LoadOptions& options) {
  return names_effect(name, options) ? name : real_path(name, options).value_or(name);
}

bool is_source(const fs::path& path, const LoadOptions& options) {
  return is_file(path, options) || unsaved_text(path, options) != nullptr;
}

std::string read_source(const fs::path& path, const LoadOptions& options) {
  tell_editor({editing_path(path, options), true}, options);
  return source_text(path, options);
}

Input read_input(const fs::path& path, const LoadOptions& options) {
  if (names_effect(path, options)) {
    Input effect = read_effect(path.string());
    effect.text = read_source(path, options);
    return effect;
  }
  if (type_of_file(path, options) == fs::file_type::not_found &&
      (effects::find_file(path.string() + ".frag") ||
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
  std::optional<fs::path> real = real_path(path, options);
  if (!real) return std::nullopt;
  const auto holds_it = [&](const std::optional<fs::path>& folder) {
    return folder && is_under(*real, *folder, options);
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

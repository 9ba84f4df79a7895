#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace [[gnu::visibility("default")]] whorl {

enum class Severity { note, warning, error };

/// A place in one of the user's own files. Lines and columns count from 1; 0 means unknown.
struct SourceLocation {
  std::string file;
  int line = 0;
  int column = 0;
  std::string text;  ///< The line itself, without its ending.

  bool operator==(const SourceLocation&) const = default;
};

/// What kind of thing a diagnostic reports. Unlike a message, a code keeps its name and meaning in
/// every release.
enum class DiagnosticCode : std::uint8_t {
  internal,  ///< A fault in Whorl itself.
  out_of_memory,
  cancelled,
  system,          ///< The operating system or the installation lacks something.
  limit,           ///< The input is past a documented limit.
  invalid_option,  ///< An option is out of range, or contradicts another.
  invalid_value,   ///< A value or texture does not suit its parameter.
  unknown_name,    ///< No parameter, layer, host, effect or variable has this name.
  shader_error,    ///< The shader is not valid in its language.
  unsupported,     ///< It is valid, but Whorl or the target cannot do it.
  endless_loop,
  invalid_input,  ///< A scene, a saved shader or an event script is malformed.
  unreadable_file,
  damaged_file,   ///< A picture or clip is corrupt or cut short.
  not_allowed,    ///< The input names a file outside the folders that it may read.
  missing_media,  ///< A texture that the input names is not there.
  cannot_write,
  would_overwrite,  ///< The output would replace the user's work.
  ffmpeg,           ///< The ffmpeg program is missing, or failed.
  gpu,              ///< The GPU or its driver cannot do this.
  unset_uniform,
  unbound_sampler,
  suspect_picture,  ///< The picture is empty, black or not a number.
  assumption,       ///< Whorl guessed what the input meant, or ignored a part of it.
  adjusted,         ///< The output differs from what was asked, to suit its format.
  report,           ///< A fact about work that went well.
  stale_output,     ///< Files of an earlier render lie among the output.
};

/// An option of the library, which each program offers in its own way: as a flag, or as a control.
enum class OptionId : std::uint8_t {
  host,
  defines,
  allowed_folders,
  media_folder,
  stand_ins,
  size,
  values,
  textures,
  image,
  audio,
  events,
  backend,
  output,
  time,
  fps,
  frames,
  duration,
  loop,
  crossfade,
  transition,
  antialias,
  motion_blur,
  background,
  sheet_columns,
  padding,
  trim,
  scale,
  palette,
  max_bytes,
  region,
  shard,
  skip_existing,
  quality,
  codec,
  depth,
  show,
  probe,  ///< The debugger, for the pixel `X,Y`.
  include_folders,
  max_memory,
};

/// An option that bears on a diagnostic.
struct Hint {
  OptionId option = OptionId::values;
  std::string value;    ///< What to give it, such as `speed=VALUE`. It may be empty.
  std::string purpose;  ///< Such as "to give it one". Empty if the option itself is at fault.

  bool operator==(const Hint&) const = default;
};

/// A source that a scene or an `#include` names, and that is not there.
struct MissingSource {
  std::string path;        ///< Where it was first looked for, with its links resolved.
  bool is_shader = false;  ///< Otherwise shaders only include it.

  bool operator==(const MissingSource&) const = default;
};

/// A message for the user.
struct Diagnostic {
  Severity severity = Severity::error;
  std::string message;
  std::optional<SourceLocation> location;
  DiagnosticCode code = DiagnosticCode::internal;
  std::vector<Hint> hints;
  std::optional<MissingSource> missing_source;  ///< Creating this file would mend the fault.

  bool operator==(const Diagnostic&) const = default;
};

/// A program's own words for a hint's option and value, or nothing if it does not offer the option.
using SpellHint = std::function<std::string(const Hint&)>;

/// The hints alone, as in "use --size WxH to say"; empty if there are none. Without `spell`, an
/// option is called by its name in this API.
std::string word_hints(const Diagnostic& diagnostic, const SpellHint& spell = {});

/// The message, followed by its hints.
std::string with_hints(const Diagnostic& diagnostic, const SpellHint& spell = {});

/// `file:line:column: error: message`, then the source line and a caret under the column. Each
/// line ends in a newline. Control characters are replaced, so it is safe to show on a terminal.
std::string to_string(const Diagnostic& diagnostic);
std::string to_string(const Diagnostic& diagnostic, const SpellHint& spell);

/// "note", "warning" or "error".
std::string to_string(Severity severity);

/// The enumerator's name, such as "not_allowed".
std::string to_string(DiagnosticCode code);

}  // namespace whorl

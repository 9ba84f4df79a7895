#include "whorl/diagnostic.h"

#include <fmt/core.h>

#include <algorithm>
#include <string_view>
#include <utility>
#include "whorl/text.h"

namespace whorl {
namespace {

constexpr std::size_t widest_line = 160;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

/// The line, or the part of a long one round the column, and a caret under the column.
std::string source_lines(const SourceLocation& location) {
  std::string_view text = location.text;
  std::size_t column = std::min<std::size_t>(std::max(location.column, 1) - 1, text.size());
  std::string margin = "  ";
  if (text.size() > widest_line && column > widest_line / 2) {
    std::size_t cut = column - widest_line / 2;
    while (cut < column && continues_character(text[cut])) ++cut;
    text.remove_prefix(cut);
    column -= cut;
    margin += "...";
  }
  std::size_t end = std::min(text.size(), widest_line);
  while (end < text.size() && end > column && continues_character(text[end])) --end;
  std::string lines = fmt::format("{}{}{}\n", margin, printable(text.substr(0, end), "\t"),
                                  end < text.size() ? "..." : "");
  if (location.column <= 0) return lines;
  lines.append(margin.size(), ' ');
  for (const char c : text.substr(0, column)) {
    if (!continues_character(c)) lines += c == '\t' ? '\t' : ' ';
  }
  return lines + "^\n";
}

std::string_view name_in_api(OptionId option) {
  switch (option) {
    case OptionId::host:
      return "LoadOptions::host";
    case OptionId::include_folders:
      return "LoadOptions::include_folders";
    case OptionId::defines:
      return "LoadOptions::defines";
    case OptionId::allowed_folders:
      return "LoadOptions::allowed_folders";
    case OptionId::media_folder:
      return "LoadOptions::media_folder";
    case OptionId::stand_ins:
      return "LoadOptions::stand_ins";
    case OptionId::max_memory:
      return "LoadOptions::max_memory";
    case OptionId::size:
      return "RenderOptions::size";
    case OptionId::values:
      return "RenderOptions::values";
    case OptionId::textures:
      return "RenderOptions::textures";
    case OptionId::image:
      return "RenderOptions::image";
    case OptionId::audio:
      return "RenderOptions::audio";
    case OptionId::events:
      return "RenderOptions::events";
    case OptionId::backend:
      return "RenderOptions::backend";
    case OptionId::output:
      return "ExportOptions::output";
    case OptionId::time:
      return "Timing::start";
    case OptionId::fps:
      return "Timing::fps";
    case OptionId::frames:
      return "Timing::frames";
    case OptionId::duration:
      return "Timing::duration";
    case OptionId::loop:
      return "Timing::loop";
    case OptionId::crossfade:
      return "Timing::crossfade";
    case OptionId::transition:
      return "Timing::transition";
    case OptionId::antialias:
      return "ExportOptions::antialias";
    case OptionId::motion_blur:
      return "ExportOptions::motion_blur";
    case OptionId::background:
      return "ExportOptions::background";
    case OptionId::sheet_columns:
      return "ExportOptions::sheet_columns";
    case OptionId::padding:
      return "ExportOptions::padding";
    case OptionId::trim:
      return "ExportOptions::trim";
    case OptionId::scale:
      return "ExportOptions::scale";
    case OptionId::palette:
      return "ExportOptions::palette";
    case OptionId::max_bytes:
      return "ExportOptions::max_bytes";
    case OptionId::region:
      return "ExportOptions::region";
    case OptionId::shard:
      return "ExportOptions::shard";
    case OptionId::skip_existing:
      return "ExportOptions::skip_existing";
    case OptionId::quality:
      return "EncoderOptions::quality";
    case OptionId::codec:
      return "EncoderOptions::codec";
    case OptionId::depth:
      return "EncoderOptions::depth";
    case OptionId::probe:
      return "ProbeOptions::pixel";
    case OptionId::show:
      return "ShowOptions::what";
  }
  return "";
}

std::string spell_for_api(const Hint& hint) {
  const std::string name(name_in_api(hint.option));
  return hint.value.empty() ? name : fmt::format("{} ({})", name, hint.value);
}

}  // namespace

std::string to_string(DiagnosticCode code) {
  switch (code) {
    case DiagnosticCode::internal:
      return "internal";
    case DiagnosticCode::out_of_memory:
      return "out_of_memory";
    case DiagnosticCode::cancelled:
      return "cancelled";
    case DiagnosticCode::system:
      return "system";
    case DiagnosticCode::limit:
      return "limit";
    case DiagnosticCode::invalid_option:
      return "invalid_option";
    case DiagnosticCode::invalid_value:
      return "invalid_value";
    case DiagnosticCode::unknown_name:
      return "unknown_name";
    case DiagnosticCode::shader_error:
      return "shader_error";
    case DiagnosticCode::unsupported:
      return "unsupported";
    case DiagnosticCode::endless_loop:
      return "endless_loop";
    case DiagnosticCode::invalid_input:
      return "invalid_input";
    case DiagnosticCode::unreadable_file:
      return "unreadable_file";
    case DiagnosticCode::damaged_file:
      return "damaged_file";
    case DiagnosticCode::not_allowed:
      return "not_allowed";
    case DiagnosticCode::missing_media:
      return "missing_media";
    case DiagnosticCode::cannot_write:
      return "cannot_write";
    case DiagnosticCode::would_overwrite:
      return "would_overwrite";
    case DiagnosticCode::ffmpeg:
      return "ffmpeg";
    case DiagnosticCode::gpu:
      return "gpu";
    case DiagnosticCode::unset_uniform:
      return "unset_uniform";
    case DiagnosticCode::unbound_sampler:
      return "unbound_sampler";
    case DiagnosticCode::suspect_picture:
      return "suspect_picture";
    case DiagnosticCode::assumption:
      return "assumption";
    case DiagnosticCode::adjusted:
      return "adjusted";
    case DiagnosticCode::report:
      return "report";
    case DiagnosticCode::stale_output:
      return "stale_output";
  }
  return "";
}

std::string word_hints(const Diagnostic& diagnostic, const SpellHint& spell) {
  std::string text;
  bool has_advice = false;
  for (const Hint& hint : diagnostic.hints) {
    const std::string option = spell ? spell(hint) : spell_for_api(hint);
    if (option.empty()) continue;
    const bool is_advice = !hint.purpose.empty();
    if (is_advice && std::exchange(has_advice, true)) {
      text += ", or ";
    } else {
      text += fmt::format("{}{} ", text.empty() ? "" : "; ", is_advice ? "use" : "see");
    }
    text += is_advice ? fmt::format("{} {}", option, hint.purpose) : option;
  }
  return text;
}

std::string with_hints(const Diagnostic& diagnostic, const SpellHint& spell) {
  const std::string hints = word_hints(diagnostic, spell);
  if (hints.empty()) return diagnostic.message;
  if (diagnostic.hints.front().purpose.empty()) return diagnostic.message + " (" + hints + ")";
  return diagnostic.message + "; " + hints;
}

std::string to_string(Severity severity) {
  if (severity == Severity::note) return "note";
  return severity == Severity::warning ? "warning" : "error";
}

std::string to_string(const Diagnostic& diagnostic) { return to_string(diagnostic, {}); }

std::string to_string(const Diagnostic& diagnostic, const SpellHint& spell) {
  std::string message = fmt::format("{}: {}\n", to_string(diagnostic.severity),
                                    printable(with_hints(diagnostic, spell), "\n\t"));
  if (!diagnostic.location) return message;
  const SourceLocation& location = *diagnostic.location;
  std::string place = printable(location.file);
  if (location.line > 0) place += fmt::format(":{}", location.line);
  if (location.line > 0 && location.column > 0) place += fmt::format(":{}", location.column);
  return fmt::format("{}: {}{}", place, message,
                     location.text.empty() ? "" : source_lines(location));
}

}  // namespace whorl

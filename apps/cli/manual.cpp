#include <fmt/core.h>

#include <cstdio>

#include "commands.h"
#include "values.h"
#include "whorl/version.h"

namespace whorl::cli {
namespace {

constexpr const char* manual_description = R"(.SH DESCRIPTION
Whorl takes a fragment shader as it was written for Shadertoy, three.js, GameMaker, glslCanvas, ISF
or gl-transitions, compiles it to code for the processor, and writes a picture, a sprite sheet, an
animation or a video.
.PP
.I INPUT
is a shader, a saved Shadertoy, a scene, or a built-in effect as
.BR @name .
The ending of the output's name picks its format.
Pixel positions count from the top left.
)";

constexpr const char* manual_ending = R"(.SH EXIT STATUS
.TP
.B 0
Done; for
.BR compare ,
the pictures are the same.
.TP
.B 1
The input or the run failed; for
.BR compare ,
the pictures differ.
.TP
.B 2
A malformed command line; for
.BR compare ,
any trouble.
.SH FILES
.TP
.IR $XDG_CACHE_HOME/whorl ", or " \(ti/.cache/whorl
Compiled code.
It is safe to delete.
.SH SEE ALSO
.BR ffmpeg (1),
which Whorl needs for video and sound.
.PP
The full manual is in
.I share/doc/whorl
under the prefix where Whorl is installed, such as
.IR /usr .
)";

/// Text that troff prints as it is.
std::string troff_text(std::string_view text) {
  std::string escaped;
  for (const char letter : text) {
    if (letter == '.' && (escaped.empty() || escaped.back() == '\n')) escaped += "\\&";
    escaped += letter == '-'    ? "\\-"
               : letter == '\\' ? "\\e"
               : letter == '\'' ? "\\(aq"
                                : std::string(1, letter);
  }
  return escaped;
}

std::string troff_usage(const Option& option) {
  if (option.is_positional()) {
    return fmt::format("\\fI{}\\fR{}", troff_text(option.names), option.repeats ? "..." : "");
  }
  std::vector<std::string> names = option.spellings();
  for (std::string& name : names) name = fmt::format("\\fB{}\\fR", troff_text(name));
  if (option.value.empty()) return joined(names);
  return fmt::format("{} \\fI{}\\fR", joined(names), troff_text(option.value));
}

std::string troff_synopsis(const Command& command) {
  std::string line = fmt::format("\\fBwhorl {}\\fR", command.name);
  bool has_more = false;
  for (Option option : command.options()) {
    if (!option.is_positional()) option.names = option.spellings().front();
    if (option.required) {
      line += " " + troff_usage(option);
    } else if (option.is_positional()) {
      line += " [" + troff_usage(option) + "]";
    } else {
      has_more = true;
    }
  }
  return line + (has_more ? " [\\fIOPTIONS\\fR]\n.br\n" : "\n.br\n");
}

std::string troff_section(const Command& command) {
  std::string text =
      fmt::format(".SH \"whorl {}\"\n{}.\n", command.name, troff_text(command.summary));
  for (const OptionGroup& group : command.groups) {
    text += fmt::format(".SS \"{}\"\n", troff_text(group.title));
    for (const Option& option : group.options) {
      text += fmt::format(".TP\n{}\n{}\n", troff_usage(option), troff_text(option.help));
    }
  }
  if (command.examples.empty()) return text;
  return text + fmt::format(".PP\n.EX\n{}\n.EE\n", troff_text(command.examples));
}

std::string manual_page(const std::vector<Command>& commands) {
  std::string page = fmt::format(
      ".TH WHORL 1 \"\" \"whorl {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\nwhorl \\- run fragment shaders with no GPU and no display\n.SH SYNOPSIS\n",
      version());
  for (const Command& command : commands) page += troff_synopsis(command);
  page += "\\fBwhorl\\fR [\\fICOMMAND\\fR] \\fB\\-\\-help\\fR\n.br\n\\fBwhorl \\-\\-version\\fR\n";
  page += manual_description;
  for (const Command& command : commands) page += troff_section(command);
  return page + manual_ending;
}

}  // namespace

Command manual_command(const std::vector<Command>& commands) {
  return {.name = "manual",
          .summary = "Print the manual page",
          .examples = "Examples:\n  whorl manual | man -l -",
          .run = [&commands] {
            std::fputs(manual_page(commands).c_str(), stdout);
            return exit_done;
          }};
}

}  // namespace whorl::cli

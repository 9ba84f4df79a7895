#include <fmt/core.h>

#include <cstdio>
#include <memory>

#include "commands.h"
#include "values.h"
#include "whorl/effects.h"

namespace whorl::cli {
namespace {

/// What a shell offers for an option's value.
struct Offer {
  std::string words;  ///< With spaces between them.
  bool files = false;
  bool folders = false;
};

void add_word(std::string& words, const std::string& word) {
  if (!word.empty()) words += (words.empty() ? "" : " ") + word;
}

Offer offer_for(const Option& option) {
  const std::string& kind = option.value;
  Offer offer = {.files = kind.ends_with("FILE") || kind == "INPUT" || kind.ends_with("SOURCE"),
                 .folders = kind == "DIR" || kind == "FOLDER"};
  for (const std::string& choice : option.choices) add_word(offer.words, choice);
  if (kind == "INPUT" || kind == "EFFECT") {
    for (const Effect& effect : built_in_effects()) {
      add_word(offer.words, (kind == "INPUT" ? "@" : "") + effect.name);
    }
  }
  return offer;
}

/// For shells that do not count a command's positional words.
Offer offer_for_positionals(const Command& command) {
  Offer all;
  for (const Option& option : command.options()) {
    if (!option.is_positional()) continue;
    const Offer one = offer_for(option);
    add_word(all.words, one.words);
    all.files = all.files || one.files;
    all.folders = all.folders || one.folders;
  }
  return all;
}

/// On one line, with a backslash before each of the `special` letters.
std::string escaped_for_shell(std::string_view text, std::string_view special) {
  std::string escaped;
  for (const char letter : text) {
    if (special.contains(letter)) escaped += '\\';
    escaped += letter == '\n' ? ' ' : letter;
  }
  return escaped;
}

std::string double_quoted(std::string_view text, std::string_view special) {
  return '"' + escaped_for_shell(text, special) + '"';
}

std::string bash_action(const Offer& offer) {
  return fmt::format("words='{}' paths={}", offer.words,
                     offer.files     ? "-f"
                     : offer.folders ? "-d"
                                     : "");
}

std::string bash_cases(const Command& command) {
  std::string cases;
  std::string names = "--help";
  for (const Option& option : command.options()) {
    if (option.is_positional()) continue;
    for (const std::string& name : option.spellings()) {
      add_word(names, name);
      if (option.value.empty()) continue;
      cases +=
          fmt::format("    '{} {} '*) {} ;;\n", command.name, name, bash_action(offer_for(option)));
    }
  }
  return cases + fmt::format("    '{0} '*' -'*) words='{1}' ;;\n    '{0} '*) {2} ;;\n",
                             command.name, names, bash_action(offer_for_positionals(command)));
}

std::string bash_completions(const std::vector<Command>& commands) {
  std::string names = "--help --version";
  std::string cases;
  for (const Command& command : commands) {
    add_word(names, command.name);
    cases += bash_cases(command);
  }
  return fmt::format(R"(_whorl() {{
  local words= paths= command=${{COMP_WORDS[1]}}
  ((COMP_CWORD > 1)) || command=
  case "$command $3 $2" in
    ' '*) words='{}' ;;
{}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" $paths -- "$2")
  # This quotes names and marks folders, but it would quote an effect's @ too.
  [[ -z $paths || $2 == @* ]] || compopt -o filenames
}}
complete -F _whorl whorl
)",
                     names, cases);
}

std::string zsh_quoted(std::string_view text) { return double_quoted(text, "\"\\$`"); }

/// The `:message:action` of a specification for _arguments.
std::string zsh_value(const Option& option) {
  const Offer offer = offer_for(option);
  std::string action = offer.files ? "_files" : offer.folders ? "_files -/" : " ";
  if (option.value == "NAME=SOURCE") action = "{compset -P 1 '*='; _files}";
  if (!offer.words.empty()) {
    action = offer.files ? fmt::format("{{compadd {}; _files}}", offer.words)
                         : fmt::format("({})", offer.words);
  }
  return fmt::format(":{}:{}", escaped_for_shell(option.value, ":"), action);
}

std::string zsh_case(const Command& command) {
  std::string text = fmt::format("  {}) _arguments -S '--help[Show this help]'", command.name);
  const auto add = [&](const std::string& one) { text += " \\\n    " + zsh_quoted(one); };
  for (const Option& option : command.options()) {
    const std::string repeats = option.repeats ? "*" : "";
    if (option.is_positional()) {
      add(repeats + zsh_value(option));
      continue;
    }
    for (const std::string& name : option.spellings()) {
      add(fmt::format("{}{}[{}]{}", repeats, name, escaped_for_shell(option.help, "[]\\"),
                      option.value.empty() ? "" : zsh_value(option)));
    }
  }
  return text + " ;;\n";
}

std::string zsh_completions(const std::vector<Command>& commands) {
  std::string summaries;
  std::string cases;
  for (const Command& command : commands) {
    summaries += fmt::format("    {}\n", zsh_quoted(command.name + ":" + command.summary));
    cases += zsh_case(command);
  }
  return fmt::format(R"(#compdef whorl

if ((CURRENT == 2)); then
  local -a summaries=(
{}  )
  _describe command summaries || compadd -- --help --version
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     summaries, cases);
}

std::string fish_offer(const Offer& offer) {
  const std::string words = offer.words + (offer.folders ? " (__fish_complete_directories)" : "");
  return fmt::format("{}{}", offer.files ? "-F" : "-f", words.empty() ? "" : " -a '" + words + "'");
}

std::string fish_completions(const std::vector<Command>& commands) {
  const auto description = [](const std::string& text) { return double_quoted(text, "\"\\$"); };
  std::string script =
      "complete -c whorl -f\n"
      "complete -c whorl -l help -d 'Show this help'\n"
      "complete -c whorl -n __fish_use_subcommand -l version -d 'Show the version'\n";
  for (const Command& command : commands) {
    const std::string start =
        fmt::format("complete -c whorl -n '__fish_seen_subcommand_from {}'", command.name);
    script += fmt::format("complete -c whorl -n __fish_use_subcommand -a {} -d {}\n{} {}\n",
                          command.name, description(command.summary), start,
                          fish_offer(offer_for_positionals(command)));
    for (const Option& option : command.options()) {
      if (option.is_positional()) continue;
      script += start;
      for (const std::string& name : option.spellings()) {
        script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
      }
      if (!option.value.empty()) script += " -r " + fish_offer(offer_for(option));
      script += fmt::format(" -d {}\n", description(option.help));
    }
  }
  return script;
}

}  // namespace

Command completions_command(const std::vector<Command>& commands) {
  const auto shell = std::make_shared<std::string>();
  const std::vector<std::string> shells = {"bash", "zsh", "fish"};
  const Option name{.names = "SHELL",
                    .value = "SHELL",
                    .help = joined(shells),
                    .apply = [=](const std::string& text) { *shell = read_choice(text, shells); },
                    .required = true,
                    .choices = shells};
  return {.name = "completions",
          .summary = "Print a shell's script for completing commands",
          .groups = {{"Options", {name}}},
          .examples = "Examples:\n  source <(whorl completions bash)",
          .run = [shell, &commands] {
            const auto script = *shell == "bash"  ? bash_completions
                                : *shell == "zsh" ? zsh_completions
                                                  : fish_completions;
            std::fputs(script(commands).c_str(), stdout);
            return exit_done;
          }};
}

}  // namespace whorl::cli

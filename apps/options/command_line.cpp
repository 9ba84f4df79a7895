#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>

#include "command.h"
#include "console.h"
#include "values.h"
#include "whorl/version.h"

namespace whorl::cli {
namespace {

constexpr const char* examples = R"(Examples:
  whorl render @whirlpool -o whirlpool.gif
  whorl render shader.frag --time 2 -o picture.png
  whorl render @spotlight --texture image=in.mp4 -o out.mp4

'whorl COMMAND --help' lists a command's options.)";

class HelpFormat : public CLI::Formatter {
 public:
  HelpFormat() {
    column_width(32);
    label("SUBCOMMAND", "COMMAND");
    label("Positionals", "Arguments");
  }

  std::string make_option_opts(const CLI::Option* option) const override {
    const bool named_value = option->nonpositional() && option->get_items_expected_max() > 0;
    return named_value ? " " + option->get_type_name() : "";
  }
};

void add_option(CLI::App& app, const std::string& group, const Option& option) {
  const auto apply = [&option](const std::string& value) {
    try {
      option.apply(value);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{} '{}': {}", option.spellings().back(), value, error.what()));
    }
  };
  if (option.value.empty()) {
    app.add_flag_callback(option.names, [apply] { apply(""); }, option.help)->group(group);
    return;
  }
  const auto apply_all = [apply](const CLI::results_t& values) {
    for (const std::string& value : values) apply(value);
    return true;
  };
  CLI::Option* added = app.add_option(option.names, apply_all, option.help);
  added->type_name(option.value)->required(option.required)->group(group);
  added->multi_option_policy(option.repeats ? CLI::MultiOptionPolicy::TakeAll
                                            : CLI::MultiOptionPolicy::TakeLast);
  if (option.repeats && !added->nonpositional()) added->expected(1, -1)->allow_extra_args();
}

void add_options(CLI::App& app, const Command& command) {
  app.footer(command.examples);
  for (const OptionGroup& group : command.groups) {
    for (const Option& option : group.options) add_option(app, group.title, option);
  }
}

std::string not_a_command(const std::string& word, const std::vector<Command>& commands) {
  if (word.find_first_of("@./") != std::string::npos) {
    return fmt::format("'{0}' is not a command; try 'whorl render {0} -o out.png'", word);
  }
  std::vector<std::string> names;
  for (const Command& command : commands) names.push_back(command.name);
  return fmt::format("'{}' is not a command; they are {}", word, joined(names));
}

int usage_error(const std::string& message, const Command* command) {
  print_error(message);
  fmt::print(stderr, "See 'whorl {}--help'.\n", command != nullptr ? command->name + " " : "");
  return exit_usage;
}

void set_up_help(CLI::App& app) {
  app.formatter(std::make_shared<HelpFormat>());
  app.set_help_flag("-h,--help", "Show this help");
}

int parse_and_run(CLI::App& app, const Command* chosen, int count, char** words) {
  try {
    app.parse(count, words);
    return chosen != nullptr ? chosen->run() : usage_error("the command comes first", nullptr);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return usage_error(error.what(), chosen);
  } catch (const UsageError& error) {
    return usage_error(error.what(), chosen);
  }
}

}  // namespace

int run_command_line(const std::vector<Command>& commands, int count, char** words) {
  CLI::App app("Runs fragment shaders anywhere: no GPU, no display, no edits.", "whorl");
  set_up_help(app);
  app.set_version_flag("--version", fmt::format("whorl {}", version()), "Show the version");
  app.require_subcommand(1)->footer(examples);

  const std::string first = count > 1 ? words[1] : "";
  const Command* chosen = nullptr;
  for (const Command& command : commands) {
    CLI::App* added = app.add_subcommand(command.name, command.summary)->group("Commands");
    if (command.name != first) continue;
    chosen = &command;
    add_options(*added, command);
  }
  if (first == "help") {
    std::fputs(app.help().c_str(), stdout);
    return exit_done;
  }
  if (count < 2) {
    fmt::print(stderr, "{}", app.help());
    return exit_usage;
  }
  if (chosen == nullptr && !first.starts_with('-'))
    return usage_error(not_a_command(first, commands), nullptr);

  return parse_and_run(app, chosen, count, words);
}

int run_program(const Command& command, int count, char** words) {
  CLI::App app(command.summary, "whorl " + command.name);
  set_up_help(app);
  add_options(app, command);
  return parse_and_run(app, &command, count, words);
}

struct OptionParser::State {
  Command command;
  CLI::App app;
};

OptionParser::OptionParser(std::vector<OptionGroup> groups) : state_(std::make_unique<State>()) {
  state_->command.groups = std::move(groups);
  state_->app.set_help_flag();
  add_options(state_->app, state_->command);
}

OptionParser::~OptionParser() = default;

void OptionParser::apply(std::vector<std::string> words) {
  // CLI11 takes them from the back.
  std::ranges::reverse(words);
  try {
    state_->app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
}

}  // namespace whorl::cli

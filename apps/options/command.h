#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "whorl/diagnostic.h"

// Options and commands as data. Only command_line.cpp knows the parser.

namespace whorl::cli {

constexpr int exit_done = 0;
constexpr int exit_failed = 1;
constexpr int exit_usage = 2;

/// A malformed command line.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string names;  ///< `--size` or `-o,--output`; a name without a dash is a positional word.
  std::string value;  ///< What --help calls its value. Empty for a flag.
  std::string help;
  /// Called with each value given, or with nothing for a flag. Throws UsageError with what is
  /// wrong.
  std::function<void(const std::string&)> apply;
  bool repeats = false;  ///< Otherwise the last one given counts.
  bool required = false;
  std::vector<std::string> choices;  ///< What a shell offers for its value.
  std::optional<OptionId> id;        ///< The library's option that it sets, if hints can name it.

  [[nodiscard]] bool is_positional() const { return !names.starts_with('-'); }
  /// The short name, if there is one, then the long one.
  [[nodiscard]] std::vector<std::string> spellings() const;
};

Option with_choices(Option option, std::vector<std::string> choices);
/// Makes `option` the spelling of the library's hints about `id`.
Option setting(OptionId id, Option option);

struct OptionGroup {
  std::string title;
  std::vector<Option> options;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<OptionGroup> groups;
  std::string examples;  ///< The end of its --help.
  /// Runs after the options are applied, and returns the exit status. May throw UsageError.
  std::function<int()> run;

  /// Those of all its groups.
  [[nodiscard]] std::vector<Option> options() const;
};

/// Runs the command that the words name, and returns the exit status.
int run_command_line(const std::vector<Command>& commands, int count, char** words);

/// Runs a program that is this one command, and returns the exit status.
int run_program(const Command& command, int count, char** words);

/// Applies options outside any command. Making one takes far longer than using it.
class OptionParser {
 public:
  explicit OptionParser(std::vector<OptionGroup> groups);
  ~OptionParser();

  /// Throws UsageError.
  void apply(std::vector<std::string> words);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// Uses a parser once.
inline void apply_options(const std::vector<OptionGroup>& groups, std::vector<std::string> words) {
  OptionParser(groups).apply(std::move(words));
}

}  // namespace whorl::cli

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <memory>

#include "commands.h"
#include "console.h"
#include "interruption.h"
#include "json.h"
#include "parameter_table.h"
#include "shared_options.h"

namespace whorl::cli {
namespace {

constexpr const char* check_examples = R"(Examples:
  whorl check shader.frag
  whorl check --strict --json shaders/*.frag
  whorl check - --stdin-name shader.frag < shader.frag)";

constexpr const char* list_end = "\n]\n";

struct CheckRequest {
  std::vector<std::string> inputs;
  Settings settings;
  bool json = false;
  std::optional<std::string> stdin_name;
};

struct Verdict {
  std::string input;
  std::optional<Program> program;  ///< Empty if it was refused.
  std::vector<Diagnostic> diagnostics;
};

/// With a name, the text stands for that file, as an editor's unsaved text does.
Result<Program> load_standard_input(const std::optional<std::string>& name, LoadOptions options) {
  // This is past the limit of any input, so loading refuses it.
  constexpr std::size_t most_bytes = 17 << 20;
  std::string text;
  std::array<char, 65536> block;
  for (std::size_t count = 1; count > 0 && text.size() < most_bytes;
       text.append(block.data(), count)) {
    count = std::fread(block.data(), 1, block.size(), stdin);
  }
  if (!name) return Program::load_text(text, "<stdin>", options);
  std::error_code ignored;
  options.editing.texts[weakly_canonical(std::filesystem::absolute(*name, ignored), ignored)] =
      std::move(text);
  return Program::load(*name, options);
}

std::string name_of_input(const std::string& input, const CheckRequest& request) {
  return input == "-" ? request.stdin_name.value_or(input) : input;
}

Verdict examine(const std::string& input, const CheckRequest& request) {
  LoadOptions options = request.settings.load;
  Verdict verdict{.input = name_of_input(input, request)};
  // The program keeps the monitor, and may outlive this call.
  const auto heard = std::make_shared<std::vector<Diagnostic>>();
  options.monitor.on_diagnostic = [heard](const Diagnostic& one) { heard->push_back(one); };
  const Result<Program> program = input == "-" ? load_standard_input(request.stdin_name, options)
                                               : Program::load(input, options);
  const Result<> verified = program ? program->verify() : Result<>(program.errors());
  if (verified) verdict.program = *program;
  verdict.diagnostics = *heard;
  for (const Diagnostic& error : verified.errors()) verdict.diagnostics.push_back(error);
  return verdict;
}

/// A shader with knobs alone still has something to set.
std::string describe_settings(const Program& program) {
  const std::vector<Parameter> knobs = program.knobs();
  if (knobs.empty()) return describe(program.parameters());
  return (program.parameters().empty() ? "" : describe(program.parameters())) +
         "  knobs in const and #define, which --set reaches too:\n" + describe(knobs);
}

void print_verdict(const Verdict& verdict, bool quiet) {
  for (const Diagnostic& diagnostic : verdict.diagnostics) {
    if (!quiet || !verdict.program) print(diagnostic);
  }
  if (quiet || !verdict.program) return;
  const std::optional<double> loop = verdict.program->declared().loop;
  const std::string text = fmt::format(
      "{}: ok ({}{})\n{}", verdict.input, verdict.program->host_variant(),
      loop ? fmt::format(", loops in {:g} s", *loop) : "", describe_settings(*verdict.program));
  std::fputs(text.c_str(), stdout);
  std::fflush(stdout);
}

/// One item of the list that --json prints, with what comes before it. Each is printed as it is
/// found, so that a timeout has only to end the list.
std::string list_item(const Verdict& verdict, bool is_first) {
  nlohmann::ordered_json json = {{"input", verdict.input}, {"ok", verdict.program.has_value()}};
  json.update(program_json(verdict.program));
  json["diagnostics"] = verdict.diagnostics;
  const std::string list = indented_json(nlohmann::ordered_json::array({json}));
  return (is_first ? "[" : ",") + list.substr(1, list.rfind('}'));
}

void end_list_on_timeout(const std::string& input, bool is_first) {
  word_timeout(STDOUT_FILENO, [&](const Diagnostic& error) {
    return list_item({.input = input, .diagnostics = {error}}, is_first) + list_end;
  });
}

int check(const CheckRequest& request) {
  const LoadOptions& options = request.settings.load;
  const auto piped = std::ranges::count(request.inputs, "-");
  if (piped > 1) throw UsageError("standard input can be checked only once");
  if (piped == 0 && request.stdin_name) throw UsageError("--stdin-name goes with the input -");
  int status = exit_done;
  for (const std::string& input : request.inputs) {
    const bool is_first = &input == request.inputs.data();
    if (request.json) end_list_on_timeout(name_of_input(input, request), is_first);
    const Verdict verdict = examine(input, request);
    if (cancelled()) return exit_failed;
    if (!verdict.program) status = exit_failed;
    if (request.json) {
      std::fputs(list_item(verdict, is_first).c_str(), stdout);
      std::fflush(stdout);
    } else {
      print_verdict(verdict, !options.monitor.on_diagnostic);
    }
  }
  if (request.json) {
    word_timeout(STDERR_FILENO, [](const Diagnostic& error) { return to_string(error); });
    std::fputs(list_end, stdout);
    std::fflush(stdout);
  }
  return status;
}

}  // namespace

Command check_command() {
  const auto request = std::make_shared<CheckRequest>();
  const Option inputs{"INPUT",
                      "INPUT",
                      "Shaders, saved Shadertoys, scenes, @effects, or - for standard input",
                      [request](const std::string& text) { request->inputs.push_back(text); },
                      true,
                      true};
  const Option json{"--json", "", "Print a list with an object for each input",
                    [request](const std::string&) { request->json = true; }};
  const Option name{"--stdin-name", "FILE",
                    "The file that standard input stands for, which gives its ending and folder",
                    [request](const std::string& text) { request->stdin_name = text; }};
  return {.name = "check",
          .summary = "Compile only; report problems and parameters",
          .groups = {{"Options", {inputs, json, name}},
                     reading_options(request->settings),
                     resource_options(request->settings),
                     message_options(request->settings)},
          .examples = check_examples,
          .run = [request] { return check(*request); }};
}

}  // namespace whorl::cli

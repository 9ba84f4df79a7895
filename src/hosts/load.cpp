#include "hosts/load.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/nearest_name.h"
#include "base/text.h"
#include "glsl/error_list.h"
#include "hosts/copy_passes.h"
#include "hosts/foreign.h"
#include "hosts/host.h"

namespace whorl::hosts {
namespace {

const Host& find_host(const std::string& name) {
  const std::string lower = lower_case(name);
  for (const Host& host : all_hosts()) {
    if (host.name == lower || std::ranges::contains(host.aliases, lower)) return host;
  }
  throw Failure(Code::unknown_name,
                fmt::format("there is no host '{}'{}", name, suggestion(name, host_names())));
}

/// Several passes made of one file would each repeat its notes.
void drop_repeats(std::vector<Diagnostic>& diagnostics) {
  std::set<std::pair<std::string, int>> seen;
  std::erase_if(diagnostics, [&](const Diagnostic& one) {
    return !seen.emplace(one.message, one.location ? one.location->line : 0).second;
  });
}

/// A wrong guess at the host would make errors of its own, so those are not listed.
const Host& choose_host_despite_errors(const Input& input, const LoadOptions& options) {
  glsl::ErrorList ignored;
  LoadOptions quiet = options;
  quiet.errors = &ignored;
  Candidate candidate(input, quiet);
  return choose_host(candidate);
}

/// Adds the input's errors to those of `options`.
PassGraph load_past_errors(const Input& input, const LoadOptions& options) {
  const Host& host = choose_host_despite_errors(input, options);
  Candidate candidate(input, options);
  try {
    PassGraph graph;
    host.load(candidate, graph);
  } catch (const Failure& failure) {
    const Diagnostic& first = failure.diagnostics()[0];
    if (first.code == Code::cancelled || first.code == Code::limit || options.errors->is_full())
      throw;
    // One with no line, such as a missing entry point, may well follow from another.
    if (first.location && first.location->line > 0) options.errors->add(failure.diagnostics());
  }
  return {.passes = {blank_pass(options)}};
}

}  // namespace

const Host& choose_host(Candidate& candidate) {
  const std::optional<std::string>& name = candidate.options().host;
  const Host* chosen = name ? &find_host(*name) : nullptr;
  const Host* best = chosen != nullptr ? chosen : &all_hosts().front();
  Match best_match = Match::none;
  for (const Host& host : all_hosts()) {
    if (chosen != nullptr && &host != chosen && host.family != chosen->name) continue;
    const Match match = host.recognise(candidate);
    if (match <= best_match) continue;
    best = &host;
    best_match = match;
    if (match == Match::file_kind) break;
  }
  return *best;
}

void require_text(const Input& input) {
  const std::string_view start = std::string_view(input.text).substr(0, 1024);
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
    throw Failure(Code::invalid_input, "this file is saved as UTF-16; save it as UTF-8",
                  SourceLocation{.file = input.name});
  }
  if (input.ending == ".klproj") {
    throw Failure(Code::unsupported,
                  "this is a KodeLife project; copy its fragment shader into a file of its own",
                  SourceLocation{.file = input.name});
  }
  if (start.find('\0') < start.find_last_not_of('\0')) {
    throw Failure(Code::invalid_input, "this is not a shader, or any text",
                  SourceLocation{.file = input.name})
        .with({OptionId::textures, "NAME=FILE", "to give a shader a picture or video"});
  }
}

PassGraph load(const Input& input, const LoadOptions& options) {
  if (options.errors != nullptr) return load_past_errors(input, options);
  Candidate candidate(input, options);
  const Host& host = choose_host(candidate);
  PassGraph graph;
  graph.host = host.family.empty() ? host.name : host.family;
  graph.host_variant = host.name;
  try {
    host.load(candidate, graph);
  } catch (const Failure&) {
    // A host that knows the file by its kind has the better explanation.
    if (host.recognise(candidate) != Match::file_kind && candidate.file() != nullptr) {
      refuse_if_foreign(*candidate.file());
    }
    throw;
  }
  drop_repeats(graph.diagnostics);
  return graph;
}

std::vector<std::string> host_names() {
  std::vector<std::string> names;
  for (const Host& host : all_hosts()) names.emplace_back(host.name);
  return names;
}

}  // namespace whorl::hosts

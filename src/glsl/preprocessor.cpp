#include "glsl/preprocessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include "base/error.h"
#include "base/nearest_name.h"
#include "glsl/condition.h"
#include "glsl/limits.h"

namespace whorl::glsl {
namespace {

/// Copying this many tokens takes about as long as preprocessing one.
constexpr std::size_t copies_per_token = 64;

constexpr auto directives = std::to_array<std::string_view>(
    {"define", "undef", "if", "ifdef", "ifndef", "elif", "else", "endif", "include", "version",
     "line", "error", "extension", "pragma"});

std::string spelling(std::span<const Token> line) {
  std::string text;
  for (const Token& token : line)
    text += (token.follows_space ? " " : "") + std::string(token.text);
  return text;
}

}  // namespace

Preprocessor::Preprocessor(Sources& sources, Includer includer, int version, Knobs* knobs)
    : sources_(sources), includer_(std::move(includer)), knobs_(knobs), macros_(sources) {
  define(fmt::format("__VERSION__={}", version));
  for (const char* name : {"GL_ES", "GL_FRAGMENT_PRECISION_HIGH"}) define(name);
  if (version == 100) {
    for (const char* name : {"GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"}) {
      define(name);
    }
  }
}

void Preprocessor::define(std::string_view definition) {
  const std::size_t equals = definition.find('=');
  const Tokens line = sources_.generate(
      fmt::format("{} {}", definition.substr(0, equals),
                  equals == std::string_view::npos ? "1" : definition.substr(equals + 1)));
  if (!token_at(line, 0).is_word()) {
    throw Failure(Code::invalid_option,
                  fmt::format("cannot define '{}': write NAME or NAME=VALUE", definition));
  }
  macros_.define(line);
}

void Preprocessor::pin(std::string_view definition) {
  define(definition);
  pinned_.emplace(sources_.generate(definition)[0].text);
}

Tokens Preprocessor::run(const Tokens& tokens) {
  read(tokens, nullptr);
  flush();
  if (gap_) std::rethrow_exception(gap_);
  return std::exchange(output_, {});
}

bool Preprocessor::survives(const std::function<bool()>& step) {
  if (sources_.errors() == nullptr) return step();
  try {
    return step();
  } catch (const Failure& failure) {
    const Code code = failure.diagnostics()[0].code;
    if (code == Code::limit || sources_.errors()->is_full()) throw;
    sources_.errors()->add(failure.diagnostics());
    gap_ = std::current_exception();
    return false;
  }
}

void Preprocessor::flush() { append(output_, macros_.expand(std::exchange(pending_, {}))); }

void Preprocessor::read(const Tokens& tokens, const SourceFile* file) {
  std::vector<Branch> branches;
  for (const Line line : lines_of(tokens)) {
    macros_.spend(line.size(), line[0].place);
    const bool active = branches.empty() || branches.back().active;
    if (!line[0].is("#")) {
      if (active) pending_.append_range(line);
    } else if (line.size() > 1) {
      follow(line[1], line.subspan(2), branches, file);
    }
  }
  if (!branches.empty()) sources_.fail(branches.back().place, "this has no '#endif'");
}

void Preprocessor::follow(const Token& name, Line rest, std::vector<Branch>& branches,
                          const SourceFile* file) {
  if (follow_branch(name, rest, branches) || !(branches.empty() || branches.back().active)) return;
  if (std::ranges::contains(directives, name.text)) {
    survives([&] {
      obey(name, rest, file);
      return true;
    });
    return;
  }
  const std::vector<std::string> known(directives.begin(), directives.end());
  sources_.report(name.place, fmt::format("there is no directive '#{:.40}'{}", name.text,
                                          suggestion(name.text, known)));
  // Without what was meant, more errors would follow.
  if (const std::optional<std::string> meant = nearest_name(name.text, known)) {
    follow({.text = *meant, .place = name.place}, rest, branches, file);
  }
}

/// False if the directive is not one of `#if` and its kin.
bool Preprocessor::follow_branch(const Token& name, Line rest, std::vector<Branch>& branches) {
  if (name.is_any({"if", "ifdef", "ifndef"})) {
    const bool skipped = !branches.empty() && !branches.back().active;
    const bool taken = !skipped && survives([&] { return holds(name, rest); });
    branches.push_back({.place = name.place, .active = taken, .finished = skipped || taken});
    return true;
  }
  if (!name.is_any({"elif", "else", "endif"})) return false;
  if (branches.empty()) sources_.fail(name.place, fmt::format("'#{}' has no '#if'", name.text));
  if (name.is("endif")) {
    branches.pop_back();
    return true;
  }
  Branch& branch = branches.back();
  if (branch.in_else) sources_.fail(name.place, fmt::format("'#{}' follows '#else'", name.text));
  branch.in_else = name.is("else");
  branch.active =
      !branch.finished && (branch.in_else || survives([&] { return holds(name, rest); }));
  branch.finished |= branch.active;
  return true;
}

bool Preprocessor::holds(const Token& name, Line rest) {
  if (name.is_any({"ifdef", "ifndef"})) {
    if (rest.empty()) sources_.fail(name.place, fmt::format("'#{}' needs a name", name.text));
    return macros_.is_defined(rest[0].text) == name.is("ifdef");
  }
  const Tokens expanded = macros_.expand_condition(rest);
  if (knobs_ != nullptr) knobs_->check_condition(expanded);
  Line left = expanded;
  const bool is_true = take_condition(left, sources_, name.place, real_conditions_);
  if (!left.empty()) {
    sources_.fail(left[0].place, fmt::format("unexpected '{:.40}' in a condition", left[0].text));
  }
  return is_true;
}

void Preprocessor::obey(const Token& name, Line rest, const SourceFile* file) {
  if (name.is("pragma") && !rest.empty() && rest[0].is("once")) only_once_.insert(file);
  // Every extension that Whorl has is always on.
  if (name.is_any({"pragma", "extension"})) return;
  flush();
  if (name.is_any({"define", "undef"})) {
    if (rest.empty()) sources_.fail(name.place, fmt::format("'#{}' needs a name", name.text));
    if (pinned_.contains(rest[0].text)) return;
    if (name.is("undef")) return macros_.undefine(rest[0].text);
    knobs_ != nullptr ? macros_.define(knobs_->take_macro(rest)) : macros_.define(rest);
  } else if (name.is("include")) {
    include(name, rest);
  } else if (name.is("line")) {
    renumber(name, rest);
  } else if (name.is("version")) {
    set_version(name, rest);
  } else {
    sources_.report(name.place, "#error" + spelling(rest));
  }
}

void Preprocessor::include(const Token& name, Line rest) {
  if (rest.empty() || rest[0].kind != Token::Kind::path) {
    sources_.fail(name.place, "'#include' takes a name in quotes or angle brackets");
  }
  if (include_depth_ == limits::include_depth) {
    sources_.fail(name.place,
                  fmt::format("includes are nested past the limit of {} levels; does a file "
                              "include itself?",
                              limits::include_depth),
                  Code::limit);
  }
  // Looking for a file takes as long as many tokens do.
  macros_.spend(100, name.place);
  const auto [file, tokens] = includer_(rest[0]);
  if (only_once_.contains(file)) return macros_.spend(tokens.size() / copies_per_token, name.place);
  const Macros::Numbering outer = std::exchange(macros_.numbering, {});
  ++include_depth_;
  read(tokens, file);
  flush();
  --include_depth_;
  macros_.numbering = outer;
}

/// This changes only `__LINE__` and `__FILE__`: messages name the line that an editor shows.
void Preprocessor::renumber(const Token& name, Line rest) {
  const Tokens expanded = macros_.expand(rest);
  Line left = expanded;
  const std::int64_t next_line = take_expression(left, sources_, name.place);
  macros_.numbering.line_shift = next_line - (sources_.line(name.place) + 1);
  if (!left.empty() && left[0].kind != Token::Kind::stray) {
    macros_.numbering.file = take_expression(left, sources_, name.place);
  }
}

void Preprocessor::set_version(const Token& name, Line rest) {
  if (rest.empty() || rest[0].kind != Token::Kind::number) {
    sources_.fail(name.place, "'#version' takes a number, as in '#version 300 es'");
  }
  define(fmt::format("__VERSION__={}", rest[0].text));
  desktop_ = !rest[0].is_any({"100", "300", "310", "320"});
  if (*desktop_) macros_.undefine("GL_ES");
}

}  // namespace whorl::glsl

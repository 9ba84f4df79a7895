#include "glsl/recovery.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "base/text.h"
#include "glsl/dialect.h"
#include "glsl/messages.h"

namespace whorl::glsl {
namespace {

/// Tokens from `begin` until `end`.
struct TokenRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] bool holds(std::size_t at) const { return begin <= at && at < end; }
};

/// A function, or another declaration outside any, with its last token.
struct GlobalItem {
  TokenRange whole;
  TokenRange body;  ///< Within a function's braces.
  bool is_cut = false;
};

std::vector<GlobalItem> global_items(const Tokens& tokens) {
  std::vector<GlobalItem> items;
  std::size_t begin = 0;
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    TokenRange body;
    if (tokens[i].is("{")) {
      const std::size_t opener = std::exchange(i, end_of_group(tokens, i + 1, "}"));
      if (!token_at(tokens, opener - 1).is(")")) continue;
      body = {opener + 1, i};
    } else if (!tokens[i].is(";")) {
      continue;
    }
    items.push_back({{std::exchange(begin, i + 1), std::min(i + 1, tokens.size())}, body});
  }
  if (begin < tokens.size()) items.push_back({{begin, tokens.size()}});
  return items;
}

class ErrorSearch {
 public:
  ErrorSearch(std::string_view spelt, const Tokens& tokens, const Outline& outline,
              const Sources& sources)
      : tokens_(tokens),
        outline_(outline),
        sources_(sources),
        items_(global_items(tokens)),
        separates_(tokens.size()) {
    for (const std::string_view line : split_lines(spelt)) lines_.emplace_back(line);
    lines_.resize(first_token_line + tokens.size());
    for (std::size_t i = 0; i < tokens.size(); ++i) {
      if (tokens[i].is_any({";", "{", "}", "else", "do"})) separates_[i] = true;
      if (!tokens[i].is_any({"if", "for", "while", "switch"}) || !token_at(tokens, i + 1).is("("))
        continue;
      headers_.push_back({i + 2, std::min(end_of_group(tokens, i + 2, ")"), tokens.size() - 1)});
      separates_[i + 1] = separates_[headers_.back().end] = true;
    }
  }

  std::vector<Diagnostic> run(const SpirvOptions& options) && {
    // In all its runs together, glslang reads as much as in a few of the largest shaders.
    constexpr std::size_t most_tokens_read = 4'000'000;
    const std::size_t most_runs =
        std::min(2 * ErrorList::most_errors, 1 + most_tokens_read / lines_.size());
    try {
      for (std::size_t runs = 0; runs < most_runs && take(find_faults(text(), options));) ++runs;
    } catch (const ShaderFault&) {  // NOLINT(bugprone-empty-catch): the errors so far are true.
    }
    return std::move(errors_);
  }

 private:
  std::string& line_of(std::size_t token) { return lines_[first_token_line - 1 + token]; }

  [[nodiscard]] std::string text() const {
    std::string all;
    for (const std::string& line : lines_) (all += line) += '\n';
    return all;
  }

  /// Returns whether another run could find more.
  bool take(const std::vector<ShaderFault>& faults) {
    for (const ShaderFault& fault : faults) {
      const auto at = static_cast<std::size_t>(fault.line() - first_token_line);
      if (at >= tokens_.size() || errors_.size() > ErrorList::most_errors) return false;
      const bool is_new = seen_.emplace(at, fault.what()).second;
      if (contains_any(fault.what(), {"syntax error"})) return recover(fault, at, is_new);
      if (is_new) consider(fault, at);
    }
    return false;
  }

  /// Without the token that ends it, which `at` may be.
  [[nodiscard]] TokenRange statement_at(std::size_t at) const {
    TokenRange statement = {at, at};
    while (statement.begin > 0 && !separates_[statement.begin - 1]) --statement.begin;
    while (statement.end < tokens_.size() && !separates_[statement.end]) ++statement.end;
    return statement;
  }

  GlobalItem& item_at(std::size_t at) {
    return *std::ranges::upper_bound(items_, at, {},
                                     [](const GlobalItem& item) { return item.whole.end; });
  }

  [[nodiscard]] static bool is_in(const std::map<std::string_view, std::size_t>& names,
                                  std::string_view name, std::size_t at) {
    const auto found = names.find(name);
    return found != names.end() && at < found->second;
  }

  /// Whether an error here may only follow from an earlier one.
  [[nodiscard]] bool is_in_doubt(TokenRange statement) const {
    for (std::size_t i = statement.begin; i < statement.end; ++i) {
      if (is_in(lost_, tokens_[i].text, i) || is_in(undeclared_, tokens_[i].text, i)) return true;
    }
    return faulty_statements_.contains(statement.begin);
  }

  /// The name in the statement that the fault says does not exist, if that is what it says.
  [[nodiscard]] std::optional<std::string_view> unknown_name(const ShaderFault& fault,
                                                             TokenRange statement) const {
    const std::string message = restore_names(fault.what());
    const bool is_call = contains_any(message, {"no matching overloaded function"});
    if (!is_call && !contains_any(message, {"undeclared identifier"})) return std::nullopt;
    const std::string name = message.substr(1, message.find('\'', 1) - 1);
    if (is_call && (name.starts_with("tex") || outline_.find_global(name) != nullptr ||
                    std::ranges::contains(built_in_functions(), name))) {
      return std::nullopt;
    }
    for (std::size_t i = statement.begin; i < statement.end; ++i) {
      if (tokens_[i].is(name)) return tokens_[i].text;
    }
    return std::nullopt;
  }

  void consider(const ShaderFault& fault, std::size_t at) {
    const TokenRange statement = statement_at(at);
    const GlobalItem& item = item_at(at);
    if (const std::optional<std::string_view> name = unknown_name(fault, statement)) {
      if (!is_in(lost_, *name, at)) add(fault);
      // glslang takes it for a float from here on.
      undeclared_[*name] = item.body.holds(at) ? item.whole.end : tokens_.size();
    } else if (contains_any(fault.what(), {"does not return a value"})) {
      if (!item.is_cut) add(fault);
      return;
    } else if (!is_in_doubt(statement)) {
      add(fault);
    }
    faulty_statements_.insert(statement.begin);
    if (tokens_[statement.begin].is("const")) lose_names(statement, item);
  }

  void add(const ShaderFault& fault) {
    const Complaint complaint = explain(fault, tokens_, outline_, sources_);
    // What Whorl wrote around the shader can fail only because of it.
    if (complaint.place.file == 0) return;
    errors_.push_back({.message = complaint.message,
                       .location = sources_.locate(complaint.place),
                       .code = Code::shader_error});
  }

  /// Returns whether it changed the text.
  bool recover(const ShaderFault& fault, std::size_t at, bool is_new) {
    GlobalItem& item = item_at(at);
    const TokenRange statement = statement_at(at);
    const bool starts_line =
        at > 0 && sources_.line(tokens_[at - 1].place) != sources_.line(tokens_[at].place);
    if (is_new && at > statement.begin && contains_any(fault.what(), {"SEMICOLON"}) &&
        !tokens_[at].is(";") && (starts_line || tokens_[at].is("}"))) {
      add(fault);
      line_of(at - 1) += ';';
      separates_[at - 1] = true;
      seen_.emplace(at, "");
      return true;
    }
    const bool follows_mending =
        seen_.contains({at, ""}) || (item.is_cut && tokens_[at].is("else"));
    if (is_new && !follows_mending && !is_in_doubt(statement)) add(fault);
    faulty_statements_.insert(statement.begin);
    item.is_cut = true;
    if (!item.body.holds(at) && at != item.body.end) return cut(item.whole, item);
    return cut_header(at, item) ||
           cut(tokens_[at].is("else") ? TokenRange{at, at + 1} : statement, item) ||
           cut(item.body, item);
  }

  /// If `at` is in the brackets after `if` or its kin, they get what is always valid there.
  bool cut_header(std::size_t at, const GlobalItem& item) {
    const auto header = std::ranges::find_if(
        headers_, [&](TokenRange one) { return one.holds(at) || one.end == at; });
    if (header == headers_.end()) return false;
    const Token& keyword = tokens_[header->begin - 2];
    cut(*header, item);
    line_of(header->begin - 1) = keyword.is("for") ? "(;;" : keyword.is("switch") ? "(0" : "(true";
    headers_.erase(header);
    return true;
  }

  /// Returns whether there was anything left to cut.
  bool cut(TokenRange range, const GlobalItem& item) {
    lose_names(range, item);
    bool changed = false;
    for (std::size_t i = range.begin; i < range.end; ++i)
      changed |= !std::exchange(line_of(i), {}).empty();
    return changed;
  }

  /// A name after a type or a comma, outside any brackets, may have been declared there.
  void lose_names(TokenRange range, const GlobalItem& item) {
    const std::size_t until = item.body.holds(range.begin) ? item.whole.end : tokens_.size();
    for (std::size_t i = range.begin + 1; i < range.end; ++i) {
      const Token& before = tokens_[i - 1];
      if (tokens_[i].is_any({"(", "[", "{"})) {
        i = end_of_group(tokens_, i + 1, "");
      } else if (tokens_[i].is_word() && !is_basic_type(tokens_[i].text) && !before.is("return") &&
                 (before.is_word() || before.is_any({",", "]", "}", ";"}))) {
        lost_[tokens_[i].text] = std::max(lost_[tokens_[i].text], until);
      }
    }
  }

  const Tokens& tokens_;
  const Outline& outline_;
  const Sources& sources_;
  std::vector<GlobalItem> items_;
  std::vector<bool> separates_;      ///< By token: whether a statement or a header ends with it.
  std::vector<TokenRange> headers_;  ///< Within the brackets after `if` and its kin.
  std::vector<std::string> lines_;   ///< The text as it has been mended so far.

  /// Each run repeats the faults of the last. An empty message marks a mended place.
  std::set<std::pair<std::size_t, std::string>> seen_;
  std::set<std::size_t> faulty_statements_;  ///< By their first tokens.
  // Each of these names is in doubt until the token that it maps to.
  std::map<std::string_view, std::size_t> lost_;  ///< Its declaration is faulty or cut out.
  std::map<std::string_view, std::size_t> undeclared_;
  std::vector<Diagnostic> errors_;
};

}  // namespace

std::vector<Diagnostic> find_every_error(std::string_view spelt, const Tokens& tokens,
                                         const Outline& outline, const Sources& sources,
                                         const SpirvOptions& options) {
  return ErrorSearch(spelt, tokens, outline, sources).run(options);
}

}  // namespace whorl::glsl

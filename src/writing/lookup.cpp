#include "writing/lookup.h"

#include <algorithm>
#include <map>
#include <ranges>
#include <unordered_set>
#include <utility>

#include "base/text.h"
#include "writing/help.h"

namespace whorl::writing {
namespace {

/// More members in a row than any shader has, as in `a.b.c`.
constexpr int most_dots = 16;

std::size_t end_of(const glsl::Token& token) { return token.place.offset + token.text.size(); }

/// The text with a character that means nothing in place of all that is not a shader: in Lua, all
/// but its long strings.
std::string shader_part(std::string_view text, std::string_view file) {
  std::string result(text);
  for (std::size_t start = 0; file.ends_with(".lua") && start < text.size();) {
    const std::size_t end = std::min(text.find("[[", start), text.size());
    for (; start < std::min(end + 2, text.size()); ++start)
      result[start] = text[start] == '\n' ? '\n' : '$';
    start = text.find("]]", end);
  }
  return result;
}

/// How well a name suits what was typed. Lower is better.
std::optional<int> rank_of(std::string_view name, std::string_view typed) {
  if (name.starts_with(typed)) return name.size() == typed.size() ? 0 : 1;
  const std::size_t found = lower_case(name).find(lower_case(typed));
  if (found == 0) return 2;
  // Within a name, it must start a word, as `time` does in `iTime` and `u_time`.
  if (found == std::string::npos || typed.size() < 2) return std::nullopt;
  const bool starts_word = name[found - 1] == '_' || (name[found] >= 'A' && name[found] <= 'Z');
  return starts_word ? std::optional(3) : std::nullopt;
}

bool is_callable(const CodeName& one) {
  return one.kind == CodeName::Kind::function || !one.parameters.empty();
}

}  // namespace

Lookup::Lookup(std::shared_ptr<const Surroundings::State> surroundings, std::string_view text)
    : surroundings_(std::move(surroundings)),
      text_(shader_part(text, surroundings_->file), surroundings_->file) {}

const glsl::Token& Lookup::at(std::size_t index) const {
  return glsl::token_at(text_.tokens(), index);
}

std::size_t Lookup::tokens_before(std::size_t offset) const {
  const auto start_of = [](const glsl::Token& token) -> std::size_t { return token.place.offset; };
  return std::ranges::lower_bound(text_.tokens(), offset, {}, start_of) - text_.tokens().begin();
}

Lookup::Found Lookup::in_scope(std::size_t offset, std::string_view owner) const {
  Found found;
  for (const Symbol& one : std::views::reverse(text_.symbols())) {
    if (one.owner == owner && one.at <= offset && offset <= one.scope_end) found.push_back(&one);
  }
  for (const Symbol& one : surroundings_->symbols) {
    if (one.owner == owner) found.push_back(&one);
  }
  // What is declared further down cannot be used yet, but a macro's body or a prototype names it.
  for (const Symbol& one : text_.symbols()) {
    if (one.owner == owner && one.at > offset && one.is_global()) found.push_back(&one);
  }
  return found;
}

Lookup::Found Lookup::candidates(std::size_t index, std::size_t offset, int dots) const {
  if (!at(index - 1).is(".")) return in_scope(offset);
  const std::string_view owner = dots < most_dots ? type_ending_at(index - 2, dots + 1) : "";
  return owner.empty() ? Found() : in_scope(offset, owner);
}

Lookup::Found Lookup::meanings(std::size_t index, int dots) const {
  const glsl::Token& word = at(index);
  if (!word.is_word()) return {};
  const auto declared = std::ranges::find(text_.symbols(), word.place.offset, &Symbol::at);
  const bool is_member = declared != text_.symbols().end() && !declared->owner.empty();
  Found found = is_member ? Found{&*declared} : candidates(index, word.place.offset, dots);
  std::erase_if(found, [&](const Symbol* one) { return one->shown.name != word.text; });
  // Functions overload each other. Anything else hides what is further out.
  const auto is_other = [](const Symbol* one) {
    return one->shown.kind != CodeName::Kind::function;
  };
  if (!found.empty() && is_other(found[0])) return {found[0]};
  std::erase_if(found, is_other);
  return found;
}

std::string_view Lookup::type_ending_at(std::size_t index, int dots) const {
  for (int depth = 0; index < text_.tokens().size(); --index) {
    if (at(index).is_any({")", "]"})) ++depth;
    if (depth == 0) break;
    if (at(index).is_any({"(", "["})) --depth;
  }
  const Found found = meanings(index, dots);
  return found.empty() ? std::string_view() : found[0]->type;
}

bool Lookup::declares(std::size_t index) const {
  // Most directives have words of their own, as `#version 300 es` has.
  std::size_t first = index - 1;
  while (first < text_.tokens().size() && !at(first).starts_line) --first;
  if (at(first).is("#") && at(first + 1).is_any({"version", "pragma", "extension"}) &&
      !(at(index).starts_line && at(index).is_word())) {
    return true;
  }
  if (at(index - 1).is_any({"#", "struct"}) ||
      (at(index - 2).is("#") && at(index - 1).is("define")))
    return true;
  const Found before = meanings(index - 1);
  return !before.empty() && before[0]->shown.kind == CodeName::Kind::type;
}

CodeName Lookup::explained(const Symbol& symbol) const {
  CodeName shown = symbol.shown;
  if (shown.help.empty() && symbol.is_global() && symbol.owner.empty()) {
    shown.help = host_help(surroundings_->host, shown.name);
  }
  return shown;
}

Completions Lookup::complete(std::size_t offset) const {
  std::size_t index = tokens_before(offset);
  const glsl::Token& last = at(index - 1);
  const bool is_touched = index > 0 && offset <= end_of(last);
  Completions result = {.start = offset};
  if (text_.in_comment(offset)) return result;
  if (is_touched && !last.is_word() && last.kind != glsl::Token::Kind::symbol) return result;
  if (is_touched && last.is_word()) result.start = at(--index).place.offset;
  const std::string_view typed = last.text.substr(0, offset - result.start);

  Found found;
  if (!declares(index)) {
    found = candidates(index, result.start);
  } else if (at(index - 2).is("uniform")) {
    for (const Symbol& one : surroundings_->undeclared) found.push_back(&one);
  }
  std::multimap<int, const Symbol*> ranked;
  std::unordered_set<std::string_view> seen;
  for (const Symbol* one : found) {
    const bool is_own = one->shown.definition && one->shown.definition->file == surroundings_->file;
    // In `float a, b`, the word that is being typed has just declared itself.
    if (is_own && one->at == result.start && !typed.empty()) return result;
    if (is_own && one->at > result.start) continue;
    const std::optional<int> rank = rank_of(one->shown.name, typed);
    if (rank && seen.insert(one->shown.name).second) ranked.emplace(*rank, one);
  }
  for (const auto& [rank, symbol] : ranked) result.names.push_back(explained(*symbol));
  return result;
}

std::vector<CodeName> Lookup::look_up(std::size_t offset) const {
  std::size_t index = tokens_before(offset + 1) - 1;
  // A cursor at the end of a word is still on it.
  if (!at(index).is_word() && at(index - 1).is_word() && end_of(at(index - 1)) == offset) --index;
  const glsl::Token& token = at(index);
  if (offset > end_of(token)) return {};
  if (const auto file = surroundings_->includes.find(token.text);
      file != surroundings_->includes.end()) {
    return {{.kind = CodeName::Kind::macro,
             .name = file->first,
             .signature = "#include " + file->first,
             .definition = SourceLocation{.file = file->second, .line = 1}}};
  }
  std::vector<CodeName> names;
  for (const Symbol* one : meanings(index)) {
    // A function's body comes after its prototype, and is the better place to go to.
    const auto same = std::ranges::find(names, one->shown.signature, &CodeName::signature);
    if (same == names.end()) {
      names.push_back(explained(*one));
    } else if (same->definition && one->shown.definition &&
               same->definition->line < one->shown.definition->line) {
      same->definition = one->shown.definition;
    }
  }
  return names;
}

std::optional<Call> Lookup::call_at(std::size_t offset) const {
  if (text_.in_comment(offset)) return std::nullopt;
  Call call;
  int depth = 0;
  for (std::size_t i = tokens_before(offset); i-- > 0 && !at(i).is_any({";", "{", "}", "#"});) {
    if (at(i).is_any({")", "]"})) ++depth;
    if (at(i).is(",") && depth == 0) ++call.argument;
    if (!at(i).is_any({"(", "["}) || std::exchange(depth, std::max(depth - 1, 0)) > 0) continue;
    if (at(i).is("(") && at(i - 1).is_word() && !declares(i - 1)) {
      call.overloads = look_up(at(i - 1).place.offset);
      if (!call.overloads.empty() && is_callable(call.overloads[0])) {
        const auto fitting = std::ranges::find_if(call.overloads, [&](const CodeName& one) {
          return call.argument < one.parameters.size();
        });
        std::ranges::rotate(call.overloads, fitting);
        return call;
      }
    }
    call.argument = 0;
  }
  return std::nullopt;
}

}  // namespace whorl::writing

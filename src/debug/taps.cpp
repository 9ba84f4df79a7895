#include "debug/taps.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <set>

#include "base/error.h"
#include "base/nearest_name.h"
#include "debug/spelling.h"

namespace whorl::debug {
namespace {

using Kind = Site::Kind;
using Taps = std::vector<Shown::Tap>;
using SiteList = std::vector<const Site*>;

std::optional<int> whole_number(std::string_view text) {
  int number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number)
                                                                  : std::nullopt;
}

bool is_drawable(const DataType& type) {
  return type.kind == DataType::Kind::scalar || type.kind == DataType::Kind::vector;
}

bool assigns(const Site& site) { return site.kind == Kind::store || site.kind == Kind::parameter; }

class Finder {
 public:
  explicit Finder(const Sites& sites) : sites_(sites) {}

  [[nodiscard]] Taps risky_values() const {
    Taps taps;
    for (const Site& site : sites_.all) {
      if (site.line < 0 || (site.kind != Kind::operation && site.kind != Kind::store)) continue;
      // Other stored values are tapped where they are computed, but a constant never is.
      const Id id = site.kind == Kind::store ? (*site.instruction)[1] : site.result;
      if (site.kind == Kind::store && !is_constant(sites_.program.binary[id])) continue;
      const DataType& type = sites_.type(id);
      const bool is_numeric = is_drawable(type) || type.kind == DataType::Kind::matrix;
      if (!is_numeric || type.scalar != ir::ScalarKind::real) continue;
      taps.push_back({position(site), id, run_of(0, type.size)});
    }
    return taps;
  }

  /// The line's last assignment, or else what it returns or tests.
  [[nodiscard]] Taps line_value(std::string_view place) const {
    SiteList line = sites_at(place);
    std::ranges::reverse(line);
    for (const Kind kind : {Kind::store, Kind::returned, Kind::condition, Kind::called}) {
      for (const Site* next : line) {
        const Site& site = *next;
        if (site.kind != kind) continue;
        if (kind != Kind::store && site.result != 0) return {tap(site, site.result, "")};
        if (kind != Kind::store || sites_.name(site.variable).empty()) continue;
        const bool whole = is_drawable(sites_.type(site.variable));
        return {tap(site, whole ? site.variable : (*site.instruction)[1], "")};
      }
    }
    throw Failure(Code::invalid_option, "this line gives no value to show",
                  sites_.lines[line[0]->line]);
  }

  /// Each assignment, or for an input each use.
  [[nodiscard]] Taps last_value(const std::string& name, std::string_view path) const {
    SiteList uses = sites_named(name);
    if (std::ranges::any_of(uses, [](const Site* site) { return assigns(*site); })) {
      std::erase_if(uses, [](const Site* site) { return !assigns(*site); });
    }
    const auto owner = [&](const Site* site) {
      return sites_.is_global(site->variable) ? 0 : site->function;
    };
    std::map<Id, const Site*> owners;
    for (const Site* site : uses) owners[owner(site)] = site;
    const Id chosen = owners.contains(sites_.main) ? sites_.main : owners.begin()->first;
    if (chosen != sites_.main && chosen != 0 && owners.size() > 1) fail_ambiguous(name, owners);
    Taps taps;
    for (const Site* site : uses) {
      if (owner(site) == chosen) taps.push_back(tap(*site, site->variable, path));
    }
    return taps;
  }

  /// After the line's assignments of it, or else as the line begins.
  [[nodiscard]] Taps value_at(const std::string& name, std::string_view path,
                              std::string_view place) const {
    const SiteList uses = sites_named(name);
    const SiteList line = sites_at(place);
    Taps taps;
    const Site* nearest = nullptr;
    for (const Site* site : uses) {
      const bool on_line = site->line == line[0]->line;
      if (on_line && assigns(*site)) taps.push_back(tap(*site, site->variable, path));
      const bool in_reach =
          sites_.is_global(site->variable)
              ? sites_.program.usage[line[0]->function].globals.contains(site->variable)
              : site->function == line[0]->function && site < line[0];
      if (on_line || (in_reach && (nearest == nullptr || site < line[0]))) nearest = site;
    }
    if (!taps.empty()) return taps;
    if (nearest == nullptr) {
      throw Failure(Code::invalid_option, fmt::format("'{}' has no value at this line", name),
                    sites_.lines[line[0]->line]);
    }
    return {tap(nearest->line == line[0]->line ? *nearest : *line[0], nearest->variable, path)};
  }

 private:
  [[nodiscard]] std::uint32_t position(const Site& site) const {
    return sites_.program.binary.position(*site.instruction);
  }

  static std::vector<int> run_of(int first, int count) {
    std::vector<int> words(count);
    std::ranges::iota(words, first);
    return words;
  }

  /// `path` is members, elements and a swizzle, such as `[0].normal.xy`.
  [[nodiscard]] Shown::Tap tap(const Site& site, Id id, std::string_view path) const {
    const DataType* type = &sites_.type(id);
    std::vector<int> words = run_of(0, type->size);
    while (!path.empty()) {
      const std::string_view step = path.substr(0, path.find_first_of(".[", 1));
      path.remove_prefix(step.size());
      if (type->kind == DataType::Kind::vector && step[0] == '.' && path.empty()) {
        words = swizzle(*type, words[0], step);
        break;
      }
      const DataType::Part part = type->part(part_named(*type, step));
      type = part.type;
      words = run_of(words[0] + part.offset, type->size);
    }
    if (!is_drawable(*type)) {
      throw Failure(Code::invalid_option,
                    fmt::format("only a number or a vector can be drawn, and this is a {}; name a "
                                "part of it, as in NAME.member or NAME[0]",
                                spell_type(sites_, *type)));
    }
    return {position(site), id, words, type->scalar == ir::ScalarKind::unsigned_integer};
  }

  [[nodiscard]] int part_named(const DataType& type, std::string_view step) const {
    for (int i = 0; i < type.length; ++i) {
      const bool is_record = type.kind == DataType::Kind::record;
      if (step == (is_record ? "." + sites_.program.binary.member_name(type.id, i)
                             : fmt::format("[{}]", i))) {
        return i;
      }
    }
    fail_part(type, step);
  }

  [[nodiscard]] std::vector<int> swizzle(const DataType& type, int first,
                                         std::string_view step) const {
    std::vector<int> words;
    for (const char letter : step.substr(1)) {
      const std::size_t found = std::string_view("xyzwrgbastpq").find(letter);
      const auto component = static_cast<int>(found % 4);
      if (found == std::string_view::npos || component >= type.length) fail_part(type, step);
      words.push_back(first + component);
    }
    if (words.empty()) fail_part(type, step);
    return words;
  }

  [[noreturn]] void fail_part(const DataType& type, std::string_view step) const {
    throw Failure(Code::invalid_option,
                  fmt::format("a {} has no '{}'", spell_type(sites_, type), step));
  }

  [[noreturn]] void fail_ambiguous(const std::string& name,
                                   const std::map<Id, const Site*>& owners) const {
    std::vector<std::string> choices;
    for (const auto& [function, site] : owners) {
      if (site->line < 0) continue;
      const SourceLocation& line = sites_.lines[site->line];
      choices.push_back(fmt::format("{}@{}{} in {}", name,
                                    line.file == main_file() ? "" : line.file + ":", line.line,
                                    sites_.name(function)));
    }
    throw Failure(Code::invalid_option, fmt::format("several functions have a '{}'; choose {}",
                                                    name, fmt::join(choices, ", ")));
  }

  [[nodiscard]] SiteList sites_named(const std::string& name) const {
    SiteList found;
    std::set<std::string> known;
    for (const Site& site : sites_.all) {
      const std::string own = site.variable != 0 ? sites_.name(site.variable) : "";
      if (own.empty() || sites_.type(site.variable).kind == DataType::Kind::sampler) continue;
      if (own == name) found.push_back(&site);
      if (site.line >= 0) known.insert(own);
    }
    if (!found.empty()) return found;
    const auto nearest = nearest_name(name, std::vector(known.begin(), known.end()));
    throw Failure(Code::unknown_name,
                  fmt::format("there is no variable '{}'{}; the names are: {}", name,
                              nearest ? fmt::format(" (did you mean '{}'?)", *nearest) : "",
                              fmt::join(known, ", ")));
  }

  [[nodiscard]] std::string main_file() const {
    for (const Site& site : sites_.all) {
      if (site.function == sites_.main && site.line >= 0) return sites_.lines[site.line].file;
    }
    return sites_.lines.empty() ? "" : sites_.lines.back().file;
  }

  /// A file may be named without its folders, and a saved Shadertoy's tab by itself.
  [[nodiscard]] SiteList sites_at(std::string_view place) const {
    const std::size_t colon = place.rfind(':');
    const std::optional<int> number = whole_number(place.substr(colon + 1));
    if (!number)
      throw Failure(Code::invalid_option, fmt::format("'{}' is not a LINE or FILE:LINE", place));
    const std::string file =
        colon == place.npos ? main_file() : std::string(place.substr(0, colon));
    SiteList found;
    for (const Site& site : sites_.all) {
      if (site.line < 0 || site.kind == Kind::iteration || site.kind == Kind::loop_end) continue;
      const SourceLocation& line = sites_.lines[site.line];
      if (line.line == *number && (line.file == file || line.file.ends_with("/" + file) ||
                                   line.file.ends_with("(" + file + ")"))) {
        found.push_back(&site);
      }
    }
    if (found.empty())
      throw Failure(Code::invalid_option,
                    fmt::format("no code runs on line {} of '{}'", *number, file));
    return found;
  }

  const Sites& sites_;
};

}  // namespace

Shown find_shown(const Sites& sites, const std::string& what) {
  const Finder finder(sites);
  if (what == "@cost") return {.kind = Shown::Kind::cost};
  if (what == "@nan") return {.kind = Shown::Kind::nan, .taps = finder.risky_values()};
  const std::size_t at = what.find('@');
  const std::size_t colon = what.rfind(':');
  if (whole_number(what) || (colon != what.npos && (at == 0 || at == what.npos))) {
    return {.taps = finder.line_value(what)};
  }
  if (at == 0)
    throw Failure(Code::invalid_option,
                  fmt::format("'{}' cannot be shown; there are @cost and @nan", what));
  const std::string_view whole = std::string_view(what).substr(0, at);
  const std::string name(whole.substr(0, whole.find_first_of(".[")));
  const std::string_view path = whole.substr(name.size());
  if (at == what.npos) return {.taps = finder.last_value(name, path)};
  return {.taps = finder.value_at(name, path, std::string_view(what).substr(at + 1))};
}

}  // namespace whorl::debug

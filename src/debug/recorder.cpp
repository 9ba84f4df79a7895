#include "debug/recorder.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.h"

namespace whorl::debug {
namespace {

using Kind = Site::Kind;

/// It ends a loop that never would, since the interpreter has no limit of its own.
constexpr std::int64_t most_steps = 50'000'000;

bool is_reported(const Sites& sites, const Site& site) {
  if (site.variable == 0 || site.line < 0 || site.continued) return false;
  return (site.kind != Kind::load || sites.is_global(site.variable)) &&
         !sites.name(site.variable).empty();
}

}  // namespace

Recorder::Recorder(const Sites& sites, const ProbeOptions& options)
    : sites_(sites),
      records_(sites.all.size()),
      repeats_(sites.all.size()),
      is_set_(sites.program.binary.id_bound()),
      assigned_(is_set_.size()),
      listed_(sites.all.size()) {
  for (std::size_t i = 0; i < sites.all.size(); ++i) {
    by_instruction_.emplace(sites.all[i].instruction, i);
  }
  for (const Id global : sites.program.usage.whole().globals) {
    const Instruction& variable = sites.program.binary[global];
    if (spv::StorageClass(variable[2]) == spv::StorageClass::Private &&
        variable.operands.size() == 3) {
      is_set_[global].resize(sites.type(global).size);
    }
  }
  for (const auto& turn : options.turns) {
    choose(Kind::loop, turn.second, fmt::format("'for' or 'while' on line {}", turn.first),
           [&](const Site& site) { return sites.lines[site.line].line == turn.first; });
  }
  for (const auto& call : options.calls) {
    choose(Kind::enter, call.second, fmt::format("function '{}' in use", call.first),
           [&](const Site& site) { return sites.name(site.function) == call.first; });
  }
}

void Recorder::choose(Kind kind, std::int64_t ordinal, const std::string& what,
                      const std::function<bool(const Site&)>& matches) {
  if (ordinal < 1) throw Failure(Code::invalid_option, "turns and calls count from 1");
  // The shader's own file comes after what it includes.
  for (std::size_t i = sites_.all.size(); i-- > 0;) {
    const Site& site = sites_.all[i];
    if (site.kind != kind || site.line < 0 || !matches(site)) continue;
    repeats_[i].chosen_ordinal = ordinal;
    return;
  }
  throw Failure(Code::unknown_name, fmt::format("the shader has no {}", what));
}

/// A site's words are its indices, its operands, and then its value if it has one.
void Recorder::trace(const Instruction& instruction, bool before) {
  const auto [first, last] = by_instruction_.equal_range(&instruction);
  for (auto entry = first; entry != last; ++entry) {
    const Site& site = sites_.all[entry->second];
    if ((site.kind == Kind::call) != before) continue;
    ir::Values values;
    const auto add = [&](const ir::Values& more) {
      std::copy_n(more.begin(), std::min<std::size_t>(more.size(), most_words),
                  std::back_inserter(values));
    };
    for (const Id id : site.indices) add(read(id));
    for (const Id id : site.operands) add(read(id));
    if (site.result != 0 && site.line >= 0) add(read(site.result));
    if (is_reported(sites_, site))
      add(read(site.variable, std::span(site.indices).first(site.depth)));
    builder().trace(entry->second, std::move(values));
  }
}

void Recorder::decode(const Site& site, Words words, Reading& reading) const {
  const auto take = [&](int count) {
    const Words taken = words.first(std::min(count, most_words));
    words = words.subspan(taken.size());
    return taken;
  };
  reading.indices = words.first(site.indices.size());
  words = words.subspan(site.indices.size());
  reading.operands.clear();
  for (const Id id : site.operands) {
    reading.operands.push_back({&sites_.type(id), take(sites_.type(id).size)});
  }
  reading.value = {};
  if (words.empty()) return;
  const DataType* type = &sites_.type(site.result != 0 ? site.result : site.variable);
  for (const std::uint32_t index : reading.indices.first(site.depth)) {
    type = type->part(static_cast<std::int32_t>(index)).type;
  }
  reading.value = {type, words};
}

void Recorder::observe(const cpu::Sighting& sighting) {
  const Site& site = sites_.all[sighting.site];
  if (++steps_ > most_steps) {
    throw Failure(
        Code::limit,
        fmt::format("this pixel takes more than the probe's limit of {} steps", most_steps),
        site.line >= 0 ? std::optional(sites_.lines[site.line]) : std::nullopt);
  }
  if (!sighting.here || discarded_) return;
  decode(site, sighting.words, now_);
  follow_flow(sighting.site);
  follow_memory(sighting.site);
  discarded_ = site.kind == Kind::discard;
  if (site.line < 0) return;
  check(sighting.site, sighting.whole_quad);
  const Activation& activation = stack_.back();
  if (!activation.recording || site.kind == Kind::load) return;
  Record& record = records_[sighting.site];
  record.present = site.kind != Kind::parameter || is_set_[site.variable].empty() ||
                   std::ranges::contains(is_set_[site.variable], 1);
  record.words.assign(sighting.words.begin(), sighting.words.end());
  record.owner = activation.site;
  record.ordinal = activation.ordinal;
}

void Recorder::follow_flow(std::size_t index) {
  const Kind kind = sites_.all[index].kind;
  if (kind == Kind::enter || kind == Kind::loop) activate(index);
  if (kind == Kind::enter) advance(++repeats_[index].count);
  if (kind == Kind::iteration) advance(stack_.back().ordinal + 1);
  if (kind == Kind::loop_end) stack_.pop_back();
  if (kind != Kind::called) return;
  while (sites_.all[stack_.back().site].kind == Kind::loop) stack_.pop_back();
  stack_.pop_back();
}

void Recorder::activate(std::size_t index) {
  const Activation outer = stack_.back();
  Repeat& repeat = repeats_[index];
  const bool reportable = outer.recording && (outer.chosen || !repeat.pinned);
  stack_.push_back({index, 0, reportable, reportable && repeat.chosen_ordinal == 0, outer.chosen});
  if (!reportable || sites_.all[index].kind != Kind::loop) return;
  for (std::size_t i = index; i < sites_.all[index].end; ++i) records_[i].present = false;
  repeat.count = repeat.reported = 0;
  records_[index].present = true;
}

/// Begins a call or an iteration of the innermost activation.
void Recorder::advance(std::int64_t ordinal) {
  Activation& activation = stack_.back();
  const Site& site = sites_.all[activation.site];
  Repeat& repeat = repeats_[activation.site];
  const bool within_chosen = stack_.end()[-2].chosen;
  activation.ordinal = ordinal;
  if (activation.reportable && site.kind == Kind::loop) repeat.count = ordinal;
  activation.recording =
      activation.reportable && (repeat.chosen_ordinal != 0 ? ordinal == repeat.chosen_ordinal
                                                           : within_chosen || !repeat.pinned);
  activation.chosen = activation.recording && (within_chosen || repeat.chosen_ordinal != 0);
  if (!activation.recording) return;
  repeat.reported = ordinal;
  if (activation.chosen) {
    for (const Activation& around : stack_) repeats_[around.site].pinned = true;
  }
  if (site.kind != Kind::enter) return;
  for (std::size_t i = activation.site; i < site.end; ++i) records_[i].present = false;
}

std::string Recorder::name_of(const Site& site, const Reading& reading) const {
  if (site.variable != 0)
    return spell_path(sites_, site.variable, reading.indices.first(site.depth));
  if (site.kind == Kind::operation)
    return spell_operation(sites_, *site.instruction, reading.operands);
  if (site.kind == Kind::called) return sites_.name((*site.instruction)[2]) + "()";
  return site.kind == Kind::condition ? "condition" : "return";
}

ProbeValue Recorder::value_of(const Site& site, const Reading& reading) const {
  using enum ProbeValue::Kind;
  if (site.kind == Kind::discard) return {discard, "discard"};
  const ProbeValue::Kind computed = is_lookup(site.instruction->op) ? texture : derivative;
  const std::map<Kind, ProbeValue::Kind> kinds = {
      {Kind::load, input},        {Kind::parameter, parameter}, {Kind::store, assignment},
      {Kind::called, call},       {Kind::condition, condition}, {Kind::returned, returned},
      {Kind::operation, computed}};
  return {kinds.at(site.kind), name_of(site, reading), spell_type(sites_, *reading.value.type),
          spell_value(sites_, reading.value), numbers_of(reading.value)};
}

void Recorder::report_site(std::size_t index, ProbeLine& line) const {
  const Site& site = sites_.all[index];
  const Record& record = records_[index];
  if (site.kind == Kind::loop || site.kind == Kind::enter) {
    line.repeats.push_back({.count = repeats_[index].count, .reported = repeats_[index].reported});
    if (site.kind == Kind::enter) line.repeats.back().function = sites_.name(site.function);
    return;
  }
  const spv::Op op = site.instruction->op;
  if (site.kind == Kind::operation && !is_lookup(op) && !is_derivative(op)) return;
  Reading reading;
  decode(site, record.words, reading);
  if (reading.value.type == nullptr && site.kind != Kind::discard) return;
  line.values.push_back(value_of(site, reading));
  if (record.ordinal != repeats_[record.owner].reported) {
    line.values.back().earlier_turn = record.ordinal;
  }
}

void Recorder::report(Probe& probe) const {
  std::map<std::string, std::size_t> files;
  std::map<std::pair<std::size_t, int>, ProbeLine> lines;
  for (std::size_t i = 0; i < records_.size(); ++i) {
    const Site& site = sites_.all[i];
    if (site.line < 0) continue;
    const SourceLocation& location = sites_.lines[site.line];
    if (const Repeat& repeat = repeats_[i]; repeat.chosen_ordinal != 0 && !repeat.pinned) {
      throw Failure(Code::invalid_option,
                    fmt::format("for this pixel, {} {} does not come: the count is {}",
                                site.kind == Kind::loop ? "turn" : "call", repeat.chosen_ordinal,
                                repeat.count),
                    location);
    }
    if (!records_[i].present) continue;
    const std::size_t file = files.try_emplace(location.file, files.size()).first->second;
    report_site(i, lines.try_emplace({file, location.line}, ProbeLine{location}).first->second);
  }
  for (auto& [place, line] : lines) {
    if (!line.values.empty() || !line.repeats.empty()) probe.lines.push_back(std::move(line));
  }
  probe.inputs = inputs_;
  probe.findings = findings_;
}

}  // namespace whorl::debug

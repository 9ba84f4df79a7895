#include "debug/recorder.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "debug/hazards.h"

namespace whorl::debug {
namespace {

using enum spv::Op;
using Kind = Site::Kind;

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
    repeats_[i].wanted = ordinal;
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
  const Frame& frame = frames_.back();
  if (!frame.recording || site.kind == Kind::load) return;
  Record& record = records_[sighting.site];
  record.present = site.kind != Kind::parameter || is_set_[site.variable].empty() ||
                   std::ranges::count(is_set_[site.variable], 1) > 0;
  record.words.assign(sighting.words.begin(), sighting.words.end());
  record.frame = frame.site;
  record.ordinal = frame.ordinal;
}

void Recorder::follow_flow(std::size_t index) {
  const Kind kind = sites_.all[index].kind;
  if (kind == Kind::enter || kind == Kind::loop) begin_frame(index);
  if (kind == Kind::enter) advance(++repeats_[index].count);
  if (kind == Kind::turn) advance(frames_.back().ordinal + 1);
  if (kind == Kind::loop_end) frames_.pop_back();
  if (kind != Kind::called) return;
  while (sites_.all[frames_.back().site].kind == Kind::loop) frames_.pop_back();
  frames_.pop_back();
}

void Recorder::begin_frame(std::size_t index) {
  const Frame outer = frames_.back();
  Repeat& repeat = repeats_[index];
  const bool open = outer.recording && (outer.chosen || !repeat.pinned);
  frames_.push_back({index, 0, open, open && repeat.wanted == 0, outer.chosen});
  if (!open || sites_.all[index].kind != Kind::loop) return;
  for (std::size_t i = index; i < sites_.all[index].end; ++i) records_[i].present = false;
  repeat.count = repeat.reported = 0;
  records_[index].present = true;
}

/// Begins a call or a turn of the innermost frame.
void Recorder::advance(std::int64_t ordinal) {
  Frame& frame = frames_.back();
  const Site& site = sites_.all[frame.site];
  Repeat& repeat = repeats_[frame.site];
  const bool within_chosen = frames_.end()[-2].chosen;
  frame.ordinal = ordinal;
  if (frame.open && site.kind == Kind::loop) repeat.count = ordinal;
  frame.recording = frame.open && (repeat.wanted != 0 ? ordinal == repeat.wanted
                                                      : within_chosen || !repeat.pinned);
  frame.chosen = frame.recording && (within_chosen || repeat.wanted != 0);
  if (!frame.recording) return;
  repeat.reported = ordinal;
  if (frame.chosen) {
    for (const Frame& around : frames_) repeats_[around.site].pinned = true;
  }
  if (site.kind != Kind::enter) return;
  for (std::size_t i = frame.site; i < site.end; ++i) records_[i].present = false;
}

void Recorder::follow_memory(std::size_t index) {
  const Site& site = sites_.all[index];
  const Instruction& instruction = *site.instruction;
  if (site.kind == Kind::call) last_call_ = &instruction;
  if (site.kind == Kind::called) pass_arguments(instruction, false);
  if (site.kind == Kind::enter) {
    for (const Instruction* next = &instruction + 1; next->op == OpVariable; ++next) {
      const bool has_initialiser = next->operands.size() > 3;
      is_set_[(*next)[1]].assign(has_initialiser ? 0 : sites_.type((*next)[1]).size, 0);
    }
    if (last_call_ != nullptr) pass_arguments(*last_call_, true);
  } else if (site.kind == Kind::operation && instruction.op == OpExtInst) {
    // `modf` and `frexp` write their last operand.
    std::ranges::fill(is_set_[site.operands.back()], 1);
  } else if (site.kind == Kind::load) {
    const std::span<char> set = set_words(site);
    if (site.passes_argument) passed_[instruction[1]].assign(set.begin(), set.end());
    // The next call must not find an `out` argument already set.
    if (sites_.is_argument[site.variable]) std::ranges::fill(set, 0);
    if (!site.passes_argument && !site.speculative && site.line >= 0) check_set(index, set);
  } else if (site.kind == Kind::store) {
    const std::span<char> set = set_words(site);
    std::ranges::fill(set, 1);
    if (site.passes_argument && passed_[instruction[1]].size() == set.size()) {
      std::ranges::copy(passed_[instruction[1]], set.begin());
    }
    if (site.line >= 0) assigned_[site.variable] = true;
  }
}

/// An argument is as unset in the callee as in the caller, and the other way round afterwards.
void Recorder::pass_arguments(const Instruction& call, bool inwards) {
  const auto arguments = call.from(3);
  const Instruction* parameter = &sites_.program.binary[call[2]];
  for (const Id argument : arguments) {
    const Id own = (*++parameter)[1];
    is_set_[inwards ? own : argument] = is_set_[inwards ? argument : own];
  }
}

std::span<char> Recorder::set_words(const Site& site) {
  std::span<char> set = is_set_[site.variable];
  if (set.empty()) return set;
  const DataType* type = &sites_.type(site.variable);
  for (const std::uint32_t index : now_.indices) {
    const DataType::Part part = type->part(static_cast<std::int32_t>(index));
    type = part.type;
    set = set.subspan(part.offset, type->size);
  }
  return set;
}

/// A swizzle reads only its own components. A struct or array may be copied while partly unset.
void Recorder::check_set(std::size_t index, std::span<const char> set) {
  if (std::ranges::count(set, 0) == 0) return;
  const Site& site = sites_.all[index];
  const Instruction& load = *site.instruction;
  const Instruction& next = *(&load + 1);
  if (next.op == OpVectorShuffle && next[2] == load[1]) {
    const auto is_set = [&](std::uint32_t component) { return set[component] != 0; };
    if (next[3] != load[1] || std::ranges::all_of(next.from(4), is_set)) return;
  }
  const bool partly = std::ranges::count(set, 1) > 0;
  const DataType::Kind kind = sites_.type(load[1]).kind;
  if (partly && (kind == DataType::Kind::record || kind == DataType::Kind::array)) return;
  if (sites_.name(site.variable).empty()) return;
  flag(index, [&] {
    return fmt::format("{}'{}' is read before it is set; Whorl reads 0",
                       partly || site.depth < site.indices.size() ? "part of " : "",
                       name_of(site, now_));
  });
}

void Recorder::check(std::size_t index, bool whole_quad) {
  const Site& site = sites_.all[index];
  const Instruction& instruction = *site.instruction;
  const DataType* type = site.variable != 0 ? &sites_.type(site.variable) : nullptr;
  for (const std::uint32_t word : now_.indices) {
    const auto place = static_cast<std::int32_t>(word);
    if (place < 0 || place >= type->length) {
      flag(index, [&] {
        return fmt::format("{}: the index is outside 0 to {}; Whorl takes the nearest",
                           spell_path(sites_, site.variable, now_.indices), type->length - 1);
      });
    }
    type = type->part(place).type;
  }
  if (site.kind == Kind::operation) {
    std::string_view reason = hazard_of(instruction, now_.operands);
    if (is_derivative(instruction.op) && !whole_quad) reason = "a neighbouring pixel is not here";
    if (!reason.empty()) {
      flag(index, [&] {
        return fmt::format("{}: {}; Whorl gives {}", name_of(site, now_), reason,
                           spell_value(sites_, now_.value));
      });
    }
  }
  if (site.kind == Kind::returned && sites_.program.binary[site.result].op == OpUndef) {
    flag(index, [&] {
      return fmt::format("'{}' ends without a return; Whorl gives 0", sites_.name(site.function));
    });
  }
  if (now_.value.type == nullptr) return;
  check_finite(site);
  if (site.kind != Kind::load || assigned_[site.variable] || listed_[index]) return;
  listed_[index] = true;
  if (now_.value.type->kind == DataType::Kind::sampler) return;
  ProbeValue input = value_of(site, now_);
  if (std::ranges::count(inputs_, input.name, &ProbeValue::name) == 0) inputs_.push_back(input);
}

void Recorder::check_finite(const Site& site) {
  if (!any_real(now_.value, [](float x) { return !std::isfinite(x); })) return;
  const auto note = [&](ProbeFinding::Kind kind, bool (*test)(float)) {
    if (!any_real(now_.value, test) || !found_.insert(kind).second) return;
    findings_.push_back(
        {kind, sites_.lines[site.line],
         fmt::format("{} = {}", name_of(site, now_), spell_value(sites_, now_.value))});
  };
  note(ProbeFinding::Kind::first_infinity, [](float x) { return std::isinf(x); });
  note(ProbeFinding::Kind::first_nan, [](float x) { return std::isnan(x); });
}

void Recorder::flag(std::size_t index, const std::function<std::string()>& message) {
  const auto [entry, is_new] = flagged_.try_emplace(index, findings_.size());
  if (is_new) {
    findings_.push_back(
        {ProbeFinding::Kind::undefined, sites_.lines[sites_.all[index].line], message(), 0});
  }
  ++findings_[entry->second].count;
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
  if (record.ordinal != repeats_[record.frame].reported) {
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
    if (const Repeat& repeat = repeats_[i]; repeat.wanted != 0 && !repeat.pinned) {
      throw Failure(
          Code::invalid_option,
          fmt::format("for this pixel, {} {} does not come: the count is {}",
                      site.kind == Kind::loop ? "turn" : "call", repeat.wanted, repeat.count),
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

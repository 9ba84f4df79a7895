// The recorder's checks: variables that are read before they are set, undefined results and NaNs.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "debug/hazards.h"
#include "debug/recorder.h"

namespace whorl::debug {

void Recorder::follow_memory(std::size_t index) {
  const Site& site = sites_.all[index];
  const Instruction& instruction = *site.instruction;
  if (site.kind == Site::Kind::call) last_call_ = &instruction;
  if (site.kind == Site::Kind::called) pass_arguments(instruction, false);
  if (site.kind == Site::Kind::enter) {
    for (const Instruction* next = &instruction + 1; next->op == spv::Op::OpVariable; ++next) {
      const bool has_initialiser = next->operands.size() > 3;
      is_set_[(*next)[1]].assign(has_initialiser ? 0 : sites_.type((*next)[1]).size, 0);
    }
    if (last_call_ != nullptr) pass_arguments(*last_call_, true);
  } else if (site.kind == Site::Kind::operation && instruction.op == spv::Op::OpExtInst) {
    // `modf` and `frexp` write their last operand.
    std::ranges::fill(is_set_[site.operands.back()], 1);
  } else if (site.kind == Site::Kind::load) {
    const std::span<char> set = set_words(site);
    if (site.passes_argument) passed_[instruction[1]].assign(set.begin(), set.end());
    // The next call must not find an `out` argument already set.
    if (sites_.is_argument[site.variable]) std::ranges::fill(set, 0);
    if (!site.passes_argument && !site.speculative && site.line >= 0) check_set(index, set);
  } else if (site.kind == Site::Kind::store) {
    const std::span<char> set = set_words(site);
    std::ranges::fill(set, 1);
    if (site.passes_argument && passed_[instruction[1]].size() == set.size()) {
      std::ranges::copy(passed_[instruction[1]], set.begin());
    }
    if (site.line >= 0) assigned_[site.variable] = true;
  }
}

/// Copies which words are set from the arguments to the parameters, or back again after the call.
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
  if (!std::ranges::contains(set, 0)) return;
  const Site& site = sites_.all[index];
  const Instruction& load = *site.instruction;
  const Instruction& next = *(&load + 1);
  if (next.op == spv::Op::OpVectorShuffle && next[2] == load[1]) {
    const auto is_set = [&](std::uint32_t component) { return set[component] != 0; };
    if (next[3] != load[1] || std::ranges::all_of(next.from(4), is_set)) return;
  }
  const bool partly = std::ranges::contains(set, 1);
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
  if (site.kind == Site::Kind::operation) {
    std::string_view reason = hazard_of(instruction, now_.operands);
    if (is_derivative(instruction.op) && !whole_quad) reason = "a neighbouring pixel is not here";
    if (!reason.empty()) {
      flag(index, [&] {
        return fmt::format("{}: {}; Whorl gives {}", name_of(site, now_), reason,
                           spell_value(sites_, now_.value));
      });
    }
  }
  if (site.kind == Site::Kind::returned &&
      sites_.program.binary[site.result].op == spv::Op::OpUndef) {
    flag(index, [&] {
      return fmt::format("'{}' ends without a return; Whorl gives 0", sites_.name(site.function));
    });
  }
  if (now_.value.type == nullptr) return;
  check_finite(site);
  if (site.kind != Site::Kind::load || assigned_[site.variable] || listed_[index]) return;
  listed_[index] = true;
  if (now_.value.type->kind == DataType::Kind::sampler) return;
  ProbeValue input = value_of(site, now_);
  if (!std::ranges::contains(inputs_, input.name, &ProbeValue::name)) inputs_.push_back(input);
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

}  // namespace whorl::debug

#pragma once

// Ways to look over the statement tree.

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "ir/ir.h"

namespace whorl::ir {

/// Joins lambdas into one visitor.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

/// The block within an If, Scope or Loop; otherwise null.
const Block* body_of(const Statement& statement);
Block* body_of(Statement& statement);

/// The jump that repeats a loop, or null if it never repeats.
const Jump* repeat_of(const Loop& loop);

/// Visits statements at every depth, each before those within it.
void for_each_statement(std::span<const Statement> block,
                        const std::function<void(const Statement&)>& visit);

template <typename Kind, typename Visit>
void for_each(std::span<const Statement> block, Visit visit) {
  for_each_statement(block, [&](const Statement& statement) {
    if (const auto* found = std::get_if<Kind>(&statement)) visit(*found);
  });
}

template <typename Kind>
bool contains(std::span<const Statement> block) {
  bool found = false;
  for_each<Kind>(block, [&](const Kind&) { found = true; });
  return found;
}

/// Visits each operand of a SampleRequest, which may be const or not.
template <typename Request, typename Visit>
void for_each_sample_operand(Request& request, Visit visit) {
  for (auto* value : {&request.sampler, &request.level, &request.reference}) visit(*value);
  for (auto* list : {&request.coordinates, &request.offset, &request.along_x, &request.along_y}) {
    for (auto& value : *list) visit(value);
  }
}

/// Visits the values that a statement itself reads.
void for_each_operand(const Module& module, const Statement& statement,
                      const std::function<void(Value)>& visit);

/// The values that a statement defines: for a Loop, its parameters.
std::span<const Value> results_of(const Statement& statement);

/// Visits each way in which a value is handed on unchanged: by a jump, into a loop, or into or out
/// of a call.
void for_each_handover(const Module& module,
                       const std::function<void(Value receiver, Value given)>& visit);

/// Keeps only these functions, in this order, and brings the calls up to date.
void reorder_functions(Module& module, const std::vector<FunctionId>& order);

/// The size of the code, in simple vector instructions.
std::int64_t cost_of(const Module& module);
std::int64_t cost_of(const Module& module, const Statement& statement);
std::int64_t cost_of(const Module& module, std::span<const Statement> block);

/// By function, the size that it would have with every call inlined.
std::vector<double> costs_with_calls(const Module& module);

/// The per-frame values that any statement depends on, each after its operands.
Values needed_per_frame_values(const Module& module);

}  // namespace whorl::ir

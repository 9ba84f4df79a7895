#include "backend/gpu/emit/placement.h"

#include <algorithm>
#include <climits>
#include <map>
#include <ranges>
#include <utility>

#include "ir/walk.h"

namespace whorl::gpu {

namespace {

/// The first and last of the entry function's statements that need something.
struct Uses {
  int first = INT_MAX;
  int last = -1;

  void add(const Uses& more) { *this = {std::min(first, more.first), std::max(last, more.last)}; }
};

class Placer {
 public:
  explicit Placer(const ir::Module& module) : module_(module) {}

  Placement place() {
    number(module_[ir::FunctionId::entry].scope.body, -1);
    for (std::size_t i = 1; i < module_.functions.size(); ++i) {
      const Uses calls = functions_[ir::FunctionId(i)];
      for_each_statement(module_.functions[i].scope.body,
                         [&](const ir::Statement& statement) { note(statement, calls); });
    }
    // A table is made after its last entry, and so before anything that reads it.
    std::multimap<ir::Value, std::uint32_t> tables_after;
    const ir::Values values = needed_per_frame_values(module_);
    Placement placement;
    for (const ir::Value value : values | std::views::reverse) {
      for (const std::uint32_t table : std::exchange(new_tables_, {})) {
        tables_after.emplace(std::ranges::max(module_.table(table)), table);
      }
      for (auto [next, end] = tables_after.equal_range(value); next != end; ++next) {
        const Uses uses = tables_[next->second];
        for (const ir::Value entry : module_.table(next->second)) values_[entry].add(uses);
        placement[place_for(uses)].emplace_back(TableId{next->second});
      }
      const Uses uses = values_[value];
      note(ir::Compute{value}, uses);
      if (traits(module_[value].op).arity > 0) placement[place_for(uses)].emplace_back(value);
    }
    for (auto& [statement, list] : placement) std::ranges::reverse(list);
    return placement;
  }

 private:
  struct Site {
    const ir::Statement* statement;
    int parent;
    int last_within;
  };

  void number(const ir::Block& block, int parent) {
    for (const ir::Statement& statement : block) {
      const int index = static_cast<int>(sites_.size());
      sites_.push_back({&statement, parent, index});
      note(statement, {index, index});
      if (const ir::Block* body = body_of(statement)) number(*body, index);
      sites_[index].last_within = static_cast<int>(sites_.size()) - 1;
    }
  }

  void note(const ir::Statement& statement, Uses uses) {
    for_each_operand(module_, statement, [&](ir::Value value) { values_[value].add(uses); });
    if (const auto* call = std::get_if<ir::Call>(&statement)) functions_[call->callee].add(uses);
    const auto* compute = std::get_if<ir::Compute>(&statement);
    if (compute == nullptr || module_[compute->value].op != ir::Op::lookup) return;
    const std::uint32_t table = module_[compute->value].bits;
    if (tables_[table].last < 0) new_tables_.push_back(table);
    tables_[table].add(uses);
  }

  [[nodiscard]] const ir::Statement* place_for(Uses uses) const {
    int chosen = uses.first;
    for (int outer = sites_.at(chosen).parent; outer >= 0; outer = sites_[outer].parent) {
      const Site& site = sites_[outer];
      if (site.last_within < uses.last || std::holds_alternative<ir::Loop>(*site.statement)) {
        chosen = outer;
      }
    }
    return sites_[chosen].statement;
  }

  const ir::Module& module_;
  std::vector<Site> sites_;  ///< Each before those within it.
  ir::IdMap<ir::Value, Uses> values_;
  ir::IdMap<ir::FunctionId, Uses> functions_;
  ir::IdMap<std::uint32_t, Uses> tables_;
  std::vector<std::uint32_t> new_tables_;
};

}  // namespace

Placement place_per_frame_values(const ir::Module& module) { return Placer(module).place(); }

}  // namespace whorl::gpu

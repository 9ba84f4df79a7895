#include "debug/debugger.h"

#include <fmt/core.h>

#include "api/budget.h"
#include "api/guarded.h"
#include "api/program_state.h"
#include "api/services.h"

namespace whorl {

Result<Probe> probe(const Program& program, const RenderOptions& render,
                    const ProbeOptions& options) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for(program));
    RenderOptions on_cpu = render;
    on_cpu.backend = Backend::cpu;
    return debug::probe(program.state().graph, on_cpu, api::services_for(program, on_cpu), options);
  });
}

Result<Program> show(const Program& program, const ShowOptions& options) {
  return api::guarded([&] {
    auto state = std::make_shared<Program::State>(program.state());
    state->graph = debug::show(state->graph, options, state->cache.get());
    state->provenance.settings += fmt::format("\n{} {} {} {}", options.what, options.range.low,
                                              options.range.high, options.pass.value_or(""));
    return Program(std::move(state));
  });
}

Result<float> highest_cost(const Program& program, const RenderOptions& render,
                           const StillTime& time, const std::optional<std::string>& pass) {
  return api::guarded([&] {
    const BudgetScope scope(api::budget_for(program));
    const Program::State& state = program.state();
    return debug::highest_cost(debug::show_plain_cost(state.graph, pass, state.cache.get()), render,
                               api::services_for(program, render), time);
  });
}

}  // namespace whorl

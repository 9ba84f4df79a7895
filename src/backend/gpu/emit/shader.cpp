#include "backend/gpu/emit/shader.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "backend/gpu/emit/lower.h"
#include "backend/gpu/emit/statements.h"
#include "backend/gpu/emit/workload.h"
#include "ir/limits.h"
#include "ir/optimise.h"
#include "ir/passes/canonical_nan.h"
#include "ir/print.h"
#include "ir/spirv/show.h"
#include "ir/spirv/translate.h"
#include "os/float_mode.h"

namespace whorl::gpu {
namespace {

constexpr const char* preamble = R"(#ifdef GL_ARB_derivative_control
#extension GL_ARB_derivative_control : enable
#else
#define dFdxFine dFdx
#define dFdyFine dFdy
#endif
precision highp float;
precision highp int;
uniform ivec2 origin;
uniform vec2 centre;
out vec4 colour;
)";

/// An outer loop is blamed only if it spent much more than any loop within it.
constexpr const char* meter = R"(
layout(std430, binding = 0) coherent buffer Faults { int fault; int two; };
int work_left, most_spent, culprit;

void blame(int spent, int line) {
  if (spent / 2 > most_spent) {
    most_spent = spent;
    culprit = line;
  }
}
)";

/// Once any pixel has failed the rest give up, so an endless loop runs once, not once a pixel.
constexpr const char* start_meter = R"(  work_left = fault == 0 ? {} : -1;
  most_spent = culprit = 0;
)";

/// Once Mesa has cut a loop short it cuts every later one, so testing this one's condition again
/// tells for them all. A compiler can prove such a test of the shader's own loops, and drop it.
constexpr const char* read_meter = R"(  int iterations = 0, wanted = two;
  while (iterations < wanted) ++iterations;
  if (work_left < 0 || iterations != wanted) {{
    atomicCompSwap(fault, 0, 4 * culprit + (iterations == wanted ? {} : {}));
  }}
)";

constexpr const char* main_function = R"(
void main() {{
{}  vec2 at = vec2(ivec2(gl_FragCoord.xy) + origin) + centre;
  vec4 c;
  bool discarded;
  function_0(at.x, at.y, c.r, c.g, c.b, c.a, discarded);
{}  if (discarded) {};
  colour = {};
}}
)";

std::string write_main(const backend::KernelState& state, bool metered) {
  const std::string start = fmt::format(start_meter, work_budget);
  const std::string end = fmt::format(read_meter, static_cast<int>(LoopFault::endless),
                                      static_cast<int>(LoopFault::cut_short));
  return fmt::format(main_function, metered ? start : "", metered ? end : "",
                     state.keep_discarded ? "discard" : "c = vec4(0)",
                     state.target == TexelFormat::rgba8 ? "mix(c, vec4(0), isnan(c))" : "c");
}

std::string write_inputs(const GlslShader& shader) {
  constexpr std::array types = {"sampler2D", "samplerCube", "sampler3D", "sampler2DArray"};
  std::string text;
  for (std::size_t unit = 0; unit < shader.units.size(); ++unit) {
    const auto& [sampler, kind, state] = shader.units[unit];
    text += fmt::format("layout(binding = {}) uniform highp {} {};\n", unit,
                        types.at(std::to_underlying(kind)), sampler_name(sampler));
  }
  if (shader.uniform_words.empty()) return text;
  return text + fmt::format("layout(std140, binding = 0) uniform Words {{ ivec4 words[{}]; }};\n",
                            (shader.uniform_words.size() + 3) / 4);
}

std::vector<SamplerUnit> units_of(const ir::Interface& interface, ir::SamplerStates states) {
  std::vector<SamplerUnit> units;
  for (int i = 0; i < std::ssize(states); ++i) {
    if (states[i]) units.push_back({i, interface.samplers.at(i).kind, *states[i]});
  }
  return units;
}

}  // namespace

std::string glsl_version(bool is_es) { return is_es ? "#version 310 es\n" : "#version 430 core\n"; }

GlslShader generate_glsl(std::span<const std::uint32_t> spirv, const backend::KernelState& state,
                         bool is_es, const std::optional<Listing>& listing) {
  const os::DefaultFloatMode mode;
  const ir::spirv::Program program(spirv);
  const auto instrument = state.shown ? ir::spirv::make_instrument(*state.shown) : nullptr;
  ir::Module module =
      ir::spirv::translate(program, ir::has_mipmaps(state.samplers), instrument.get());
  const auto list = [&](CompilerStage stage) {
    if (listing && listing->stage == stage) listing->receive(ir::to_string(module));
  };
  list(CompilerStage::translated);
  // Constants folded from an unrolled loop would not round as the driver's do in a loop beside it.
  ir::optimise_keeping_loops(module);
  list(CompilerStage::optimised);
  ir::canonicalise_nans(module, state.target == TexelFormat::rgba32f);
  lower(module, program.interface, state.samplers);

  const Workload workload = workload_of(module);
  ir::operation_limit.check(static_cast<std::int64_t>(std::min(workload.size, 1e18)));
  GlslShader shader = {
      .units = units_of(program.interface, state.samplers),
      .metered = workload.iterations >= mesa_iterations || workload.work > work_budget,
      .most_work = std::min<double>(workload.work, work_budget)};
  Expressions expressions(module);
  const auto [functions, depth] = write_functions(module, expressions, shader.metered);
  shader.depth = depth;
  shader.uniform_words = expressions.uniform_words();
  shader.text = glsl_version(is_es) + preamble + write_inputs(shader) + expressions.globals() +
                (shader.metered ? meter : "") + functions + write_main(state, shader.metered);
  if (listing && listing->stage >= CompilerStage::lowered) listing->receive(shader.text);
  return shader;
}

}  // namespace whorl::gpu

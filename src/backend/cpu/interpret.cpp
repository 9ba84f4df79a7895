#include "backend/cpu/interpret.h"

#include <bit>

#include "backend/cpu/bound_inputs.h"
#include "backend/cpu/lowering/lower.h"
#include "ir/interpreter.h"
#include "ir/optimise.h"
#include "ir/samplers.h"
#include "ir/spirv/translate.h"
#include "os/float_mode.h"

namespace whorl::cpu {

std::optional<std::array<float, 4>> interpret(const PixelRun& run, KernelOptions options,
                                              const DrawCall& call) {
  const os::DefaultFloatMode mode;
  options.target = TexelFormat::rgba32f;
  options.keep_discarded = true;
  options.watches_nan = false;
  ir::Module module =
      ir::spirv::translate(run.program, ir::has_mipmaps(options.samplers), run.instrument);
  ir::optimise(module);
  lower(module, run.program.interface, options);

  const BoundInputs inputs(options, call);
  ir::Interpreter interpreter(module, inputs.view());
  const int pixel = run.x % 2 + run.y % 2 * 2;
  std::vector<std::uint32_t> words;
  interpreter.on_trace = [&](const ir::Trace& trace, ir::Interpreter::Mask mask) {
    words.clear();
    for (const ir::Value value : trace.values) words.push_back(interpreter.words(value)[pixel]);
    run.observe({trace.site, (mask >> pixel & 1) != 0, mask == 0b1111, words});
  };
  const std::vector<ir::QuadWords> results = interpreter.shade(run.x & ~1, run.y & ~1);
  if (results.back()[pixel] != 0) return std::nullopt;
  std::array<float, 4> colour = {};
  for (std::size_t i = 0; i < colour.size(); ++i)
    colour[i] = std::bit_cast<float>(results[i][pixel]);
  return colour;
}

}  // namespace whorl::cpu

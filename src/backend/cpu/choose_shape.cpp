#include "backend/cpu/choose_shape.h"

#include <algorithm>

#include "backend/cpu/long_lived.h"
#include "ir/passes/divergence.h"
#include "ir/walk.h"

namespace whorl::cpu {

namespace {

/// A 1280x720 still. Up to here, compiling takes longer than drawing for most shaders.
constexpr std::int64_t most_few_pixels = 1'000'000;
/// Each vector more adds as much again to the code and to its compile time.
constexpr std::int64_t most_interleaved_size = 120'000;
constexpr double assumed_iterations = 10;

// These were tuned on popular Shadertoys, which they bring within 5% of their best interleave. A
// shader's register demand is its size in operations, times the operations that one vector could
// run in each cycle.

/// Below these demands, eight and six vectors fit in the registers.
constexpr double demand_for_eight = 300;
constexpr double demand_for_six = 1000;
/// Above this, a loop spills heavily with AVX2's sixteen registers.
constexpr double demand_that_spills_avx2 = 700;
/// Operations a cycle below which only eight vectors fill the pipes, and above which three do.
constexpr double serial_parallelism = 0.5;
constexpr double ample_parallelism = 1.15;
/// With fewer operations between divergent branches, masks and idle lanes favour fewer vectors.
constexpr double small_demand = 600;
constexpr double branchy_when_small = 25;
constexpr double branchy_when_large = 100;
constexpr double too_branchy_for_six = 60;

/// A guess at where the time goes, with loops counted many times over.
struct Profile {
  double instructions = 0;
  double chain = 0;     ///< Cycles along the longest chain of dependent instructions.
  double branches = 0;  ///< Those that divide the pixels.
  std::int64_t size = 0;
  bool loops = false;
};

class Profiler {
 public:
  explicit Profiler(const ir::Module& module)
      : module_(module),
        varying_(analyse_divergence(module).varying),
        runs_(module.functions.size()) {}

  Profile run() && {
    runs_[0] = 1;
    found_.size = cost_of(module_);
    for (std::size_t i = 0; i < runs_.size(); ++i) {
      measure(module_.functions[i].scope.body, runs_[i]);
    }

    return found_;
  }

 private:
  /// One iteration of a loop or one call of a function, without the loops and calls within it.
  struct Stretch {
    double runs = 0;
    int start = 0;
    int instructions = 0;
  };

  static int latency(ir::Op op) {
    if (traits(op).cost == 0) return 0;
    return op == ir::Op::sqrt   ? 15
           : op == ir::Op::fdiv ? 10
           : reads_memory(op)   ? 20
           : op == ir::Op::fma  ? 4
           : op == ir::Op::fmul ? 3
                                : 2;
  }

  void measure(const ir::Block& body, double runs) {
    const int outer_clock = clock_;
    Stretch stretch{runs, clock_};
    visit(body, stretch);
    found_.instructions += runs * stretch.instructions;

    found_.chain += runs * (clock_ - stretch.start);
    clock_ = outer_clock;
  }

  void visit(const ir::Block& block, Stretch& stretch) {
    for (const ir::Statement& statement : block) {
      if (const auto* compute = std::get_if<ir::Compute>(&statement)) {
        time(compute->value, stretch);
      } else if (const auto* call = std::get_if<ir::Call>(&statement)) {
        runs_[index_of(call->callee)] += stretch.runs;
      } else if (const auto* loop = std::get_if<ir::Loop>(&statement)) {
        found_.loops = true;
        measure(loop->body, std::min(stretch.runs * assumed_iterations, 1e12));
      } else if (const ir::Block* body = body_of(statement)) {
        const auto* branch = std::get_if<ir::If>(&statement);
        if (branch != nullptr && varying_.at(branch->condition)) found_.branches += stretch.runs;
        visit(*body, stretch);
        for (const ir::Value result : results_of(statement)) ready_[result] = clock_;
      }
    }
  }

  void time(ir::Value value, Stretch& stretch) {
    if (!varying_.at(value)) return;
    int start = stretch.start;
    for (const ir::Value operand : module_[value].inputs())
      start = std::max(start, ready_.at(operand));
    ready_[value] = start + latency(module_[value].op);
    clock_ = std::max(clock_, ready_[value]);
    stretch.instructions += traits(module_[value].op).cost;
  }

  const ir::Module& module_;
  ir::IdMap<ir::Value, bool> varying_;
  std::vector<double> runs_;
  ir::IdMap<ir::Value, int> ready_;
  int clock_ = 0;
  Profile found_;
};

/// More vectors fill the gaps in a chain of dependent instructions. They also need more registers,
/// above all for masks, make the code larger, and wait for more pixels in each loop.
int choose_interleave(const Profile& profile, const KernelOptions& options) {
  const double parallel = profile.instructions / std::max(profile.chain, 1.0);
  const double demand = static_cast<double>(profile.size) * std::max(parallel, 1.0);
  const double between_branches = profile.instructions / std::max(profile.branches, 0.01);
  const bool spills = options.isa == Isa::avx2 && profile.loops && demand > demand_that_spills_avx2;
  int vectors = 4;
  if (between_branches < (demand < small_demand ? branchy_when_small : branchy_when_large) ||
      (spills && parallel > ample_parallelism)) {
    vectors = 3;
  } else if (!spills && demand < demand_for_six && between_branches > too_branchy_for_six) {
    vectors = parallel < serial_parallelism && demand < demand_for_eight ? most_vectors : 6;
  }
  while (vectors > 1 && profile.size * vectors > most_interleaved_size) vectors /= 2;
  // In a still of the usual size, a second vector repays its compile time only if there is a loop.
  return draws_few_pixels(options) ? std::min(vectors, profile.loops ? 2 : 1) : vectors;
}

/// Pixels in a square tend to leave a loop together. Otherwise long rows are kinder to memory.
BlockShape arrange(int lanes, int vectors, bool loops) {
  if (!loops) return {lanes, vectors, 1};
  const bool too_tall = 2 * vectors > lanes / 2 && vectors % 2 == 0;
  return too_tall ? BlockShape{lanes, 2, vectors / 2} : BlockShape{lanes, 1, vectors};
}

}  // namespace

bool draws_few_pixels(const KernelOptions& options) {
  return options.expected_pixels <= most_few_pixels;
}

BlockShape choose_shape(const ir::Module& module, const KernelOptions& options) {
  const Profile profile = Profiler(module).run();
  const int vectors = options.interleave != 0         ? options.interleave
                      : find_long_lived(module).any() ? 1
                                                      : choose_interleave(profile, options);
  return arrange(lanes_of(options.isa), vectors, profile.loops);
}

}  // namespace whorl::cpu

#pragma once

#include <map>
#include <set>
#include <vector>

#include "backend/cpu/interpret.h"
#include "debug/spelling.h"
#include "ir/spirv/instrument.h"
#include "whorl/debug.h"

namespace whorl::debug {

/// Traces a shader's sites, and keeps the values that one pixel has at them. A site keeps one set
/// of values however often it runs, and all the values of a function come from the same call.
class Recorder final : public ir::spirv::Instrument {
 public:
  /// `sites` must outlive it. Throws Failure if the options name a loop or function that is not
  /// there.
  Recorder(const Sites& sites, const ProbeOptions& options);

  void before_call(const Instruction& call) override { trace(call, true); }
  void visit(const Instruction& instruction) override { trace(instruction, false); }

  /// Throws Failure past the limit on steps.
  void observe(const cpu::Sighting& sighting);

  /// Fills in the inputs, lines and findings. Throws Failure if a chosen iteration or call never
  /// came.
  void report(Probe& probe) const;

 private:
  using Words = std::span<const std::uint32_t>;

  /// A site's traced words, split into their parts.
  struct Reading {
    Words indices;
    std::vector<Datum> operands;
    Datum value;
  };
  /// What is kept of a site for the report.
  struct Record {
    bool present = false;
    std::vector<std::uint32_t> words;
    std::size_t owner = 0;     ///< The site of the function or loop around it.
    std::int64_t ordinal = 0;  ///< Which call or iteration of that one it is from.
  };
  /// How often a function or a loop has run, and which run is to be reported.
  struct Repeat {
    std::int64_t chosen_ordinal = 0;  ///< 0 where the user has not chosen one.
    std::int64_t count = 0;
    std::int64_t reported = 0;
    bool pinned = false;  ///< It holds a chosen run, which later ones must not replace.
  };
  /// A function or a loop that is running.
  struct Activation {
    std::size_t site = 0;
    std::int64_t ordinal = 0;
    bool reportable = true;  ///< This run of a loop may be reported.
    bool recording = true;   ///< The current call or iteration is being kept.
    bool chosen = false;     ///< It is, or lies within, a chosen call or iteration.
  };

  void trace(const Instruction& instruction, bool before);
  void choose(Site::Kind kind, std::int64_t ordinal, const std::string& what,
              const std::function<bool(const Site&)>& matches);
  void decode(const Site& site, Words words, Reading& reading) const;

  void follow_flow(std::size_t index);
  void activate(std::size_t index);
  void advance(std::int64_t ordinal);

  void follow_memory(std::size_t index);
  void pass_arguments(const Instruction& call, bool inwards);
  std::span<char> set_words(const Site& site);
  void check_set(std::size_t index, std::span<const char> set);

  void check(std::size_t index, bool whole_quad);
  void check_finite(const Site& site);
  void flag(std::size_t index, const std::function<std::string()>& message);

  [[nodiscard]] std::string name_of(const Site& site, const Reading& reading) const;
  [[nodiscard]] ProbeValue value_of(const Site& site, const Reading& reading) const;
  void report_site(std::size_t index, ProbeLine& line) const;

  const Sites& sites_;
  std::multimap<const Instruction*, std::size_t> by_instruction_;
  std::vector<Record> records_;  ///< By site.
  std::vector<Repeat> repeats_;  ///< By site.
  std::vector<Activation> stack_ = {{}};
  Reading now_;
  std::int64_t steps_ = 0;
  bool discarded_ = false;

  std::vector<std::vector<char>> is_set_;   ///< By variable and word. Empty if it is always set.
  std::map<Id, std::vector<char>> passed_;  ///< The same, for loads that pass an argument.
  const Instruction* last_call_ = nullptr;
  std::vector<bool> assigned_;  ///< By variable: the author's own code has written it.
  std::vector<bool> listed_;    ///< By site: its input is in `inputs_`.

  std::vector<ProbeValue> inputs_;
  std::vector<ProbeFinding> findings_;
  std::map<std::size_t, std::size_t> flagged_;  ///< From a site to its finding.
  std::set<ProbeFinding::Kind> found_;
};

}  // namespace whorl::debug

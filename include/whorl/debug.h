#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "whorl/diagnostic.h"
#include "whorl/image.h"
#include "whorl/program.h"
#include "whorl/renderer.h"
#include "whorl/result.h"

namespace [[gnu::visibility("default")]] whorl {

/// The moment of a still that is exported at this time and rate.
struct StillTime {
  double seconds = 0;
  std::optional<double> fps;  ///< Otherwise the input's own, or 30.
};

struct ProbeOptions {
  Point pixel;  ///< In the frame, whatever the size of the pass.
  StillTime time;
  /// A pass, layer or buffer. Otherwise the last one that is drawn over the pixel.
  std::optional<std::string> pass;
  /// By the line of a `for` or `while`, the turn to report, from 1. Otherwise it is the last.
  std::map<int, std::int64_t> turns;
  /// By a function's name, the call to report, from 1. Otherwise it is the last.
  std::map<std::string, std::int64_t> calls;
};

struct ProbeValue {
  enum class Kind : std::uint8_t {
    input,
    parameter,
    assignment,
    call,
    texture,
    derivative,
    condition,
    returned,
    discard,
  };

  Kind kind = Kind::assignment;
  std::string name;             ///< Such as `hits[2].normal` or `texture(noise, (0.5, 0.25))`.
  std::string type;             ///< As GLSL spells it.
  std::string text;             ///< The value, to six digits.
  std::vector<double> numbers;  ///< Its components, exactly; at most the first 64.
  /// The turn of its loop that it comes from, if that is not the one that the loop reports.
  std::optional<std::int64_t> earlier_turn;
};

/// A loop's turns, or a function's calls.
struct ProbeRepeat {
  std::optional<std::string> function;  ///< Unset for a loop.
  std::int64_t count = 0;
  std::int64_t reported = 0;  ///< The one that the values come from.
};

struct ProbeLine {
  SourceLocation location;
  std::vector<ProbeRepeat> repeats;
  std::vector<ProbeValue> values;
};

struct ProbeFinding {
  enum class Kind : std::uint8_t {
    first_nan,
    first_infinity,
    undefined,  ///< GLSL leaves the result open, and GPUs disagree on it.
  };

  Kind kind = Kind::undefined;
  SourceLocation location;
  std::string message;     ///< With the operands, as they were the first time.
  std::int64_t count = 1;  ///< How often an undefined operation happened there.
};

/// What one pass did for one pixel.
struct Probe {
  Size size;                           ///< Of the frame.
  std::string pass;                    ///< Empty for a lone shader.
  std::vector<std::string> passes;     ///< All that can be probed.
  std::vector<ProbeValue> inputs;      ///< The uniforms and other inputs that it read.
  std::vector<ProbeLine> lines;        ///< Those with something to report, in the source's order.
  std::vector<ProbeFinding> findings;  ///< In the order in which they happened.
  std::optional<std::array<float, 4>> color;  ///< The pass's output, unless it was discarded.
  std::array<std::uint8_t, 4> rendered = {};  ///< The pixel of the finished picture.
};

/// Renders one pixel, and follows one pass through its source. It always runs on the CPU.
Result<Probe> probe(const Program& program, const RenderOptions& render,
                    const ProbeOptions& options);

/// The values that are drawn as black and as white.
struct ShowRange {
  float low = 0;
  float high = 1;
};

struct ShowOptions {
  /// `NAME`, `NAME@[FILE:]LINE`, `[FILE:]LINE`, `@cost`, `@nan`, or `@buffer` for what `pass` has
  /// drawn. A name may go on to members, elements and a swizzle: `hits[0].normal.xy`.
  std::string what;
  ShowRange range;
  std::optional<std::string> pass;  ///< Otherwise the last one that has `what`.
};

/// A program that draws a value of this one's instead of its colour, as fast as any other.
Result<Program> show(const Program& program, const ShowOptions& options);

/// Draws a frame to find its costliest pixel's operations, which is a good top for `@cost`'s range.
Result<float> highest_cost(const Program& program, const RenderOptions& render,
                           const StillTime& time, const std::optional<std::string>& pass = {});

}  // namespace whorl

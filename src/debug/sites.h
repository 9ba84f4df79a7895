#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "graph/shader.h"
#include "ir/spirv/program.h"

namespace whorl::debug {

using ir::spirv::DataType;
using ir::spirv::Id;
using ir::spirv::Instruction;

/// An instruction at which the debugger has something to record.
struct Site {
  enum class Kind : std::uint8_t {
    call,    ///< Just before a function is called.
    enter,   ///< A function's start.
    called,  ///< Just after it has returned.
    parameter,
    load,
    store,
    operation,
    condition,
    returned,
    discard,
    loop,
    iteration,
    loop_end,
  };

  Kind kind{};
  const Instruction* instruction = nullptr;
  Id function = 0;
  int line = -1;  ///< An index into Sites::lines, or -1 in a host's wrapper.

  Id variable = 0;               ///< Of a parameter, load or store.
  std::vector<Id> indices;       ///< Those of the access chain into the variable.
  std::size_t depth = 0;         ///< How many of them the report follows: it stops at a vector.
  bool passes_argument = false;  ///< A load or store that only copies to or from a call.
  bool speculative = false;      ///< A load that `&&`, `||` or `?:` may skip in the source.
  bool continued = false;        ///< A store that the next one completes, as in `c.rgb = ...`.

  std::vector<Id> operands;
  Id result = 0;

  std::size_t end = 0;  ///< For a function or loop, the first site beyond it.
};

/// A shader's sites, for the functions that `main` reaches, in the order of its SPIR-V.
struct Sites {
  /// `shader` must outlive it.
  explicit Sites(const Shader& shader);

  /// What the author calls a variable or function. Empty for glslang's and the wrapper's own.
  [[nodiscard]] std::string name(Id id) const;
  /// Of a value, or of what a variable holds.
  [[nodiscard]] const DataType& type(Id id) const;
  [[nodiscard]] bool is_global(Id variable) const;

  ir::spirv::Program program;
  std::vector<Site> all;
  std::vector<SourceLocation> lines;
  std::vector<bool> is_argument;  ///< By id: the variables that glslang makes for calls.
  Id main = 0;                    ///< The author's own entry point.
};

bool is_lookup(spv::Op op);
bool is_derivative(spv::Op op);

}  // namespace whorl::debug

#pragma once

#include <cstddef>
#include <unordered_map>

#include "ir/ir.h"

namespace whorl::cpu {

/// Consecutive computations that depend on the pixel only through the cell that it lies in: a
/// floor, a whole number or the outcome of a test. The hashes of noise and of repeated shapes are
/// such work. A group of pixels often lies within one cell, and then one vector can do it for all.
struct CellWork {
  std::size_t statements = 0;
  ir::Values inputs;   ///< The varying values that it reads.
  ir::Values outputs;  ///< Its values that are read elsewhere.
};

/// By the first value that each computes.
using CellWorkMap = std::unordered_map<ir::Value, CellWork>;

/// Whether the result is the same throughout a cell, even if the operands are not.
bool gives_steps(const ir::Definition& definition);

/// Brings such computations together wherever they are worth a test at run time.
CellWorkMap gather_cell_work(ir::Module& module);

}  // namespace whorl::cpu

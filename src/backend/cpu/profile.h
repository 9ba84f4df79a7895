#pragma once

#include <cstdint>

#include "ir/ir.h"

namespace whorl::cpu {

/// A guess at what one vector of pixels does, with the body of each loop counted for its
/// iterations.
struct Profile {
  double operations = 0;
  double branches = 0;  ///< Those that divide the pixels.

  // The operations whose results neighbouring vectors can share.
  double of_column = 0;
  double of_row = 0;
  double of_cell = 0;  ///< See CellWork.

  std::int64_t size = 0;        ///< Of the code.
  std::int64_t live_words = 0;  ///< The most that a pixel holds at once.
  bool loops = false;
  bool reads_texels = false;

  /// For each operation.
  [[nodiscard]] double share_of(double count) const;
};

Profile estimate_profile(const ir::Module& module);

}  // namespace whorl::cpu

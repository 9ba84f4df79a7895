#pragma once

#include <atomic>
#include <cmath>
#include <vector>

#include "render/job.h"
#include "render/values.h"

// What a render tells its user about a picture that is probably not the one they wanted.
namespace whorl::render {

/// For the uniforms that have no value and the samplers that have no texture.
std::vector<Diagnostic> missing_input_warnings(const Job& job, const Values& values);

/// Finds out whether all the frames of a render are empty, or any has NaNs. Any number of threads
/// may use it.
class PictureWatch {
 public:
  /// An ordinary picture settles the question in one row, and after that no frame is read.
  void look_at(const ImageView& frame);

  /// Keeps the earliest time that it is given.
  void saw_nan_at(double seconds);

  /// A warning if all were transparent, a note if any had NaNs, or a note if the render is complete
  /// and all were black.
  [[nodiscard]] std::vector<Diagnostic> findings(const Job& job, const Values& values,
                                                 bool complete) const;

 private:
  std::atomic<bool> looked_ = false;
  std::atomic<bool> all_transparent_ = true;
  std::atomic<bool> all_black_ = true;        ///< And opaque, for a shadow is black too.
  std::atomic<double> first_nan_ = HUGE_VAL;  ///< In seconds.
};

}  // namespace whorl::render

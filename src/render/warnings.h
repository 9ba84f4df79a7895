#pragma once

#include <atomic>
#include <vector>

#include "render/job.h"
#include "render/values.h"

// What a render tells its user about a picture that is probably not the one they wanted.
namespace whorl::render {

/// For the uniforms that have no value and the samplers that have no texture.
std::vector<Diagnostic> missing_input_warnings(const Job& job, const Values& values);

/// Finds out whether all the frames of a render are empty. Any number of threads may use it.
class PictureWatch {
 public:
  /// An ordinary picture settles the question in one row, and after that no frame is read.
  void look_at(const ImageView& frame);

  /// A warning if all were transparent, or a note if the render is complete and all were black.
  [[nodiscard]] std::vector<Diagnostic> findings(const Job& job, const Values& values,
                                                 bool complete) const;

 private:
  std::atomic<bool> looked_ = false;
  std::atomic<bool> all_transparent_ = true;
  std::atomic<bool> all_black_ = true;  ///< And opaque, for a shadow is black too.
};

}  // namespace whorl::render

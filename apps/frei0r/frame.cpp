#include "frame.h"

#include <algorithm>

namespace whorl::frei0r {

void SliceJoiner::end_frame() {
  if (!slices_.empty()) expected_ = slices_.size();
  slices_.clear();
}

std::optional<Frame> SliceJoiner::add(const Frame& slice) {
  slices_.push_back(slice);
  const auto [top, bottom] = std::ranges::minmax(slices_, {}, &Frame::out);
  const int count = static_cast<int>(slices_.size());
  if (slices_.size() < expected_ || bottom.out != top.out + (count - 1) * top.length()) {
    return std::nullopt;
  }
  Frame whole = top;
  whole.size.height *= count;
  return whole;
}

}  // namespace whorl::frei0r

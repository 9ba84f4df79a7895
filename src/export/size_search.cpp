#include "export/size_search.h"

#include <algorithm>
#include <cmath>

namespace whorl::exporting {
namespace {

/// A little under the limit, so that a near miss still fits.
constexpr double aimed_share = 0.96;

/// The share of the limit that ends the search. A file within a tenth of the limit looks no worse
/// than one at it. Less will do after many tries, since a codec's sizes may come in coarse steps.
double close_enough(int tries) { return tries <= 3 ? 0.9 : (tries <= 6 ? 0.8 : 0); }

// Detail gets denser as a picture shrinks, and frames differ more as others are dropped, so neither
// saves its whole share. These were measured on the built-in effects.
constexpr double halvings_for_half_the_side = 1.6;
constexpr double halvings_for_half_the_frames = 0.8;

/// The size of a large icon or an emoji, and then that of a small one.
constexpr int least_useful_side = 128;
constexpr int least_side = 32;

}  // namespace

SizeSearch::SizeSearch(const Leeway& leeway, std::int64_t most_bytes)
    : leeway_(leeway), most_bytes_(most_bytes) {
  add_qualities(leeway.good_qualities);
  last_good_halvings_ = scale_.back().halvings;
  add_shrinking(least_useful_side);
  add_qualities(leeway.poor_qualities);
  add_shrinking(least_side);
  aim_at(leeway.first_halvings);
}

void SizeSearch::add_qualities(std::span<const QualityCost> costs) {
  const double shrinking = scale_.back().shrinking;
  for (const auto [halvings, quality] : costs) {
    scale_.push_back({halvings + halvings_for_half_the_side * shrinking, 1.0 * quality, shrinking});
  }
}

void SizeSearch::add_shrinking(int shorter_side) {
  const double side = std::min(leeway_.best.size.width, leeway_.best.size.height);
  const Point last = scale_.back();
  const double more = std::log2(side / shorter_side) - last.shrinking;
  if (!leeway_.may_shrink || more <= 0) return;
  scale_.push_back(
      {last.halvings + halvings_for_half_the_side * more, last.quality, last.shrinking + more});
}

Compromise SizeSearch::compromise_at(double halvings) const {
  Compromise chosen = leeway_.best;
  chosen.frame_step = frame_step_;
  const auto after = std::ranges::lower_bound(scale_, halvings, {}, &Point::halvings);
  const Point& before = after == scale_.begin() ? *after : after[-1];
  const double share =
      &before == &*after ? 0 : (halvings - before.halvings) / (after->halvings - before.halvings);
  if (!leeway_.good_qualities.empty()) {
    chosen.quality =
        static_cast<int>(std::lround(std::lerp(before.quality, after->quality, share)));
  }
  if (const double shrinking = std::lerp(before.shrinking, after->shrinking, share);
      shrinking > 0) {
    for (int* side : {&chosen.size.width, &chosen.size.height}) {
      // Video needs even sides.
      *side = std::min(*side, 2 * static_cast<int>(std::lround(*side * std::exp2(-shrinking) / 2)));
    }
  }
  return chosen;
}

/// Returns how many halvings are still needed with that step.
double SizeSearch::choose_frame_step(double needed) {
  const double step = std::exp2((needed - last_good_halvings_) / halvings_for_half_the_frames);
  // A little shrinking is better than half the frames, but poor quality is not.
  const double whole = leeway_.may_shrink ? std::floor(step) : std::round(step);
  frame_step_ = static_cast<int>(std::clamp<double>(whole, 1, leeway_.longest_frame_step));
  return needed - halvings_for_half_the_frames * std::log2(frame_step_);
}

void SizeSearch::aim_at(double halvings) {
  halvings_ = std::clamp(halvings, 0.0, scale_.back().halvings);
  next_ = compromise_at(halvings_);
}

void SizeSearch::record(std::int64_t bytes) {
  const double share = static_cast<double>(bytes) / static_cast<double>(most_bytes_);
  const Trial trial = {halvings_, std::log2(share / aimed_share), next_.value()};
  (bytes <= most_bytes_ ? fitting_ : too_large_) = trial;
  ++tries_;
  if (fitting_ && std::exp2(fitting_->excess) * aimed_share >= close_enough(tries_)) {
    next_.reset();
    return;
  }

  double needed = trial.halvings + trial.excess;
  if (fitting_ && too_large_) {
    needed = std::lerp(too_large_->halvings, fitting_->halvings,
                       too_large_->excess / (too_large_->excess - fitting_->excess));
  } else if (tries_ == 1 && too_large_) {
    needed = choose_frame_step(needed);
  } else {
    // The last step fell short, so this file changes more slowly than the scale says.
    needed = trial.halvings + trial.excess * (1 + 0.3 * (tries_ - 1));
  }
  if (!fitting_ && trial.halvings == scale_.back().halvings)
    frame_step_ = leeway_.longest_frame_step;
  // A try at another frame step says nothing of where the limit lies.
  if (too_large_ && too_large_->compromise.frame_step != frame_step_) too_large_.reset();
  aim_at(needed);

  // Qualities and sizes are whole numbers, so a small step may change nothing.
  const auto is_tried = [&](const std::optional<Trial>& known) {
    return known && known->compromise == next_;
  };
  constexpr double nudge = 0.02;
  while (is_tried(too_large_) && halvings_ < scale_.back().halvings) aim_at(halvings_ + nudge);
  if (is_tried(too_large_) || is_tried(fitting_)) next_.reset();
}

}  // namespace whorl::exporting

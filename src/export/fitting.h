#pragma once

#include <functional>
#include <memory>

#include "export/plan.h"

namespace whorl::exporting {

/// Throws Failure if the options give a limit on bytes that their output cannot have.
void check_max_bytes(const ExportOptions& options, const Output& output);

using MakeEncoder = std::function<std::unique_ptr<media::Encoder>(const media::Stream&)>;

/// Writes the best file that is within ExportOptions::max_bytes, and says what it chose. It gives
/// up no quality, rate or size that the options name. Throws Failure if nothing fits.
void write_fitted(const Plan& plan, render::Player& player, const MakeEncoder& make_encoder);

}  // namespace whorl::exporting

#pragma once

#include "backend/cpu/kernel_options.h"
#include "ir/builder.h"
#include "ir/interface.h"

namespace whorl::cpu {

/// Spells a texture function in reads of texels, specialised on the sampler's format, filter and
/// wrap. Channels that nothing uses are then dead code.
ir::Values lower_sample(ir::Builder& builder, const ir::SampleRequest& request,
                        const ir::Interface& interface, const KernelOptions& options);

}  // namespace whorl::cpu

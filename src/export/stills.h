#pragma once

#include <filesystem>
#include <functional>
#include <memory>

#include "export/output.h"
#include "media/bytes.h"
#include "media/encoder.h"

namespace whorl::exporting {

/// A whole file's content. `format` is one that can be a still. Whether a PNG has alpha follows
/// from `opaque`, not from its pixels, because editors go by a sequence's first file.
media::Bytes encode_still(Format format, const media::Image& image, bool opaque,
                          const EncoderOptions& options);

/// Takes one frame.
std::unique_ptr<media::Encoder> still_encoder(const media::Stream& stream, Format format);

/// The steps that write one of many stills. Its folder is made if it is missing.
media::Encoder::Compress save_still(const media::Stream& stream, Format format, media::Frame frame,
                                    std::function<void()> on_saved);

}  // namespace whorl::exporting

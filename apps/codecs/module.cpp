#include "codecs.h"

const whorl::media::CodecModule* whorl_codec_module() {
  static constexpr whorl::media::CodecModule functions = {.read_tiff = whorl::codecs::read_tiff,
                                                          .read_exr = whorl::codecs::read_exr,
                                                          .write_exr = whorl::codecs::write_exr};
  return &functions;
}

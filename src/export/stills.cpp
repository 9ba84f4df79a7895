#include "export/stills.h"

#include <system_error>

#include "media/stills.h"
#include "os/atomic_file.h"

namespace whorl::exporting {
namespace {

class StillEncoder final : public media::Encoder {
 public:
  StillEncoder(const media::Stream& stream, Format format)
      : stream_(stream), format_(format), file_(stream.path) {}

  Compress accept(media::Frame frame) override {
    file_.write(media::view_of(encode_still(format_, *frame, stream_.opaque, stream_.options)));
    return {};
  }

  void finish() override { file_.commit(); }

 private:
  media::Stream stream_;
  Format format_;
  os::AtomicFile file_;
};

}  // namespace

media::Bytes encode_still(Format format, const media::Image& image, bool opaque,
                          const EncoderOptions& options) {
  if (format == Format::jpeg) return media::encode_jpeg(image, options);
  if (format == Format::exr) return media::encode_exr(image, options);
  if (format == Format::webp) return media::encode_webp(image, options);
  return media::encode_png(image, !opaque, options);
}

std::unique_ptr<media::Encoder> still_encoder(const media::Stream& stream, Format format) {
  return std::make_unique<StillEncoder>(stream, format);
}

media::Encoder::Compress save_still(const media::Stream& stream, Format format, media::Frame frame,
                                    std::function<void()> on_saved) {
  return [stream, format, frame = std::move(frame),
          on_saved = std::move(on_saved)]() -> media::Encoder::Write {
    return [path = stream.path, cancel = stream.monitor.cancel, on_saved,
            content = encode_still(format, *frame, stream.opaque, stream.options)] {
      const os::WriteScope scope(cancel);
      // Opening the file reports any trouble, with the reason.
      std::error_code ignored;
      std::filesystem::create_directories(path.parent_path(), ignored);
      os::AtomicFile file(path);
      file.write(media::view_of(content));
      file.commit();
      on_saved();
    };
  };
}

}  // namespace whorl::exporting

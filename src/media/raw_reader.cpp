#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "media/video_reader.h"
#include "os/descriptor.h"

namespace whorl::media {
namespace {

class RawReader final : public VideoReader {
 public:
  RawReader(int descriptor, Size size, PixelFormat format, double fps,
            const std::atomic<bool>* cancel)
      : descriptor_(descriptor), fps_(fps), cancel_(cancel), image_(size, format) {
    os::widen_pipe(descriptor);
  }

  [[nodiscard]] Size size() const override { return image_.size(); }

  VideoFrame frame_at(double seconds) override {
    const double wanted = index_at(seconds);
    while (!ended_ && static_cast<double>(count_) <= wanted) read_frame();
    return {&image_, count_};
  }

  bool ended_before(double seconds) override {
    return static_cast<double>(frame_at(seconds).serial) <= index_at(seconds);
  }

 private:
  [[nodiscard]] double index_at(double seconds) const {
    return std::floor(std::max(seconds, 0.0) * fps_ + 1e-3);
  }

  void read_frame() {
    const std::size_t length = os::read_fully(descriptor_, image_.bytes(), cancel_);
    ended_ = length < image_.bytes().size();
    if (!ended_) {
      ++count_;
    } else if (length > 0) {
      throw Failure(
          Code::damaged_file,
          fmt::format("standard input ended {} bytes into frame {}; is it raw RGBA of {}x{}{}?",
                      length, count_, size().width, size().height,
                      image_.format() == PixelFormat::rgba32f ? ", in floats" : ""))
          .with({OptionId::size});
    } else if (count_ == 0) {
      throw Failure(Code::damaged_file, "standard input holds no frames");
    }
  }

  int descriptor_;
  double fps_;
  const std::atomic<bool>* cancel_;
  Image image_;
  std::int64_t count_ = 0;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<VideoReader> open_raw_video(int descriptor, Size size, PixelFormat format,
                                            double fps, const std::atomic<bool>* cancel) {
  return std::make_unique<RawReader>(descriptor, size, format, fps, cancel);
}

}  // namespace whorl::media

#include "media/svg.h"

#include <fmt/core.h>

#include <memory>

#include "base/error.h"
#include "base/text.h"
#include "media/decoders.h"
#include "os/process.h"

namespace whorl::media {
namespace {

std::unique_ptr<os::Process> start_rsvg(const std::string& name, double zoom,
                                        const std::atomic<bool>* cancel) {
  try {
    return std::make_unique<os::Process>(
        os::ProcessOptions{.program = "rsvg-convert",
                           .arguments = {fmt::format("--zoom={}", zoom)},
                           .cancel = cancel});
  } catch (const Failure& failure) {
    throw Failure(Code::unsupported,
                  fmt::format("rsvg-convert is needed to read '{}'; install librsvg2-bin, or save "
                              "the drawing as a PNG picture ({})",
                              name, failure.what()));
  }
}

Image run_rsvg(std::string_view content, const std::string& name, double zoom,
               const std::atomic<bool>* cancel) {
  const std::unique_ptr<os::Process> rsvg = start_rsvg(name, zoom, cancel);
  // A drawing that comes on standard input has no folder, so librsvg follows none of its links.
  static_cast<void>(rsvg->write(std::as_bytes(std::span(content))));
  const os::ProcessResult result = rsvg->finish();
  if (result.end == os::ProcessResult::End::cancelled) throw Failure(Code::cancelled, "cancelled");
  if (!result.succeeded()) {
    const std::string_view first_line =
        std::string_view(result.errors).substr(0, result.errors.find('\n'));
    throw Failure(Code::damaged_file,
                  fmt::format("cannot draw the SVG '{}': {}", name, first_line));
  }
  return decode_png(result.output, name);
}

}  // namespace

bool is_svg(std::string_view start) {
  if (start.starts_with("\xef\xbb\xbf")) start.remove_prefix(3);
  return trimmed(start).starts_with('<') && contains_any(start, {"<svg", ":svg"});
}

Image draw_svg(std::string_view content, const std::string& name, double scale,
               const std::atomic<bool>* cancel) {
  // The program cannot be asked for the size, and a huge drawing would take it gigabytes.
  constexpr std::int64_t shrinking = 256;
  const Size small = run_rsvg(content, name, scale / shrinking, cancel).size();
  const std::int64_t width = (small.width - 1) * shrinking;
  const std::int64_t height = (small.height - 1) * shrinking;
  check_readable_size(width, height, PixelFormat::rgba8, name, "at least ");
  return run_rsvg(content, name, scale, cancel);
}

}  // namespace whorl::media

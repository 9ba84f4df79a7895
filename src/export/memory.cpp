#include "export/memory.h"

#include <algorithm>
#include <cstddef>

#include "base/error.h"
#include "base/memory.h"
#include "export/drawing.h"
#include "export/export.h"

namespace whorl::exporting {
namespace {

/// The input chooses how many frames there are and how large, so they count as the job's memory.
Reservation reserve_frames(const Plan& plan) {
  if (!plan.frames()) {
    throw Failure(Code::invalid_option, "standard input does not say how many frames it has")
        .with({OptionId::frames, "N", "to give the number"});
  }
  const auto [width, height] = plan.finished_size();
  const double bytes = 1.0 * width * height * bytes_per_texel(plan.memory->format) *
                       static_cast<double>(*plan.frames());
  constexpr double most_countable = 0x1p62;
  return {static_cast<std::int64_t>(std::min(bytes, most_countable)), "the finished picture"};
}

/// The caller's memory for the first frame, with its stride spelt out.
ImageView allocate_frames(const Plan& plan) {
  const ImageView view = plan.memory->allocate(plan.finished_size(), *plan.frames());
  if (view.pixels == nullptr) throw Failure(Code::cancelled, "no memory was given for the frames");
  if (view.size != plan.finished_size() || view.format != plan.memory->format) {
    throw Failure(Code::invalid_option, "the memory is not of the frames' size and format");
  }
  return media::checked_view(view, "the target");
}

}  // namespace

void export_to_memory(const render::Graph& graph, const Provenance& provenance,
                      const RenderOptions& render, const render::Services& services,
                      ExportOptions options, const FrameMemory& memory) {
  // Raw output has the checks that memory needs, and names no file.
  options.output = "-";
  Output output = describe_output(options);
  output.format = memory.format == PixelFormat::rgba32f ? Format::exr : Format::png;
  output.layout = memory.animation ? Layout::stream : Layout::still;
  output.pixels = memory.format;
  const ProtectedFiles none({});
  export_one(graph, {options, output, render, provenance, none, nullptr, &memory}, services);
}

void write_to_memory(const Plan& plan, render::Player& player) {
  const Reservation reserved = reserve_frames(plan);
  const ImageView first = allocate_frames(plan);
  const auto view_of = [&](const Shot& shot) {
    ImageView view = first;
    const std::ptrdiff_t rows_before = (shot.index - plan.first) * first.size.height;
    view.pixels = static_cast<std::byte*>(first.pixels) + rows_before * first.stride;
    return view;
  };
  Drawing drawing(plan, player);
  const bool spreads = plan.frames() != 1 && spreads_across_frames(plan.facts, plan.region.size);
  if (spreads || !media::is_packed(first)) {
    const auto accept = [&](const Shot& shot, const media::Frame& frame) {
      return [frame, view = view_of(shot)] {
        frame->copy_to(view);
        return media::Encoder::Write();
      };
    };
    return drawing.run({.accept = accept, .compresses = false});
  }
  Camera camera(player, drawing.exposure());
  while (const auto shot = drawing.next_frame()) {
    media::Image frame = media::Image::over(view_of(*shot));
    camera.shoot(shot->index, plan.region.origin, frame);
    drawing.step_done();
  }
  player.report_findings();
}

}  // namespace whorl::exporting

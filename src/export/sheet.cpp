#include "export/sheet.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "base/error.h"
#include "base/report.h"
#include "export/sheet_formats.h"
#include "export/stills.h"
#include "media/input.h"
#include "media/pixels.h"
#include "os/atomic_file.h"

namespace whorl::exporting {
namespace {

namespace fs = std::filesystem;

bool has_content(const fs::path& file) {
  return fs::is_regular_file(file) && fs::file_size(file) > 0;
}

/// The user never named this file, and Aseprite's own or a saved Shadertoy may have its name.
fs::path json_beside(const Plan& plan) {
  fs::path path = sheet_json_path(plan.options.output);
  plan.inputs.check(path);
  if (!has_content(path) || is_whorls_json(path)) return path;
  throw Failure(
      Code::would_overwrite,
      fmt::format("the sheet's description would replace '{}', which Whorl did not write; "
                  "give the sheet another name",
                  path.string()));
}

/// The sheet is whole without this file, so another of its name is no reason to fail.
std::optional<fs::path> resource_beside(const Plan& plan) {
  fs::path path = sheet_resource_path(plan.options.output);
  if (!has_content(path) || is_whorls_resource(path)) return path;
  warn(plan.render.monitor, Code::would_overwrite,
       fmt::format(
           "'{}' is not as Whorl wrote it, so it stays; remove it to get a new Godot resource",
           path.string()));
  return std::nullopt;
}

int columns_of(const Plan& plan) {
  if (plan.options.sheet_columns) return *plan.options.sheet_columns;
  if (plan.source_sheet == nullptr || plan.output.strip_frames)
    return static_cast<int>(plan.frames().value());
  const auto& cells = plan.source_sheet->cells;
  const auto in_first_row = [&](const SheetCell& cell) {
    return cell.area.origin.y == cells.front().area.origin.y;
  };
  return static_cast<int>(std::ranges::count_if(cells, in_first_row));
}

/// The layout of the sheet that is filtered, if the new one can take its place in a game that
/// does not read the JSON. That needs whole cells of the same size, each in a place of its own.
std::optional<SheetLayout> source_layout(const Plan& plan, Size frame) {
  const ExportOptions& options = plan.options;
  const SheetFile* source = plan.source_sheet;
  if (source == nullptr || source->frame != frame || plan.output.strip_frames) return std::nullopt;
  if (options.sheet_columns || options.padding > 0 || options.trim) return std::nullopt;
  SheetLayout layout = {.frame = frame, .kept = {.size = frame}};
  std::set<std::pair<int, int>> taken;
  for (const SheetCell& cell : source->cells) {
    const Point place = cell.area.origin;
    if (cell.rotated || cell.area.size != frame || !taken.emplace(place.x, place.y).second)
      return std::nullopt;
    layout.places.push_back(place);
  }
  const media::Image picture = media::load_image(source->picture, plan.render.monitor.cancel);
  layout.size = picture.size();
  layout.padding = measure_padding(picture, layout);
  return layout;
}

class SheetEncoder final : public media::Encoder {
 public:
  explicit SheetEncoder(const Plan& plan)
      : plan_(plan),
        stream_(plan.stream()),
        drawn_layout_(grid(whole_frame(), 0)),
        drawn_(blank(drawn_layout_.size)),
        file_(stream_.path) {
    // A sheet that padding takes past the limits is refused before it is drawn.
    if (!plan.options.trim) static_cast<void>(grid(whole_frame(), plan.options.padding));
    const bool is_bare_strip =
        !plan.options.sheet_columns && (plan.output.strip_frames || plan.source_sheet == nullptr);
    if (is_bare_strip || file_.in_place()) return;
    json_file_.emplace(json_beside(plan));
    if (const std::optional<fs::path> resource = resource_beside(plan))
      resource_file_.emplace(*resource);
  }

  Compress accept(media::Frame frame) override {
    media::copy_pixels(*frame, whole_frame(), drawn_, drawn_layout_.places.at(count_++));
    return {};
  }

  void finish() override {
    const Region kept = plan_.options.trim ? visible_part(drawn_, drawn_layout_) : whole_frame();
    std::optional<SheetLayout> layout = source_layout(plan_, stream_.size);
    if (!layout) layout = grid(kept, plan_.options.padding);
    write_picture(*layout);
    if (json_file_) json_file_->write(aseprite_json(*layout, stream_, plan_.source_sheet));
    if (resource_file_)
      resource_file_->write(godot_sprite_frames(*layout, stream_, plan_.source_sheet));
    file_.commit();
    if (json_file_) json_file_->commit_regardless();
    if (resource_file_) resource_file_->commit_regardless();
  }

 private:
  [[nodiscard]] Region whole_frame() const { return {.size = stream_.size}; }

  [[nodiscard]] SheetLayout grid(Region kept, int padding) const {
    return lay_out_grid({stream_.frames.value(), columns_of(plan_), padding}, stream_.size, kept,
                        plan_.output);
  }

  [[nodiscard]] media::Image blank(Size size) const {
    media::Image image(size, stream_.format);
    std::ranges::fill(image.bytes(), std::byte{});
    if (plan_.background) media::put_over(image, *plan_.background);
    return image;
  }

  void write_picture(const SheetLayout& layout) {
    if (layout.size != drawn_layout_.size || layout.places != drawn_layout_.places) {
      media::Image moved = blank(layout.size);
      move_cells(drawn_, drawn_layout_, moved, layout);
      drawn_ = std::move(moved);
    }
    const std::size_t covered = count_ * (layout.kept.size.width + 2 * layout.padding) *
                                (layout.kept.size.height + 2 * layout.padding);
    const bool opaque = stream_.opaque && covered == drawn_.pixel_count();
    file_.write(media::view_of(encode_still(plan_.output.format, drawn_, opaque, stream_.options)));
  }

  const Plan& plan_;
  media::Stream stream_;
  /// Trimming depends on every frame, so they are first gathered whole and without padding.
  SheetLayout drawn_layout_;
  media::Image drawn_;
  os::AtomicFile file_;
  std::optional<os::AtomicFile> json_file_;
  std::optional<os::AtomicFile> resource_file_;
  std::size_t count_ = 0;
};

}  // namespace

std::unique_ptr<media::Encoder> sheet_encoder(const Plan& plan) {
  return std::make_unique<SheetEncoder>(plan);
}

}  // namespace whorl::exporting

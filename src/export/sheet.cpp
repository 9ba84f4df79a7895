#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/version.h"
#include "export/stills.h"
#include "media/pixels.h"
#include "os/atomic_file.h"

namespace whorl::exporting {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

Size sheet_size(const media::Stream& stream, Format format, int columns) {
  const std::int64_t rows = (stream.frames.value() + columns - 1) / columns;
  const std::int64_t width = static_cast<std::int64_t>(columns) * stream.size.width;
  const std::int64_t height = rows * stream.size.height;
  const std::int64_t longest_side = format == Format::webp ? longest_webp_side : 65500;
  const std::int64_t most_pixels = stream.format == PixelFormat::rgba8 ? 8192 * 8192 : 4096 * 4096;
  if (width > longest_side || height > longest_side || width * height > most_pixels) {
    throw Failure(
        Code::limit,
        fmt::format("the sheet would be {}x{}, past the limit of {} pixels a side and {} in all",
                    width, height, longest_side, most_pixels))
        .with({OptionId::frames, "", "for fewer frames"})
        .with({OptionId::size, "", "for smaller ones"});
  }
  return {static_cast<int>(width), static_cast<int>(height)};
}

/// The user never named this file, and a saved Shadertoy may well have its name.
fs::path json_beside(fs::path picture) {
  const fs::path path = picture.replace_extension(".json");
  if (!fs::is_regular_file(path) || fs::file_size(path) == 0) return path;
  const Json old = Json::parse(std::ifstream(path), nullptr, false);
  if (old.contains("frames") && old.contains("meta")) return path;
  throw Failure(Code::would_overwrite, fmt::format("the sheet's description would replace '{}', "
                                                   "which is not one; give the sheet another name",
                                                   path.string()));
}

class SheetEncoder final : public media::Encoder {
 public:
  SheetEncoder(const media::Stream& stream, Format format, const SheetOptions& sheet)
      : stream_(stream),
        format_(format),
        columns_(static_cast<int>(std::min<std::int64_t>(sheet.columns, stream.frames.value()))),
        sheet_(sheet_size(stream, format, columns_), stream.format),
        file_(stream.path) {
    if (sheet.with_json && !file_.in_place()) json_file_.emplace(json_beside(stream.path));
    std::ranges::fill(sheet_.bytes(), std::byte{});
    if (sheet.background) media::put_over(sheet_, *sheet.background);
  }

  Compress accept(media::Frame frame) override {
    media::copy_pixels(*frame, {.size = stream_.size}, sheet_, cell(count_++));
    return {};
  }

  void finish() override {
    const bool opaque = stream_.opaque && count_ % columns_ == 0;
    file_.write(media::view_of(encode_still(format_, sheet_, opaque, stream_.options)));
    if (json_file_) {
      json_file_->write(description().dump(1, ' ', false, Json::error_handler_t::replace) + "\n");
    }
    file_.commit();
    if (json_file_) json_file_->commit();
  }

 private:
  [[nodiscard]] Point cell(int index) const {
    return {index % columns_ * stream_.size.width, index / columns_ * stream_.size.height};
  }

  [[nodiscard]] Json description() const {
    const auto size = [](Size of) { return Json{{"w", of.width}, {"h", of.height}}; };
    const auto cell_at = [&](Point at) {
      return Json{{"x", at.x}, {"y", at.y}, {"w", stream_.size.width}, {"h", stream_.size.height}};
    };
    const std::string name = stream_.path.stem().string();
    Json frames = Json::array();
    for (int i = 0; i < count_; ++i) {
      frames.push_back({{"filename", fmt::format("{} {}", name, i)},
                        {"frame", cell_at(cell(i))},
                        {"rotated", false},
                        {"trimmed", false},
                        {"spriteSourceSize", cell_at({})},
                        {"sourceSize", size(stream_.size)},
                        {"duration", media::frame_ticks(stream_, i, 1000)}});
    }
    const Json tag = {{"name", name}, {"from", 0}, {"to", count_ - 1}, {"direction", "forward"}};
    return {{"frames", frames},
            {"meta",
             {{"app", "Whorl"},
              {"version", release_version()},
              {"image", stream_.path.filename().string()},
              {"format", "RGBA8888"},
              {"size", size(sheet_.size())},
              {"scale", "1"},
              {"frameTags", Json::array({tag})}}}};
  }

  media::Stream stream_;
  Format format_;
  int columns_;
  media::Image sheet_;
  os::AtomicFile file_;
  std::optional<os::AtomicFile> json_file_;
  int count_ = 0;
};

}  // namespace

std::unique_ptr<media::Encoder> sheet_encoder(const media::Stream& stream, Format format,
                                              const SheetOptions& sheet) {
  return std::make_unique<SheetEncoder>(stream, format, sheet);
}

}  // namespace whorl::exporting

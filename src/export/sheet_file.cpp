#include "export/sheet_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/file_name.h"
#include "base/limits.h"
#include "base/text.h"
#include "os/descriptor.h"

namespace whorl::exporting {
namespace {

namespace fs = std::filesystem;
using nlohmann::ordered_json;

constexpr std::size_t most_sheet_megabytes = 8;
constexpr int deepest_sheet_nesting = 32;
/// About 10,000 frames. Keys are kept in order, so the time to parse grows with their square.
constexpr int most_sheet_keys = 200'000;
constexpr std::size_t most_tagged_frames = 1'000'000;

/// Reads the members of one sheet's JSON, and names the file in each failure.
class SheetParser {
 public:
  explicit SheetParser(fs::path file) : file_(std::move(file)) {}

  [[noreturn]] void fail(const std::string& message, Code code = Code::invalid_input) const {
    throw Failure(code, message, SourceLocation{.file = file_.string()});
  }

  [[nodiscard]] ordered_json parse(const std::string& text) const {
    if (text.size() > most_sheet_megabytes << 20) {
      fail(fmt::format("a sheet's JSON has a limit of {} MB", most_sheet_megabytes), Code::limit);
    }
    int keys = 0;
    const auto within_limits = [&](int depth, ordered_json::parse_event_t event,
                                   const ordered_json&) {
      keys += event == ordered_json::parse_event_t::key ? 1 : 0;
      if (depth <= deepest_sheet_nesting && keys <= most_sheet_keys) return true;
      fail(fmt::format("a sheet's JSON has a limit of {} keys, nested {} deep", most_sheet_keys,
                       deepest_sheet_nesting),
           Code::limit);
    };
    ordered_json sheet = ordered_json::parse(text, within_limits, false);
    if (sheet.is_discarded()) fail("this is not valid JSON");
    if (!sheet.contains("frames") || !sheet["frames"].is_structured() || sheet["frames"].empty()) {
      fail("this is not a sprite sheet's JSON, which has a list of 'frames'");
    }
    return sheet;
  }

  [[nodiscard]] int number(const ordered_json& object, const char* key, int least, int most) const {
    const ordered_json value = object.contains(key) ? object[key] : ordered_json();
    if (value.is_number() && value >= least && value <= most) return value.get<int>();
    fail(fmt::format("expected '{}' to be a number from {} to {}", key, least, most));
  }

  [[nodiscard]] Size size(const ordered_json& object) const {
    return {number(object, "w", 1, largest_coordinate), number(object, "h", 1, largest_coordinate)};
  }

  [[nodiscard]] Point point(const ordered_json& object) const {
    return {number(object, "x", 0, largest_coordinate), number(object, "y", 0, largest_coordinate)};
  }

  /// Adds a cell to `sheet`, whose first one sets the frame's size.
  void add_cell(const ordered_json& entry, SheetFile& sheet) const {
    const std::size_t index = sheet.cells.size();
    if (!entry.contains("frame")) fail(fmt::format("frame {} has no rectangle, 'frame'", index));
    SheetCell cell = {.area = {point(entry["frame"]), size(entry["frame"])},
                      .rotated = entry.contains("rotated") && entry["rotated"] == true};
    if (entry.contains("spriteSourceSize")) cell.offset = point(entry["spriteSourceSize"]);
    if (entry.contains("duration")) cell.milliseconds = number(entry, "duration", 0, 3'600'000);
    const Size frame = entry.contains("sourceSize") ? size(entry["sourceSize"]) : cell.area.size;
    if (index == 0) sheet.frame = frame;
    if (frame != sheet.frame) {
      fail(fmt::format(
               "frame {} is {}x{} and the first is {}x{}, but an animation's frames have one "
               "size; filter such sprites as a folder of pictures",
               index, frame.width, frame.height, sheet.frame.width, sheet.frame.height),
           Code::unsupported);
    }
    // Aseprite's inner padding makes a cell larger than its frame, by as much on each side.
    const auto fit = [](int& start, int& length, int room) {
      start += std::max(length - room, 0) / 2;
      length = std::min(length, room);
    };
    if (entry.contains("spriteSourceSize") && entry["spriteSourceSize"].contains("w") &&
        !cell.rotated) {
      const Size drawn = size(entry["spriteSourceSize"]);
      fit(cell.area.origin.x, cell.area.size.width, drawn.width);
      fit(cell.area.origin.y, cell.area.size.height, drawn.height);
    }
    if (cell.offset.x + cell.area.size.width > frame.width ||
        cell.offset.y + cell.area.size.height > frame.height) {
      fail(fmt::format("frame {} reaches outside its 'sourceSize'", index));
    }
    sheet.cells.push_back(cell);
  }

  [[nodiscard]] SheetTag tag(const ordered_json& entry, int frames) const {
    SheetTag named = {.name = text(entry, "name"), .loops = text(entry, "repeat") != "1"};
    const int from = number(entry, "from", 0, frames - 1);
    const int to = number(entry, "to", from, frames - 1);
    for (int i = from; i <= to; ++i) named.frames.push_back(i);
    const std::string direction = text(entry, "direction");
    if (direction.ends_with("reverse")) std::ranges::reverse(named.frames);
    if (direction.starts_with("pingpong")) {
      for (int i = to - from - 1; i > 0; --i) named.frames.push_back(int{named.frames[i]});
    }
    return named;
  }

  /// Empty if there is none.
  static std::string text(const ordered_json& object, const char* key) {
    return object.contains(key) && object[key].is_string() ? object[key].get<std::string>() : "";
  }

 private:
  static constexpr int largest_coordinate = 65535;

  fs::path file_;
};

bool lies_under(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path way = fs::relative(fs::absolute(file), fs::absolute(folder / "."), error);
  return !way.empty() && *way.begin() != "..";
}

/// Aseprite may write the path that the picture had on the artist's machine. One of that name
/// beside the JSON stands for it.
fs::path find_picture(std::string name, const fs::path& json, std::span<const fs::path> allowed) {
  if (name.empty()) name = json.stem().string() + ".png";
  std::ranges::replace(name, '\\', '/');
  const fs::path folder = json.parent_path();
  const auto may_read = [&](const fs::path& file) {
    const auto holds_it = [&](const fs::path& other) { return lies_under(file, other); };
    return holds_it(folder) || std::ranges::any_of(allowed, holds_it);
  };
  std::error_code error;
  fs::path named = folder / name;
  for (const fs::path& file : {named, folder / named.filename()}) {
    if (may_read(file) && exists(file, error)) return file;
  }
  if (may_read(named)) return named;
  throw Failure(Code::not_allowed,
                fmt::format("'{}' is outside the folders that this sheet may read", excerpt(name)),
                SourceLocation{.file = json.string()})
      .with({OptionId::allowed_folders, "DIR", "to add its folder"});
}

}  // namespace

bool names_sheet(const fs::path& file) { return ending_of(file) == ".json"; }

bool looks_like_sheet(const fs::path& file) {
  std::error_code error;
  if (!names_sheet(file) || !is_regular_file(file, error)) return false;
  std::string text(std::min<std::uintmax_t>(file_size(file, error), most_sheet_megabytes << 20),
                   '\0');
  std::ifstream(file).read(text.data(), std::ssize(text));
  return text.contains("\"frames\"") && text.contains("\"frame\"");
}

SheetFile read_sheet(const fs::path& file, std::span<const fs::path> allowed_folders) {
  const SheetParser parser(file);
  SheetFile sheet = {
      .json = plain_text(os::read_file(file, (most_sheet_megabytes << 20) + 4), file.string())};
  const ordered_json json = parser.parse(sheet.json);
  for (const ordered_json& entry : json["frames"]) parser.add_cell(entry, sheet);
  check_picture_size(sheet.frame.width, sheet.frame.height,
                     fmt::format("a frame of '{}'", file.string()));
  const ordered_json meta = json.value("meta", ordered_json::object());
  if (!meta.is_object()) parser.fail("expected 'meta' to be an object");
  std::size_t tagged = 0;
  for (const ordered_json& entry : meta.value("frameTags", ordered_json::array())) {
    tagged += sheet.tags.emplace_back(parser.tag(entry, static_cast<int>(sheet.cells.size())))
                  .frames.size();
    if (tagged > most_tagged_frames) {
      parser.fail(
          fmt::format("a sheet's tags have a limit of {} frames in all", most_tagged_frames),
          Code::limit);
    }
  }
  sheet.picture = find_picture(SheetParser::text(meta, "image"), file, allowed_folders);
  return sheet;
}

}  // namespace whorl::exporting

#include "hosts/shadertoy/stock_media.h"

#include <fmt/core.h>

#include <cstring>

#include "base/error.h"
#include "hosts/names.h"
#include "hosts/shadertoy/stand_ins.h"

namespace whorl::hosts {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t volume_megabytes = 64;

/// The media folder may hold the files themselves, or mirror the site's folders.
std::optional<fs::path> find_file(const fs::path& name, const Input& input,
                                  const LoadOptions& options) {
  for (const std::optional<fs::path>& root : {options.media_folder, input.folder()}) {
    if (!root) continue;
    for (const char* folder : {"", "media/a", "a", "presets"}) {
      const fs::path path = *root / folder / name;
      if (!is_file(path, options)) continue;
      std::optional<fs::path> real = allowed_path(path, input, options);
      if (!real) throw not_allowed(path.string(), SourceLocation{.file = input.name});
      return real;
    }
  }
  return std::nullopt;
}

/// The site's own format: a signature, three sizes, a channel count, a layout and a number format.
std::shared_ptr<const Texels> read_volume(const fs::path& path, const LoadOptions& options) {
  struct Header {
    std::uint32_t signature, width, height, depth;
    std::uint8_t channels, layout;
    std::uint16_t format;
  } header{};
  const std::string bytes = read_file(path, volume_megabytes, options);
  std::memcpy(&header, bytes.data(), std::min(bytes.size(), sizeof header));
  const bool floats = header.format == 10;
  const std::size_t unit = floats ? sizeof(float) : 1;
  const std::size_t count = std::size_t{header.width} * header.height * header.depth;
  if (std::max({header.width, header.height, header.depth}) > 2048 || count == 0 ||
      header.channels < 1 || header.channels > 4 || (!floats && header.format != 0) ||
      bytes.size() < sizeof header + (count * header.channels * unit)) {
    throw Failure(Code::damaged_file,
                  fmt::format("'{}' is not a Shadertoy volume, or is cut short", path.string()));
  }
  Texels volume = {
      .size = {static_cast<int>(header.width), static_cast<int>(header.height)},
      .layers = static_cast<int>(header.depth),
      .kind = TextureKind::volume,
      .format = floats ? TexelFormat::rgba32f : TexelFormat::rgba8,
  };
  volume.memory.resize(static_cast<std::int64_t>(count * 4 * unit), "a volume");
  volume.bytes.resize(count * 4 * unit);
  const float one = 1;
  const std::uint8_t full = 255;
  for (std::size_t i = 0; i < count; ++i) {
    std::byte* texel = &volume.bytes[i * 4 * unit];
    std::memcpy(texel + (3 * unit), floats ? static_cast<const void*>(&one) : &full, unit);
    std::memcpy(texel, &bytes[sizeof header + (i * header.channels * unit)],
                header.channels * unit);
  }
  return std::make_shared<const Texels>(std::move(volume));
}

/// `name` becomes that of the first file that is missing.
std::optional<TextureOrigin> find_files(const StockItem& item, fs::path& name, const Input& input,
                                        const LoadOptions& options) {
  const std::optional<fs::path> path = find_file(name, input, options);
  if (!path) return std::nullopt;
  if (item.kind == "volume") return read_volume(*path, options);
  if (item.kind != "cubemap") return MediaFile{.file = *path, .sound_only = item.kind == "music"};
  CubeFiles cube = {{*path}};
  const fs::path first = name;
  for (std::size_t i = 1; i < cube.faces.size(); ++i) {
    name = fmt::format("{}_{}{}", first.stem().string(), i, first.extension().string());
    const std::optional<fs::path> face = find_file(name, input, options);
    if (!face) return std::nullopt;
    cube.faces[i] = *face;
  }
  return cube;
}

}  // namespace

TextureInput find_stock_media(const StockItem& item, const Input& input, const LoadOptions& options,
                              std::vector<Diagnostic>& diagnostics) {
  const bool is_live = is_one_of(item.kind, {"mic", "webcam", "musicstream"});
  const std::string stem = fs::path(item.path).stem().string();
  fs::path name = fs::path(item.path).filename();
  TextureInput result = {.red_only = item.kind == "texture" && is_single_channel(stem)};
  if (!is_live) {
    if (std::optional<TextureOrigin> found = find_files(item, name, input, options)) {
      result.source = std::move(*found);
      return result;
    }
  }
  const std::string what = item.kind == "mic"      ? "a microphone"
                           : item.kind == "webcam" ? "a webcam"
                           : is_live ? "a music stream"
                                     : fmt::format("Shadertoy's {} '{}'", item.kind, name.string());
  if (options.stand_ins) {
    result.source = stand_in(item.kind, stem);
    diagnostics.push_back({Severity::note,
                           fmt::format("{} reads a stand-in for {}", item.channel, what),
                           {},
                           Code::assumption});
  } else if (is_live) {
    result.source =
        MissingMedia{{.message = fmt::format("{} reads {}", item.channel, what),
                      .code = Code::missing_media,
                      .hints = {{OptionId::textures, item.channel + "=FILE", "to give it a file"},
                                {OptionId::stand_ins, "", "for silence"}}}};
  } else {
    result.source = MissingMedia{
        {.message = fmt::format("{} reads {}, which was not found", item.channel, what),
         .code = Code::missing_media,
         .hints = {{OptionId::media_folder, "DIR", "to name its folder"},
                   {OptionId::stand_ins, "", "for a look-alike"}}}};
  }
  return result;
}

}  // namespace whorl::hosts

#include "hosts/vscode/float_dds.h"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "base/limits.h"
#include "hosts/input.h"

namespace whorl::hosts {
namespace {

constexpr std::size_t dds_megabytes = 64;

// Words of the file, from Microsoft's DDS_HEADER and DDS_HEADER_DXT10, after the signature.
constexpr std::size_t height_word = 3;
constexpr std::size_t width_word = 4;
constexpr std::size_t four_cc_word = 21;
constexpr std::size_t dxgi_format_word = 32;
constexpr std::size_t plain_header_bytes = 128;

constexpr std::uint32_t dx10_four_cc = 0x30315844;
constexpr std::uint32_t d3d_rgba32f = 116;
constexpr std::uint32_t dxgi_rgba32f = 2;
constexpr std::uint32_t dxgi_rgb32f = 6;

}  // namespace

std::shared_ptr<const Texels> read_float_dds(const std::filesystem::path& path,
                                             const LoadOptions& options) {
  const std::string bytes = read_file(path, dds_megabytes, options);
  std::array<std::uint32_t, 37> header{};
  std::memcpy(header.data(), bytes.data(), std::min(bytes.size(), sizeof header));
  const bool extended = header[four_cc_word] == dx10_four_cc;
  const bool has_alpha =
      extended ? header[dxgi_format_word] == dxgi_rgba32f : header[four_cc_word] == d3d_rgba32f;
  const bool has_floats = has_alpha || (extended && header[dxgi_format_word] == dxgi_rgb32f);
  if (!bytes.starts_with("DDS ") || !has_floats) return nullptr;
  check_picture_size(header[width_word], header[height_word], fmt::format("'{}'", path.string()));
  const std::size_t count = std::size_t{header[width_word]} * header[height_word];
  const std::size_t start = extended ? sizeof header : plain_header_bytes;
  const std::size_t texel_bytes = (has_alpha ? 4 : 3) * sizeof(float);
  if (count == 0 || bytes.size() < start + count * texel_bytes) {
    throw Failure(Code::damaged_file, fmt::format("'{}' is cut short", path.string()));
  }
  Texels texels = {
      .size = {static_cast<int>(header[width_word]), static_cast<int>(header[height_word])},
      .format = TexelFormat::rgba32f};
  std::array<float, 4> color = {0, 0, 0, 1};
  texels.memory.resize(static_cast<std::int64_t>(count * sizeof color), "a texture of floats");
  texels.bytes.resize(count * sizeof color);
  for (std::size_t i = 0; i < count; ++i) {
    std::memcpy(color.data(), &bytes[start + i * texel_bytes], texel_bytes);
    std::memcpy(&texels.bytes[i * sizeof color], color.data(), sizeof color);
  }
  return std::make_shared<const Texels>(std::move(texels));
}

}  // namespace whorl::hosts

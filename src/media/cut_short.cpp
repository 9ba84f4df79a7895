// ffmpeg plays a download that stopped halfway as far as it goes, and reports success.

#include <algorithm>
#include <cstdint>
#include <fstream>

#include "media/ffprobe_report.h"

namespace whorl::media {
namespace {

/// Reads a file's structure. Past the end, everything reads as 0.
class Cursor {
 public:
  explicit Cursor(const std::filesystem::path& file)
      : in_(file, std::ios::binary), left_(std::filesystem::file_size(file)) {}

  [[nodiscard]] std::uint64_t left() const { return left_; }

  /// A number whose most significant byte comes first.
  std::uint64_t big(int bytes) {
    std::uint64_t number = 0;
    for (int i = 0; i < bytes; ++i) number = number << 8 | byte();
    return number;
  }

  std::uint8_t byte() {
    if (left_ == 0) return 0;
    --left_;
    return in_.get();
  }

  std::string name() {
    std::string letters(4, 0);
    for (char& letter : letters) letter = static_cast<char>(byte());
    return letters;
  }

  /// False if the file ends first.
  bool skip(std::uint64_t bytes) {
    // A seek costs a system call, and most short steps stay within the stream's buffer.
    constexpr std::uint64_t longest_read = 4096;
    const auto step = static_cast<std::streamoff>(std::min(bytes, left_));
    bytes <= longest_read ? in_.ignore(step) : in_.seekg(step, std::ios::cur);
    left_ -= step;
    return static_cast<std::uint64_t>(step) == bytes;
  }

 private:
  std::ifstream in_;
  std::uint64_t left_;
};

/// Phones append data of their own after the last box, so only a box of media counts.
bool mp4_is_cut(Cursor file) {
  while (file.left() >= 8) {
    std::uint64_t size = file.big(4);
    const std::string type = file.name();
    const std::uint64_t header = size == 1 ? 16 : 8;
    if (size == 1) size = file.big(8);
    // A size of 0 means "to the end of the file".
    if (size < header) return false;
    if (!file.skip(size - header)) return type == "mdat" || type == "moof";
  }
  return false;
}

bool avi_is_cut(Cursor file) {
  // A writer that cannot seek leaves this for the size.
  constexpr std::uint32_t unknown = 0xffffffff;
  while (file.name() == "RIFF") {
    std::uint32_t size = 0;
    for (int shift = 0; shift < 32; shift += 8) size |= std::uint32_t{file.byte()} << shift;
    if (!file.skip(size)) return size != unknown;
  }
  return false;
}

bool png_is_cut(Cursor file) {
  constexpr int signature = 8;
  constexpr int checksum = 4;
  for (file.skip(signature); file.left() >= 8;) {
    const std::uint64_t size = file.big(4);
    if (file.name() == "IEND") return false;
    file.skip(size + checksum);
  }
  return true;
}

/// Some writers leave out the closing byte, so a GIF may end after any whole block.
bool gif_is_cut(Cursor file) {
  const auto skip_color_table = [&](int flags) {
    if ((flags & 0x80) != 0) file.skip(3 << ((flags & 7) + 1));
  };
  file.skip(10);  // The signature and size.
  const int screen_flags = file.byte();
  file.skip(2);
  skip_color_table(screen_flags);
  for (int kind = file.byte(); kind == '!' || kind == ','; kind = file.byte()) {
    if (kind == ',') {
      file.skip(8);  // The picture's rectangle.
      skip_color_table(file.byte());
    }
    file.skip(1);  // An extension's label, or a picture's code size.
    for (int size = 1; size > 0; file.skip(size)) {
      if (file.left() == 0) return true;
      size = file.byte();
    }
  }
  return false;
}

/// For containers whose header states the length.
bool packets_end_early(const FfprobeReport& report) {
  constexpr double slack_seconds = 0.5;
  double end = 0;
  for (const auto& [stream, times] : report.packets) end = std::max(end, times.end);
  return end + slack_seconds < report.root()["format"].number("duration").value_or(0);
}

}  // namespace

bool is_cut_short(const std::filesystem::path& file, const FfprobeReport& report) {
  const std::string format = report.root()["format"].text("format_name");
  if (format.starts_with("mov")) return mp4_is_cut(Cursor(file));
  if (format == "avi") return avi_is_cut(Cursor(file));
  if (format == "apng") return png_is_cut(Cursor(file));
  if (format == "gif") return gif_is_cut(Cursor(file));
  if (format.starts_with("matroska")) {
    return report.errors.contains("File ended prematurely");
  }
  return (format == "flv" || format == "asf" || format == "mxf") && packets_end_early(report);
}

}  // namespace whorl::media

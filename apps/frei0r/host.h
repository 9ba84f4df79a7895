#pragma once

namespace whorl::frei0r {

/// The program that has loaded the plug-in. FFmpeg and MLT both depart from frei0r's specification.
struct Host {
  /// From an address within its code.
  static Host at(const void* caller);

  /// How many pixels lie between the starts of two rows.
  [[nodiscard]] int stride_of(int width) const {
    return (width + row_alignment - 1) / row_alignment * row_alignment;
  }

  /// frei0r gives a frame no way to fail. So that a script does not take a spoilt video for a good
  /// one, the `ffmpeg` program is asked to stop, as by `kill`. Any other host is left running.
  void stop_after_failure() const;

  /// Frames come in order from FFmpeg's filter library, perhaps timed in milliseconds.
  bool is_libavfilter = false;
  bool is_ffmpeg_program = false;
  /// MLT may cut a frame into slices, and reads any text with `=` in it as key frames.
  bool is_mlt = false;
  int row_alignment = 1;  ///< In pixels.
};

}  // namespace whorl::frei0r

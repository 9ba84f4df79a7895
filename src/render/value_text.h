#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "render/easing.h"

// The outer syntax of a value: lists, constructors, sweeps and key frames.
namespace whorl::render {

/// Splits at each of these characters that is outside all brackets, and trims the parts.
std::vector<std::string_view> split_outside_brackets(std::string_view text,
                                                     std::string_view separators);

struct Constructor {
  std::string_view arguments;
  int rows = 1;
  int columns = 1;
};

/// Recognises `vec3(...)`, `mat2(...)`, bare brackets and their kin, as the whole of `text`.
std::optional<Constructor> as_constructor(std::string_view text);

struct KeyText {
  double at = 0;  ///< Seconds, or progress from 0 to 1.
  Easing easing;  ///< On the way from the key frame before. Empty is linear.
  std::string_view value;
};

/// A value as key frames, in order. A plain value is one key frame, and a sweep is two.
struct KeyFrames {
  std::vector<KeyText> keys;
  bool by_progress = false;  ///< Otherwise they are placed in seconds.
  bool is_sweep = false;
};

/// Whether the text is a sweep, or key frames.
bool is_animated(std::string_view text);

/// Reads `VALUE`, `VALUE..VALUE`, or `TIME [EASING]: VALUE` any number of times with semicolons or
/// line breaks between. The result points into `text`. Throws BadValue.
KeyFrames read_key_frames(std::string_view text);

}  // namespace whorl::render

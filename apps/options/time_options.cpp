#include "shared_options.h"
#include "values.h"

namespace whorl::cli {

OptionGroup time_options(Timing& timing) {
  return {
      "Time",
      {setting(OptionId::time, {"--time", "S", "Of the first frame; default 0",
                                [&](Text text) { timing.start = read_number(text); }}),
       setting(
           OptionId::frames,
           {"--frames", "N", "Default: a video's length, the declared loop, or 5 s; 1 for a still",
            [&](Text text) { timing.frames = read_count(text); }}),
       setting(OptionId::duration, {"--duration", "S", "The length in seconds instead",
                                    [&](Text text) { timing.duration = read_number(text); }}),
       setting(OptionId::fps, {"--fps", "F", "Such as 60 or 30000/1001; default: a video's, or 30",
                               [&](Text text) { timing.fps = read_rate(text); }}),
       setting(OptionId::loop,
               {"--loop", "S", "One period, with a whole number of frames fitted to it",
                [&](Text text) { timing.loop = read_number(text); }}),
       setting(OptionId::crossfade,
               {"--crossfade", "S", "Blend the end into the start, so that anything loops",
                [&](Text text) { timing.crossfade = read_number(text); }}),
       setting(OptionId::transition,
               {"--transition", "S",
                "Join the clips of several --image options, overlapping by S seconds",
                [&](Text text) { timing.transition = read_number(text); }})}};
}

}  // namespace whorl::cli

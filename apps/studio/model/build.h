#pragma once

#include "model/playback.h"
#include "whorl/debug.h"

namespace whorl::studio {

/// All that is needed to turn an input into a stage, on any thread.
struct Recipe {
  std::string input;
  LoadOptions load;
  RenderOptions render;  ///< Without the size, the values and the textures.
  Tuning tuning;
  TextureCache texture_cache;
  /// What to draw instead of the colour. A range of 0 to 0 for `@cost` is found from the picture.
  std::optional<ShowOptions> show;
  StillTime time;
  Sizing sizing;
  Size likely_default_size;
  double shrink = 1;
  /// Code that is generated sooner, and runs slower. A stage with state never gets it.
  bool hasty = true;
};

struct Build {
  std::vector<NamedFile> files;
  std::vector<Diagnostic> messages;
  std::optional<Program> program;  ///< Of the colour, whatever the stage shows.
  std::shared_ptr<Stage> stage;    ///< Null after a failure.
  std::optional<ShowOptions> shown;
  std::string why_not_shown;
};

/// Sets RenderOptions::textures. One for the sampler of RenderOptions::image takes its place.
void give_textures(const Assignments& textures, const std::optional<Program>& program,
                   RenderOptions& render);

Build build_stage(Recipe recipe, const CancelFlag& cancel);

}  // namespace whorl::studio

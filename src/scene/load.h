#pragma once

#include "hosts/load.h"

namespace whorl::scene {

/// Reads and compiles a shader, a scene or `@effect`. Throws Failure.
PassGraph load(const std::filesystem::path& input, const hosts::LoadOptions& options = {});

/// The same for text in memory. `name` stands for its file in messages, and its ending counts.
/// The text has no folder of its own, so it reads only what `options` allow.
PassGraph load_text(std::string_view text, const std::string& name,
                    const hosts::LoadOptions& options = {});

}  // namespace whorl::scene

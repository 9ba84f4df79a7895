#pragma once

#include "model/session.h"

namespace whorl::studio {

// A scene may read only files under its own folder, so a texture from elsewhere is copied there.

/// Moves the user's values and textures into the text of the session's scene, which has a file.
[[nodiscard]] ErrorText move_values_into_scene(Session& session);

/// Writes the values of the session's shader to a scene. If that is there already, the shader's
/// layer is changed, or else added, and all the rest stays.
[[nodiscard]] ErrorText write_values_to_scene(const Session& session, const QString& path);

/// Hides or shows a layer of the session's scene, as an edit to its text.
[[nodiscard]] ErrorText set_layer_visible(Session& session, const std::string& layer, bool visible);

}  // namespace whorl::studio

#pragma once

#include <QDir>

#include "model/session.h"

namespace whorl::studio {

// A scene may read only files under its own folder, so a texture from elsewhere is copied there.

/// Turns each texture's file into one that a scene in `folder` can name.
[[nodiscard]] ErrorText bring_textures(Assignments& textures, const QDir& folder);

/// Moves the user's values and textures into the text of the session's scene, which has a file.
[[nodiscard]] ErrorText move_values_into_scene(Session& session);

/// Writes the values of the session's shader to a scene. If that is there already, the shader's
/// layer is changed, or else added, and all the rest stays.
[[nodiscard]] ErrorText write_values_to_scene(const Session& session, const QString& path);

/// What the user is told of a scene that cannot be read or changed.
QString scene_error(const Result<>& result);

}  // namespace whorl::studio

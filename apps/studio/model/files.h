#pragma once

#include <QByteArray>
#include <QStringList>
#include <functional>
#include <optional>

namespace whorl::studio {

/// Why something could not be done, for the user. Nothing if it was.
using ErrorText = std::optional<QString>;

/// Nothing for what is missing, unreadable, not an ordinary file, or too large for any input.
std::optional<QByteArray> read_bytes(const QString& path);

/// The file changes whole or not at all, and keeps its permissions.
[[nodiscard]] ErrorText write_bytes(const QString& path, const QByteArray& bytes);

/// A path in `folder` that nothing has: `name`, or else with a number before its ending.
QString unused_path(const QString& folder, const QString& name,
                    const std::function<bool(const QString&)>& is_taken = {});

QString folder_of(const QString& path);
bool is_inside(const QString& path, const QString& folder);
/// What a path under the folder `from` would be under `to`. Any other stays as it is.
QString moved_path(const QString& path, const QString& from, const QString& to);

/// Copies each file to its moved_path; one that is not there only gets its folder. Nothing is
/// copied if a different file is in the way of any.
[[nodiscard]] ErrorText copy_files(const QStringList& files, const QString& from,
                                   const QString& to);

/// Where drafts and remembered values are: `$XDG_STATE_HOME/whorl`.
QString state_folder();

}  // namespace whorl::studio

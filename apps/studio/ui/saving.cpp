#include "ui/saving.h"

#include <QFileDialog>

#include "model/scene_values.h"
#include "model/strings.h"
#include "ui/widgets.h"
#include "whorl/templates.h"

namespace whorl::studio {
namespace {

bool succeeded(const ErrorText& error_text, QWidget* parent) {
  if (error_text) ask(parent, *error_text, {"OK"});
  return !error_text;
}

/// Empty if the user gives up.
QString ask_for_path(QWidget* parent, const QString& title, const QString& proposal,
                     QFileDialog::Options options = {}) {
  QFileDialog dialog(parent, title, proposal);
  dialog.setAcceptMode(QFileDialog::AcceptSave);
  dialog.setDefaultSuffix(QFileInfo(proposal).suffix());
  dialog.setOptions(options);
  return dialog.exec() == QDialog::Accepted ? real_path(dialog.selectedFiles().front()) : "";
}

/// The watcher may not have seen the very latest change yet, so the files are looked at again.
bool may_overwrite(Workspace& workspace, bool main_too, QWidget* parent) {
  workspace.refresh();
  QStringList names;
  for (const auto& document : workspace.documents()) {
    const bool is_written = main_too || document.get() != &workspace.main();
    if (is_written && document->has_conflict()) names << file_name(document->path());
  }
  return names.isEmpty() ||
         ask(parent, names.join(", ") + " has changed on disk. Replace that version with yours?",
             {"Cancel", "Replace"}) == "Replace";
}

}  // namespace

QString input_filter() {
  QStringList patterns;
  for (const std::string& ending : input_endings()) patterns << '*' + qt(ending);
  return "Shaders and scenes (" + patterns.join(' ') + ");;All files (*)";
}

bool save(Session& session, QWidget* parent) {
  Workspace& workspace = session.workspace;
  if (is_built_in(workspace.main().path())) return save_as(session, parent);
  return may_overwrite(workspace, true, parent) && succeeded(session.save(), parent);
}

bool save_as(Session& session, QWidget* parent, const QString& title) {
  const Document& main = session.workspace.main();
  const QString path =
      ask_for_path(parent, title, QDir(main.folder()).filePath(main.name_as_file()));
  return !path.isEmpty() && may_overwrite(session.workspace, false, parent) &&
         succeeded(session.save_as(path), parent);
}

bool settle_unsaved(Session& session, QWidget* parent) {
  QStringList names;
  for (const auto& document : session.workspace.documents()) {
    if (document->is_unsaved()) names << file_name(document->path());
  }
  if (names.isEmpty()) return true;
  const QString answer =
      ask(parent, "Save your changes to " + names.join(", ") + "?", {"Save", "Cancel", "Discard"});
  if (answer == "Discard") session.abandon();
  return answer == "Discard" || (answer == "Save" && save(session, parent));
}

std::optional<QString> save_values(Session& session, QWidget* parent) {
  const Document& main = session.workspace.main();
  const bool needs_file =
      session.workspace.has_unsaved() || (main.is_scene() && is_built_in(main.path()));
  if (needs_file && !save(session, parent)) return std::nullopt;
  if (main.is_scene()) {
    const bool saved = succeeded(move_values_into_scene(session), parent) && save(session, parent);
    return saved ? std::optional(main.path()) : std::nullopt;
  }
  const QString name = QFileInfo(main.name_as_file()).completeBaseName() + ".toml";
  QString path =
      ask_for_path(parent, "Save the values to a new scene, or into one that is there",
                   QDir(main.folder()).filePath(name), QFileDialog::DontConfirmOverwrite);
  if (path.isEmpty()) return std::nullopt;
  if (!path.endsWith(".toml", Qt::CaseInsensitive)) path += ".toml";
  return succeeded(write_values_to_scene(session, path), parent) ? std::optional(path)
                                                                 : std::nullopt;
}

}  // namespace whorl::studio

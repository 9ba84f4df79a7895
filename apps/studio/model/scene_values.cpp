#include "model/scene_values.h"

#include <QDir>
#include <algorithm>

#include "model/strings.h"

namespace whorl::studio {
namespace {

Assignments within_layer(const Assignments& all, const std::string& layer) {
  Assignments named;
  for (const auto& [name, text] : all) named[layer + "." + name] = text;
  return named;
}

}  // namespace

QString scene_error(const Result<>& result) {
  const Diagnostic& error = result.errors()[0];
  const int line = error.location ? error.location->line : 0;
  return QString("Cannot change the scene: %1%2")
      .arg(qt(error.message), line > 0 ? QString(" (line %1)").arg(line) : "");
}

ErrorText bring_textures(Assignments& textures, const QDir& folder) {
  std::map<QString, QString> copies;
  for (auto& [name, text] : textures) {
    const std::string written = parse_texture_source(text).file.native();
    QString file = real_path(qt(written));
    if (written.empty() || is_built_in(qt(written))) continue;
    if (!is_inside(file, folder.path())) {
      QString& copy = copies[file];
      if (copy.isEmpty()) {
        copy = unused_path(folder.path(), file_name(file));
        if (!QFile::copy(file, copy)) return QString("Cannot copy %1 to %2").arg(file, copy);
      }
      file = copy;
    }
    const QString near = folder.relativeFilePath(file);
    text.replace(0, written.size(), utf8(is_built_in(near) ? "./" + near : near));
  }
  return std::nullopt;
}

ErrorText move_values_into_scene(Session& session) {
  Document& scene = session.workspace.main();
  SceneChanges changes = {session.values(), session.textures()};
  if (ErrorText error_text = bring_textures(changes.textures, folder_of(scene.path())))
    return error_text;
  const Result<std::string> text = change_scene(scene.bytes().toStdString(), changes);
  if (!text) return scene_error(text);
  scene.set_bytes(QByteArray::fromStdString(*text));
  session.reset_all();
  return std::nullopt;
}

ErrorText write_values_to_scene(const Session& session, const QString& path) {
  const Document& shader = session.workspace.main();
  const QDir folder(folder_of(path));
  const bool is_file = !is_built_in(shader.path());
  if (is_file && !is_inside(shader.path(), folder.path())) {
    return QString("A scene reads only files under its own folder. Save it in %1, or above.")
        .arg(folder_of(shader.path()));
  }
  const std::optional<QByteArray> old = read_bytes(path);
  if (!old && QFile::exists(path)) return "Cannot read " + path;
  QByteArray bytes = old.value_or("");
  const Result<std::vector<Layer>> layers =
      bytes.isEmpty() ? std::vector<Layer>() : scene_layers(bytes.toStdString());
  if (!layers) return scene_error(layers);

  const auto own = std::ranges::find_if(*layers, [&](const Layer& layer) {
    const QString input = qt(layer.input);
    return (is_built_in(input) ? input : real_path(folder.filePath(input))) == shader.path();
  });
  const std::string stem = utf8(QFileInfo(shader.name_as_file()).completeBaseName());
  const std::string name = own != layers->end() ? own->name : free_layer_name(*layers, stem);
  if (own == layers->end()) {
    const QString input = is_file ? folder.relativeFilePath(shader.path()) : shader.path();
    const Result<std::string> added = add_layer(bytes.toStdString(), {name, utf8(input)});
    if (!added) return scene_error(added);
    bytes = QByteArray::fromStdString(*added);
  }
  SceneChanges changes = {within_layer(session.values(), name),
                          within_layer(session.textures(), name)};
  if (ErrorText error_text = bring_textures(changes.textures, folder)) return error_text;
  const Result<std::string> text = change_scene(bytes.toStdString(), changes);
  if (!text) return scene_error(text);
  return write_bytes(path, QByteArray::fromStdString(*text));
}

}  // namespace whorl::studio

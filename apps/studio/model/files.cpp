#include "model/files.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace whorl::studio {
namespace {

/// A video may be too large to read whole.
bool have_same_bytes(const QString& one, const QString& other) {
  constexpr qint64 chunk = 1 << 20;
  if (!QFileInfo(one).isFile() || !QFileInfo(other).isFile()) return false;
  QFile first(one);
  QFile second(other);
  bool is_same = first.size() == second.size() && first.open(QIODevice::ReadOnly) &&
                 second.open(QIODevice::ReadOnly);
  for (qint64 done = 0; is_same && done < first.size(); done += chunk)
    is_same = first.read(chunk) == second.read(chunk);
  return is_same;
}

}  // namespace

std::optional<QByteArray> read_bytes(const QString& path) {
  constexpr qint64 most_bytes = 64 << 20;
  QFile file(path);
  if (!QFileInfo(path).isFile() || file.size() > most_bytes || !file.open(QIODevice::ReadOnly)) {
    return std::nullopt;
  }
  return file.readAll();
}

ErrorText write_bytes(const QString& path, const QByteArray& bytes) {
  QSaveFile file(path);
  if (file.open(QIODevice::WriteOnly) && file.write(bytes) == bytes.size() && file.commit()) {
    return std::nullopt;
  }
  return QString("Cannot write %1: %2").arg(path, file.errorString());
}

QString unused_path(const QString& folder, const QString& name,
                    const std::function<bool(const QString&)>& is_taken) {
  const QString stem = QFileInfo(name).completeBaseName();
  QString path = QDir(folder).filePath(name);
  for (int number = 2;
       QFileInfo::exists(path) || QFileInfo(path).isSymLink() || (is_taken && is_taken(path));
       ++number) {
    path = QDir(folder).filePath(stem + '-' + QString::number(number) + name.mid(stem.size()));
  }
  return path;
}

QString folder_of(const QString& path) { return QFileInfo(path).absolutePath(); }

bool is_inside(const QString& path, const QString& folder) {
  return path.startsWith('/') && !QDir(folder).relativeFilePath(path).startsWith("../");
}

QString moved_path(const QString& path, const QString& from, const QString& to) {
  return is_inside(path, from) ? QDir(to).filePath(QDir(from).relativeFilePath(path)) : path;
}

ErrorText copy_files(const QStringList& files, const QString& from, const QString& to) {
  for (const QString& file : files) {
    const QString copy = moved_path(file, from, to);
    if (copy == file || !QFileInfo::exists(copy) || have_same_bytes(file, copy)) continue;
    return QString("It needs %1 beside it, but %2 has another file of that name.")
        .arg(QDir(to).relativeFilePath(copy), to);
  }
  for (const QString& file : files) {
    const QString copy = moved_path(file, from, to);
    if (copy == file || QFileInfo::exists(copy)) continue;
    if (!QDir().mkpath(folder_of(copy)) || (QFileInfo::exists(file) && !QFile::copy(file, copy)))
      return QString("Cannot copy %1 to %2").arg(file, copy);
  }
  return std::nullopt;
}

QString state_folder() {
  const QString chosen = qEnvironmentVariable("XDG_STATE_HOME");
  return (chosen.startsWith('/') ? chosen : QDir::homePath() + "/.local/state") + "/whorl";
}

}  // namespace whorl::studio

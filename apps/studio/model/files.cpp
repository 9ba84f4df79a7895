#include "model/files.h"

#include <QDir>
#include <QFileInfo>
#include <QSaveFile>

namespace whorl::studio {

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
  const QFileInfo parts(name);
  QString path = QDir(folder).filePath(name);
  for (int number = 2;
       QFileInfo::exists(path) || QFileInfo(path).isSymLink() || (is_taken && is_taken(path));
       ++number) {
    path = QDir(folder).filePath(
        QString("%1-%2.%3").arg(parts.completeBaseName(), QString::number(number), parts.suffix()));
  }
  return path;
}

QString folder_of(const QString& path) { return QFileInfo(path).absolutePath(); }

QString state_folder() {
  const QString chosen = qEnvironmentVariable("XDG_STATE_HOME");
  return (chosen.startsWith('/') ? chosen : QDir::homePath() + "/.local/state") + "/whorl";
}

}  // namespace whorl::studio

#include "model/texts.h"

#include <QDir>
#include <algorithm>

#include "model/strings.h"

namespace whorl::studio {
namespace {

/// In one pass, since one file's new name may be another's old one.
QByteArray with_replacements(QByteArray bytes, const std::map<QByteArray, QByteArray>& words) {
  for (qsizetype at = 0; at < bytes.size(); ++at) {
    const QByteArrayView rest = QByteArrayView(bytes).sliced(at);
    const auto word =
        std::ranges::find_if(words, [&](const auto& one) { return rest.startsWith(one.first); });
    if (word == words.end()) continue;
    bytes.replace(at, word->first.size(), word->second);
    at += word->second.size() - 1;
  }
  return bytes;
}

}  // namespace

QByteArray Texts::bytes_of(Document& document) const {
  const auto found = edited.find(&document);
  return found != edited.end() ? found->second : document.original();
}

void Texts::set_bytes(Document& document, const QByteArray& bytes) {
  edited.erase(&document);
  if (bytes != document.original()) edited[&document] = bytes;
}

QString Texts::path_of(Document& document) const {
  const auto found = new_paths.find(&document);
  if (found != new_paths.end()) return found->second;
  return document.is_new() ? QString() : document.path();
}

void Texts::follow_moves(Document& scene, const QString& folder,
                         const std::map<QString, QString>& moves) {
  const auto name = [&](const QString& path) {
    return (is_built_in(path) ? path : QDir(folder).relativeFilePath(path)).toUtf8();
  };
  std::map<QByteArray, QByteArray> words;
  for (const auto& [from, to] : moves) {
    for (const char quote : {'"', '\''})
      words[quote + name(from) + quote] = quote + name(to) + quote;
  }
  set_bytes(scene, with_replacements(bytes_of(scene), words));
}

}  // namespace whorl::studio

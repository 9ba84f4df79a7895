#include "model/drafts.h"

#include <QCryptographicHash>
#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QUuid>

namespace whorl::studio {
namespace {

QString drafts_folder() { return state_folder() + "/drafts"; }

/// Null if a living process has it.
std::unique_ptr<QLockFile> lock_draft(const QString& path) {
  auto lock = std::make_unique<QLockFile>(path + ".lock");
  lock->setStaleLockTime(0);
  if (!lock->tryLock()) lock.reset();
  return lock;
}

struct Orphan {
  QString path;
  std::unique_ptr<QLockFile> lock;
  QJsonObject content;
};

std::vector<Orphan> lock_orphans() {
  std::vector<Orphan> orphans;
  const QDir folder(drafts_folder());
  for (const QString& name : folder.entryList({"*.json"}, QDir::Files, QDir::Time)) {
    Orphan orphan = {folder.filePath(name), lock_draft(folder.filePath(name))};
    if (!orphan.lock) continue;
    orphan.content = QJsonDocument::fromJson(read_bytes(orphan.path).value_or("")).object();
    if (!orphan.content.isEmpty()) orphans.push_back(std::move(orphan));
  }
  return orphans;
}

/// Bytes are written as Latin-1, which keeps them all and leaves the code readable.
QByteArray draft_json(const DraftContent& content) {
  QJsonArray list;
  for (const DraftText& text : content.texts) {
    list.append(QJsonObject{{"path", text.path},
                            {"bytes", QString::fromLatin1(text.bytes)},
                            {"base", QString::fromLatin1(text.base)}});
  }
  QJsonObject all = {{"input", content.input}, {"texts", list}};
  if (!content.opened_as.isEmpty()) all["opened_as"] = content.opened_as;
  return QJsonDocument(all).toJson();
}

DraftContent draft_content(const QJsonObject& all) {
  DraftContent content = {all["input"].toString(), all["opened_as"].toString()};
  for (const QJsonValue text : all["texts"].toArray()) {
    content.texts.push_back({text["path"].toString(), text["bytes"].toString().toLatin1(),
                             text["base"].toString().toLatin1()});
  }
  return content;
}

}  // namespace

QByteArray digest_of(const QByteArray& bytes) {
  return QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex();
}

Draft::Draft(std::function<void(const QString&)> on_error)
    : on_error_(std::move(on_error)),
      path_(drafts_folder() + '/' + QUuid::createUuid().toString(QUuid::Id128) + ".json") {
  writer_.setMaxThreadCount(1);
}

Draft::~Draft() { writer_.waitForDone(); }

DraftContent Draft::recover(const QString& input) {
  for (Orphan& orphan : lock_orphans()) {
    DraftContent content = draft_content(orphan.content);
    if (content.input != input && content.opened_as != input) continue;
    path_ = orphan.path;
    lock_ = std::move(orphan.lock);
    return content;
  }
  return {input};
}

void Draft::keep(DraftContent content) {
  if (!lock_ && content.texts.empty()) return;
  if (!lock_) {
    // The texts may be private, whatever the umask.
    QDir().mkpath(state_folder());
    QDir().mkdir(drafts_folder(), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    lock_ = lock_draft(path_);
  }
  // Only the newest state is worth writing.
  writer_.clear();
  writer_.start([this, content = std::move(content), reply = tasks_.replier()] {
    if (content.texts.empty()) {
      QFile::remove(path_);
    } else if (const ErrorText error_text = write_bytes(path_, draft_json(content))) {
      reply([this, error_text] { on_error_(*error_text); });
    }
  });
}

QStringList Draft::orphans() {
  QStringList inputs;
  for (const Orphan& orphan : lock_orphans()) inputs << orphan.content.value("input").toString();
  inputs.removeDuplicates();
  return inputs;
}

}  // namespace whorl::studio

#include "model/workspace.h"

#include <QDir>
#include <QFileInfo>
#include <algorithm>

#include "model/strings.h"
#include "whorl/effects.h"

namespace whorl::studio {
namespace {

/// As other editors do, the studio starts a file that is not there yet.
bool is_new_shader(const QString& path) {
  const QStringList endings = {"frag", "glsl", "fsh", "fs"};
  return !is_built_in(path) && !QFileInfo::exists(path) && QFileInfo(folder_of(path)).isDir() &&
         endings.contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

}  // namespace

ErrorText Workspace::refusal(const QString& input) {
  if (is_new_shader(input) || Draft::orphans().contains(input)) return std::nullopt;
  if (is_built_in(input)) {
    const Result<Effect> effect = find_effect(utf8(input));
    return effect ? ErrorText() : "Cannot open it: " + qt(effect.errors()[0].message);
  }
  if (!QFileInfo::exists(input)) {
    const QString hint = "; the built-in effect is @" + file_name(input);
    return "There is no file " + input + (find_effect(utf8(file_name(input))) ? hint : "");
  }
  const std::optional<QByteArray> bytes = read_bytes(input);
  if (!bytes) return "Cannot read " + input;
  const QString start = Encoding(bytes->left(1024)).text();
  if (std::any_of(std::ranges::find(start, QChar()), start.end(),
                  [](QChar c) { return !c.isNull(); })) {
    return file_name(input) + " is not a shader, a scene or a saved Shadertoy";
  }
  return std::nullopt;
}

Workspace::Workspace(const QString& input) {
  open(input);
  const std::vector<DraftText> texts = draft_.recover(input);
  if (texts.empty() && is_new_shader(input)) {
    main().set_bytes(qt(find_effect("blank")->source).toUtf8());
  }
  // No draft is written until all of the old one is back.
  recovering_ = true;
  for (const DraftText& text : texts) {
    Document& document = open(text.path);
    document.set_bytes(text.bytes);
    document.set_conflict(!document.is_missing() && text.base != digest_of(document.saved()));
    recovered_ = recovered_ || document.is_unsaved();
  }
  recovering_ = false;
  follow({}, false);
  note_change();
}

Document* Workspace::find(const QString& path) const {
  const auto found = std::ranges::find(documents_, path, &Document::path);
  return found != documents_.end() ? found->get() : nullptr;
}

Document& Workspace::open(const QString& path) {
  if (Document* found = find(path)) return *found;
  return *documents_.emplace_back(std::make_shared<Document>(path, [this] {
    note_change();
    on_edit();
  }));
}

Page* Workspace::find_page(const std::string& name) const {
  const QString wanted = real_path(qt(name));
  for (const auto& document : documents_) {
    for (const auto& page : document->pages()) {
      if (page->name() == wanted) return page.get();
    }
  }
  return nullptr;
}

std::map<std::filesystem::path, std::string> Workspace::unsaved_texts() const {
  std::map<std::filesystem::path, std::string> texts;
  for (const auto& document : documents_) {
    if (document->is_unsaved()) texts[utf8(document->path())] = document->bytes().toStdString();
  }
  return texts;
}

void Workspace::note_change() {
  if (recovering_) return;
  std::vector<DraftText> texts;
  for (const auto& document : documents_) {
    if (!document->is_unsaved()) continue;
    texts.push_back({document->path(), document->bytes(),
                     document->has_conflict() ? QByteArray() : digest_of(document->saved())});
  }
  draft_.keep(main().path(), std::move(texts));
  on_documents();
}

void Workspace::follow(const std::vector<NamedFile>& files, bool is_whole) {
  if (is_whole) named_.clear();
  named_ << main().path();
  for (const NamedFile& file : files) {
    named_ << qt(file.path.native());
    if (file.is_source) open(named_.back());
  }
  // Closing a document ends its undo history, which may be the only copy of replaced text.
  std::erase_if(documents_, [&](const std::shared_ptr<Document>& document) {
    const auto has_history = [](const auto& page) {
      return page->text.isUndoAvailable() || page->text.isRedoAvailable();
    };
    const bool stays = named_.contains(document->path()) || document->is_unsaved() ||
                       std::ranges::any_of(document->pages(), has_history);
    if (stays) named_ << document->path();
    return !stays;
  });
  named_.removeDuplicates();
  named_.removeIf(is_built_in);
  watcher_.watch(named_);
  on_documents();
}

void Workspace::refresh() {
  for (const auto& document : documents_) document->refresh();
  note_change();
}

/// A document tells of its own change, if its text has one: its saving must not restart the
/// picture.
void Workspace::note_outside_change(const QStringList& paths) {
  refresh();
  if (std::ranges::any_of(paths, [&](const QString& path) { return find(path) == nullptr; }))
    on_edit();
}

ErrorText Workspace::save_built_in(Document& document) {
  const QString name = document.path();
  const QString path = unused_path(folder_of(main().path()), document.name_as_file());
  if (ErrorText error_text = document.save_to(path)) return error_text;
  for (const auto& scene : documents_) {
    if (!scene->is_scene()) continue;
    const QDir folder(folder_of(is_built_in(scene->path()) ? path : scene->path()));
    QByteArray bytes = scene->bytes();
    for (const char quote : {'"', '\''}) {
      bytes.replace(quote + name.toUtf8() + quote,
                    quote + folder.relativeFilePath(path).toUtf8() + quote);
    }
    if (bytes != scene->bytes()) scene->set_bytes(bytes);
  }
  return std::nullopt;
}

ErrorText Workspace::save() {
  ErrorText error_text;
  // A scene comes before what it names, and may change when that is saved.
  for (auto next = documents_.rbegin(); next != documents_.rend() && !error_text; ++next) {
    if ((*next)->is_unsaved() && is_built_in((*next)->path())) error_text = save_built_in(**next);
  }
  for (const auto& document : documents_) {
    if (!document->is_unsaved() || is_built_in(document->path())) continue;
    if (ErrorText failed = document->save_to(document->path())) error_text = failed;
  }
  note_change();
  return error_text;
}

ErrorText Workspace::save_as(const QString& path) {
  if (const Document* other = find(path); other != nullptr && other != &main()) {
    return file_name(path) + " is open in another tab. Choose another name.";
  }
  if (ErrorText error_text = main().save_to(path)) return error_text;
  on_edit();
  return save();
}

void Workspace::abandon() { draft_.keep(main().path(), {}); }

}  // namespace whorl::studio

#include "model/workspace.h"

#include <QDir>
#include <QFileInfo>
#include <algorithm>

#include "model/strings.h"
#include "whorl/effects.h"
#include "whorl/templates.h"

namespace whorl::studio {
namespace {

/// As other editors do, the studio starts a file that is not there yet.
bool is_new_shader(const QString& path) {
  return !is_built_in(path) && !QFileInfo::exists(path) && QFileInfo(folder_of(path)).isDir() &&
         template_for(utf8(path));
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
  const std::vector<DraftText> texts = draft_.recover(input);
  main_ = texts.empty() && is_new_shader(input)
              ? &create(input, qt(template_for(utf8(input))->source).toUtf8())
              : &open(input);
  // No draft is written until all of the old one is back.
  is_restoring_ = true;
  for (const DraftText& text : texts) {
    Document& document = open(text.path);
    document.set_bytes(text.bytes);
    document.set_conflict(!document.is_missing() && text.base != digest_of(document.saved()));
    recovered_ = recovered_ || document.is_unsaved();
  }
  is_restoring_ = false;
  follow({}, false);
  note_change();
}

Document* Workspace::find(const QString& path) const {
  const auto found = std::ranges::find(known_, path, &Document::path);
  return found != known_.end() ? found->get() : nullptr;
}

Document& Workspace::open(const QString& path) {
  Document* found = find(path);
  if (found == nullptr) {
    found = known_.emplace_back(std::make_shared<Document>(path, [this] { note_edit(); })).get();
  }
  found->reopen();
  list_documents();
  return *found;
}

Document& Workspace::create(const QString& path, const QByteArray& bytes) {
  known_.push_back(std::make_shared<Document>(path, bytes, [this] { note_edit(); }));
  named_ << path;
  return open(path);
}

QString Workspace::free_path(const QString& folder, const QString& name) const {
  return unused_path(folder, name, [this](const QString& path) { return find(path) != nullptr; });
}

void Workspace::list_documents() {
  documents_.clear();
  for (const auto& document : known_) {
    if (!document->is_open()) continue;
    documents_.insert(document.get() == main_ ? documents_.begin() : documents_.end(), document);
  }
}

void Workspace::set_main(Document& document) {
  main_ = &open(document.path());
  note_edit();
}

Texts Workspace::texts() const {
  Texts texts = {main_};
  for (const auto& document : known_) {
    if (document->bytes() != document->original()) texts.edited[document.get()] = document->bytes();
  }
  return texts;
}

Page* Workspace::restore(const Texts& texts) {
  if (texts == this->texts()) return nullptr;
  Page* changed = nullptr;
  is_restoring_ = true;
  main_ = texts.main;
  main_->reopen();
  for (const auto& document : known_) {
    const auto edited = texts.edited.find(document.get());
    const QByteArray bytes = edited != texts.edited.end() ? edited->second : document->original();
    if (bytes == document->bytes()) continue;
    document->reopen();
    std::map<const Page*, QString> before;
    for (const auto& page : document->pages()) before[page.get()] = page->plain;
    document->set_bytes(bytes);
    for (const auto& page : document->pages()) {
      if (page->plain != before[page.get()]) changed = page.get();
    }
  }
  is_restoring_ = false;
  list_documents();
  note_edit();
  return changed;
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
  // Undo may make a scene name a new file again after its tab has closed.
  for (const auto& document : known_) {
    if (document->is_unsaved()) texts[utf8(document->path())] = document->bytes().toStdString();
  }
  return texts;
}

bool Workspace::has_unsaved() const {
  return std::ranges::any_of(documents_, &Document::is_unsaved);
}

void Workspace::note_edit() {
  if (is_restoring_) return;
  note_change();
  on_edit();
}

void Workspace::note_change() {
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
  last_named_.clear();
  for (const NamedFile& file : files) {
    named_ << qt(file.path.native());
    last_named_ << named_.back();
    if (file.is_source) open(named_.back());
  }
  for (const auto& document : documents_) {
    if (document->is_unsaved() && !document->is_untouched()) named_ << document->path();
    if (!named_.contains(document->path())) document->close();
  }
  const std::size_t count = documents_.size();
  list_documents();
  named_.removeDuplicates();
  QStringList on_disk = named_;
  on_disk.removeIf(is_built_in);
  watcher_.watch(on_disk);
  if (documents_.size() != count) return note_change();
  on_documents();
}

void Workspace::refresh() {
  const Texts before = texts();
  is_restoring_ = true;
  for (const auto& document : documents_) document->refresh();
  is_restoring_ = false;
  note_change();
  if (texts() != before) on_reload();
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
  const QString path = free_path(folder_of(main().path()), document.name_as_file());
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
    return file_name(path) + " is, or was, open in another tab. Choose another name.";
  }
  if (ErrorText error_text = main().save_to(path)) return error_text;
  on_edit();
  return save();
}

void Workspace::abandon() { draft_.keep(main().path(), {}); }

}  // namespace whorl::studio

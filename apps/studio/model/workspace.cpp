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

/// Returns a page that has changed, if one has.
Page* retype(Document& document, const QByteArray& bytes) {
  if (bytes == document.bytes()) return nullptr;
  document.reopen();
  std::map<const Page*, QString> before;
  for (const auto& page : document.pages()) before[page.get()] = page->plain;
  document.set_bytes(bytes);
  Page* changed = nullptr;
  for (const auto& page : document.pages()) {
    if (page->plain != before[page.get()]) changed = page.get();
  }
  return changed;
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
  const DraftContent draft = draft_.recover(input);
  // No draft is written until all of the old one is back.
  is_restoring_ = true;
  for (const DraftText& text : draft.texts) recover(text);
  is_restoring_ = false;
  main_ = draft.texts.empty() && is_new_shader(input)
              ? &create(input, qt(template_for(utf8(input))->source).toUtf8())
              : &open(draft.input);
  opened_ = draft.opened_as.isEmpty() ? main_ : &open(draft.opened_as);
  list_documents();
  follow({}, false);
  note_change();
}

void Workspace::recover(const DraftText& text) {
  // Without a file there is no saved text for Undo to bring back, so it starts from this one.
  const bool has_file = is_built_in(text.path) || QFileInfo::exists(text.path);
  Document& document = has_file ? open(text.path) : create(text.path, text.bytes);
  document.set_recovered();
  document.set_bytes(text.bytes);
  document.set_conflict(!document.is_missing() && text.base != digest_of(document.saved()));
  recovered_ = recovered_ || document.is_unsaved();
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
  if (!found->is_open()) reload(*found);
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

void Workspace::place(Document& document, const QString& path) {
  if (path == document.path()) return;
  if (document.path().isEmpty()) document.reopen();
  document.move_to(path);
  if (!path.isEmpty()) named_ << path;
}

void Workspace::move(Document& document, const QString& path) {
  Texts moved = texts();
  moved.new_paths.erase(&document);
  if (!path.isEmpty()) moved.new_paths[&document] = path;
  restore(moved);
}

Texts Workspace::texts() const {
  Texts texts = {main_};
  for (const auto& document : known_) {
    texts.set_bytes(*document, document->bytes());
    if (document->is_new() && !document->path().isEmpty())
      texts.new_paths[document.get()] = document->path();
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
    place(*document, texts.path_of(*document));
    Page* retyped = retype(*document, texts.bytes_of(*document));
    if (document->path().isEmpty()) {
      document->close();
    } else if (retyped != nullptr) {
      changed = retyped;
    }
  }
  is_restoring_ = false;
  list_documents();
  note_edit();
  return changed;
}

void Workspace::rewrite(const Rewrite& change) {
  on_rewrite(change);
  Texts now = texts();
  change(now);
  restore(now);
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
    if (document->is_unsaved() && !document->path().isEmpty())
      texts[utf8(document->path())] = document->bytes().toStdString();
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
  DraftContent draft = {main().path(), main_->is_new() && main_ != opened_ ? opened_->path() : ""};
  for (const auto& document : documents_) {
    if (!document->is_unsaved()) continue;
    draft.texts.push_back({document->path(), document->bytes(),
                           document->has_conflict() ? QByteArray() : digest_of(document->saved())});
  }
  draft_.keep(std::move(draft));
  on_documents();
}

void Workspace::follow(const std::vector<NamedFile>& files, bool is_whole) {
  if (is_whole) named_.clear();
  named_ << main().path();
  for (const NamedFile& file : files) {
    const QString path = qt(file.path.native());
    named_ << path;
    // A new document may have been renamed since it was read.
    const bool is_there = find(path) != nullptr || is_built_in(path) || QFileInfo::exists(path);
    if (file.is_source && is_there) open(path);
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

/// Another program's work is not for Undo to take back, so every step gets the new text.
bool Workspace::reload(Document& document) {
  if (document.path().isEmpty() || !document.refresh()) return false;
  on_rewrite([&](Texts& texts) { texts.set_bytes(document, document.bytes()); });
  return true;
}

void Workspace::refresh() {
  bool is_changed = false;
  // Undo may open a closed one again.
  for (const auto& document : known_) {
    if (reload(*document) && document->is_open()) is_changed = true;
  }
  is_changed ? note_edit() : note_change();
}

/// A document tells of its own change, if its text has one: its saving must not restart the
/// picture.
void Workspace::note_outside_change(const QStringList& paths) {
  refresh();
  if (std::ranges::any_of(paths, [&](const QString& path) { return find(path) == nullptr; }))
    on_edit();
}

/// These documents have just got their files, and the scenes are to name those. `former_paths` says
/// what each was called, unless `texts` does.
void Workspace::name_files(Texts& texts, const std::map<Document*, QString>& former_paths) const {
  std::map<QString, QString> moves;
  for (const auto& [document, former] : former_paths) {
    const auto own = texts.new_paths.extract(document);
    const QString from = own ? own.mapped() : former;
    if (from != document->path()) moves[from] = document->path();
  }
  if (moves.empty()) return;
  for (const auto& scene : known_) {
    const QString path = texts.path_of(*scene);
    const bool is_scene = scene->is_new() ? path.endsWith(".toml") : scene->is_scene();
    if (!is_scene || !(scene->is_open() || scene->is_new())) continue;
    texts.follow_moves(*scene, is_built_in(path) ? main().folder() : folder_of(path), moves);
  }
}

ErrorText Workspace::save_built_ins() {
  // A scene comes before what it names, and may change when that is saved.
  for (const auto& document : std::vector(documents_.rbegin(), documents_.rend())) {
    const QString name = document->path();
    if (!document->is_unsaved() || !is_built_in(name)) continue;
    const QString path = free_path(main().folder(), document->name_as_file());
    if (ErrorText error_text = document->save_to(path)) return error_text;
    rewrite([&](Texts& texts) { name_files(texts, {{document.get(), name}}); });
  }
  return std::nullopt;
}

ErrorText Workspace::save() {
  ErrorText error_text = save_built_ins();
  std::map<Document*, QString> first_saved;
  for (const auto& document : documents_) {
    if (!document->is_unsaved() || is_built_in(document->path())) continue;
    const bool was_new = document->is_new();
    if (ErrorText failed = document->save_to(document->path())) {
      error_text = failed;
    } else if (was_new) {
      first_saved[document.get()] = document->path();
    }
  }
  rewrite([&](Texts& texts) { name_files(texts, first_saved); });
  note_change();
  return error_text;
}

/// The main one has gone from one folder to another, and the files of the rest have been copied.
void Workspace::move_others(const QString& from, const QString& to) {
  for (const auto& document : documents_) {
    if (document.get() != main_ && !document->is_new())
      place(*document, moved_path(document->path(), from, to));
  }
}

ErrorText Workspace::save_as(const QString& path, QStringList companions) {
  if (const Document* other = find(path); other != nullptr && other != main_) {
    return file_name(path) + " is, or was, open in another tab. Choose another name.";
  }
  const QString to = folder_of(path);
  const QString from = is_built_in(main().path()) ? to : main().folder();
  const auto moved = [&](const QString& file) { return moved_path(file, from, to); };
  for (const auto& document : documents_) {
    if (document.get() != main_) companions << document->path();
  }
  if (std::ranges::contains(companions, path, moved))
    return "It reads a file called " + file_name(path) + ". Choose another name.";
  if (ErrorText error_text = copy_files(companions, from, to)) return error_text;
  const QString former = moved(main().path());
  if (ErrorText error_text = main().save_to(path)) return error_text;
  move_others(from, to);
  rewrite([&](Texts& texts) {
    for (auto& [document, own] : texts.new_paths) own = moved(own);
    name_files(texts, {{main_, former}});
  });
  on_edit();
  return save();
}

void Workspace::abandon() {
  draft_.keep({});
  if (main_->is_new()) main_ = opened_;
}

}  // namespace whorl::studio

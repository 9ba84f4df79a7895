#pragma once

#include <functional>
#include <map>
#include <memory>
#include <vector>

#include "model/drafts.h"
#include "model/texts.h"
#include "model/watcher.h"

namespace whorl::studio {

/// The sources of one input. It follows their files, and never lets go of unsaved text.
class Workspace {
 public:
  /// `input` is a real_path. A draft of it that has lost its window is taken up.
  explicit Workspace(const QString& input);

  /// Why an input cannot be opened as text, if it cannot.
  static ErrorText refusal(const QString& input);

  [[nodiscard]] Document& main() const { return *main_; }
  /// Those that are open: the main one, then the others in the order in which they first came.
  [[nodiscard]] const std::vector<std::shared_ptr<Document>>& documents() const {
    return documents_;
  }
  /// By the name that a message gives. Null if there is none.
  [[nodiscard]] Page* find_page(const std::string& name) const;

  [[nodiscard]] std::map<std::filesystem::path, std::string> unsaved_texts() const;
  [[nodiscard]] bool has_unsaved() const;
  [[nodiscard]] bool was_recovered() const { return recovered_; }

  /// Opens a file that is not there yet, as unsaved. `path` is a real_path that no document has.
  Document& create(const QString& path, const QByteArray& bytes);
  /// A path in `folder` that neither a file nor a document has: `name`, or else with a number.
  [[nodiscard]] QString free_path(const QString& folder, const QString& name) const;
  void set_main(Document& document);
  /// Whether the studio, and not the user, has chosen the name of a file that is not there yet.
  [[nodiscard]] bool is_provisional(const Document& document) const {
    return document.is_new() && document.is_missing() && &document != opened_ && &document != main_;
  }
  /// Gives a provisional document a free_path, or with an empty one takes it away.
  void move(Document& document, const QString& path);

  [[nodiscard]] Texts texts() const;
  /// Returns a page that has changed, if one has.
  Page* restore(const Texts& texts);

  /// Opens the sources among these, and watches all. If the list is whole, saved documents that
  /// are not in it are closed.
  void follow(const std::vector<NamedFile>& files, bool is_whole);
  /// Looks at every document's file again.
  void refresh();

  /// Saves each document, conflicts too. The main one has a file. A built-in effect that was edited
  /// becomes a file beside it, and the scenes then name that file.
  [[nodiscard]] ErrorText save();
  /// In another folder, the main one takes along copies of `companions` and of the other documents.
  [[nodiscard]] ErrorText save_as(const QString& path, QStringList companions);
  /// The user has given up the unsaved text, so no draft is left of it, nor any new scene.
  void abandon();

  /// What the library would read has changed.
  std::function<void()> on_edit = [] {};
  /// Comes before `on_edit` when another program, or saving, has made the change.
  std::function<void(const Rewrite&)> on_rewrite = [](const Rewrite&) {};
  /// The documents, or their states, may have changed.
  std::function<void()> on_documents = [] {};
  std::function<void(const QString&)> on_error = [](const QString&) {};

 private:
  [[nodiscard]] Document* find(const QString& path) const;
  Document& open(const QString& path);
  void recover(const DraftText& text);
  bool reload(Document& document);
  void place(Document& document, const QString& path);
  void rewrite(const Rewrite& change);
  void name_files(Texts& texts, const std::map<Document*, QString>& former_paths) const;
  void move_others(const QString& from, const QString& to);
  [[nodiscard]] ErrorText save_built_ins();
  void list_documents();
  void note_edit();
  void note_change();
  void note_outside_change(const QStringList& paths);

  std::vector<std::shared_ptr<Document>> known_;  ///< Closed ones too.
  std::vector<std::shared_ptr<Document>> documents_;
  Document* main_ = nullptr;
  Document* opened_ = nullptr;  ///< The main one until a scene was made around it.
  QStringList named_;
  bool recovered_ = false;
  bool is_restoring_ = false;  ///< Several texts are changing, so none is reported yet.
  Draft draft_{[this](const QString& error_text) {
    on_error("Your changes would not survive a crash, so save them soon. " + error_text);
  }};
  Watcher watcher_{[this](const QStringList& paths) { note_outside_change(paths); }};
};

}  // namespace whorl::studio

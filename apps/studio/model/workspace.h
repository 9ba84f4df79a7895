#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "model/document.h"
#include "model/drafts.h"
#include "model/watcher.h"

namespace whorl::studio {

/// The sources of one input. It follows their files, and never lets go of unsaved text.
class Workspace {
 public:
  /// `input` is a real_path. A draft of it that has lost its window is taken up.
  explicit Workspace(const QString& input);

  /// Why an input cannot be opened as text, if it cannot.
  static ErrorText refusal(const QString& input);

  [[nodiscard]] Document& main() const { return *documents_.front(); }
  [[nodiscard]] const std::vector<std::shared_ptr<Document>>& documents() const {
    return documents_;
  }
  /// By the name that a message gives. Null if there is none.
  [[nodiscard]] Page* find_page(const std::string& name) const;

  [[nodiscard]] std::map<std::filesystem::path, std::string> unsaved_texts() const;
  [[nodiscard]] bool has_unsaved() const { return !unsaved_texts().empty(); }
  [[nodiscard]] bool was_recovered() const { return recovered_; }

  /// Opens the sources among these, and watches all. If the list is whole, saved documents that
  /// are not in it are closed.
  void follow(const std::vector<NamedFile>& files, bool is_whole);
  /// Looks at every document's file again.
  void refresh();

  /// Saves each document, conflicts too. The main one has a file. A built-in effect that was edited
  /// becomes a file beside it, and the scenes then name that file.
  [[nodiscard]] ErrorText save();
  [[nodiscard]] ErrorText save_as(const QString& path);
  /// The user has given up the unsaved text, so no draft is left of it.
  void abandon();

  /// What the library would read has changed.
  std::function<void()> on_edit = [] {};
  /// The documents, or their states, may have changed.
  std::function<void()> on_documents = [] {};
  std::function<void(const QString&)> on_error = [](const QString&) {};

 private:
  [[nodiscard]] Document* find(const QString& path) const;
  Document& open(const QString& path);
  [[nodiscard]] ErrorText save_built_in(Document& document);
  void note_change();
  void note_outside_change(const QStringList& paths);

  std::vector<std::shared_ptr<Document>> documents_;
  QStringList named_;
  bool recovered_ = false;
  bool recovering_ = false;
  Draft draft_{[this](const QString& error_text) {
    on_error("Your changes would not survive a crash, so save them soon. " + error_text);
  }};
  Watcher watcher_{[this](const QStringList& paths) { note_outside_change(paths); }};
};

}  // namespace whorl::studio

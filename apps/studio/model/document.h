#pragma once

#include <QTextDocument>
#include <functional>
#include <memory>
#include <vector>

#include "model/encoding.h"
#include "model/files.h"
#include "whorl/editing.h"

namespace whorl::studio {

class Document;

/// What one tab of the editor shows: a whole file, or one tab of a saved Shadertoy.
struct Page {
  Document* document = nullptr;
  std::optional<SavedTab> tab;
  Encoding encoding;
  QTextDocument text;
  QString plain;       ///< What `text` holds, with "\n" between lines.
  int change_end = 0;  ///< Where the part that Document::set_bytes last replaced ends.

  /// What the library calls it.
  [[nodiscard]] QString name() const;
  [[nodiscard]] QString title() const;
};

/// A source file or a built-in effect, with its unsaved changes.
class Document {
 public:
  /// `path` is a real_path. `on_edit` is called whenever bytes() is edited.
  Document(QString path, std::function<void()> on_edit);
  /// For a file that is not there yet.
  Document(QString path, const QByteArray& bytes, std::function<void()> on_edit);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Empty for a new one whose creation has been undone.
  [[nodiscard]] const QString& path() const { return path_; }
  /// Where its file is, or for a built-in effect the current folder.
  [[nodiscard]] QString folder() const;
  [[nodiscard]] bool is_scene() const { return ending() == ".toml"; }
  /// The name of a file that would hold it.
  [[nodiscard]] QString name_as_file() const;
  [[nodiscard]] const std::vector<std::shared_ptr<Page>>& pages() const { return pages_; }

  /// What saving would write.
  [[nodiscard]] const QByteArray& bytes() const { return bytes_; }
  /// What the file held when it was last read or written.
  [[nodiscard]] const QByteArray& saved() const { return saved_; }
  /// What it held when it was first opened.
  [[nodiscard]] const QByteArray& original() const { return original_; }
  void set_bytes(const QByteArray& bytes);
  void convert_to_utf8();

  /// It differs from its file, or its file is gone.
  [[nodiscard]] bool is_unsaved() const {
    return bytes_ != saved_ || (missing_ && !bytes_.isEmpty());
  }
  [[nodiscard]] bool is_missing() const { return missing_; }
  /// The studio began it, and it has never been saved.
  [[nodiscard]] bool is_new() const { return is_new_; }
  /// It is new, and holds nothing of the user's.
  [[nodiscard]] bool is_untouched() const {
    return is_new_ && missing_ && !is_recovered_ && bytes_ == original_;
  }
  /// Its original text came from a draft, and not from a template.
  void set_recovered() { is_recovered_ = true; }
  /// The file changed while this had unsaved changes, and the user has not yet chosen.
  [[nodiscard]] bool has_conflict() const { return conflict_ && is_unsaved(); }
  void set_conflict(bool conflict) { conflict_ = conflict; }

  /// Looks at the file again. Its new text is taken, unless that would lose changes. True if it
  /// was, which is no edit, so `on_edit` is not called.
  bool refresh();
  /// It belongs to that file from now on, and nothing is written.
  void move_to(const QString& path);
  /// Writes it there, whatever is there, and belongs to that file from then on.
  [[nodiscard]] ErrorText save_to(const QString& path);

  /// A closed document has no pages. It keeps its text, for the undo history.
  [[nodiscard]] bool is_open() const { return !pages_.empty(); }
  void close() { pages_.clear(); }
  void reopen();

 private:
  [[nodiscard]] QString ending() const;
  [[nodiscard]] std::optional<QByteArray> read() const;
  void fill_pages(const QByteArray& bytes);
  void make_pages(const std::vector<std::optional<SavedTab>>& tabs);
  void join_pages();

  QString path_;
  std::function<void()> on_edit_;
  std::vector<std::shared_ptr<Page>> pages_;
  QByteArray saved_;
  QByteArray original_;
  QByteArray filled_;  ///< What the pages were last filled from.
  QByteArray bytes_;
  bool is_new_ = false;
  bool is_recovered_ = false;
  bool missing_ = false;
  bool conflict_ = false;
  bool filling_ = false;
};

}  // namespace whorl::studio

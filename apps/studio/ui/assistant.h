#pragma once

#include <QKeyEvent>
#include <QPlainTextEdit>

#include "model/page_names.h"
#include "ui/name_popups.h"

namespace whorl::studio {

/// Offers names and signatures while a shader is typed in an editor.
class Assistant {
 public:
  /// Both must outlive it. In a scene's page it does nothing.
  Assistant(QPlainTextEdit& editor, const Page& page);

  PageNames names;

  /// Whether the key is for what it shows, and so for neither the text nor a shortcut.
  [[nodiscard]] bool wants(const QKeyEvent& key) const;
  /// Hears of each key. Unless it wants the key, it has `edit` deal with it.
  void press(const QKeyEvent& key, const Callback& edit);

  /// Shows the names and the signature without waiting for a letter.
  void offer();
  void dismiss();

  /// Rich text about the name at this position. Empty if there is none.
  [[nodiscard]] QString help_at(int position);
  [[nodiscard]] std::optional<CodeName> name_at(int position);

 private:
  void take(const QKeyEvent& key);
  void follow(const QKeyEvent& key);
  void list_names(bool is_asked_for);
  void hint_call();
  void accept();
  /// Selects as much of the word as is typed, from its end to its start.
  [[nodiscard]] QTextCursor word() const;
  /// In the editor.
  [[nodiscard]] QRect caret(const QTextCursor& cursor) const;

  QPlainTextEdit& editor_;
  bool is_shader_;
  CompletionList* list_;
  CallHint* hint_;
  int typed_ = 0;  ///< How much of the word is there.
  bool is_typing_ = false;
};

}  // namespace whorl::studio

#pragma once

#include <QFrame>
#include <QListWidget>

#include "ui/widgets.h"
#include "whorl/writing.h"

// What floats over the code to explain a name. Each is a child of the editor, and not a window, so
// it never takes the keys from it.

namespace whorl::studio {

/// Rich text with the signatures of a name's overloads, and the first one's help. That one's
/// parameter `argument` stands out.
QString explanation_of(const std::vector<CodeName>& overloads, const QFont& code,
                       std::optional<std::size_t> argument = {});

/// Shows the signature of the call that is being written.
class CallHint : public QLabel {
 public:
  explicit CallHint(QWidget* editor);

  /// `caret` is in the editor.
  void show_call(const Call& call, const QRect& caret);
};

/// The names that could end the word at the cursor, with help for the chosen one.
class CompletionList : public QFrame {
 public:
  CompletionList(QWidget* editor, Callback clicked);

  /// `names` is not empty. `word` is the caret at the word's start, in the editor.
  void show_names(std::vector<CodeName> names, const QRect& word);
  /// Moves the choice by so many rows.
  void step(int rows);
  [[nodiscard]] const CodeName& chosen() const { return names_.at(list_->currentRow()); }

 private:
  void explain_chosen();

  std::vector<CodeName> names_;
  QRect word_;
  QListWidget* list_ = new QListWidget;
  QLabel* help_ = new QLabel;
};

}  // namespace whorl::studio

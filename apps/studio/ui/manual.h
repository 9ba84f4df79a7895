#pragma once

#include <QListWidget>

#include "model/manual_pages.h"
#include "ui/markdown_view.h"
#include "ui/widgets.h"

namespace whorl::studio {

/// A window with the whole manual, which needs no network and no installed files.
class Manual : public QWidget {
 public:
  explicit Manual(QWidget* parent);

  /// `link` is a path in the project, with any `#heading`.
  void open(const QString& link);

 private:
  void show_link(const QString& link);
  void go_back();
  /// Lists only the pages that have the words, and goes to their first place.
  void search();
  void find_next();

  std::vector<ManualPage> pages_ = manual_pages();
  QLineEdit* sought_ = text_field("search the manual");
  QToolButton* back_ =
      icon_button(Icon::previous, "back", "Back (Alt+Left)", [this] { go_back(); });
  QListWidget* contents_ = new QListWidget;
  MarkdownView* view_ = new MarkdownView([this](const QString& link) { open(link); });
  QStringList visited_;
};

}  // namespace whorl::studio

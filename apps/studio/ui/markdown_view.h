#pragma once

#include <QTextBrowser>
#include <functional>

namespace whorl::studio {

/// Shows text from the manual, with its pictures and its links.
class MarkdownView : public QTextBrowser {
 public:
  /// `follow` gets a link within the manual, as a path in the project with any `#heading`.
  explicit MarkdownView(std::function<void(const QString&)> follow);

  /// Links in the text are relative to `path`.
  void show_markdown(const QString& markdown, const QString& path);
  /// By the name that GitHub gives a heading in a link.
  void scroll_to_heading(const QString& name);

 protected:
  QVariant loadResource(int type, const QUrl& name) override;

 private:
  [[nodiscard]] QString resolved(const QUrl& link) const;
  void style_block(const QTextBlock& block);
  void style_text(const QTextBlock& block);

  QString path_;
};

}  // namespace whorl::studio

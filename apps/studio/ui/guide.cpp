#include "ui/guide.h"

#include <QAbstractTextDocumentLayout>

#include "ui/markdown_view.h"

namespace whorl::studio {

Guide::Guide(const Tutorial& tutorial, int step, const Requests& requests) {
  const auto count = static_cast<int>(tutorial.steps.size());
  auto* title = new ElidedLabel(tutorial.steps[step].title);
  title->setObjectName("step title");
  title->setFont(theme::text_font(14, QFont::DemiBold));
  QPushButton* back = text_button("Back", [requests, step] { requests.go_to(step - 1); });
  back->setEnabled(step > 0);
  QPushButton* next = step + 1 < count
                          ? text_button("Next", [requests, step] { requests.go_to(step + 1); })
                          : text_button("Export it…", requests.export_picture);
  next->setProperty("primary", true);
  QWidget* bar = bar_of(
      {title, dim_label(QString("Step %1 of %2 ").arg(step + 1).arg(count), "step count"), back,
       next,
       icon_button(Icon::close, "close the tutorial", "Close the tutorial", [this] { hide(); })});
  bar->layout()->setContentsMargins(14, 4, 8, 0);
  static_cast<QHBoxLayout*>(bar->layout())->setStretch(0, 1);

  auto* text = new MarkdownView(requests.show_manual);
  text->setObjectName("step text");
  text->setFocusPolicy(Qt::ClickFocus);
  text->setStyleSheet(
      QString("QTextBrowser, QScrollBar { background: %1 }").arg(theme::panel.name()));
  text->document()->setDocumentMargin(4);
  column_of(this, {bar})->addLayout(row_of(nullptr, {text}, {10, 0, 2, 6}));
  // It takes no more of the code's room than its text needs.
  connect(text->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged,
          this,
          [this](QSizeF size) { setMaximumHeight(theme::bar_height + qRound(size.height()) + 8); });
  text->show_markdown(tutorial.steps[step].text, "docs/tutorial.md");
}

}  // namespace whorl::studio

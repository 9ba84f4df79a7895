#include "ui/markdown_view.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QFileInfo>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextTable>

#include "model/manual_pages.h"
#include "ui/highlighter.h"
#include "ui/theme.h"

namespace whorl::studio {
namespace {

/// In pixels. It fits the manual's window at its smallest.
constexpr int widest_picture = 680;

bool is_code(const QTextBlock& block) {
  return block.isValid() && block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage);
}

void style_table(QTextTable& table) {
  QTextTableFormat format = table.format();
  format.setBorder(1);
  format.setBorderBrush(theme::bright);
  format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
  format.setBorderCollapse(true);
  format.setCellSpacing(0);
  format.setCellPadding(6);
  format.setTopMargin(6);
  format.setBottomMargin(10);
  table.setFormat(format);
}

}  // namespace

MarkdownView::MarkdownView(std::function<void(const QString&)> follow) {
  setFrameShape(NoFrame);
  setOpenLinks(false);
  connect(this, &QTextBrowser::anchorClicked, this,
          [this, follow = std::move(follow)](const QUrl& link) {
            if (link.isRelative()) return follow(resolved(link));
            QDesktopServices::openUrl(link);
          });
}

QString MarkdownView::resolved(const QUrl& link) const {
  return QUrl('/' + path_).resolved(link).toString().mid(1);
}

QVariant MarkdownView::loadResource(int /*type*/, const QUrl& name) {
  QImage picture(manual_resource(resolved(name)));
  if (picture.width() <= widest_picture) return picture;
  picture =
      picture.scaledToWidth(qRound(widest_picture * devicePixelRatio()), Qt::SmoothTransformation);
  picture.setDevicePixelRatio(devicePixelRatio());
  return picture;
}

void MarkdownView::show_markdown(const QString& markdown, const QString& path) {
  path_ = path;
  // Qt drops a picture that has no description, and spoils a table that directly follows code.
  setMarkdown(
      QString(markdown).replace("![](", "![picture](").replace("```\n\n|", "```\n\n&nbsp;\n\n|"));
  QTextCursor whole(document());
  // One edit lays the page out once.
  whole.beginEditBlock();
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    style_block(block);
    style_text(block);
  }
  for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
    if (auto* table = qobject_cast<QTextTable*>(frame)) style_table(*table);
  }
  whole.endEditBlock();
}

void MarkdownView::style_block(const QTextBlock& block) {
  QTextCursor cursor(block);
  if (cursor.currentTable() != nullptr) return;
  QTextBlockFormat format = block.blockFormat();
  const bool is_heading = format.headingLevel() > 0;
  format.setTopMargin(block == document()->begin() ? 0 : is_heading ? 22 : 8);
  format.setBottomMargin(8);
  format.setLineHeight(3, QTextBlockFormat::LineDistanceHeight);
  if (is_code(block)) {
    format.setTopMargin(is_code(block.previous()) ? 0 : 8);
    format.setBottomMargin(is_code(block.next()) ? 0 : 8);
    format.setLeftMargin(16);
    format.setNonBreakableLines(false);
  }
  cursor.setBlockFormat(format);
}

void MarkdownView::style_text(const QTextBlock& block) {
  for (const QTextLayout::FormatRange& range : block.textFormats()) {
    QTextCharFormat format = range.format;
    if (is_code(block) || format.fontFixedPitch()) {
      format.setFont(theme::code_font(font().pixelSize() - 1));
      format.clearProperty(QTextFormat::FontPointSize);
      format.setForeground(code_color_of(CodeName::Kind::type));
    }
    if (format.isAnchor()) {
      const QUrl link(format.anchorHref());
      // The manual also links to the project's code, which is not built in.
      const bool leads_somewhere =
          !link.isRelative() ||
          QFileInfo(manual_resource(resolved(link).section('#', 0, 0))).isFile();
      format.setAnchor(leads_somewhere);
      if (!leads_somewhere) format.clearProperty(QTextFormat::AnchorHref);
      format.setForeground(leads_somewhere ? theme::accent : theme::ink);
      format.setFontUnderline(false);
    }
    if (format == range.format) continue;
    QTextCursor cursor(block);
    cursor.setPosition(block.position() + range.start);
    cursor.setPosition(cursor.position() + range.length, QTextCursor::KeepAnchor);
    cursor.setCharFormat(format);
  }
}

void MarkdownView::scroll_to_heading(const QString& name) {
  static const QRegularExpression marks(R"([^\w -])",
                                        QRegularExpression::UseUnicodePropertiesOption);
  for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
    if (block.blockFormat().headingLevel() == 0) continue;
    if (block.text().toLower().remove(marks).replace(' ', '-') != name) continue;
    // Asking for the size finishes the layout, and so sets the scroll bar's range.
    static_cast<void>(document()->size());
    const QRectF place = document()->documentLayout()->blockBoundingRect(block);
    return verticalScrollBar()->setValue(qRound(place.top() - document()->documentMargin()));
  }
}

}  // namespace whorl::studio

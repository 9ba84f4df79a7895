#include "ui/manual.h"

#include <QScreen>
#include <QShortcut>

namespace whorl::studio {

Manual::Manual(QWidget* parent) : QWidget(parent, Qt::Window) {
  setObjectName("manual");
  setWindowTitle("Manual");
  sought_->setPlaceholderText("Search");
  contents_->setObjectName("contents");
  contents_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  contents_->ensurePolished();
  for (const ManualPage& page : pages_) contents_->addItem(page.title);
  view_->setObjectName("manual page");
  view_->setFont(theme::text_font(14));
  view_->document()->setDocumentMargin(28);

  auto* side = new QWidget;
  side->setFixedWidth(240);
  QVBoxLayout* column = column_of(side, {contents_});
  column->insertLayout(0, row_of(nullptr, {back_, sought_}, {0, 0, 0, 8}));
  column->setContentsMargins(8, 8, 8, 8);
  row_of(this, {side, view_}, {}, 0);
  resize(QSize(1040, 860).boundedTo(screen()->availableSize()));

  connect(contents_, &QListWidget::currentRowChanged, this, [this](int row) {
    if (row < 0) return;
    open(pages_[row].path);
    find_next();
  });
  connect(sought_, &QLineEdit::textEdited, this, [this] { search(); });
  connect(sought_, &QLineEdit::returnPressed, this, [this] { find_next(); });
  new QShortcut(QKeySequence("Alt+Left"), this, [this] { go_back(); });
  new QShortcut(QKeySequence::Find, this, [this] { sought_->setFocus(); });
  new QShortcut(QKeySequence::Cancel, this, [this] { close(); });
}

void Manual::open(const QString& link) {
  if (!visited_.endsWith(link)) visited_ << link;
  show();
  show_link(link);
}

void Manual::go_back() {
  if (visited_.size() < 2) return;
  visited_.removeLast();
  show_link(visited_.back());
}

void Manual::show_link(const QString& link) {
  const QString path = link.section('#', 0, 0);
  const QString text = read_manual(path);
  view_->show_markdown(path.endsWith(".md") ? text : "# " + path + "\n````\n" + text + "````",
                       path);
  view_->scroll_to_heading(link.section('#', 1));
  back_->setEnabled(visited_.size() > 1);
  const QSignalBlocker quiet(contents_);
  const auto page = std::ranges::find(pages_, path, &ManualPage::path);
  contents_->setCurrentRow(page != pages_.end() ? static_cast<int>(page - pages_.begin()) : -1);
}

void Manual::search() {
  int first = -1;
  for (int row = contents_->count() - 1; row >= 0; --row) {
    const bool has_it =
        read_manual(pages_[row].path).contains(sought_->text(), Qt::CaseInsensitive);
    contents_->setRowHidden(row, !has_it);
    if (has_it) first = row;
  }
  set_look(sought_, "wrong", first < 0);
  if (first >= 0 && contents_->isRowHidden(contents_->currentRow())) {
    return contents_->setCurrentRow(first);
  }
  view_->moveCursor(QTextCursor::Start);
  find_next();
}

void Manual::find_next() {
  if (sought_->text().isEmpty() || view_->find(sought_->text())) return;
  view_->moveCursor(QTextCursor::Start);
  view_->find(sought_->text());
}

}  // namespace whorl::studio

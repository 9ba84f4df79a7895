#include "model/document.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QTextCursor>
#include <algorithm>

#include "model/strings.h"
#include "whorl/effects.h"

namespace whorl::studio {
namespace {

/// toPlainText would also turn no-break spaces into plain ones.
QString exact_text(const QTextDocument& text) {
  return text.toRawText().replace(QChar::ParagraphSeparator, '\n');
}

/// Only the part that differs is replaced, so cursors outside it stay where they are.
void replace_text(Page& page, const QString& text) {
  const QString& old = page.plain;
  const qsizetype same_start = std::ranges::mismatch(old, text).in1 - old.begin();
  const qsizetype same_end =
      std::mismatch(old.rbegin(), old.rend() - same_start, text.rbegin(), text.rend() - same_start)
          .first -
      old.rbegin();
  QTextCursor cursor(&page.text);
  cursor.beginEditBlock();
  cursor.setPosition(static_cast<int>(same_start));
  cursor.setPosition(static_cast<int>(old.size() - same_end), QTextCursor::KeepAnchor);
  cursor.insertText(text.mid(same_start, text.size() - same_start - same_end));
  cursor.endEditBlock();
  page.plain = text;
  page.change_end = cursor.position();
}

QJsonValue code_of(const QByteArray& json, const SavedTab& tab) {
  return QJsonDocument::fromJson('[' + json.mid(tab.offset, tab.length) + ']').array().at(0);
}

QByteArray json_string(const QByteArray& code) {
  const QJsonDocument list(QJsonArray{QString::fromUtf8(code)});
  return list.toJson(QJsonDocument::Compact).mid(1).chopped(1);
}

/// One page without a tab, for anything but a saved Shadertoy whose code can all be read.
std::vector<std::optional<SavedTab>> tabs_of(const QByteArray& bytes, const QString& ending) {
  const Result<std::vector<SavedTab>> tabs =
      shadertoy_tabs(ending == ".json" ? bytes.toStdString() : "");
  const auto is_text = [&](const SavedTab& tab) { return code_of(bytes, tab).isString(); };
  if (!tabs || tabs->empty() || !std::ranges::all_of(*tabs, is_text)) return {std::nullopt};
  return {tabs->begin(), tabs->end()};
}

}  // namespace

QString Page::name() const {
  return tab ? QString("%1 (%2)").arg(document->path(), qt(tab->name)) : document->path();
}

QString Page::title() const { return tab ? qt(tab->name) : file_name(document->path()); }

Document::Document(QString path, std::function<void()> on_edit)
    : path_(std::move(path)), on_edit_(std::move(on_edit)) {
  const std::optional<QByteArray> found = read();
  missing_ = !found;
  original_ = saved_ = found.value_or(QByteArray());
  fill_pages(saved_);
}

Document::Document(QString path, const QByteArray& bytes, std::function<void()> on_edit)
    : path_(std::move(path)),
      on_edit_(std::move(on_edit)),
      original_(bytes),
      is_new_(true),
      missing_(true) {
  fill_pages(bytes);
}

void Document::reopen() {
  if (!is_open()) fill_pages(bytes_);
}

QString Document::folder() const {
  return is_built_in(path_) ? QDir::currentPath() : folder_of(path_);
}

QString Document::ending() const {
  if (!is_built_in(path_)) return '.' + QFileInfo(path_).suffix().toLower();
  const Result<Effect> effect = find_effect(utf8(path_));
  return effect ? qt(effect->ending) : QString();
}

QString Document::name_as_file() const {
  return is_built_in(path_) ? path_.mid(1) + ending() : file_name(path_);
}

std::optional<QByteArray> Document::read() const {
  if (!is_built_in(path_)) return read_bytes(path_);
  const Result<Effect> effect = find_effect(utf8(path_));
  return effect ? std::optional(qt(effect->source).toUtf8()) : std::nullopt;
}

void Document::make_pages(const std::vector<std::optional<SavedTab>>& tabs) {
  pages_.clear();
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    Page* page = pages_.emplace_back(std::make_shared<Page>()).get();
    page->document = this;
    // The session has one history for all its pages.
    page->text.setUndoRedoEnabled(false);
    QObject::connect(&page->text, &QTextDocument::contentsChanged, &page->text, [this, page] {
      // A change of colours counts as a change of contents too.
      const QString text = exact_text(page->text);
      if (filling_ || std::exchange(page->plain, text) == text) return;
      join_pages();
    });
  }
}

void Document::fill_pages(const QByteArray& bytes) {
  const std::vector<std::optional<SavedTab>> tabs = tabs_of(bytes, ending());
  const auto is_same = [](const std::optional<SavedTab>& tab, const std::shared_ptr<Page>& page) {
    return tab.value_or(SavedTab()).name == page->tab.value_or(SavedTab()).name;
  };
  if (!std::ranges::equal(tabs, pages_, is_same)) make_pages(tabs);
  filling_ = true;
  for (std::size_t i = 0; i < tabs.size(); ++i) {
    Page& page = *pages_[i];
    page.tab = tabs[i];
    page.encoding = Encoding(page.tab ? code_of(bytes, *page.tab).toString().toUtf8() : bytes);
    replace_text(page, page.encoding.text());
  }
  filling_ = false;
  filled_ = bytes_ = bytes;
}

void Document::join_pages() {
  bytes_ = filled_;
  // From the back, so that the earlier tabs' offsets hold.
  for (std::size_t i = pages_.size(); i-- > 0;) {
    const Page& page = *pages_[i];
    if (page.plain == page.encoding.text()) continue;
    const QByteArray code = page.encoding.bytes(page.plain);
    bytes_ =
        page.tab ? bytes_.replace(page.tab->offset, page.tab->length, json_string(code)) : code;
  }
  on_edit_();
}

void Document::set_bytes(const QByteArray& bytes) {
  fill_pages(bytes);
  on_edit_();
}

void Document::convert_to_utf8() {
  Encoding encoding = pages_.front()->encoding;
  encoding.use_utf8();
  set_bytes(encoding.bytes(pages_.front()->plain));
}

bool Document::refresh() {
  const std::optional<QByteArray> found = read();
  missing_ = !found;
  if (!found || *found == saved_) return false;
  conflict_ = bytes_ != saved_ && bytes_ != *found;
  saved_ = *found;
  if (conflict_ || bytes_ == saved_) return false;
  bytes_ = saved_;
  if (is_open()) fill_pages(saved_);
  return true;
}

void Document::move_to(const QString& path) {
  path_ = path;
  conflict_ = false;
  if (!is_new_) return;
  saved_.clear();
  missing_ = true;
}

ErrorText Document::save_to(const QString& path) {
  if (ErrorText error_text = write_bytes(path, bytes_)) return error_text;
  path_ = path;
  saved_ = bytes_;
  is_new_ = missing_ = conflict_ = false;
  return std::nullopt;
}

}  // namespace whorl::studio

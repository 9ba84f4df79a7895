#include "ui/editor_pane.h"

#include <QDir>
#include <QPointer>

#include <algorithm>

#include "model/missing_source.h"
#include "model/strings.h"
#include "model/wording.h"

namespace whorl::studio {
namespace {

/// How the code and a tutorial's text share the height, when neither has enough.
constexpr int code_share = 4;
constexpr int guide_share = 3;

/// How long the typing pauses before includes are read again, in milliseconds.
constexpr int reading_pause = 250;

Note note_for(const Diagnostic& message) {
  const QString text = worded(message);
  return {.location = message.location.value_or(SourceLocation()),
          .text = text,
          .tip = text,
          .color = message.severity == Severity::error     ? theme::error
                   : message.severity == Severity::warning ? theme::warning
                                                           : theme::dim,
          .is_message = true};
}

}  // namespace

EditorPane::EditorPane(Session& session, QWidget* corner) : session_(session) {
  tab_bar_->setObjectName("tabs");
  tab_bar_->setDrawBase(false);
  tab_bar_->setExpanding(false);
  tab_bar_->setFocusPolicy(Qt::NoFocus);
  problems_->setObjectName("problems");
  problems_->setWordWrap(true);
  problems_->setSpacing(2);
  problems_->setIconSize({16, 16});
  problems_->setResizeMode(QListView::Adjust);
  problems_->setFocusPolicy(Qt::NoFocus);
  problems_->setSelectionMode(QAbstractItemView::NoSelection);
  problems_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  problems_->hide();
  column_of(this, {bar_of({corner, tab_bar_, nullptr}), question_, notice_, missing_, find_bar_,
                   stack_, problems_})
      ->setStretchFactor(stack_, code_share);
  connect(tab_bar_, &QTabBar::currentChanged, this, [this] { show_current_tab(); });
  connect(problems_, &QListWidget::itemClicked, this, [this](QListWidgetItem* item) {
    problem_ = problems_->row(item);
    go_to(messages_.at(problem_).location, true);
  });
  sync_documents();
  if (session.workspace.was_recovered()) {
    notify(
        "These are the unsaved changes from when the studio last stopped. Undo brings back "
        "the saved text.");
  }
}

CodeEditor* EditorPane::current() const {
  return static_cast<CodeEditor*>(stack_->currentWidget());
}

void EditorPane::add_tab(const std::shared_ptr<Document>& document,
                         const std::shared_ptr<Page>& page) {
  tabs_.push_back(std::make_unique<Tab>(document, page, std::make_unique<CodeEditor>(*page)));
  CodeEditor* editor = tabs_.back()->editor.get();
  editor->on_drag_begin = [this](const SourceLocation& number) { session_.begin_drag(number); };
  editor->on_drag = [this](double value) { session_.drag_number(value); };
  editor->on_drag_end = [this] { session_.end_drag(); };
  editor->on_show_variable = [this, editor](const QString& name, const QTextBlock& line) {
    on_show_variable(name, editor->page(), line);
  };
  editor->on_go_to_definition = [this](int position) { go_to_definition(position); };
  editor->on_resize_text = [this](int steps) { resize_text(steps); };
  stack_->addWidget(editor);
  tab_bar_->addTab({});
}

void EditorPane::show_current_tab() {
  if (tab_bar_->currentIndex() < 0) return;
  stack_->setCurrentWidget(tabs_[tab_bar_->currentIndex()]->editor.get());
  next_reading_.start(0);
  on_page(current()->page());
}

/// The tabs take the order of `pages`, and the one in sight stays so.
void EditorPane::order_tabs(const std::vector<std::shared_ptr<Page>>& pages) {
  const QSignalBlocker quiet(tab_bar_);
  for (int to = 0; to < std::ssize(pages); ++to) {
    const auto tab = std::ranges::find(tabs_, pages[to], &Tab::page);
    tab_bar_->moveTab(static_cast<int>(tab - tabs_.begin()), to);
    std::rotate(tabs_.begin() + to, tab, tab + 1);
  }
}

void EditorPane::sync_documents() {
  std::vector<std::shared_ptr<Page>> pages;
  for (const auto& document : session_.workspace.documents()) {
    for (const auto& page : document->pages()) {
      pages.push_back(page);
      if (!std::ranges::contains(tabs_, page, &Tab::page)) add_tab(document, page);
    }
  }
  order_tabs(pages);
  for (int i = tab_bar_->count() - 1; i >= 0; --i) {
    const Tab& tab = *tabs_[i];
    const QString title =
        tab.page->title().replace('&', "&&") + (tab.document->is_unsaved() ? " •" : "");
    if (tab_bar_->tabText(i) != title) tab_bar_->setTabText(i, title);
    tab_bar_->setTabToolTip(i, plain_tip(tab.page->name()));
    if (std::ranges::contains(pages, tab.page)) continue;
    if (tab_bar_->currentIndex() == i) tab_bar_->setCurrentIndex(0);
    tab_bar_->removeTab(i);
    tabs_.erase(tabs_.begin() + i);
  }
  if (!find_bar_->isHidden()) find_bar_->refresh();
  ask_about_files();
  if (!awaited_.isEmpty() && session_.workspace.find_page(utf8(awaited_)) != nullptr) {
    go_to({utf8(std::exchange(awaited_, {})), 1}, true);
  }
}

void EditorPane::ask_about_files() {
  for (const auto& document : session_.workspace.documents()) {
    const QString name = file_name(document->path());
    const auto resolve = [this, document](bool keep_mine) {
      document->set_conflict(false);
      if (!keep_mine) document->set_bytes(document->saved());
      session_.workspace.refresh();
    };
    if (document->has_conflict()) {
      return question_->say(name + " has changed on disk, and you have unsaved changes to it.",
                            {{"Keep mine", [resolve] { resolve(true); }},
                             {"Load the file", [resolve] { resolve(false); }}});
    }
    if (document->pages().front()->encoding.is_utf16()) {
      return question_->say(name + " is saved as UTF-16, which shaders cannot be.",
                            {{"Convert to UTF-8", [document] { document->convert_to_utf8(); }}});
    }
  }
  question_->hide();
}

void EditorPane::read_surroundings() {
  const Page& page = current()->page();
  if (page.document->is_scene()) return;
  LoadOptions options = session_.startup().load;
  options.editing.texts = session_.workspace.unsaved_texts();
  tasks_.run([input = utf8(session_.workspace.main().path()), file = utf8(page.name()),
              options] { return Surroundings::read(input, file, options); },
             [editor = QPointer(current())](const Result<Surroundings>& found) {
               if (found && editor) editor->assistant().names.set_surroundings(*found);
             });
}

void EditorPane::sync_messages() {
  if (!next_reading_.isActive()) next_reading_.start(reading_pause);
  if (session_.has_errors() && current()->hasFocus()) {
    pause_.start();
  } else {
    show_messages();
  }
}

void EditorPane::show_messages() {
  const int tallest = this->height() / 4;
  pause_.stop();
  messages_.clear();
  problem_ = -1;
  problems_->clear();
  int height = 0;
  for (const Diagnostic& message : session_.messages()) {
    const Note& note = messages_.emplace_back(note_for(message));
    QString place = tabs_.size() > 1 ? file_name(qt(note.location.file)) : "";
    if (note.location.line > 0)
      place += (place.isEmpty() ? "Line " : ", line ") + QString::number(note.location.line);
    const QString text = (place.isEmpty() ? "" : place + ": ") + note.text;
    problems_->addItem(new QListWidgetItem(icon(Icon::alert, note.color), text));
    height +=
        fontMetrics().boundingRect(0, 0, width() - 64, 0, Qt::TextWordWrap, text).height() + 13;
  }
  problems_->setFixedHeight(std::min(height + 4, tallest));
  problems_->setVisible(!messages_.empty());
  place_notes();
  offer_missing_source();
}

void EditorPane::offer_missing_source() {
  const std::optional<MissingSource> source = missing_source_of(session_);
  if (!source) return missing_->hide();
  const auto create = [this, source] {
    if (const ErrorText error_text = create_source(*source)) return notify(*error_text);
    awaited_ = qt(source->path);
    session_.workspace.on_edit();
  };
  const QDir home(session_.workspace.main().folder());
  missing_->say("There is no file " + home.relativeFilePath(qt(source->path)) + " yet.",
                {{"Create it", create}});
}

void EditorPane::set_values(std::vector<Note> notes) {
  values_ = std::move(notes);
  place_notes();
}

void EditorPane::place_notes() {
  std::map<std::string, const Page*> pages;
  std::map<const Page*, std::vector<Note>> by_page;
  for (const auto* notes : {&messages_, &values_}) {
    for (const Note& note : *notes) {
      const auto [found, is_new] = pages.try_emplace(note.location.file);
      if (is_new) found->second = session_.workspace.find_page(note.location.file);
      by_page[found->second].push_back(note);
    }
  }
  for (const auto& tab : tabs_) tab->editor->set_notes(by_page[tab->page.get()]);
}

void EditorPane::go_to(const SourceLocation& location, bool moves_cursor) {
  const Page* page = session_.workspace.find_page(location.file);
  for (int i = 0; i < tab_bar_->count(); ++i) {
    if (tabs_[i]->page.get() != page) continue;
    tab_bar_->setCurrentIndex(i);
    if (location.line > 0) current()->go_to(location, moves_cursor);
  }
}

void EditorPane::next_problem(int step) {
  const auto count = static_cast<int>(messages_.size());
  for (int tries = 0; tries < count; ++tries) {
    problem_ = (std::max(problem_, step < 0 ? 0 : -1) + step + count) % count;
    if (messages_[problem_].location.line == 0) continue;
    problems_->scrollToItem(problems_->item(problem_));
    return go_to(messages_[problem_].location, true);
  }
}

void EditorPane::go_to_definition(int position) {
  const std::optional<CodeName> name = current()->assistant().name_at(position);
  if (!name) return;
  if (!name->definition) {
    return notify(qt(name->name) + " is built in. " + qt(name->help));
  }
  if (session_.workspace.find_page(name->definition->file) == nullptr) {
    return notify(qt(name->name) + " is in " + qt(name->definition->file) +
                  ", which has no tab until the shader reads it.");
  }
  QTextCursor cursor = current()->textCursor();
  cursor.setPosition(position);
  current()->setTextCursor(cursor);
  way_back_.push_back(current()->cursor_location());
  go_to(*name->definition, true);
}

void EditorPane::go_back() {
  if (way_back_.empty()) return;
  go_to(way_back_.back(), true);
  way_back_.pop_back();
}

void EditorPane::set_look(const TextLook& look) {
  look.remember();
  for (const auto& tab : tabs_) tab->editor->set_look(look);
}

void EditorPane::resize_text(int steps) { set_look(TextLook::recall().resized(steps)); }

void EditorPane::set_wrapping(bool wraps) { set_look({TextLook::recall().pixels, wraps}); }

void EditorPane::add_after_tabs(QWidget* widget) {
  auto* row = static_cast<QHBoxLayout*>(tab_bar_->parentWidget()->layout());
  row->insertWidget(row->indexOf(tab_bar_) + 1, widget);
}

void EditorPane::set_guide(QWidget* guide) {
  delete std::exchange(guide_, guide);
  static_cast<QVBoxLayout*>(layout())->addWidget(guide, guide_share);
}

void EditorPane::next_tab(int step) {
  tab_bar_->setCurrentIndex((tab_bar_->currentIndex() + step + tab_bar_->count()) %
                            tab_bar_->count());
}

}  // namespace whorl::studio

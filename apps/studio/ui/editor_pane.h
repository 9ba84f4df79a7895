#pragma once

#include <QListWidget>
#include <QStackedWidget>
#include <QTabBar>

#include "model/session.h"
#include "ui/banner.h"
#include "ui/find_bar.h"

namespace whorl::studio {

/// A session's sources, one to a tab, with the messages about them.
class EditorPane : public QWidget {
 public:
  /// `corner` goes before the tabs.
  EditorPane(Session& session, QWidget* corner);

  [[nodiscard]] CodeEditor* current() const;
  [[nodiscard]] FindBar& find_bar() const { return *find_bar_; }

  /// Each of these follows a change in the session.
  void sync_documents();
  void sync_messages();

  void set_values(std::vector<Note> notes);
  void notify(const QString& text) { notice_->say(text); }
  void go_to(const SourceLocation& location, bool moves_cursor);
  void next_tab(int step);
  /// Goes to the next message that has a line, or to the one before.
  void next_problem(int step);
  void go_to_definition(int position);
  /// Returns to where the last definition was asked for.
  void go_back();

  /// Puts it right after the last tab.
  void add_after_tabs(QWidget* widget);
  void resize_text(int steps);
  void set_wrapping(bool wraps);
  /// Shows it under the code, in place of any other, and owns it.
  void set_guide(QWidget* guide);

  std::function<void(const QString& name, const Page&, const QTextBlock&)> on_show_variable;
  /// Another tab has come into sight.
  std::function<void(const Page&)> on_page = [](const Page&) {};

 private:
  struct Tab {
    std::shared_ptr<Document> document;
    std::shared_ptr<Page> page;
    std::unique_ptr<CodeEditor> editor;  ///< Last, so that it goes first.
  };

  void add_tab(const std::shared_ptr<Document>& document, const std::shared_ptr<Page>& page);
  void show_current_tab();
  void order_tabs(const std::vector<std::shared_ptr<Page>>& pages);
  void ask_about_files();
  void show_messages();
  void offer_missing_source();
  void place_notes();
  void set_look(const TextLook& look);
  void read_surroundings();

  Session& session_;
  QTabBar* tab_bar_ = new QTabBar;
  QStackedWidget* stack_ = new QStackedWidget;
  Banner* question_ = new Banner("question");
  Banner* notice_ = new Banner("notice");
  Banner* missing_ = new Banner("missing");
  FindBar* find_bar_ = new FindBar([this] { return current(); });
  QListWidget* problems_ = new QListWidget;
  std::vector<std::unique_ptr<Tab>> tabs_;
  std::vector<Note> messages_;
  std::vector<Note> values_;
  int problem_ = -1;  ///< The one of `messages_` that was last gone to.
  std::vector<SourceLocation> way_back_;
  QString awaited_;  ///< A file that was just created, whose tab is to come into sight.
  QWidget* guide_ = nullptr;
  Tasks tasks_;
  Alarm next_reading_{0, [this] { read_surroundings(); }};
  /// Half a word is an error too, so errors wait for a pause in the typing.
  Alarm pause_{300, [this] { show_messages(); }};
};

}  // namespace whorl::studio

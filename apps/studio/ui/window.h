#pragma once

#include <QMainWindow>
#include <QStackedWidget>

#include "ui/gallery.h"
#include "ui/help.h"
#include "ui/step_finder.h"
#include "ui/workbench.h"

namespace whorl::studio {

/// The studio: the gallery, or one open input.
class Window : public QMainWindow {
 public:
  explicit Window(Startup startup = {});
  ~Window() override;

  /// Unsaved work is settled first. False if the input was not opened.
  bool open(const QString& input);
  /// Null while the gallery shows.
  [[nodiscard]] Workbench* workbench() const { return workbench_.get(); }

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void closeEvent(QCloseEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  void add_file_menu();
  void add_edit_menu();
  void add_code_menu();
  void add_view_menu();
  void add_play_menu();
  /// An item that needs an open input. `keys` has shortcuts with "; " between them.
  QAction* add_item(QMenu* menu, const QString& text, const QString& keys,
                    const std::function<void(Workbench&)>& act);
  /// For what ends the workbench, which must not happen within one of its own calls.
  void later(Callback act);

  /// Finishes any typing, and offers to save what is unsaved.
  bool may_leave();
  bool leave_input();
  void ask_for_file();
  void ask_for_new();
  void save_values_to_scene();
  void take_files(const QStringList& files, QWidget* target);
  void retitle();
  [[nodiscard]] bool ends_typing(const QObject& receiver, const QEvent& event) const;
  [[nodiscard]] bool takes_from_widget(const QObject& widget, const QKeyEvent& key) const;

  Startup startup_;
  QStackedWidget* pages_ = new QStackedWidget;
  Help help_{*this};
  Gallery* gallery_;
  std::vector<QAction*> input_actions_;
  StepFinder steps_;
  std::unique_ptr<Session> session_;
  std::unique_ptr<Workbench> workbench_;
};

}  // namespace whorl::studio

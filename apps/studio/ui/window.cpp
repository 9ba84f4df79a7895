#include "ui/window.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenuBar>
#include <QMimeData>
#include <QMimeDatabase>
#include <QScreen>
#include <QSettings>

#include "model/strings.h"
#include "ui/new_dialog.h"
#include "ui/saving.h"

namespace whorl::studio {
namespace {

/// What shows a picture that is dropped on the gallery, beside any card.
constexpr const char* usual_filter = "@spotlight";

/// By its content, as the library tells.
bool is_media(const QString& file) {
  const QMimeType type = QMimeDatabase().mimeTypeForFile(file, QMimeDatabase::MatchContent);
  const QString kind = type.name().section('/', 0, 0);
  return kind == "image" || kind == "video" || kind == "audio" ||
         (QFileInfo(file).isFile() && Workspace::refusal(file));
}

QStringList local_files(const QMimeData& dropped) {
  QStringList files;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) files << url.toLocalFile();
  }
  return files;
}

/// Its items are the workbench's own.
void add_layer_menu(Window& window, std::vector<QAction*>& input_actions) {
  QMenu* menu = window.menuBar()->addMenu("&Layer");
  input_actions.push_back(menu->menuAction());
  QObject::connect(menu, &QMenu::aboutToShow, menu, [&window, menu] {
    const LayerActions& commands = window.workbench()->layer_actions;
    menu->clear();
    menu->addActions(commands.add_menu->actions());
    menu->addSeparator();
    menu->addActions(commands.layer_menu->actions());
  });
}

}  // namespace

Window::Window(Startup startup)
    : startup_(std::move(startup)),
      gallery_(new Gallery(
          {.open = [this](const QString& input) { open(input); },
           .ask_for_file = [this] { ask_for_file(); },
           .ask_for_new = [this] { ask_for_new(); },
           .start_tutorial = [this](const Tutorial& tutorial) { help_.show_step(tutorial, 0); }})) {
  pages_->addWidget(gallery_);
  setCentralWidget(pages_);
  setAcceptDrops(true);
  setContextMenuPolicy(Qt::NoContextMenu);
  qApp->installEventFilter(this);
  add_file_menu();
  add_edit_menu();
  add_code_menu();
  add_layer_menu(*this, input_actions_);
  add_view_menu();
  add_play_menu();
  help_.fill(*menuBar()->addMenu("&Help"));
  resize(QSize(1500, 920).boundedTo(screen()->availableSize()));
  restoreGeometry(QSettings().value("geometry").toByteArray());
  retitle();
}

Window::~Window() = default;

QAction* Window::add_item(QMenu* menu, const QString& text, const QString& keys,
                          const std::function<void(Workbench&)>& act) {
  QAction* action = menu->addAction(text, this, [this, act] { act(*workbench_); });
  action->setShortcuts(QKeySequence::listFromString(keys));
  return input_actions_.emplace_back(action);
}

void Window::later(Callback act) { QTimer::singleShot(0, this, std::move(act)); }

void Window::add_file_menu() {
  QMenu* menu = menuBar()->addMenu("&File");
  menu->addAction("New…", QKeySequence("Ctrl+N"), this, [this] { ask_for_new(); });
  menu->addAction("Open…", QKeySequence("Ctrl+O"), this, [this] { ask_for_file(); });
  menu->addSeparator();
  add_item(menu, "Save", "Ctrl+S", [this](Workbench& bench) { save(bench.session, this); });
  add_item(menu, "Save as…", "Ctrl+Shift+S",
           [this](Workbench& bench) { save_as(bench.session, this); });
  add_item(menu, "Save values to a scene…", "Ctrl+Alt+S",
           [this](Workbench&) { save_values_to_scene(); });
  add_item(menu, "Export…", "Ctrl+E", &Workbench::export_picture);
  menu->addSeparator();
  add_item(menu, "Back to the gallery", "Ctrl+W",
           [this](Workbench&) { later([this] { leave_input(); }); });
  menu->addAction("Quit", QKeySequence("Ctrl+Q"), this, [this] { close(); });
}

void Window::add_edit_menu() {
  QMenu* menu = menuBar()->addMenu("&Edit");
  const auto in_editor = [&](const QString& text, const QString& keys,
                             const std::function<void(CodeEditor&)>& act) {
    add_item(menu, text, keys, [act](Workbench& bench) { act(*bench.editors->current()); });
  };
  QAction* undo = add_item(menu, "Undo", "Ctrl+Z", [](Workbench& bench) { bench.session.undo(); });
  QAction* redo = add_item(menu, "Redo", "Ctrl+Shift+Z; Ctrl+Y",
                           [](Workbench& bench) { bench.session.redo(); });
  connect(menu, &QMenu::aboutToShow, this, [this, undo, redo] {
    const auto name = [](const History::Step* step) { return step != nullptr ? step->name : ""; };
    undo->setText("Undo " + name(session_ ? session_->history().to_undo() : nullptr));
    redo->setText("Redo " + name(session_ ? session_->history().to_redo() : nullptr));
  });
  menu->addSeparator();
  in_editor("Cut", "Ctrl+X", &CodeEditor::cut);
  in_editor("Copy", "Ctrl+C", &CodeEditor::copy);
  in_editor("Paste", "Ctrl+V", &CodeEditor::paste);
  in_editor("Comment out, or in", "Ctrl+/", &CodeEditor::toggle_comments);
  menu->addSeparator();
  add_item(menu, "Find and replace", "Ctrl+F; Ctrl+H",
           [](Workbench& bench) { bench.editors->find_bar().open(); });
  add_item(menu, "Find next", "F3; Ctrl+G",
           [](Workbench& bench) { bench.editors->find_bar().find_next(false); });
  add_item(menu, "Find previous", "Shift+F3; Ctrl+Shift+G",
           [](Workbench& bench) { bench.editors->find_bar().find_next(true); });
}

void Window::add_code_menu() {
  QMenu* menu = menuBar()->addMenu("&Code");
  const auto in_pane = [&](const QString& text, const QString& keys,
                           const std::function<void(EditorPane&)>& act) {
    add_item(menu, text, keys, [act](Workbench& bench) { act(*bench.editors); });
  };
  in_pane("Complete the name", "Ctrl+Space",
          [](EditorPane& pane) { pane.current()->assistant().offer(); });
  in_pane("Go to the definition", "F12",
          [](EditorPane& pane) { pane.go_to_definition(pane.current()->textCursor().position()); });
  in_pane("Go back", "Alt+Left", &EditorPane::go_back);
  menu->addSeparator();
  in_pane("Next problem", "F8", [](EditorPane& pane) { pane.next_problem(1); });
  in_pane("Previous problem", "Shift+F8", [](EditorPane& pane) { pane.next_problem(-1); });
  menu->addSeparator();
  in_pane("Larger text", "Ctrl+Alt++; Ctrl+Alt+=", [](EditorPane& pane) { pane.resize_text(1); });
  in_pane("Smaller text", "Ctrl+Alt+-", [](EditorPane& pane) { pane.resize_text(-1); });
  in_pane("Wrap long lines", "Alt+Z",
          [](EditorPane& pane) { pane.set_wrapping(!TextLook::recall().wraps); });
  menu->actions().back()->setCheckable(true);
  menu->actions().back()->setChecked(TextLook::recall().wraps);
}

void Window::add_view_menu() {
  QMenu* menu = menuBar()->addMenu("&View");
  add_item(menu, "Zoom in", "Ctrl++; Ctrl+=", [](Workbench& bench) { bench.view->zoom_by(2); });
  add_item(menu, "Zoom out", "Ctrl+-", [](Workbench& bench) { bench.view->zoom_by(0.5); });
  add_item(menu, "Fit", "Ctrl+0", [](Workbench& bench) { bench.view->set_zoom(std::nullopt); });
  add_item(menu, "Actual pixels", "Ctrl+1", [](Workbench& bench) { bench.view->set_zoom(1); });
  menu->addSeparator();
  add_item(menu, "Clicks choose a pixel", "Ctrl+I",
           [](Workbench& bench) { bench.view_bar->toggle_inspecting(); });
  add_item(menu, "Show the variable at the cursor", "Ctrl+D", [](Workbench& bench) {
    bench.editors->current()->show_variable_at(bench.editors->current()->textCursor());
  });
  add_item(menu, "Back to normal", "Esc", &Workbench::escape);
  menu->addSeparator();
  add_item(menu, "Next tab", "Ctrl+PgDown; Ctrl+Tab",
           [](Workbench& bench) { bench.editors->next_tab(1); });
  add_item(menu, "Previous tab", "Ctrl+PgUp; Ctrl+Shift+Backtab",
           [](Workbench& bench) { bench.editors->next_tab(-1); });
  menu->addAction("Full screen", QKeySequence("F11"), this,
                  [this] { setWindowState(windowState() ^ Qt::WindowFullScreen); });
}

void Window::add_play_menu() {
  QMenu* menu = menuBar()->addMenu("&Play");
  add_item(menu, "Play or pause", "Space; Ctrl+Return",
           [](Workbench& bench) { bench.transport->toggle_play(); });
  add_item(menu, "One frame on", ".; Ctrl+.", [](Workbench& bench) { bench.transport->step(1); });
  add_item(menu, "One frame back", ",; Ctrl+,",
           [](Workbench& bench) { bench.transport->step(-1); });
  add_item(menu, "Start again", "Ctrl+R",
           [](Workbench& bench) { bench.session.playback.restart(); });
  add_item(menu, "Record the pointer and the keys", "Ctrl+Shift+R",
           [](Workbench& bench) { bench.recorder->toggle(); });
}

bool Window::may_leave() {
  finish_typing(*this);
  return !session_ || settle_unsaved(*session_, this);
}

bool Window::leave_input() {
  if (!session_) return true;
  if (!may_leave()) return false;
  Gallery::note_recent(session_->workspace.main().path());
  // The gallery shows once the session has let go of its draft.
  workbench_.reset();
  session_.reset();
  retitle();
  return true;
}

bool Window::open(const QString& input) {
  const QString path = real_path(input);
  if (const ErrorText error_text = Workspace::refusal(path)) {
    workbench_ ? workbench_->editors->notify(*error_text) : gallery_->notify(*error_text);
    return false;
  }
  if (!leave_input()) return false;
  session_ = std::make_unique<Session>(path, startup_);
  startup_.values.clear();
  startup_.textures.clear();
  workbench_ = std::make_unique<Workbench>(
      *session_,
      Workbench::Requests{.show_gallery = [this] { later([this] { leave_input(); }); },
                          .save_values = [this] { later([this] { save_values_to_scene(); }); },
                          .retitle = [this] { retitle(); }});
  pages_->setCurrentIndex(pages_->addWidget(workbench_.get()));
  workbench_->view->setFocus();
  Gallery::note_recent(path);
  retitle();
  return true;
}

void Window::ask_for_file() {
  const QString near = session_ ? session_->workspace.main().path() : "";
  const QString file =
      QFileDialog::getOpenFileName(this, "Open", is_built_in(near) ? "" : near, input_filter());
  if (!file.isEmpty()) open(file);
}

void Window::ask_for_new() {
  const QString near = session_ ? session_->workspace.main().path() : "";
  NewDialog dialog(near.isEmpty() || is_built_in(near) ? "" : folder_of(near), this);
  if (dialog.exec() == QDialog::Accepted && open(dialog.path())) {
    workbench_->editors->current()->setFocus();
  }
}

void Window::save_values_to_scene() {
  const std::optional<QString> scene = session_ ? save_values(*session_, this) : std::nullopt;
  if (scene && *scene != session_->workspace.main().path()) open(*scene);
}

void Window::retitle() {
  setWindowTitle(session_ ? file_name(session_->workspace.main().path()) + "[*]" : "");
  setWindowModified(session_ && session_->workspace.has_unsaved());
  for (QAction* action : input_actions_) action->setEnabled(session_ != nullptr);
}

/// Shortcuts that a text field would otherwise keep for itself.
bool Window::takes_from_widget(const QObject& widget, const QKeyEvent& key) const {
  // On X11 these two would have their meanings in Emacs.
  const QKeyCombination keys = key.keyCombination();
  if (keys == (Qt::CTRL | Qt::Key_E) || keys == (Qt::CTRL | Qt::Key_D)) return true;
  const bool undoes = key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo) ||
                      keys == (Qt::CTRL | Qt::Key_Y);
  // What is still being typed in a field is the field's to undo.
  const auto* field = qobject_cast<const QLineEdit*>(&widget);
  return undoes && isActiveWindow() && (field == nullptr || !field->isModified());
}

/// Shortcuts, tabs and most buttons leave the focus in a field, and may change what it stands for.
bool Window::ends_typing(const QObject& receiver, const QEvent& event) const {
  if (event.type() == QEvent::Shortcut) return isActiveWindow();
  if (event.type() != QEvent::MouseButtonPress && event.type() != QEvent::Drop) return false;
  const auto* widget = qobject_cast<const QWidget*>(&receiver);
  return widget != nullptr && widget->window() == this && widget != focusWidget();
}

bool Window::eventFilter(QObject* watched, QEvent* event) {
  if (session_ && ends_typing(*watched, *event)) finish_typing(*this);
  if (session_ && steps_.begins_step(*watched, *event)) session_->history().end_step();
  return event->type() == QEvent::ShortcutOverride && watched->isWidgetType() &&
         takes_from_widget(*watched, static_cast<QKeyEvent&>(*event));
}

void Window::closeEvent(QCloseEvent* event) {
  event->setAccepted(may_leave());
  if (!event->isAccepted()) return;
  QSettings().setValue("geometry", saveGeometry());
  hide();
  workbench_.reset();
  session_.reset();
  retitle();
}

void Window::dragEnterEvent(QDragEnterEvent* event) {
  if (local_files(*event->mimeData()).isEmpty()) return;
  // A file manager would delete a file whose move was accepted.
  event->setDropAction(Qt::CopyAction);
  event->accept();
}

void Window::dropEvent(QDropEvent* event) {
  event->setDropAction(Qt::CopyAction);
  event->accept();
  // The program that it came from waits until this returns, so any question comes afterwards.
  later([this, files = local_files(*event->mimeData()), point = event->position().toPoint()] {
    take_files(files, childAt(point));
  });
}

void Window::take_files(const QStringList& files, QWidget* target) {
  const auto input = std::ranges::find_if_not(files, is_media);
  const auto* card = dynamic_cast<EffectCard*>(target);
  if (input != files.end() || !workbench_) {
    target = nullptr;
    if (!open(input != files.end() ? *input : card != nullptr ? card->objectName() : usual_filter))
      return;
  }
  for (const QString& file : files) {
    if (is_media(file)) workbench_->drop_texture(file, std::exchange(target, nullptr));
  }
}

}  // namespace whorl::studio

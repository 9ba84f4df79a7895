#include "harness.h"

#include <QApplication>
#include <QMenu>
#include <QMimeData>
#include <QProcess>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTemporaryDir>

#include "ui/application.h"

namespace whorl::studio {
namespace {

QString sandbox() { return qEnvironmentVariable("WHORL_SANDBOX"); }

QWindow* active_window() {
  QWidget* top = QApplication::activeModalWidget();
  if (top != nullptr && !top->isActiveWindow()) QApplication::setActiveWindow(top);
  if (top == nullptr) top = QApplication::activeWindow();
  for (QWidget* other : QApplication::topLevelWidgets()) {
    if (top == nullptr && other->isVisible()) QApplication::setActiveWindow(top = other);
  }
  return top->windowHandle();
}

}  // namespace

void Studio::SetUp() {
  for (const char* name : {"/work", "/state"}) QDir(sandbox() + name).removeRecursively();
  QDir(sandbox()).mkdir("work");
  QDir::setCurrent(sandbox() + "/work");
  QSettings().clear();
}

void Studio::TearDown() {
  window.reset();
  wait_for_all_tasks();
  qDeleteAll(qApp->findChildren<QTimer*>("awaits a dialog"));
}

bool Studio::eventually(const std::function<bool()>& condition) {
  constexpr int limit_milliseconds = 60'000;
  return QTest::qWaitFor(condition, limit_milliseconds);
}

QString Studio::write(const QString& name, const QByteArray& bytes) {
  QDir().mkpath(folder_of(name));
  EXPECT_EQ(write_bytes(name, bytes), std::nullopt);
  return real_path(name);
}

QString Studio::shell(const QString& command) {
  QProcess process;
  process.setProcessChannelMode(QProcess::MergedChannels);
  process.start("sh", {"-c", "PATH=$0/..:$PATH; " + command, QApplication::applicationDirPath()});
  process.waitForFinished(-1);
  return process.readAll();
}

void Studio::start(const QString& input, const Startup& startup) {
  window.reset();
  window = std::make_unique<Window>(startup);
  const QString size = qEnvironmentVariable("WHORL_WINDOW");
  if (const auto chosen = read_frame_size(size)) window->resize(chosen->width, chosen->height);
  if (!input.isEmpty()) window->open(input);
  window->show();
  window->activateWindow();
  ASSERT_TRUE(QTest::qWaitForWindowActive(window.get(), 60'000));
  if (!input.isEmpty()) {
    AWAIT(bench().session.has_errors() || !bench().view->image().isNull());
  }
}

void Studio::start_with(const QByteArray& color, const QByteArray& before) {
  start(write("a.frag", before + "\nvoid main() {\n  gl_FragColor = vec4(" + color + ");\n}\n"));
}

QWidget* Studio::find(const QString& name) {
  for (QWidget* widget : QApplication::allWidgets()) {
    if (widget->objectName() == name && widget->isVisible()) return widget;
  }
  return nullptr;
}

QString Studio::text_of(const QString& name) {
  const QWidget* widget = find(name);
  if (widget == nullptr) return "(not shown)";
  if (const auto* list = dynamic_cast<const QListWidget*>(widget)) {
    QStringList lines;
    for (int i = 0; i < list->count(); ++i) lines << list->item(i)->text();
    return lines.join('\n');
  }
  return widget->property("text").toString() + widget->property("plainText").toString();
}

void Studio::scroll_to(QWidget* widget) {
  // What has just been shown has no place until the layouts have run.
  QApplication::processEvents();
  for (QWidget* outer = widget; outer != nullptr; outer = outer->parentWidget()) {
    if (auto* area = qobject_cast<QScrollArea*>(outer)) area->ensureWidgetVisible(widget);
  }
}

void Studio::scroll_to_code(const QString& text) const {
  editor().moveCursor(QTextCursor::Start);
  ASSERT_TRUE(editor().find(text)) << utf8(text);
  editor().moveCursor(QTextCursor::StartOfLine);
  editor().centerCursor();
}

void Studio::mouse(QTest::MouseAction action, QWidget* widget, QPoint point) {
  QTest::mouseEvent(action, widget->window()->windowHandle(),
                    action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton, {},
                    widget->mapTo(widget->window(), point));
}

void Studio::click(QWidget* widget, std::optional<QPoint> point, Qt::KeyboardModifiers keys) {
  ASSERT_NE(widget, nullptr);
  scroll_to(widget);
  QTest::mouseClick(widget->window()->windowHandle(), Qt::LeftButton, keys,
                    widget->mapTo(widget->window(), point.value_or(widget->rect().center())));
}

void Studio::drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers keys) {
  QApplication::processEvents();
  QWindow* top = widget->window()->windowHandle();
  const QPoint corner = widget->mapTo(widget->window(), QPoint());
  QTest::mousePress(top, Qt::LeftButton, keys, corner + from);
  for (const QPoint point : {(from + to) / 2, to})
    QTest::mouseEvent(QTest::MouseMove, top, Qt::NoButton, keys, corner + point);
  QTest::mouseRelease(top, Qt::LeftButton, keys, corner + to);
}

void Studio::choose_from_menu(const QString& item) {
  auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
  ASSERT_TRUE(menu != nullptr && QTest::qWaitForWindowExposed(menu, 60'000));
  for (QAction* action : menu->actions()) {
    if (action->text() == item) return click(menu, menu->actionGeometry(action).center());
  }
  FAIL() << "the menu has no " << utf8(item);
}

void Studio::press(const QString& keys) { QTest::keySequence(active_window(), QKeySequence(keys)); }

void Studio::type(const QString& text) {
  for (const char letter : text.toLatin1())
    QTest::keyClick(active_window(), letter == '\n' ? '\r' : letter);
}

void Studio::fill(const QString& field, const QString& text) {
  active_window();
  click(field);
  press("Ctrl+A");
  type(text);
}

void Studio::drop(const QString& file, QWidget* target) const {
  QMimeData files;
  files.setUrls({QUrl::fromLocalFile(real_path(file))});
  const QPoint point = target->mapTo(window.get(), target->rect().center());
  QDragEnterEvent entering(point, Qt::CopyAction, &files, Qt::LeftButton, {});
  QApplication::sendEvent(window->windowHandle(), &entering);
  QDropEvent dropping(point, Qt::CopyAction, &files, Qt::LeftButton, {});
  QApplication::sendEvent(window->windowHandle(), &dropping);
  QApplication::processEvents();
}

void Studio::in_dialog(const std::function<void()>& act) {
  auto* timer = new QTimer(qApp);
  timer->setObjectName("awaits a dialog");
  QObject::connect(timer, &QTimer::timeout, timer,
                   [timer, act, before = QPointer(QApplication::activeModalWidget())] {
                     const QPointer dialog = QApplication::activeModalWidget();
                     if (dialog == nullptr || dialog == before) return;
                     timer->stop();
                     EXPECT_TRUE(QTest::qWaitForWindowExposed(dialog, 60'000));
                     act();
                     if (dialog != nullptr && HasFailure()) dialog->hide();
                   });
  timer->start(10);
}

void Studio::answer_with_file(const QString& name, const std::function<void()>& then) {
  in_dialog([name, then] {
    fill("fileNameEdit", name);
    then();
    press("Return");
  });
}

void Studio::retype(const QString& old, const QString& text) const {
  active_window();
  editor().setFocus();
  editor().moveCursor(QTextCursor::Start);
  ASSERT_TRUE(editor().find(old)) << utf8(old);
  text.isEmpty() ? press("Delete") : type(text);
}

QPoint Studio::point_in_code(const QString& text) const {
  QTextCursor cursor = editor().document()->find(text);
  cursor.setPosition(cursor.selectionStart());
  return editor().cursorRect(cursor).center() + QPoint(3, 0);
}

QStringList Studio::notes() const {
  QStringList texts;
  for (const auto& [note, rect] : editor().visible_notes()) texts << note->text;
  return texts;
}

void Studio::click_note(const QString& start) const {
  QApplication::processEvents();
  for (const auto& [note, rect] : editor().visible_notes()) {
    if (note->text.startsWith(start)) return click(editor().viewport(), rect.center().toPoint());
  }
  FAIL() << "no note starts with " << utf8(start);
}

QPoint Studio::point_in_picture(double x, double y) const {
  const QRectF rect = bench().view->picture_rect();
  return (rect.topLeft() + QPointF(x * rect.width(), y * rect.height())).toPoint();
}

QColor Studio::on_screen(QWidget* widget, QPoint point) {
  QApplication::processEvents();
  const QPoint at = widget->mapToGlobal(point);
  return widget->screen()->grabWindow(0, at.x(), at.y(), 1, 1).toImage().pixelColor(0, 0);
}

QColor Studio::seen(double x, double y) const {
  return window->workbench() != nullptr ? on_screen(bench().view, point_in_picture(x, y))
                                        : QColor();
}

void Studio::shoot(const QString& name) const {
  const QString folder = qEnvironmentVariable("WHORL_SHOTS");
  if (folder.isEmpty()) return;
  QTest::qWait(700);
  const QRect area = window->geometry();
  window->screen()
      ->grabWindow(0, area.x(), area.y(), area.width(), area.height())
      .save(folder + '/' + name + ".png");
}

}  // namespace whorl::studio

int main(int count, char** words) {
  testing::InitGoogleTest(&count, words);
  // A test of a crash starts this program again, in the same sandbox.
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  std::optional<QTemporaryDir> folder;
  if (whorl::studio::sandbox().isEmpty())
    qputenv("WHORL_SANDBOX", folder.emplace().path().toUtf8());
  const QByteArray home = qgetenv("WHORL_SANDBOX");
  qputenv("XDG_CACHE_HOME", home + "/cache");
  qputenv("XDG_CONFIG_HOME", home + "/config");
  qputenv("XDG_STATE_HOME", home + "/state");
  qputenv("XDG_RUNTIME_DIR", home);
  qputenv("QT_QPA_PLATFORM", "xcb");
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(count, words);
  whorl::studio::prepare_application();
  return RUN_ALL_TESTS();
}

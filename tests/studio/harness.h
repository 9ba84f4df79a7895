#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QDir>
#include <QTest>

#include "model/strings.h"
#include "ui/window.h"

inline void PrintTo(const QString& text, std::ostream* out) {
  *out << '"' << text.toStdString() << '"';
}
inline void PrintTo(const QByteArray& bytes, std::ostream* out) {
  *out << testing::PrintToString(bytes.toStdString());
}

/// Runs the window until the condition holds. The limit is only there to end a test that fails.
#define AWAIT(condition) ASSERT_TRUE(eventually([&] { return (condition); })) << #condition

namespace whorl::studio {

/// Drives the real window with the pointer and the keys, and reads the screen.
class Studio : public testing::Test {
 protected:
  void SetUp() override;
  void TearDown() override;

  static bool eventually(const std::function<bool()>& condition);
  /// In the test's own folder, which is the current one.
  static QString write(const QString& name, const QByteArray& bytes);
  static QByteArray read(const QString& name) { return read_bytes(name).value_or("(no file)"); }
  /// Runs a shell command with `whorl` on its path, and returns all that it prints.
  static QString shell(const QString& command);

  /// A new window, as when the program is started again.
  void start(const QString& input = {}, const Startup& startup = {});
  /// Opens a shader whose `main` sets the colour to `color`, and waits for its picture.
  void start_with(const QByteArray& color, const QByteArray& before = "");
  [[nodiscard]] Workbench& bench() const { return *window->workbench(); }
  [[nodiscard]] CodeEditor& editor() const { return *bench().editors->current(); }

  /// The one of that name that is in sight. Null if there is none.
  static QWidget* find(const QString& name);
  /// What a label, field, button or list shows.
  static QString text_of(const QString& name);
  /// A small window does not show everything at once.
  static void scroll_to(QWidget* widget);
  void scroll_to_code(const QString& text) const;
  static void click(QWidget* widget, std::optional<QPoint> point = {},
                    Qt::KeyboardModifiers keys = {});
  static void click(const QString& name) { click(find(name)); }
  /// A mouse event with the left button, or a move.
  static void mouse(QTest::MouseAction action, QWidget* widget, QPoint point);
  static void drag(QWidget* widget, QPoint from, QPoint to, Qt::KeyboardModifiers keys = {});
  /// Clicks that item of the menu that is open.
  static void choose_from_menu(const QString& item);
  static void press(const QString& keys);
  static void type(const QString& text);
  static void fill(const QString& field, const QString& text);
  void drop(const QString& file, QWidget* target) const;

  /// Runs `act` when the next dialog opens.
  static void in_dialog(const std::function<void()>& act);
  static void answer(const QString& button) {
    in_dialog([button] { click(button); });
  }
  static void answer_with_file(const QString& name, const std::function<void()>& then = [] {});

  /// Selects the first place in the code that has `old`, and types over it.
  void retype(const QString& old, const QString& text) const;
  /// In the editor's viewport.
  [[nodiscard]] QPoint point_in_code(const QString& text) const;
  [[nodiscard]] QStringList notes() const;
  void click_note(const QString& start) const;

  /// In the view, at these fractions of the picture.
  [[nodiscard]] QPoint point_in_picture(double x, double y) const;
  static QColor on_screen(QWidget* widget, QPoint point);
  [[nodiscard]] QColor seen(double x = 0.5, double y = 0.5) const;
  [[nodiscard]] bool shows(const char* color) const { return seen() == QColor(color); }
  /// Saves the screen, if WHORL_SHOTS names a folder for it.
  void shoot(const QString& name) const;

  std::unique_ptr<Window> window;
};

}  // namespace whorl::studio

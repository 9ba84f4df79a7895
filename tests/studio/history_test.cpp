// One undo history covers everything, and the tabs stay as they are.

#include "harness.h"

namespace whorl::studio {

TEST_F(Studio, UndoesCodeAndSlidersInTheOrderTheyWereDone) {
  start_with("level, 0.0, 0.0, 1.0", "uniform float level; // = 0.2 [0, 1]");
  retype("0.0, 0.0", "1.0, 0.0");
  AWAIT(shows("#33ff00"));
  QWidget* slider = find("level");
  const int middle = slider->height() / 2;
  mouse(QTest::MousePress, slider, {slider->width() / 5 + 3, middle});
  mouse(QTest::MouseMove, slider, {slider->width() / 2, middle});
  mouse(QTest::MouseMove, slider, {slider->width() + 20, middle});
  mouse(QTest::MouseRelease, slider, {slider->width() + 20, middle});
  AWAIT(shows("yellow"));
  fill("level value", "0.6\n");
  AWAIT(shows("#99ff00"));
  retype("0.0, 1.0)", "1.0, 1.0)");
  AWAIT(shows("#99ffff"));

  for (const char* color : {"#99ff00", "yellow", "#33ff00", "#330000"}) {
    press("Ctrl+Z");
    AWAIT(shows(color));
  }
  EXPECT_FALSE(window->isWindowModified());
  EXPECT_EQ(bench().session.history().to_undo(), nullptr);
  for (const char* color : {"#33ff00", "yellow", "#99ff00", "#99ffff"}) {
    press("Ctrl+Shift+Z");
    AWAIT(shows(color));
  }
}

TEST_F(Studio, UndoGoesToTheTabThatItChangesAndReopensIt) {
  write("b.glsl", "#define GREEN 0.0\n");
  start_with("1.0, GREEN, 0.0, 1.0", "#include \"b.glsl\"");
  press("Ctrl+PgDown");
  retype("0.0", "1.0");
  press("Ctrl+S");
  press("Ctrl+PgUp");
  retype("#include \"b.glsl\"", "#define GREEN 0.2");
  AWAIT(shows("#ff3300") && bench().session.workspace.documents().size() == 1);
  press("Ctrl+Z");
  press("Ctrl+Z");
  AWAIT(shows("red"));
  EXPECT_EQ(text_of("editor"), "#define GREEN 0.0\n");
  EXPECT_EQ(editor().textCursor().position(), 15);
  EXPECT_EQ(read("b.glsl"), "#define GREEN 1.0\n");
}

TEST_F(Studio, TabsKeepTheirPlacesWhateverHappensToTheScene) {
  const auto tabs = [] {
    const auto* bar = dynamic_cast<QTabBar*>(find("tabs"));
    QStringList titles;
    for (int i = 0; i < bar->count(); ++i) titles << bar->tabText(i).remove(" •");
    return titles.join(' ');
  };
  write("a.frag", "void main() { gl_FragColor = vec4(1.0); }");
  start(write("s.toml", "[[layer]]\nshader = '@blank'\n[[layer]]\nshader = 'a.frag'\n"));
  EXPECT_EQ(tabs(), "s.toml @blank a.frag");
  retype("shader = '@", "shder = '@");
  AWAIT(text_of("problems").contains("shder"));
  EXPECT_EQ(tabs(), "s.toml @blank a.frag");
  retype("shder = '@blank", "shader = 'a.frag");
  AWAIT(tabs() == "s.toml a.frag");
  press("Ctrl+Z");
  press("Ctrl+Z");
  AWAIT(tabs() == "s.toml @blank a.frag");
  press("Ctrl+PgUp");
  EXPECT_EQ(text_of("editor"), read("a.frag"));
}

}  // namespace whorl::studio

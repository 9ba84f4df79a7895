#include <QApplication>
#include <QClipboard>

#include "harness.h"
#include "model/wording.h"

namespace whorl::studio {

TEST_F(Studio, ExportsWhatItsCommandDoes) {
  QFile::copy(write("a.frag", qt(find_effect("sphere")->source).toUtf8()), "it's $x.frag");
  start("it's $x.frag");
  fill("radius value", "0.5 + 0.1 * sin(time)\n");
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.25, 0.25));
  for (const char* name : {"ball.gif", "ball.png", "ball-sheet.png"}) {
    in_dialog([&] {
      fill("file", name);
      fill("export size", "48x32");
      fill("start", "0,25");
      if (find("frames") != nullptr) fill("frames", "16");
      click(find("pointer"), QPoint(6, 8));
      click("Export");
      AWAIT(text_of("status") == QString("Saved ") + name);
      shoot(QString("export-") + name);
      click("Copy");
      click("Close");
    });
    press("Ctrl+E");
    const QString command = QApplication::clipboard()->text();
    EXPECT_TRUE(command.contains("--events ")) << utf8(command);
    ASSERT_TRUE(QFile::rename(name, QString("first-") + name));
    EXPECT_EQ(shell(command + " --quiet"), "");
    EXPECT_TRUE(read(name) == read(QString("first-") + name)) << name;
  }
  EXPECT_EQ(QImage("ball-sheet.png").size(), QSize(4 * 48, 4 * 32));
}

TEST_F(Studio, ExportsEveryPlaceThatThePointerPainted) {
  start(write("a.frag", R"(uniform sampler2D backbuffer; uniform vec2 resolution, mouse;
void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float paint = max(texture2D(backbuffer, uv).r, step(distance(uv, mouse), 0.1));
  gl_FragColor = vec4(paint, 0, 0, 1);
})"),
        {.size = {{40, 40}}});
  for (const int x : {10, 30}) {
    mouse(QTest::MouseMove, bench().view, point_in_picture(x / 40.0, 0.5));
    AWAIT(bench().view->image().pixelColor(x, 20) == QColor("red"));
  }
  press("Ctrl+Return");
  in_dialog([&] {
    fill("file", "paint.png");
    click("Export");
    AWAIT(text_of("status") == "Saved paint.png");
    click("Copy");
    click("Close");
  });
  press("Ctrl+E");
  const QImage exported("paint.png");
  EXPECT_EQ(exported.pixelColor(10, 20), QColor("red"));
  EXPECT_EQ(exported.pixelColor(10, 5), QColor("black"));
  EXPECT_EQ(exported.pixelColor(30, 20), QColor("red"));
  ASSERT_TRUE(QFile::remove("paint.png"));
  EXPECT_EQ(shell(QApplication::clipboard()->text() + " --quiet"), "");
  EXPECT_EQ(QImage("paint.png"), exported);
}

TEST_F(Studio, KeepsOutOfTheCurrentFolderAndSaysHowToAllowIt) {
  write("common.glsl", "const float level = 1.0;");
  start(write("mine/a.frag",
              "#include \"../common.glsl\"\nvoid main() { gl_FragColor = vec4(level); }"));
  ASSERT_TRUE(bench().session.has_errors());
  EXPECT_TRUE(worded(bench().session.messages().front()).contains("'whorl studio --allow DIR'"));
}

TEST_F(Studio, CancelsAnExportAndLeavesTheOldFile) {
  write("long.apng", "old");
  start("@ripples");
  in_dialog([&] {
    fill("file", "long.what");
    EXPECT_FALSE(find("Export")->isEnabled());
    EXPECT_TRUE(text_of("status").contains(".what"));
    fill("file", "long.apng");
    fill("export size", "320x180");
    fill("duration", "100000");
    answer("Replace");
    click("Export");
    AWAIT(text_of("status").endsWith(" of 3000000") && find("progress") != nullptr);
    shoot("exporting");
    click("Close");
    AWAIT(text_of("status") == "Cancelled.");
    click("Close");
  });
  click("Export…");
  EXPECT_EQ(read("long.apng"), "old");
  EXPECT_EQ(QDir().entryList(QDir::Files | QDir::Hidden).size(), 1);
}

}  // namespace whorl::studio

#include "harness.h"

namespace whorl::studio {

TEST_F(Studio, KnobsHaveControls) {
  start_with("TINT * LEVEL * float(COPIES), 1.0", R"(#define PI 3.14159
#define LEVEL 0.2 // [0, 1] how bright
#define COPIES 1
#if COPIES > 3
#error too many
#endif
const vec3 TINT = vec3(1.0, 0.0, 0.0);)");
  AWAIT(shows("#330000"));
  EXPECT_EQ(find("PI"), nullptr);
  EXPECT_EQ(text_of("LEVEL value"), "0.2");
  QWidget* slider = find("LEVEL");
  mouse(QTest::MousePress, slider, {slider->width() / 5 + 3, slider->height() / 2});
  mouse(QTest::MouseMove, slider, {slider->width() + 20, slider->height() / 2});
  AWAIT(shows("red") && text_of("LEVEL value") == "1");
  mouse(QTest::MouseRelease, slider, {slider->width() + 20, slider->height() / 2});
  click("reset LEVEL");
  AWAIT(shows("#330000") && text_of("LEVEL value") == "0.2");

  fill("COPIES value", "3\n");
  fill("TINT value", "lime\n");
  AWAIT(shows("#009900"));
  shoot("knobs");
  retype("* LEVEL", "* LEVEL / 3.0");
  AWAIT(shows("#003300"));
  fill("COPIES value", "4\n");
  AWAIT(text_of("notice").contains("cannot set 'COPIES'") && shows("#001100"));
}

TEST_F(Studio, MakesValuesTheDefaultsInOneStep) {
  const QByteArray shared = "#define LEVEL 0.2\r\n#define SWING 1.0\r\n";
  write("shared.glsl", shared);
  start_with("tint * LEVEL * SWING, 1.0",
             "#include \"shared.glsl\"\nuniform vec3 tint; // = red the paint");
  const QByteArray shader = read("a.frag");
  fill("LEVEL value", "0.6\n");
  fill("tint value", "blue\n");
  fill("SWING value", "1 + 0 * time\n");
  AWAIT(shows("#000099"));
  click("Make default");
  AWAIT(find("reset tint") == nullptr && find("reset SWING") != nullptr);
  EXPECT_TRUE(text_of("notice").contains("SWING"));
  EXPECT_TRUE(editor().toPlainText().contains("// = blue the paint"));
  shoot("defaults");
  bench().view->setFocus();
  press("Ctrl+Z");
  AWAIT(!window->isWindowModified() && find("reset tint") != nullptr && shows("#000099"));
  press("Ctrl+Y");
  press("Ctrl+S");
  EXPECT_EQ(read("a.frag"), QByteArray(shader).replace("= red", "= blue"));
  EXPECT_EQ(read("shared.glsl"), QByteArray(shared).replace("0.2", "0.6"));
  retype("= blue", "= red");
  AWAIT(shows("#990000"));
}

TEST_F(Studio, LeavesThePictureMoreRoomThanTheParameters) {
  start("@whirlpool");
  // A 1080p screen at a scale factor of 2.
  window->resize(960, 540);
  AWAIT(window->size() == QSize(960, 540) && bench().height() < 540);
  const int width = bench().view->width();
  fill("speed value", "2\n");
  AWAIT(find("Make default") != nullptr);
  shoot("low");
  EXPECT_EQ(bench().view->width(), width);
  EXPECT_GT(bench().view->height(), 1.5 * bench().parameters->height());
  window->resize(1400, 900);
  AWAIT(bench().parameters->height() == 240);
}

}  // namespace whorl::studio

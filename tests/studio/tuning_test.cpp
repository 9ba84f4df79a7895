#include "harness.h"

namespace whorl::studio {
namespace {

void write_picture(const QString& name, const char* color) {
  QImage image(8, 8, QImage::Format_RGB32);
  image.fill(color);
  QDir().mkpath(folder_of(name));
  ASSERT_TRUE(image.save(name, "PNG"));
}

}  // namespace

TEST_F(Studio, ControlsChangeThePictureWithoutCompiling) {
  start_with("tint * level, on", R"(uniform float level; // = 0.2 [0, 1] how bright
uniform vec3 tint; // = red
uniform bool on; // = true)");
  AWAIT(shows("#330000"));
  const int loads = bench().session.loads();
  QWidget* slider = find("level");
  mouse(QTest::MousePress, slider, {slider->width() / 5 + 3, slider->height() / 2});
  mouse(QTest::MouseMove, slider, {slider->width() + 20, slider->height() / 2});
  AWAIT(shows("red") && text_of("level value") == "1");
  mouse(QTest::MouseRelease, slider, {slider->width() + 20, slider->height() / 2});

  click("tint");
  ASSERT_TRUE(QTest::qWaitForWindowExposed(find("picker")));
  click(find("picker"), QPoint(84, 180));
  shoot("picker");
  press("Esc");
  EXPECT_EQ(find("picker"), nullptr);
  AWAIT(shows("lime") && text_of("tint value") == "#00ff00");
  fill("level value", "0.2 * 3\n");
  AWAIT(shows("#009900"));
  fill("level value", "nonsense\n");
  AWAIT(text_of("notice").contains("nonsense") && shows("#003300"));
  click("on");
  AWAIT(seen().green() != 0x33);
  click("reset on");
  AWAIT(shows("#003300"));
  // At most the faster code for the same text.
  EXPECT_LE(bench().session.loads(), loads + 1);

  start("a.frag");
  AWAIT(shows("#003300"));
  retype("= red", "= blue");
  AWAIT(shows("#000033"));
}

TEST_F(Studio, ShowsLongParameterNamesWholeAndLinesUpTheControls) {
  start_with("on, distortion_strength, 0.0, 1.0",
             "uniform float on; // = 1 [0, 1]\nuniform float distortion_strength; // = 1 [0, 1]");
  AWAIT(shows("yellow"));
  const QWidget* name = find("name of distortion_strength");
  ASSERT_NE(name, nullptr);
  EXPECT_GE(name->width(), name->fontMetrics().horizontalAdvance("distortion_strength"));
  EXPECT_EQ(find("name of on")->width(), name->width());
}

TEST_F(Studio, TakesDroppedShadersAndTextures) {
  write("two.frag", R"(uniform sampler2D first, second;
void main() { gl_FragColor = texture2D(first, vec2(0.5)) + texture2D(second, vec2(0.5)); })");
  write_picture("red, 'dark'", "red");
  write_picture("blue.png", "blue");
  start();
  drop("two.frag", find("@sphere"));
  AWAIT(find("second") != nullptr);
  drop("blue.png", find("second"));
  drop("red, 'dark'", editor().viewport());
  AWAIT(shows("magenta"));
  EXPECT_EQ(text_of("second"), "blue.png");
  shoot("textures");

  press("Ctrl+W");
  AWAIT(find("@sphere") != nullptr);
  drop("blue.png", find("New shader"));
  AWAIT(seen().blue() > 0 && seen().red() == 0 && seen().green() == 0);
}

TEST_F(Studio, SavesValuesIntoASceneAndKeepsTheRest) {
  write("flat.frag", "uniform vec3 rgb;\nvoid main() { gl_FragColor = vec4(rgb, 1.0); }");
  const QByteArray scene =
      "# Mine\r\n[parameters]\r\nglow = 1.0   # [0, 1] how red\r\n\r\n[[layer]]\r\n"
      "shader = 'flat.frag'\r\nset = { rgb = 'glow, 0, 0' }\r\n\r\n# The cover\r\n[[layer]]\r\n"
      "name = 'top'\r\nshader = 'flat.frag'  # same\r\n";
  start(write("s.toml", scene));
  fill("glow value", "0.4\n");
  click(find("layers"), QPoint(20, 44));
  fill("top.rgb value", "0, 0, 1\n");
  AWAIT(shows("blue"));
  click("eye top");
  AWAIT(shows("#660000"));
  click("Save to scene");
  AWAIT(!window->isWindowModified() && find("Save to scene") == nullptr);
  EXPECT_EQ(read("s.toml"), QByteArray(scene).replace("1.0   #", "0.4   #") +
                                "visible = false\r\nset.rgb = [0, 0, 1]\r\n");
  AWAIT(shows("#660000"));
}

TEST_F(Studio, SavesAShadersValuesToAScene) {
  write_picture("../elsewhere/white.png", "white");
  write("old.toml", "# Mine\n[[layer]]\nimage = '@checker'");
  start_with("level * texture2D(skin, vec2(0.5)).rgb, 1.0",
             "uniform float level;\nuniform sampler2D skin;");
  fill("level value", "0.6\n");
  drop("../elsewhere/white.png", bench().view);
  AWAIT(shows("#999999"));
  answer_with_file("old.toml");
  click("Save to scene");
  AWAIT(find("layers") != nullptr && shows("#999999"));
  EXPECT_EQ(
      read("old.toml"),
      "# Mine\n[[layer]]\nimage = '@checker'\n\n[[layer]]\nname = \"a\"\nshader = \"a.frag\"\n"
      "set.level = 0.6\ntextures.skin = \"white.png\"\n");
  EXPECT_TRUE(shell("whorl render old.toml -o old.png").startsWith("note: wrote"));
}

}  // namespace whorl::studio

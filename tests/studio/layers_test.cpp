// Layers, buffers, channels and the time line are edited with the pointer and the keys.

#include <QMenu>

#include "harness.h"

namespace whorl::studio {
namespace {

const QByteArray flat_shader = "uniform vec4 color;\nvoid main() { gl_FragColor = color; }\n";
const QByteArray back_layer =
    "[[layer]]\r\nname = 'back'  # red\r\nshader = 'flat.frag'\r\nset.color = 'red'\r\n";
const QByteArray front_layer =
    "# On top\r\n[[layer]]\r\nname = 'front'\r\nshader = 'flat.frag'\r\nset.color = 'blue'\r\n";
const QByteArray scene_top = "\xEF\xBB\xBF# Mine\r\nsize = [200, 200]\r\nduration = 4\r\n\r\n";

class Layers : public Studio {
 protected:
  void start_scene() {
    write("flat.frag", flat_shader);
    start(write("s.toml", scene_top + back_layer + "\r\n" + front_layer));
    press("Space");
    press("Ctrl+R");
    click("layer front");
  }

  [[nodiscard]] QByteArray scene() const { return bench().session.workspace.main().bytes(); }
  [[nodiscard]] std::string key(const std::string& name) const {
    return key_of(*bench().composer.chosen(), name);
  }
  [[nodiscard]] QPoint in_lane(double seconds) const {
    return {qRound(bench().lane->x_of(seconds)), 9};
  }
  void right_click_lane(double seconds) const {
    QContextMenuEvent event(QContextMenuEvent::Mouse, in_lane(seconds),
                            bench().lane->mapToGlobal(in_lane(seconds)));
    QApplication::sendEvent(bench().lane, &event);
  }
};

}  // namespace

TEST_F(Layers, AreReorderedRenamedDuplicatedAndRemovedWithTheirComments) {
  start_scene();
  const QByteArray before = scene();
  QWidget* row = find("layer front");
  drag(row, {80, 14}, {80, 44});
  AWAIT(shows("red"));
  EXPECT_EQ(scene(), scene_top + front_layer + "\r\n" + back_layer);
  press("Ctrl+]");
  EXPECT_EQ(scene(), before);

  AWAIT(find("front.color value") != nullptr);
  fill("front.color value", "lime\n");
  press("F2");
  type("back\n");
  EXPECT_TRUE(text_of("notice").contains("already a layer"));
  press("F2");
  shoot("renaming");
  type("my top\n");
  EXPECT_EQ(scene(), QByteArray(before).replace("'front'", "\"my top\""));
  AWAIT(find("my top.color value") != nullptr && shows("lime"));
  click("duplicate layer");
  click("eye my top");
  AWAIT(find("layer my_top") != nullptr && bench().session.values().contains("my_top.color"));
  EXPECT_EQ(scene().count("# On top"), 2);
  click("layer my_top");
  press("Delete");
  AWAIT(shows("red"));
  press("Ctrl+Z");
  AWAIT(shows("lime"));
  while (bench().session.history().to_undo() != nullptr) press("Ctrl+Z");
  AWAIT(shows("blue"));
  EXPECT_EQ(scene(), before);
}

TEST_F(Layers, TakeABlendAnOpacityAndARect) {
  start_scene();
  click("blend");
  press("Down");
  press("Return");
  AWAIT(shows("magenta"));
  fill("setting opacity", "0.4\n");
  AWAIT(shows("#ff0066"));
  drag(find("layer opacity"), {20, 10}, {find("layer opacity")->width() + 9, 10});
  AWAIT(shows("magenta"));

  drag(bench().view, point_in_picture(1, 1), point_in_picture(0.5, 0.5) + QPoint(2, -2));
  EXPECT_EQ(key("rect"), "0, 0, 0.5, 0.5");
  AWAIT(seen(0.25, 0.25) == QColor("magenta") && seen(0.75, 0.75) == QColor("red"));
  drag(bench().view, point_in_picture(0.2, 0.2), point_in_picture(0.45, 0.7));
  EXPECT_EQ(scene(), scene_top + back_layer + "\r\n" + front_layer +
                         "blend = \"add\"\r\nopacity = 1\r\nrect = [0.25, 0.5, 0.5, 0.5]\r\n");
  AWAIT(seen(0.5, 0.75) == QColor("magenta") && text_of("setting x") == "0.25");
  shoot("rect");
  press("Ctrl+Z");
  EXPECT_EQ(key("rect"), "0, 0, 0.5, 0.5");
  // A click within the rect still chooses a pixel.
  click(bench().view, point_in_picture(0.2, 0.2));
  AWAIT(bench().inspector->is_active());
}

TEST_F(Layers, HaveTheirTimesAndKeyFramesOnTheTimeLine) {
  start_scene();
  drag(bench().lane, in_lane(0), in_lane(1));
  drag(bench().lane, in_lane(4), in_lane(3));
  EXPECT_EQ(key("start") + " " + key("end"), "1 3");
  AWAIT(shows("red"));
  drag(bench().lane, in_lane(2), in_lane(2.5));
  EXPECT_EQ(key("start") + " " + key("end"), "1.5 3.5");

  click(bench().lane, in_lane(2));
  click("key opacity");
  click(bench().lane, in_lane(3));
  fill("setting opacity", "0\n");
  EXPECT_EQ(key("opacity"), "0.5: 1; 1.5: 0");
  drag(bench().lane, in_lane(2), in_lane(2.5));
  right_click_lane(3);
  shoot("key-frame");
  choose_from_menu("hold");
  EXPECT_EQ(key("opacity"), "1: 1; 1.5 hold: 0");

  click(bench().lane, in_lane(2));
  AWAIT(shows("blue"));
  right_click_lane(2);
  choose_from_menu("color");
  click(bench().lane, in_lane(2.5));
  fill("front.color value", "lime\n");
  EXPECT_EQ(bench().session.values().at("front.color"), "0.5: 0, 0, 1, 1; 1: lime");
  AWAIT(shows("lime"));
  shoot("time-line");
  right_click_lane(3);
  choose_from_menu("Remove the key frame");
  EXPECT_EQ(key("opacity"), "1: 1");
}

TEST_F(Layers, ALoneShaderBecomesASceneAndNoFileIsOverwritten) {
  for (const char* name : {"a.toml", "shape.frag"}) write(name, "theirs");
  start_with("level, 0.0, 0.0, 1.0", "// loop = 3\nuniform float level; // = 0.2");
  fill("level value", "1\n");
  retype("0.0, 0.0", "0.0, 1.0");
  press("Ctrl+L");
  AWAIT(find("shape.radius") != nullptr && shows("magenta"));
  EXPECT_EQ(window->windowTitle(), "a-2.toml[*]");
  EXPECT_EQ(editor().page().title(), "shape-2.frag");
  shoot("new-layer");
  press("Ctrl+Z");
  AWAIT(bench().session.workspace.documents().size() == 1 && find("level") != nullptr &&
        shows("magenta"));
  EXPECT_EQ(window->windowTitle(), "a.frag[*]");
  press("Ctrl+Y");
  AWAIT(bench().session.workspace.documents().size() == 3 && !bench().session.has_errors());
  click("layer shape");
  retype("vec4(color, alpha)", "vec4(0.0, 1.0, 1.0, 1.0)");
  AWAIT(shows("cyan"));
  press("Ctrl+S");
  EXPECT_EQ(read("a.toml") + read("shape.frag"), "theirstheirs");
  EXPECT_EQ(read("a-2.toml"),
            "loop = 3\n\n[[layer]]\nname = \"a\"\nshader = \"a.frag\"\n\n"
            "[[layer]]\nname = \"shape\"\nshader = \"shape-2.frag\"\n");
  EXPECT_TRUE(read("a.frag").contains("0.0, 1.0, 1.0"));
}

TEST_F(Layers, ABufferIsAddedShownAndChosenForAChannel) {
  start(write("toy.glsl",
              "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel1, vec2(0.5)).gbra; }"));
  AWAIT(find("iChannel3") != nullptr);
  EXPECT_LT(find("iChannel0")->x(), find("iChannel1")->x());
  shoot("channels");
  click("add tab");
  choose_from_menu("Add buffer");
  retype("max(before * exp(-iTimeDelta / trail), spot)", "before + vec4(0.1, 0.0, 0.0, 0.0)");
  AWAIT(text_of("shown") == "buffer" && shows("red"));
  press("F2");
  type("glow\n");
  AWAIT(text_of("shown") == "glow" && text_of("glow.iChannel0") == "glow");
  shoot("buffer");

  click("layer toy");
  AWAIT(text_of("shown") == "Colour");
  click("toy.iChannel1");
  AWAIT(find("pick glow") != nullptr && on_screen(find("pick glow"), {44, 30}) == QColor("red"));
  shoot("texture-picker");
  click("pick glow");
  AWAIT(shows("blue"));
  AWAIT(find("problems") == nullptr);
  click("eye glow");
  AWAIT(shows("red"));
  press("Esc");
  AWAIT(shows("blue"));
  press("Ctrl+S");
  EXPECT_EQ(QDir().entryList(QDir::Files).join(' '), "glow.glsl toy.glsl toy.toml");
  EXPECT_TRUE(read("toy.toml").endsWith("textures.iChannel1 = \"@glow\"\n"));
}

TEST_F(Layers, APictureFromElsewhereIsCopiedAndAFilterReadsIt) {
  QImage picture(8, 8, QImage::Format_RGB32);
  picture.fill("lime");
  ASSERT_TRUE(picture.save("../my picture.png"));
  start_scene();
  drop("../my picture.png", find("layers"));
  AWAIT(shows("lime") && text_of("my_picture.image") == "my picture.png");
  EXPECT_TRUE(QFile::exists("my picture.png"));
  AWAIT(on_screen(find("my_picture.image"), {30, 24}) == QColor("lime"));
  shoot("picture-layer");
  click("add layer");
  shoot("add-menu");
  choose_from_menu("Add filter");
  retype("(image, uv)", "(image, uv).grba");
  AWAIT(shows("red"));
}

TEST_F(Layers, ShowsABufferOfASavedShadertoy) {
  start(write("toy.json", R"({"renderpass": [
  {"type": "image", "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }"},
  {"type": "buffer", "outputs": [{"id": 257}],
   "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(0, 2, 0, 0); }"}]})"));
  // This button's click lasts as long as its menu is open.
  QObject::connect(dynamic_cast<QToolButton*>(find("shown"))->menu(), &QMenu::aboutToShow,
                   [] { QTimer::singleShot(0, [] { choose_from_menu("Buffer A"); }); });
  click("shown");
  AWAIT(shows("lime"));
  fill("high", "10\n");
  AWAIT(shows("#003300"));
}

/// Its picture is the one in the docs.
TEST_F(Layers, ChoosingOneShowsItsCodeAndItsValuesAtAPixel) {
  start("@whirlpool");
  press("Space");
  press("Ctrl+R");
  click("layer top");
  EXPECT_EQ(editor().page().title(), "@foam");
  AWAIT(text_of("top.clouds") == "billows");
  click(bench().view, point_in_picture(0.75, 0.3));
  AWAIT(text_of("pixel colour").startsWith('#'));
  scroll_to_code("turn = ");
  AWAIT(!notes().filter("turn = ").isEmpty());
  AWAIT(!bench().thumbnails.of_layer("sea").isNull());
  shoot("studio");
}

TEST_F(Layers, ASceneWithAnErrorKeepsItsTabsAndIsNotChanged) {
  write("flat.frag", flat_shader);
  write("wrong.frag", "void main() { oops }");
  start(write("s.toml", "[[layer]]\nshader = 'wrong.frag'\n[[layer]]\nshader = 'flat.frag'\n"));
  EXPECT_EQ(bench().session.workspace.documents().size(), 3);
  retype("'flat.frag'", "'flat.frag");
  const QByteArray broken = scene();
  press("Ctrl+B");
  EXPECT_TRUE(text_of("notice").startsWith("Cannot change the scene"));
  EXPECT_EQ(scene(), broken);
  EXPECT_EQ(bench().session.workspace.documents().size(), 3);
}

}  // namespace whorl::studio

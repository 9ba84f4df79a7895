// The whole job with the pointer and the keys alone: from a blank file to a sheet and a Godot
// scene.

#include <QApplication>
#include <QClipboard>
#include <QTabBar>

#include "harness.h"

namespace whorl::studio {
namespace {

constexpr const char* foam_code = R"(uniform vec2 u_resolution;
uniform float u_time;
uniform sampler2D clouds;
uniform float speed; // = 1.0 [0, 4]
uniform float cover; // = 0.48 [0, 1]
void main() {
vec2 p = 2.0 * gl_FragCoord.xy / u_resolution - 1.0;
float r = length(p), turn = atan(p.y, p.x) / 6.2831853;
float n = texture2D(clouds, vec2(1.5 * r + speed * u_time / 4.0, 1.5 * r + turn)).r;
gl_FragColor = vec4(vec3(1.0), smoothstep(0.0, 0.04, cover - n) * r * r * step(r, 0.95));
})";

class Whirlpool : public Studio {
 protected:
  [[nodiscard]] bool has_loaded(const QString& control) const {
    return find(control) != nullptr && !bench().session.has_errors();
  }

  static void pick(const QString& texture) {
    AWAIT(find("pick " + texture) != nullptr);
    ASSERT_TRUE(QTest::qWaitForWindowExposed(find("textures")));
    click("pick " + texture);
  }

  static void rename_layer(const QString& name) {
    press("F2");
    type(name + "\n");
  }

  /// A copy of the chosen layer, behind it, with its corner dragged in about its centre.
  void add_lower_foam(const QString& name, double from, double to, const QString& speed,
                      const QString& opacity) {
    press("Ctrl+J");
    rename_layer(name);
    press("Ctrl+[");
    drag(bench().view, point_in_picture(from, from), point_in_picture(to, to), Qt::ControlModifier);
    fill("setting opacity", opacity + "\n");
    AWAIT(has_loaded(name + ".speed value"));
    fill(name + ".speed value", speed + "\n");
  }

  void build_whirlpool() {
    start();
    in_dialog([] {
      fill("file name", "foam");
      click("Create");
    });
    press("Ctrl+N");
    AWAIT(window->workbench() != nullptr);
    click(editor().viewport(), QPoint(300, 400));
    press("Ctrl+A");
    type(foam_code);
    AWAIT(has_loaded("cover") && has_loaded("clouds"));
    click("clouds");
    pick("clouds");

    click("add tab");
    choose_from_menu("Add picture or video…");
    pick("sea");
    press("Ctrl+[");
    click("layer Scene");
    fill("setting size", "200x200\n");
    fill("setting loop", "4\n");
    AWAIT(bench().view->image().size() == QSize(200, 200));
    click("layer foam");
    rename_layer("top");
    add_lower_foam("middle", 0, 0.12, "2", "0.6");
    add_lower_foam("bottom", 0.12, 0.25, "3", "0.4");
  }

  void add_feedback() {
    press("Ctrl+B");
    AWAIT(text_of("shown") == "buffer");
    rename_layer("wake");
    AWAIT(has_loaded("wake.trail value"));
    fill("wake.trail value", "0.8\n");
    shoot("whirlpool-buffer");
    press("Ctrl+Shift+L");
    pick("wake");
    click("blend");
    type("screen\n");
  }

  static void export_as(const std::function<void()>& fill_form) {
    in_dialog([fill_form] {
      fill_form();
      click("Export");
      AWAIT(text_of("status").startsWith("Saved"));
      if (find("Copy") != nullptr) click("Copy");
      click("Close");
    });
    press("Ctrl+E");
  }
};

}  // namespace

TEST_F(Whirlpool, IsBuiltFromABlankFileAndExportedAsASheetAndAGodotScene) {
  ASSERT_NO_FATAL_FAILURE(build_whirlpool());
  ASSERT_NO_FATAL_FAILURE(add_feedback());
  click("layer top");
  AWAIT(has_loaded("top.cover"));
  QWidget* slider = find("top.cover");
  click(slider, slider->rect().center() - QPoint(slider->width() / 20, 0));
  click("Save to scene");
  AWAIT(!window->isWindowModified());
  click("layer middle");
  shoot("whirlpool");

  const std::vector<Layer> layers = *scene_layers(read("foam.toml").toStdString());
  QStringList names;
  for (const Layer& layer : layers) names << qt(layer.name);
  ASSERT_EQ(names.join(' '), "wake sea bottom middle top wake_shown");
  EXPECT_EQ(key_of(layers[2], "rect"), "0.25, 0.25, 0.5, 0.5");
  EXPECT_EQ(layers[2].values.at("speed"), "3");
  EXPECT_EQ(layers[3].textures.at("clouds"), "@clouds");
  EXPECT_TRUE(layers[4].values.contains("cover"));
  EXPECT_EQ(key_of(layers[5], "blend"), "screen");

  export_as([] {
    fill("file", "pool-sheet.png");
    fill("frames", "4");
    fill("sheet", "2");
    fill("padding", "2");
  });
  // The saved files draw what the studio exported.
  const QImage sheet("pool-sheet.png");
  QFile::remove("pool-sheet.png");
  shell(QApplication::clipboard()->text());
  EXPECT_EQ(QImage("pool-sheet.png"), sheet);
  EXPECT_EQ(sheet.size(), QSize(2 * 204, 2 * 204));
  EXPECT_NE(sheet.copy(2, 2, 200, 200), sheet.copy(206, 2, 200, 200));

  export_as([this] {
    auto* tabs = qobject_cast<QTabBar*>(find("export kind"));
    click(tabs, tabs->tabRect(1).center());
    fill("folder", "game");
    fill("name", "pool");
    AWAIT(text_of("summary").contains("of pixels agree"));
    EXPECT_THAT(utf8(text_of("summary")), testing::ContainsRegex("(100|99)\\.[0-9]% of pixels"));
    shoot("whirlpool-godot");
  });
  EXPECT_TRUE(read("game/pool.tscn").startsWith("[gd_scene"));
}

}  // namespace whorl::studio

#include <QApplication>
#include <QClipboard>
#include <QTabBar>

#include "harness.h"
#include "ui/preview_view.h"
#include "whorl/convert.h"

namespace whorl::studio {
namespace {

constexpr const char* moving_disc = R"(// loop = 1
uniform float time; uniform vec2 resolution;
uniform vec3 tint; // = red
const float RADIUS = 0.3;
void main() {
  vec2 uv = gl_FragCoord.xy / resolution;
  float edge = distance(uv, vec2(0.5 + 0.1 * sin(6.2832 * time), 0.5));
  gl_FragColor = vec4(tint * uv.y, smoothstep(RADIUS, RADIUS - 0.1, edge));
})";

constexpr const char* pointer_colour = R"(uniform vec2 mouse;
void main() { gl_FragColor = vec4(step(0.5, mouse.x), 0.0, step(mouse.x, 0.5), 1.0); })";

}  // namespace

class ExportForm : public Studio {
 protected:
  static void choose(const QString& menu, const QString& item) {
    auto* choice = qobject_cast<QComboBox*>(find(menu));
    ASSERT_NE(choice, nullptr) << utf8(menu);
    choice->setFocus();
    type(item);
    ASSERT_TRUE(choice->currentText().startsWith(item)) << utf8(choice->currentText());
  }

  static void open_engine_page() {
    auto* tabs = qobject_cast<QTabBar*>(find("export kind"));
    click(tabs, tabs->tabRect(1).center());
  }

  static bool has_preview() {
    return find("summary")->isEnabled() && !text_of("summary").isEmpty();
  }

  static QImage previewed() { return dynamic_cast<PictureView*>(find("preview"))->image(); }

  /// Exports, copies the command and closes the dialog.
  static void finish_export() {
    click("Export");
    AWAIT(text_of("status").startsWith("Saved"));
    click("Copy");
    click("Close");
  }

  static void expect_same_from_command(const QStringList& files) {
    for (const QString& name : files)
      ASSERT_TRUE(QFile::rename(name, name + ".first")) << utf8(name);
    shell(QApplication::clipboard()->text());
    for (const QString& name : files)
      EXPECT_TRUE(read(name) == read(name + ".first")) << utf8(name);
  }
};

TEST_F(ExportForm, PreviewsAPaddedSheetOfPixelArtThatTheCommandAlsoWrites) {
  start(write("disc.frag", moving_disc));
  fill("RADIUS value", "0.4\n");
  QImage preview;
  QString summary;
  in_dialog([&] {
    EXPECT_EQ(find("padding"), nullptr);
    choose("format", "Sprite");
    EXPECT_EQ(find("max-bytes"), nullptr);
    fill("export size", "16x16");
    fill("frames", "6");
    fill("sheet", "3");
    fill("padding", "300");
    EXPECT_EQ(text_of("status"), "Padding: padding is past the limit of 256 pixels");
    fill("padding", "two");
    EXPECT_EQ(text_of("status"), "Padding: expected a whole number");
    EXPECT_FALSE(find("Export")->isEnabled());
    shoot("export-refused");
    fill("padding", "2");
    fill("scale", "2");
    fill("palette", "4");
    click(find("hard-alpha"), QPoint(6, 8));
    choose("aa", "2");
    AWAIT(has_preview() && previewed().size() == QSize(3 * 36, 2 * 36));
    preview = previewed();
    summary = text_of("summary");
    shoot("export-sheet");
    EXPECT_EQ(QDir().entryList(QDir::Files), QStringList("disc.frag"));
    finish_export();
  });
  press("Ctrl+E");
  const QStringList files = {"disc-sheet.png", "disc-sheet.json", "disc-sheet.tres"};
  qint64 bytes = 0;
  for (const QString& name : files) bytes += QFileInfo(name).size();
  EXPECT_EQ(summary, "108 × 72 · " + QString::asprintf("%.1f kB in 3 files", bytes / 1000.0));
  EXPECT_EQ(QImage(files[0]).convertToFormat(preview.format()), preview);
  expect_same_from_command(files);

  start("disc.frag");
  in_dialog([&] {
    EXPECT_EQ(text_of("padding"), "2");
    click("Close");
  });
  press("Ctrl+E");
}

TEST_F(ExportForm, FitsASizeAndEstimatesALongExport) {
  start(write("disc.frag", QByteArray("// size = 192x192\n") + moving_disc));
  in_dialog([&] {
    fill("duration", "0.2");
    fill("max-bytes", "12 kB");
    choose("dither", "Off");
    AWAIT(has_preview() && text_of("notes").contains("the best that fits in 12 kB"));
    shoot("export-gif");
    finish_export();
  });
  press("Ctrl+E");
  EXPECT_LE(QFileInfo("disc.gif").size(), 12000);
  expect_same_from_command({"disc.gif"});

  in_dialog([&] {
    fill("max-bytes", " ");
    choose("format", "MP4");
    EXPECT_NE(find("codec"), nullptr);
    fill("duration", "100000");
    AWAIT(has_preview() && text_of("summary").startsWith("192 × 192 · about "));
    shoot("export-long");
    click("Close");
  });
  press("Ctrl+E");
}

TEST_F(ExportForm, ConvertsUnsavedEditsAndAsksBeforeItReplaces) {
  start(write("disc.frag", moving_disc));
  fill("tint value", "0, 1, 0.25\n");
  retype("6.2832", "12.5664");
  in_dialog([&] {
    open_engine_page();
    AWAIT(has_preview() && text_of("summary").contains("100.0% of pixels agree"));
    EXPECT_TRUE(text_of("steps").contains("Add disc.tscn to a scene.")) << utf8(text_of("steps"));
    EXPECT_TRUE(text_of("files").contains("disc.gdshader"));
    EXPECT_FALSE(QDir("disc-godot").exists());
    AWAIT(!previewed().isNull());
    shoot("export-godot");
    finish_export();
  });
  press("Ctrl+E");
  EXPECT_TRUE(read("disc-godot/disc.gdshader").contains("12.5664"));
  EXPECT_TRUE(read("disc-godot/disc.gdshader").contains("0.25"));
  press("Ctrl+S");
  expect_same_from_command(
      {"disc-godot/disc.gdshader", "disc-godot/disc.tscn", "disc-godot/disc.gd"});

  write("disc-godot/disc.gd", "mine");
  in_dialog([&] {
    open_engine_page();
    in_dialog([] {
      EXPECT_EQ(text_of("qt_msgbox_label"), "Replace disc.gd?");
      press("Return");
    });
    click("Export");
    AWAIT(text_of("status") == "Cancelled.");
    EXPECT_EQ(read("disc-godot/disc.gd"), "mine");
    answer("Replace");
    click("Export");
    AWAIT(text_of("status") == "Saved 3 files in disc-godot");

    // For three.js, one of the files has the input's own name.
    fill("folder", ".");
    choose("target", "three");
    answer("Replace");
    click("Export");
    AWAIT(text_of("status").contains("is an input"));
    shoot("export-three");
    click("Close");
  });
  press("Ctrl+E");
  EXPECT_EQ(read("disc-godot/disc.gd"), read("disc-godot/disc.gd.first"));
  EXPECT_TRUE(read("disc.frag").startsWith("// loop = 1"));
  EXPECT_FALSE(QFile::exists("disc.js"));
}

TEST_F(ExportForm, PreviewsEachEngineWhoseShadersWhorlReads) {
  start(write("a.frag", "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }"));
  in_dialog([&] {
    open_engine_page();
    auto* targets = qobject_cast<QComboBox*>(find("target"));
    targets->setFocus();
    for (int i = 0; i < targets->count(); ++i, press("Down")) {
      AWAIT(has_preview() && text_of("folder").endsWith(qt(target_names().at(i))));
      if (targets->currentText() == "Unity") continue;
      ASSERT_EQ(dynamic_cast<PictureView*>(find("preview"))->caption(), "") << i;
      AWAIT(!previewed().isNull() && previewed().pixelColor(9, 9) == QColor("lime"));
    }
    click("Close");
  });
  press("Ctrl+E");
}

TEST_F(ExportForm, PlaysNumberedFramesAndStripsAtTheirOwnRate) {
  start(write("disc.frag", QByteArray("// size = 16x16\n") + moving_disc));
  const auto loops_a_second = [] {
    const Preview& preview = dynamic_cast<PreviewView*>(find("preview"))->preview();
    return preview.speed / preview.stage->facts().clip_seconds.value_or(0);
  };
  in_dialog([&] {
    // Each has one loop, which takes a second.
    choose("format", "Numbered");
    fill("fps", "5");
    AWAIT(has_preview() && text_of("summary").endsWith("in 5 files"));
    EXPECT_NEAR(loops_a_second(), 1, 1e-6);
    fill("fps", " ");
    fill("file", "disc_strip8.png");
    AWAIT(has_preview() && !text_of("summary").endsWith("files"));
    EXPECT_NEAR(loops_a_second(), 1, 1e-6);
    click("Close");
  });
  press("Ctrl+E");
}

TEST_F(ExportForm, RecordsReplaysAndExportsThePointer) {
  start(write("a.frag", pointer_colour), {.size = {{64, 64}}});
  const Playback& playback = bench().session.playback;
  click("record");
  AWAIT(bench().view->caption().startsWith("Recording starts"));
  EXPECT_EQ(playback.frame(), 0);
  shoot("record-armed");
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.8, 0.5));
  AWAIT(shows("red") && playback.frame() > 10);
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.2, 0.5));
  AWAIT(shows("blue"));
  const std::int64_t turned = playback.frame();
  AWAIT(playback.frame() > turned + 10);
  shoot("record-running");
  press("Esc");
  const std::int64_t frames = playback.length().value_or(0);
  ASSERT_GT(frames, turned + 10);

  start("a.frag", {.size = {{64, 64}}});
  press("Space");
  press("Ctrl+R");
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.3, 0.5));
  AWAIT(shows("red"));
  click(find("timeline"), QPoint(find("timeline")->width() - 2, 10));
  AWAIT(shows("blue"));
  shoot("record-kept");
  in_dialog([&] {
    choose("format", "Numbered");
    fill("fps", "60");
    AWAIT(has_preview());
    shoot("export-recording");
    finish_export();
  });
  press("Ctrl+E");
  const QStringList files = QDir().entryList({"*.png"});
  ASSERT_EQ(files.size(), frames);
  EXPECT_EQ(QImage(files.front()).pixelColor(0, 0), QColor("red"));
  EXPECT_EQ(QImage(files.back()).pixelColor(0, 0), QColor("blue"));
  expect_same_from_command(files);

  click("forget recording");
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.2, 0.5));
  AWAIT(bench().session.playback.frame() == 0 && shows("blue") && find("record") != nullptr);
}

}  // namespace whorl::studio

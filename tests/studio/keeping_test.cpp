// Undo, saving, discarding and recovery keep each piece of work where it belongs.

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QTabBar>
#include <array>

#include "harness.h"

namespace whorl::studio {
namespace {

const QByteArray red_code = "void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }\n";
const QByteArray level_code =
    "uniform float level; // = 0.2 [0, 1]\n"
    "void main() { gl_FragColor = vec4(0.0, level, 0.0, 1.0); }\n";
const QByteArray two_layers =
    "[[layer]]\nname = 'a'\nshader = 'a.frag'\n\n[[layer]]\nname = 'b'\nshader = 'b.frag'\n";

class Keeping : public Studio {
 protected:
  /// Opens `s.toml`, and chooses its front layer.
  void start_scene() {
    write("a.frag", red_code);
    write("b.frag", level_code);
    start(write("s.toml", two_layers));
    click("layer b");
    AWAIT(find("b.level value") != nullptr);
  }

  /// Over `a.frag`, a new layer that has been made cyan.
  void start_with_new_layer() {
    start(write("a.frag", red_code));
    retype("1.0, 0.0", "1.0, 1.0");
    press("Ctrl+L");
    retype("vec4(color, alpha)", "vec4(0.0, 1.0, 1.0, 1.0)");
    AWAIT(shows("cyan"));
  }

  static void rename_layer(const QString& name) {
    press("F2");
    type(name + "\n");
  }

  void discard_and_start(const QString& input) {
    answer("Discard");
    ASSERT_TRUE(window->close());
    start(input);
  }

  void undo_all() const {
    while (bench().session.history().to_undo() != nullptr) press("Ctrl+Z");
  }

  [[nodiscard]] QByteArray scene() const { return bench().session.workspace.main().bytes(); }

  static QString tab_titles() {
    const auto* bar = dynamic_cast<QTabBar*>(find("tabs"));
    QStringList titles;
    for (int i = 0; i < bar->count(); ++i) titles << bar->tabText(i);
    return titles.join(' ');
  }

  static void click_tab(int index) {
    auto* bar = dynamic_cast<QTabBar*>(find("tabs"));
    click(bar, bar->tabRect(index).center());
  }

  static QString files_in(const QString& folder) {
    return QDir(folder).entryList(QDir::AllEntries | QDir::NoDotAndDotDot).join(' ');
  }
};

}  // namespace

TEST_F(Keeping, UndoLeavesWhatAnotherProgramHasSaved) {
  start_scene();
  fill("b.level value", "1\n");
  write("a.frag", red_code + "// theirs");
  AWAIT(bench().session.workspace.find_page("a.frag")->plain.contains("theirs"));
  undo_all();
  AWAIT(shows("#003300"));
  EXPECT_FALSE(window->isWindowModified());
  press("Ctrl+Y");
  AWAIT(shows("lime"));
  press("Ctrl+S");
  EXPECT_EQ(read("a.frag"), red_code + "// theirs");

  // Nor does it matter that the file was edited here before, and has no tab when it changes.
  retype("0.0, level", "1.0, level");
  click("remove layer");
  press("Ctrl+S");
  AWAIT(tab_titles() == "s.toml a.frag");
  write("b.frag", level_code + "// theirs");
  undo_all();
  press("Ctrl+S");
  EXPECT_EQ(read("s.toml"), two_layers);
  EXPECT_EQ(read("b.frag"), level_code + "// theirs");
}

TEST_F(Keeping, ValuesStayWithTheirLayerInASceneThatAnotherProgramHasSaved) {
  start_scene();
  fill("b.level value", "1\n");
  rename_layer("c");
  press("Ctrl+S");
  write("s.toml", read("s.toml") + "# theirs\n");
  undo_all();
  EXPECT_TRUE(scene().endsWith("# theirs\n"));
  EXPECT_EQ(bench().session.choice_for("c.level"), "1");
}

TEST_F(Keeping, ANewScenesDraftIsFoundByEitherNameAndSurvivesUndo) {
  start_with_new_layer();
  // A window that ends without being closed leaves its draft, as a crash does.
  for (const char* input : {"a.frag", "a.toml", "a.frag"}) {
    start(input);
    AWAIT(shows("cyan"));
    EXPECT_EQ(tab_titles(), "a.toml • a.frag • shape.frag •");
  }
  undo_all();
  EXPECT_EQ(tab_titles(), "a.toml • a.frag shape.frag •");
  start("a.frag");
  AWAIT(shows("cyan"));
  press("Ctrl+S");
  EXPECT_EQ(files_in("."), "a.frag a.toml shape.frag");

  // Once the scene has a file, its draft is its own.
  retype("shape", "ring");
  start("a.frag");
  EXPECT_EQ(tab_titles(), "a.frag");
}

TEST_F(Keeping, ADraftOfTheFirstFormatOpens) {
  const QString path = write("a.frag", red_code);
  const QJsonObject text = {
      {"path", path}, {"bytes", QString(level_code)}, {"base", QString(digest_of(red_code))}};
  write(state_folder() + "/drafts/old.json",
        QJsonDocument(QJsonObject{{"input", path}, {"texts", QJsonArray{text}}}).toJson());
  start("a.frag");
  AWAIT(shows("#003300"));
  EXPECT_EQ(find("question"), nullptr);
  press("Ctrl+Z");
  AWAIT(shows("red"));
}

TEST_F(Keeping, ASavedEffectStaysTheScenesFileThroughUndo) {
  start(write("s.toml", "[[layer]]\nname = 'r'\nshader = '@ripples'\n"));
  click("layer r");
  fill("setting start", "-1\n");
  retype("void main() {", "void main() { gl_FragColor = vec4(1, 0, 0, 1); return;");
  press("Ctrl+S");
  const QByteArray saved = read("s.toml");
  press("Ctrl+Z");
  EXPECT_EQ(scene(), saved);
  EXPECT_EQ(tab_titles(), "s.toml ripples.frag •");
  undo_all();
  EXPECT_EQ(scene(), "[[layer]]\nname = 'r'\nshader = 'ripples.frag'\n");
  while (bench().session.history().to_redo() != nullptr) press("Ctrl+Y");
  AWAIT(shows("red"));
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Keeping, WhatIsBeingTypedGoesToItsOwnLayer) {
  start_scene();
  fill("setting start", "2");
  click_tab(1);
  press("Return");
  EXPECT_EQ(scene(), two_layers + "start = 2\n");

  click("layer b");
  fill("b.level value", "0.5");
  press("Ctrl+PgUp");
  EXPECT_EQ(bench().session.choice_for("b.level"), "0.5");

  click("layer b");
  press("F2");
  type("zz");
  press("Ctrl+L");
  EXPECT_TRUE(find("layer name") == nullptr && bench().composer.find("zz") != nullptr);
  EXPECT_EQ(bench().composer.chosen()->name, "shape");
  press("Ctrl+Z");
  EXPECT_NE(bench().composer.find("zz"), nullptr);
}

TEST_F(Keeping, WhatIsBeingTypedIsSavedOrAskedAbout) {
  start_scene();
  fill("setting start", "2");
  press("Ctrl+S");
  EXPECT_EQ(read("s.toml"), two_layers + "start = 2\n");
  fill("setting end", "3");
  discard_and_start("s.toml");
  EXPECT_FALSE(bench().session.workspace.was_recovered());
}

TEST_F(Keeping, DiscardingAnEditKeepsTheRememberedValues) {
  start_scene();
  fill("b.level value", "1\n");
  const auto edits = std::to_array<std::function<void()>>({[] { rename_layer("c"); },
                                                           [] { click("remove layer"); },
                                                           [] {
                                                             rename_layer("c");
                                                             click("layer a");
                                                             rename_layer("b");
                                                           },
                                                           [&] {
                                                             click("Make default");
                                                             AWAIT(window->isWindowModified());
                                                           }});
  for (const auto& edit : edits) {
    edit();
    discard_and_start("s.toml");
    ASSERT_EQ(bench().session.values(), (Assignments{{"b.level", "1"}}));
    click("layer b");
  }

  rename_layer("c");
  press("Ctrl+S");
  press("Ctrl+Z");
  discard_and_start("s.toml");
  EXPECT_EQ(bench().session.values(), (Assignments{{"c.level", "1"}}));

  start("b.frag");
  fill("level value", "0.6\n");
  press("Ctrl+L");
  discard_and_start("b.frag");
  EXPECT_EQ(bench().session.values(), (Assignments{{"level", "0.6"}}));
}

TEST_F(Keeping, RenamingALayerWithItsFileIsOneStep) {
  start_with_new_layer();
  const QByteArray before = scene();
  press("F2");
  type("foam");
  click(editor().viewport());
  EXPECT_EQ(tab_titles(), "a.toml • a.frag • foam.frag •");
  AWAIT(find("foam.radius") != nullptr);
  press("Ctrl+Z");
  EXPECT_EQ(tab_titles(), "a.toml • a.frag • shape.frag •");
  EXPECT_EQ(scene(), before);
  AWAIT(shows("cyan") && find("shape.radius") != nullptr);
  EXPECT_FALSE(bench().session.has_errors());

  // A file that has been saved keeps its name.
  rename_layer("foam");
  press("Ctrl+S");
  press("Ctrl+Z");
  press("Ctrl+S");
  EXPECT_EQ(files_in("."), "a.frag a.toml foam.frag");
  EXPECT_EQ(read("a.toml"), QByteArray(before).replace("shape.frag", "foam.frag"));
  EXPECT_TRUE(read("foam.frag").contains("vec4(0.0, 1.0, 1.0, 1.0)"));
}

TEST_F(Keeping, NewFilesTakeTheirLayersNames) {
  start(write("a.frag", red_code));
  press("Ctrl+L");
  press("Ctrl+Z");
  EXPECT_FALSE(window->isWindowModified());
  press("Ctrl+L");
  click("remove layer");
  press("Ctrl+L");
  EXPECT_EQ(tab_titles(), "a.toml • a.frag shape.frag •");
  press("Ctrl+Z");
  press("Ctrl+Z");
  AWAIT(find("layer shape") != nullptr && !bench().session.is_building());
  EXPECT_EQ(tab_titles(), "a.toml • a.frag shape.frag •");

  write("shape2.frag", "theirs");
  press("Ctrl+L");
  rename_layer("my foam");
  rename_layer("foam");
  press("Ctrl+S");
  EXPECT_EQ(files_in("."), "a.frag a.toml foam.frag shape.frag shape2.frag");
}

TEST_F(Keeping, SavingInAnotherFolderTakesTheFilesAlong) {
  write("lib/tint.glsl", "#define TINT 1.0, 0.0, 0.0");
  QImage picture(2, 2, QImage::Format_RGB32);
  picture.fill("white");
  ASSERT_TRUE(picture.save("skin.png"));
  start_with("TINT, 1.0) * texture2D(skin, vec2(0.5)",
             "#include \"lib/tint.glsl\"\nuniform sampler2D skin; // = skin.png");
  const QByteArray original = read("a.frag");
  retype("TINT, 1.0", "TINT, 1.00");
  press("Ctrl+L");

  write("other/skin.png", "theirs");
  answer_with_file(real_path("other/pool.toml"), [] { answer("OK"); });
  press("Ctrl+Shift+S");
  EXPECT_EQ(files_in("other") + ' ' + read("other/skin.png"), "skin.png theirs");

  QDir().mkdir("game");
  answer_with_file(real_path("game/pool.toml"));
  press("Ctrl+Shift+S");
  EXPECT_EQ(files_in("game"), "a.frag lib pool.toml shape.frag skin.png");
  EXPECT_EQ(files_in("."), "a.frag game lib other skin.png");
  EXPECT_EQ(read("a.frag"), original);
  EXPECT_TRUE(read("game/a.frag").contains("1.00"));
  EXPECT_TRUE(shell("whorl render game/pool.toml -o pool.png").startsWith("note: wrote"));
  retype("vec4(color, alpha)", "vec4(0.0, 0.0, 1.0, 0.4)");
  AWAIT(shows("#990066"));
  EXPECT_EQ(tab_titles(), "pool.toml a.frag tint.glsl shape.frag •");
}

TEST_F(Keeping, AShaderFromElsewhereBringsWhatItIncludes) {
  write("far/lib/tint.glsl", "#define TINT vec4(0, 0, 1, 1)");
  write("far/glow.frag", "#include \"lib/tint.glsl\"\nvoid main() { gl_FragColor = TINT; }");
  write("far/unused.frag", red_code);
  start(write("near/a.frag", red_code));
  answer_with_file(real_path("far/glow.frag"));
  click("add tab");
  choose_from_menu("Add shader from a file…");
  AWAIT(shows("blue"));
  EXPECT_EQ(bench().composer.chosen()->input, "glow/glow.frag");
  EXPECT_EQ(files_in("near/glow"), "glow.frag lib");
}

}  // namespace whorl::studio

// Completion, help, new files, the manual and the tutorials.

#include <QApplication>
#include <QFileDialog>
#include <QMenuBar>
#include <QScreen>
#include <QScrollBar>
#include <QToolTip>

#include "harness.h"
#include "whorl/templates.h"

namespace whorl::studio {

class Writing : public Studio {
 protected:
  void SetUp() override {
    Studio::SetUp();
    write(qEnvironmentVariable("XDG_CONFIG_HOME") + "/user-dirs.dirs",
          "XDG_DOCUMENTS_DIR=\"" + real_path("documents").toUtf8() + "\"\n");
  }

  void await_host(const std::string& host) const {
    AWAIT(editor().assistant().names.host() == host);
  }

  [[nodiscard]] QString line() const { return editor().textCursor().block().text().trimmed(); }

  [[nodiscard]] QString tip_over(const QString& text) const {
    const QPoint point = point_in_code(text);
    QHelpEvent event(QEvent::ToolTip, point, editor().viewport()->mapToGlobal(point));
    QApplication::sendEvent(editor().viewport(), &event);
    return QToolTip::text();
  }

  static void click_item(const QString& list_name, const QString& text) {
    auto* list = static_cast<QListWidget*>(find(list_name));
    QListWidgetItem* item = list->findItems(text, Qt::MatchExactly).value(0);
    ASSERT_NE(item, nullptr) << utf8(text);
    list->scrollToItem(item);
    click(list->viewport(), list->visualItemRect(item).center());
  }

  /// In the export dialog, it makes the choice that a step's text has in bold.
  void export_as_told(const QString& text) const {
    const bool is_for_engine = text.contains("**For an engine**");
    auto* kinds = static_cast<QTabBar*>(find("export kind"));
    click(kinds, kinds->tabRect(is_for_engine ? 1 : 0).center());
    auto* choice = static_cast<QComboBox*>(find(is_for_engine ? "target" : "format"));
    const auto is_told = [&] { return text.contains("**" + choice->currentText() + "**"); };
    choice->setFocus();
    press("Home");
    for (int i = 1; i < choice->count() && !is_told(); ++i) press("Down");
    ASSERT_TRUE(is_told());
    if (!is_for_engine) fill("export size", "16x16");
    click("Export");
    AWAIT(text_of("status").startsWith("Saved"));
    shoot("tutorial-saved-" + choice->currentText());
    click("Close");
  }

  /// The link that has this text, in a page of the manual or a step of a tutorial.
  static void click_link(const QString& view_name, const QString& text) {
    auto* view = static_cast<QTextBrowser*>(find(view_name));
    QTextCursor cursor = view->document()->find(text);
    while (!cursor.isNull() && !cursor.charFormat().isAnchor()) {
      cursor = view->document()->find(text, cursor);
    }
    ASSERT_FALSE(cursor.isNull()) << utf8(text);
    cursor.setPosition(cursor.selectionStart() + 1);
    view->setTextCursor(cursor);
    click(view->viewport(), view->cursorRect(cursor).center());
  }
};

TEST_F(Writing, CompletesNamesAndShowsSignatures) {
  start(write("a.glsl",
              "// How green the picture is.\nfloat greenness(float low, float high) {\n"
              "  return high;\n}\n\nvoid mainImage(out vec4 color, vec2 pixel) {\n"
              "  color = vec4(0, HERE, 0, 1);\n}\n"));
  await_host("shadertoy");
  retype("HERE", "gre");
  EXPECT_EQ(text_of("completions"), "greenness\ngreaterThan\ngreaterThanEqual");
  EXPECT_TRUE(text_of("completion help").contains("How green the picture is."));
  shoot("completion");
  press("Return");
  type("(iTi");
  EXPECT_TRUE(text_of("call").contains("<b>float low</b>"));
  EXPECT_TRUE(text_of("completions").startsWith("iTime\niTimeDelta"));
  shoot("completion-in-call");
  click_item("completions", "iTimeDelta");
  type(", ma");
  press("Down");
  press("Up");
  type("x(1.0, ");
  EXPECT_TRUE(text_of("call").contains("max(T a, ") && text_of("call").contains("<b>T b</b>"));
  shoot("signature");
  type("0.0))");
  EXPECT_EQ(find("call"), nullptr);
  EXPECT_EQ(line(), "color = vec4(0, greenness(iTimeDelta, max(1.0, 0.0)), 0, 1);");
  AWAIT(shows("lime"));

  // Esc closes the list, Undo does too, and Enter after a whole word starts a line.
  retype("return", "retu");
  press("Esc");
  EXPECT_TRUE(find("completions") == nullptr && editor().hasFocus());
  press("Ctrl+Space");
  press("Tab");
  EXPECT_EQ(line(), "return high;");
  retype("return high", "return hig");
  ASSERT_NE(find("completions"), nullptr);
  press("Ctrl+Z");
  EXPECT_EQ(find("completions"), nullptr);
  retype("return high", "return high\n");
  EXPECT_EQ(line(), ";");
}

TEST_F(Writing, ExplainsNamesAndGoesToTheirDefinitions) {
  write("lib/color.glsl",
        "\n// The colour of a ripe <b>tomato</b>.\nvec4 ripe() { return RED; }\n");
  write("common.glsl", "#define RED vec4(1, 0, 0, 1)\n");
  write("a.glsl",
        "#include \"lib/color.glsl\"\n// é €\nvoid mainImage(out vec4 color, vec2 pixel) {\n"
        "  color = ripe() * step(0.0, iTime);\n}\n");
  start(write("a.toml", "common = 'common.glsl'\n[[layer]]\nshader = 'a.glsl'\n"));
  bench().editors->go_to({utf8(real_path("a.glsl"))}, true);
  await_host("shadertoy");
  EXPECT_TRUE(tip_over("iTime").contains("Seconds since the start."));
  EXPECT_TRUE(tip_over("ripe").contains("ripe &lt;b&gt;tomato"));
  EXPECT_TRUE(tip_over("step").contains("T step(T edge, T x)"));
  shoot("hover");
  QToolTip::hideText();

  click(editor().viewport(), point_in_code("ripe"), Qt::ControlModifier);
  EXPECT_EQ(editor().page().title(), "color.glsl");
  EXPECT_EQ(editor().cursor_location().line, 3);
  EXPECT_EQ(editor().cursor_location().column, 6);
  await_host("shadertoy");
  click(editor().viewport(), point_in_code("RED"));
  press("F12");
  EXPECT_EQ(editor().page().title(), "common.glsl");
  press("Alt+Left");
  press("Alt+Left");
  EXPECT_TRUE(line().startsWith("color = ripe()"));
}

TEST_F(Writing, ListsEveryErrorAndStepsThroughThem) {
  start(write("a.frag",
              "void main() {\n  float a = first;\n  float b = second;\n"
              "  gl_FragColor = vec4(a, b, third, 1.0);\n}\n"));
  AWAIT(text_of("problems").count("Line ") == 3);
  EXPECT_EQ(notes().size(), 3);
  shoot("errors");
  for (const int number : {2, 3, 4, 2}) {
    press("F8");
    EXPECT_EQ(editor().cursor_location().line, number);
  }
  press("Shift+F8");
  EXPECT_EQ(editor().cursor_location().line, 4);
}

TEST_F(Writing, RemembersTheTextsSizeAndWrapping) {
  start_with("1.0, 0.0, 0.0, 1.0", "float a = " + QByteArray("1.0 + ").repeated(40) + "oops;");
  const int usual = editor().font().pixelSize();
  AWAIT(editor().horizontalScrollBar()->isVisible());
  for (int i = 0; i < 4; ++i) press("Ctrl+Alt+=");
  press("Ctrl+Alt+-");
  press("Alt+Z");
  start("a.frag");
  EXPECT_EQ(editor().font().pixelSize(), usual + 3);
  AWAIT(find("problems") != nullptr);
  EXPECT_FALSE(editor().horizontalScrollBar()->isVisible());
  EXPECT_GT(point_in_code("oops").y(), point_in_code("float").y());
  for (const auto& [note, rect] : editor().visible_notes()) {
    EXPECT_NEAR(rect.center().y(), point_in_code("oops").y(), 3);
  }
  shoot("wrapped");
}

TEST_F(Writing, StartsANewFileFromATemplateAndNeverOverwrites) {
  write("mine.gdshader", "mine");
  start();
  in_dialog([&] {
    click_item("templates", "Godot 4");
    fill("file name", "mine");
    EXPECT_TRUE(text_of("fault").startsWith("mine.gdshader is there already"));
    press("Return");
    AWAIT(!static_cast<QLabel*>(find("template picture"))->pixmap().isNull());
    shoot("new");
    fill("file name", "fx/rings.gdshader");
    press("Return");
  });
  click("New shader");
  AWAIT(!bench().view->image().isNull());
  EXPECT_EQ(bench().session.program()->host(), "godot");
  EXPECT_EQ(read("fx/rings.gdshader").toStdString(), find_template("godot")->source);
  EXPECT_EQ(read("mine.gdshader"), "mine");
  shoot("new-godot");

  in_dialog([] {
    const auto* dialog = qobject_cast<QFileDialog*>(QApplication::activeModalWidget());
    for (const char* ending : {"*.gdshader", "*.tscn", "*.lua", "*.fs", "*.toml"}) {
      EXPECT_TRUE(dialog->nameFilters().front().contains(ending)) << ending;
    }
    press("Esc");
  });
  press("Ctrl+O");
  start("typed.fsh");
  EXPECT_EQ(bench().session.program()->host(), "gamemaker");
}

TEST_F(Writing, CreatesAFileThatIsNamedBeforeItIsThere) {
  start(write("a.toml", "[[layer]]\nshader = \"@blank\"\n"));
  retype("@blank", "fx/waves.glsl");
  AWAIT(text_of("missing") == "There is no file fx/waves.glsl yet.");
  shoot("missing");
  click("Create it");
  AWAIT(editor().page().title() == "waves.glsl" && !bench().session.has_errors());
  EXPECT_TRUE(read("fx/waves.glsl").contains("mainImage"));

  retype("// loop", "#include \"shared.glsl\"\n// loop");
  AWAIT(text_of("missing") == "There is no file fx/shared.glsl yet.");
  click("Create it");
  AWAIT(editor().page().title() == "shared.glsl" && !bench().session.has_errors());
  AWAIT(find("missing") == nullptr);
}

TEST_F(Writing, TheManualHasEveryPageWithItsPicturesAndLinks) {
  const QStringList files = QDir(manual_resource("docs")).entryList({"*.md"});
  for (const QString& file : files) {
    EXPECT_EQ(std::ranges::count(manual_pages(), "docs/" + file, &ManualPage::path), 1)
        << utf8(file);
  }
  start();
  press("F1");
  auto* page = static_cast<QTextBrowser*>(find("manual page"));
  ASSERT_TRUE(QTest::qWaitForWindowActive(page->window(), 60'000));
  EXPECT_TRUE(page->toPlainText().startsWith("The studio"));
  const QVariant picture =
      page->document()->resource(QTextDocument::ImageResource, QUrl("pictures/studio.webp"));
  EXPECT_FALSE(picture.value<QImage>().isNull());
  shoot("manual");
  click_link("manual page", "event script");
  EXPECT_EQ(page->cursorForPosition({40, 40}).block().text(), "Events");
  shoot("manual-heading");
  click("back");
  EXPECT_TRUE(page->toPlainText().startsWith("The studio"));
  click_item("contents", "Effects");
  shoot("manual-effects");
  fill("search the manual", "Bonzomatic");
  EXPECT_EQ(page->textCursor().selectedText(), "Bonzomatic");
  shoot("manual-search");
}

TEST_F(Writing, EachTutorialIsWalkedThroughFromTheGallery) {
  ASSERT_EQ(tutorials().size(), 4);
  start();
  for (const Tutorial& tutorial : tutorials()) {
    const auto* card = dynamic_cast<Card*>(find(tutorial.title));
    AWAIT(card->is_drawn);
    EXPECT_FALSE(card->thumbnail.isNull());
    click(tutorial.title);
    for (const TutorialStep& step : tutorial.steps) {
      AWAIT(text_of("step title") == step.title && !bench().view->image().isNull());
      EXPECT_FALSE(bench().session.has_errors()) << utf8(step.file);
      EXPECT_EQ(file_name(bench().session.workspace.main().path()), step.file);
      EXPECT_FALSE(text_of("step text").contains("whorl render") ||
                   text_of("step text").contains("--"))
          << utf8(step.title);
      const bool is_last = &step == &tutorial.steps.back();
      shoot("tutorial-" + step.file.section('.', 0, 0) + (is_last ? "-export" : ""));
      if (!is_last) click("Next");
    }
    in_dialog([&] { export_as_told(tutorial.steps.back().text); });
    click("Export it…");
    press("Ctrl+W");
    AWAIT(find(tutorial.title) != nullptr);
  }
  const QDir written(tutorial_folder());
  EXPECT_GT(QImage(written.filePath("ripples-3-glow-sheet.png")).width(), 16);
  EXPECT_TRUE(written.exists("whirlpool-5-layers-godot/whirlpool-5-layers.tscn"));
  EXPECT_TRUE(written.exists("spotlight-3-picture-love/spotlight-3-picture.lua"));
  const QImage ball(written.filePath("sphere-3-highlights.png"));
  EXPECT_EQ(ball.pixelColor(0, 0).alpha(), 0);
  EXPECT_EQ(ball.pixelColor(8, 8).alpha(), 255);
}

TEST_F(Writing, ATutorialKeepsWhatTheUserWrote) {
  start();
  click("Ripples");
  AWAIT(!bench().view->image().isNull());
  retype("d, d, d", "1.0, 0.0, 0.0");
  answer("Cancel");
  click("Next");
  AWAIT(shows("red") && QApplication::activeModalWidget() == nullptr);
  EXPECT_EQ(text_of("step count").trimmed(), "Step 1 of 4");
  answer("Save");
  click("Next");
  AWAIT(text_of("step count").startsWith("Step 2"));
  click("Back");
  AWAIT(text_of("step count").startsWith("Step 1") && shows("red"));
  EXPECT_TRUE(read("documents/Whorl tutorial/ripples-1-distance.frag").contains("1.0, 0.0, 0.0"));
}

}  // namespace whorl::studio

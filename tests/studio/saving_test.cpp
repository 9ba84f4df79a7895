// Unsaved work is never lost, and saving changes only what was edited.

#include <csignal>

#include "harness.h"

namespace whorl::studio {

TEST_F(Studio, AsksBeforeClosing) {
  start_with("1.0, 0.0, 0.0, 1.0");
  retype("1.0, 0.0", "1.0, 1.0");
  in_dialog([&] {
    shoot("closing");
    press("Esc");
  });
  EXPECT_FALSE(window->close());
  answer("Cancel");
  EXPECT_FALSE(window->open("@sphere"));
  AWAIT(shows("yellow"));
  answer("Save");
  EXPECT_TRUE(window->close());
  EXPECT_TRUE(read("a.frag").contains("1.0, 1.0"));

  start("a.frag");
  retype("1.0, 1.0", "0.0, 0.0");
  answer("Discard");
  EXPECT_TRUE(window->close());
  start("a.frag");
  AWAIT(shows("yellow"));
}

TEST_F(Studio, StaysOpenIfSavingFails) {
  start(write("gone/a.frag", "void main() { gl_FragColor = vec4(1.0); }"));
  QDir("gone").removeRecursively();
  AWAIT(window->isWindowModified());
  retype("1.0", "0.0, 0.0, 1.0, 1.0");
  AWAIT(shows("blue"));
  in_dialog([] {
    answer("OK");
    click("Save");
  });
  EXPECT_FALSE(window->close());
  answer_with_file(real_path("b.frag"));
  press("Ctrl+Shift+S");
  EXPECT_TRUE(read("b.frag").contains("0.0, 0.0, 1.0"));
  EXPECT_EQ(window->windowTitle(), "b.frag[*]");
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Studio, KeepsBothVersionsWhenTheFileChangesUnderAnEdit) {
  start_with("1.0, 0.0, 0.0, 1.0");
  const QByteArray theirs = read("a.frag").replace("1.0, 0.0, 0.0", "0.0, 0.0, 1.0");
  retype("1.0, 0.0", "1.0, 1.0");
  write("a.frag", theirs);
  AWAIT(text_of("question").contains("has changed on disk") && shows("yellow"));
  shoot("conflict");
  answer("Cancel");
  press("Ctrl+S");
  EXPECT_EQ(read("a.frag"), theirs);
  click("Load the file");
  AWAIT(shows("blue") && find("question") == nullptr);
  press("Ctrl+Z");
  AWAIT(shows("yellow"));

  write("a.frag", theirs + "// more");
  AWAIT(find("Keep mine") != nullptr);
  click("Keep mine");
  press("Ctrl+S");
  EXPECT_TRUE(read("a.frag").contains("1.0, 1.0"));
}

TEST_F(Studio, RecoversFromACrash) {
  const auto edit_and_die = [&] {
    write("b.glsl", "#define GREEN 0.0");
    start_with("1.0, GREEN, 0.0, 1.0", "#include \"b.glsl\"");
    retype("1.0, GREEN", "0.0, GREEN");
    press("Ctrl+PgDown");
    retype("0.0", "1.0");
    const QDir drafts(state_folder() + "/drafts");
    AWAIT(read(drafts.filePath(drafts.entryList({"*.json"}).value(0))).contains("GREEN 1.0"));
    std::raise(SIGKILL);
  };
  EXPECT_EXIT(edit_and_die(), testing::KilledBySignal(SIGKILL), "");
  // That process made the folder anew.
  QDir::setCurrent(qEnvironmentVariable("WHORL_SANDBOX") + "/work");
  write("b.glsl", "#define GREEN 0.5");
  start();
  shoot("recovery");
  click("Recover a.frag");
  AWAIT(shows("lime"));
  EXPECT_TRUE(text_of("notice").contains("unsaved changes"));
  EXPECT_TRUE(text_of("question").startsWith("b.glsl has changed on disk"));
  EXPECT_TRUE(Draft::orphans().isEmpty());
  answer("Replace");
  press("Ctrl+S");
  EXPECT_EQ(read("b.glsl"), "#define GREEN 1.0");
  start();
  EXPECT_EQ(find("recovery"), nullptr);
}

TEST_F(Studio, SavesAFileAsItWasSaved) {
  const QByteArray code = "void main() { gl_FragColor = vec4(0.5); }";
  for (const QByteArray& before : QByteArrayList{
           "\xEF\xBB\xBF// \xC3\xA9\xC2\xA0\xE2\x80\xA8\xE2\x80\xA9\r\n" + code + "\r\n\r\n",
           "// caf\xE9\xA0\n\t\r\n// mixed\r" + code, code + "\n// cut \xC3", code + '\0'}) {
    write("real.frag", before);
    QFile::setPermissions("real.frag", QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    QFile::link("real.frag", "link.frag");
    start("link.frag");
    retype("0.5", "1.0");
    AWAIT(shows("white"));
    press("Ctrl+S");
    EXPECT_EQ(read("real.frag"), QByteArray(before).replace("0.5", "1.0"));
    EXPECT_TRUE(QFileInfo("link.frag").isSymLink() && QFileInfo("real.frag").isExecutable());
  }
  EXPECT_EQ(Encoding("a\r\nb").bytes("a\nnew\nb\n"), "a\r\nnew\r\nb\r\n");
  EXPECT_EQ(Encoding("\xE9 a").bytes("é €"), "é €");

  start(write("wide.frag", QStringEncoder(QStringEncoder::Utf16LE,
                                          QStringEncoder::Flag::WriteBom)(QString(code))));
  EXPECT_EQ(text_of("editor"), code);
  click("Convert to UTF-8");
  press("Ctrl+S");
  EXPECT_EQ(read("wide.frag"), code);
}

TEST_F(Studio, AnEditedEffectIsSavedAsFiles) {
  write("foam.frag", "mine");
  start("@whirlpool");
  press("Ctrl+PgUp");
  retype("void main() {", "void main() { gl_FragColor = vec4(1, 0, 0, 1); return;");
  AWAIT(shows("red"));
  answer_with_file("pool");
  press("Ctrl+S");
  EXPECT_FALSE(window->isWindowModified());
  EXPECT_EQ(read("foam.frag"), "mine");
  EXPECT_TRUE(shell("whorl render pool.toml -o pool.png").startsWith("note: wrote"));
  EXPECT_EQ(QImage("pool.png").pixelColor(9, 9), QColor("red"));
}

}  // namespace whorl::studio

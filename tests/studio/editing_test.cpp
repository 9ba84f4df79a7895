#include "harness.h"

namespace whorl::studio {

TEST_F(Studio, TheGalleryShowsEachEffectAndOpensOne) {
  start();
  for (const Effect& effect : built_in_effects()) {
    const auto* card = dynamic_cast<EffectCard*>(find('@' + qt(effect.name)));
    if (effect.is_texture || effect.name == "blank") continue;
    AWAIT(card->is_drawn);
    EXPECT_FALSE(card->thumbnail.isNull()) << effect.name;
  }
  shoot("gallery");
  scroll_to(find("@sphere"));
  AWAIT(on_screen(find("@sphere"), {116, 78}).lightness() > 100);
  click("@whirlpool");
  AWAIT(!bench().view->image().isNull());
  EXPECT_TRUE(text_of("editor").contains("[[layer]]"));
  shoot("scene");
  press("Ctrl+W");
  AWAIT(find("@sphere") != nullptr);
}

TEST_F(Studio, EditsBreaksAndMendsAShader) {
  start_with("1.0, 0.0, 0.0, 1.0");
  AWAIT(shows("red"));
  retype("1.0, 0.0, 0.0", "0.0, 0.0, 1.0");
  AWAIT(shows("blue"));
  EXPECT_TRUE(window->isWindowModified());

  retype("vec4(0.0", "vec4(greeen");
  AWAIT(text_of("problems").contains("greeen"));
  EXPECT_TRUE(text_of("problems").startsWith("Line 3: "));
  EXPECT_TRUE(notes().value(0).contains("greeen"));
  AWAIT(bench().view->caption() == "The last picture that worked");
  EXPECT_TRUE(shows("blue"));
  shoot("error");
  press("Ctrl+Home");
  click(find("problems"), QPoint(60, 14));
  EXPECT_EQ(editor().textCursor().position(), editor().toPlainText().indexOf("greeen"));

  retype("greeen", "1.0");
  AWAIT(shows("magenta") && find("problems") == nullptr && notes().isEmpty());
  EXPECT_EQ(bench().view->caption(), "");
  while (bench().session.history().to_undo() != nullptr) press("Ctrl+Z");
  AWAIT(shows("red"));
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Studio, ReportsAnEndlessLoopAndTakesTheNextEdit) {
  start_with("0.0, 1.0, 0.0, 1.0",
             "float spin(float x) {\n  while (x > 0.0) x = fract(x) + 1.0;\n  return x;\n}");
  retype("0.0, 1.0, 0.0", "spin(gl_FragCoord.x), 1.0, 0.0");
  AWAIT(text_of("problems").startsWith("Line 2: this loop seems endless"));
  EXPECT_TRUE(shows("lime"));
  retype("while", "if");
  AWAIT(shows("yellow") && find("problems") == nullptr);
}

TEST_F(Studio, FindsReplacesIndentsAndComments) {
  start_with("red, 0.0, 0.0, 1.0", "float red = 1.0;");
  press("Ctrl+F");
  type("red");
  EXPECT_EQ(text_of("matches"), "2 found");
  press("Return");
  EXPECT_EQ(editor().textCursor().blockNumber(), 2);
  fill("replacement", "redder");
  shoot("find");
  click("All");
  press("Esc");
  retype("{", "{\nif (true) {\nredder = 0.0;\n}");
  press("Up");
  AWAIT(shows("black"));
  press("Ctrl+/");
  EXPECT_EQ(text_of("editor"),
            "float redder = 1.0;\nvoid main() {\n  if (true) {\n    // redder = 0.0;\n  }\n"
            "  gl_FragColor = vec4(redder, 0.0, 0.0, 1.0);\n}\n");
  AWAIT(shows("red"));
}

TEST_F(Studio, DragsANumberWithoutCompilingEachStep) {
  start_with("RED, 0.0, 0.0, 1.0", "#define RED 0.4");
  AWAIT(shows("#660000"));
  const QPoint start = point_in_code("0.4");
  const int loads = bench().session.loads();
  mouse(QTest::MousePress, editor().viewport(), start);
  for (const int steps : {20, 40, 60, -20}) {
    mouse(QTest::MouseMove, editor().viewport(), start + QPoint(2 * steps, 0));
    AWAIT(seen().red() == (40 + steps) * 255 / 100);
  }
  // One to make the number live, and perhaps one before and one after it for faster code.
  EXPECT_LE(bench().session.loads(), loads + 3);
  EXPECT_EQ(bench().session.program()->live_uniforms().size(), 1);
  mouse(QTest::MouseRelease, editor().viewport(), start - QPoint(40, 0));
  EXPECT_TRUE(text_of("editor").startsWith("#define RED 0.20\n"));
  AWAIT(bench().session.program()->live_uniforms().empty() && shows("#330000"));
  press("Ctrl+Z");
  AWAIT(shows("#660000"));
}

TEST_F(Studio, DragsANumberThatMustBeConstant) {
  start_with("0.2 * float(all.length()), 0.0, 0.0, 1.0", "float all[2];");
  const QPoint start = point_in_code("2]");
  mouse(QTest::MousePress, editor().viewport(), start);
  mouse(QTest::MouseMove, editor().viewport(), start + QPoint(10, 0));
  AWAIT(shows("#990000"));
  mouse(QTest::MouseMove, editor().viewport(), start + QPoint(30, 0));
  AWAIT(shows("red"));
  mouse(QTest::MouseRelease, editor().viewport(), start + QPoint(30, 0));
  EXPECT_EQ(find("problems"), nullptr);
}

TEST(DraggedLiteral, KeepsItsFormAndItsMeaning) {
  const auto dragged = [](QString line, int pixels, bool finely = false) {
    const auto at = static_cast<int>(line.indexOf('$'));
    const std::optional<Literal> literal = Literal::at(line.remove(at, 1), at);
    if (!literal) return QString("none");
    return line.replace(literal->start, literal->length,
                        literal->spelt(literal->dragged(pixels, finely)));
  };
  EXPECT_EQ(dragged("a-$0.5", -140), "a- -0.20");
  EXPECT_EQ(dragged("a * -$.5f", 140), "a * 0.20f");
  EXPECT_EQ(dragged("return -$1.", 4, true), "return -0.998");
  EXPECT_EQ(dragged("f(x)-$48.0", 4), "f(x)-50.0");
  EXPECT_EQ(dragged("6.28318$53", 2), "6.3831853");
  EXPECT_EQ(dragged("$1e-3", 20), "1.100e-03");
  EXPECT_EQ(dragged("i < $3u", -100), "i < 0u");
  EXPECT_EQ(dragged("0x$1E", 10), "0x1f");
  EXPECT_EQ(dragged("vec$3(x1)", 10), "none");
  EXPECT_EQ(dragged("\"#$123456\"", 10), "none");
}

TEST_F(Studio, ReloadsWhatAnotherProgramSaves) {
  const auto paint = [](const char* color) {
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(color);
    return image.save("skin.png");
  };
  ASSERT_TRUE(paint("white"));
  start_with("TINT * texture2D(skin, vec2(0.5))",
             "#include \"lib/tint.glsl\"\nuniform sampler2D skin; // = skin.png");
  AWAIT(text_of("problems").contains("cannot find 'lib/tint.glsl'"));
  write("lib/tint.glsl", "#define TINT vec4(1, 1, 0, 1)");
  AWAIT(shows("yellow"));
  // Twice, since a file that was replaced by a rename is no longer the one that was watched.
  write("lib/tint.glsl", "#define TINT vec4(0, 1, 1, 1)");
  AWAIT(shows("cyan"));
  ASSERT_TRUE(paint("blue"));
  AWAIT(shows("blue"));
  shell("mv a.frag a.frag~; sed 's/TINT \\*/1.0 - 0.0 */' a.frag~ > a.frag");
  AWAIT(shows("white"));
  EXPECT_TRUE(text_of("editor").contains("1.0 - 0.0 *"));
  EXPECT_FALSE(window->isWindowModified());
}

TEST_F(Studio, EditsASavedShadertoyTabByTab) {
  const QByteArray json = R"({"z": 1, "renderpass": [
  {"type": "image", "code": "void mainImage(out vec4 c, vec2 p) {\r\n  c = RED; // \ud83d\ude00\r\n}"},
  {"type": "common", "code": "#define RED vec4(1, 0, 0, 1)\n\/\/ \u0041"}], "a": 2})";
  start(write("toy.json", json));
  AWAIT(shows("red"));
  retype("RED", "BLUE");
  AWAIT(notes().value(0).contains("BLUE"));
  retype("BLUE", "RED.gbra");
  AWAIT(shows("blue"));
  press("Ctrl+S");
  EXPECT_EQ(read("toy.json"),
            QByteArray(json).replace(R"(RED; // \ud83d\ude00)", "RED.gbra; // 😀"));
}

TEST_F(Studio, TheCommandSaysWhatIsWrong) {
  EXPECT_TRUE(shell("cp \"$(command -v whorl)\" .; ./whorl studio").contains("scripts/run studio"));
  EXPECT_TRUE(shell("whorl studio @whirlpol").contains("whirlpool"));
  EXPECT_TRUE(
      shell("unset DISPLAY WAYLAND_DISPLAY QT_QPA_PLATFORM; whorl studio -D A --set b=-1 @blank; "
            "echo $?")
          .endsWith("needs a display, and neither DISPLAY nor WAYLAND_DISPLAY is set\n1\n"));
}

}  // namespace whorl::studio

#include <QThread>

#include "harness.h"

namespace whorl::studio {

TEST_F(Studio, PlaysPausesStepsAndSeeks) {
  start_with("u_time * 60.0 / 255.0, 0.0, 0.0, 1.0", "// loop = 4\nuniform float u_time;");
  AWAIT(seen().red() > 3);
  press("Space");
  click("restart");
  AWAIT(shows("black"));
  press(".");
  click("step");
  click("step");
  press(",");
  AWAIT(shows("#020000"));
  EXPECT_EQ(text_of("time"), "0.03 s");
  // The slider has a margin on its left, so its own middle is not that of the time line.
  const auto [left, right] = bench().transport->ends();
  click(bench().transport,
        QPoint(qRound((left + right) / 2), find("timeline")->geometry().center().y()));
  AWAIT(std::abs(seen().red() - 120) < 3);
  EXPECT_TRUE(text_of("speed").endsWith(" ms"));
}

TEST_F(Studio, TheLightFollowsThePointer) {
  start("@sphere");
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.05, 0.5));
  AWAIT(seen(0.33, 0.5).red() > seen(0.67, 0.5).red() + 40);
  shoot("sphere");
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.95, 0.5));
  AWAIT(seen(0.67, 0.5).red() > seen(0.33, 0.5).red() + 40);

  // Beside the ball, the picture is transparent.
  QSet<QRgb> corner;
  for (int x = 2; x < 20; ++x)
    corner << on_screen(bench().view, point_in_picture(0, 0) + QPoint(x, 3)).rgb();
  EXPECT_EQ(corner.size(), 2);
}

TEST_F(Studio, ShadertoysGetTheButtonAndTheKeys) {
  start(write("a.frag", R"(void mainImage(out vec4 c, vec2 p) {
    c = vec4(iMouse.z > 0.0, iMouse.x > 0.5 * iResolution.x, texelFetch(iChannel0, ivec2(32, 0), 0).x, 1);
  })"),
        {.textures = {{"iChannel0", "@keyboard"}}});
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.9, 0.5));
  mouse(QTest::MousePress, bench().view, point_in_picture(0.1, 0.5));
  AWAIT(shows("red"));
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.9, 0.5));
  AWAIT(shows("yellow"));
  mouse(QTest::MouseRelease, bench().view, point_in_picture(0.9, 0.5));
  mouse(QTest::MouseMove, bench().view, point_in_picture(0.1, 0.5));
  QTest::keyPress(window->windowHandle(), Qt::Key_Space);
  AWAIT(shows("cyan"));
  QTest::keyRelease(window->windowHandle(), Qt::Key_Space);
  AWAIT(shows("lime"));
  EXPECT_TRUE(bench().session.playback.is_playing());
}

TEST_F(Studio, FeedbackSkipsNoFrame) {
  start_with("texture2D(backbuffer, vec2(0.5)).r + 1.0 / 255.0, 0.0, 0.0, 1.0",
             "// size = 64x64\n// loop = 4\nuniform sampler2D backbuffer;");
  AWAIT(seen().red() > 5);
  press("Space");
  const Playback& playback = bench().session.playback;
  AWAIT(seen().red() == playback.frame() + 1);
  click("timeline");
  AWAIT(playback.frame() > 110 && seen().red() == playback.frame() + 1);
  const std::int64_t frame = playback.frame();
  retype("0.0, 0.0, 1.0", "0.0, 1.0, 1.0");
  AWAIT(seen() == QColor(static_cast<int>(frame) + 1, 0, 255));

  // Saving does not start it over.
  const int loads = bench().session.loads();
  press("Ctrl+S");
  press("Ctrl+.");
  AWAIT(seen().red() == frame + 2);
  EXPECT_EQ(bench().session.loads(), loads);
}

TEST_F(Studio, AHeavyShaderPlaysSmallAndSharpensWhenPaused) {
  start(write("a.frag", R"(void mainImage(out vec4 c, vec2 p) {
    float x = p.x + p.y + iTime;
    for (int i = 0; i < TURNS; ++i) x = sin(x) + 0.5;
    c = vec4(mod(floor(p.x), 2.0), x > 5.0, 0, 1);
  })"),
        {.load = {.defines = {"TURNS=" + std::to_string(750 * QThread::idealThreadCount())}},
         .size = {{640, 360}}});
  AWAIT(bench().view->image().width() < 640 && text_of("speed").endsWith('%'));
  press("Space");
  AWAIT(bench().view->image().width() == 640);
  EXPECT_EQ(bench().view->image().pixelColor(639, 0), QColor("red"));
}

TEST_F(Studio, PlaysOnTheGpuAndProbesOnTheCpu) {
  start(write("a.frag", "void main() { float green = 0.0; gl_FragColor = vec4(1, green, 0, 1); }"),
        {.render = {.backend = Backend::gpu}, .size = {{64, 64}}});
  AWAIT(shows("red") && text_of("speed").endsWith("GPU"));
  retype("0.0", "1.0");
  AWAIT(shows("yellow") && find("problems") == nullptr);
  click(bench().view, point_in_picture(0.1, 0.1));
  AWAIT(notes().contains("green = 1"));
  click_note("green");
  AWAIT(shows("white"));
}

TEST(Pacing, SettlesAndRecovers) {
  Pace pace;
  const auto play = [&](double cost) {
    for (int i = 0; i < 10; ++i) pace.record(cost / (pace.shrink() * pace.shrink()), pace.shrink());
    return pace.shrink();
  };
  EXPECT_EQ(play(25), 1);
  pace.record(90, 1);
  EXPECT_EQ(pace.shrink(), 1);
  EXPECT_EQ(play(200), 3);
  EXPECT_EQ(play(1500), 4);
  EXPECT_EQ(play(1e6), 16);
  EXPECT_EQ(play(10), 1);
}

TEST_F(Studio, ZoomsToSinglePixels) {
  start_with("mod(floor(gl_FragCoord.xy), 2.0), 0.0, 1.0");
  press("Ctrl+1");
  for (int i = 0; i < 7; ++i) press("Ctrl+=");
  EXPECT_TRUE(text_of("zoom").endsWith("12800%"));
  const QPointF corner = bench().view->picture_rect().topLeft();
  const QPoint pixel =
      ((QPointF(bench().view->rect().center()) - corner) * bench().view->devicePixelRatio() / 128)
          .toPoint();
  const auto at = [&](double x) {
    return on_screen(bench().view, (corner + (QPointF(pixel) + QPointF(x, 0.05)) * 128 /
                                                 bench().view->devicePixelRatio())
                                       .toPoint());
  };
  EXPECT_EQ(at(0.05), at(0.95));
  EXPECT_EQ(at(0.05).red(), pixel.x() % 2 * 255);
  EXPECT_EQ(at(-0.05).red(), 255 - at(0.05).red());
  shoot("zoom");
}

}  // namespace whorl::studio

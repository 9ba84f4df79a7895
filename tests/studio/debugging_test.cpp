#include "harness.h"

namespace whorl::studio {

TEST_F(Studio, AClickShowsThePixelsValuesBesideTheCode) {
  start(write("a.frag", R"(// size = 10x10
void main() {
  float across = floor(gl_FragCoord.x) / 10.0;
  float sum = 0.0;
  for (int i = 1; i <= 3; ++i) {
    sum += float(i);
  }
  float bad = sqrt(across - 0.5);
  gl_FragColor = vec4(0.0, across, sum, 1.0);
})"));
  click(bench().view, point_in_picture(0.25, 0.75));
  AWAIT(notes().contains("across = 0.2"));
  EXPECT_EQ(text_of("pixel"), "Pixel 2, 7");
  EXPECT_EQ(text_of("pixel colour"), "#0033ffff  (0, 0.2, 6, 1)");
  EXPECT_TRUE(text_of("findings").contains("Line 8: First NaN"));
  EXPECT_TRUE(notes().contains("sum = 6") && notes().contains("turn 3 of 3"));
  shoot("findings");
  click_note("‹");
  AWAIT(notes().contains("sum = 3") && notes().contains("turn 2 of 3"));

  retype("/ 10.0", "/ 5.0");
  AWAIT(notes().contains("across = 0.4"));
  click_note("across");
  AWAIT(seen(0.15, 0.55) == QColor("#333333"));
  EXPECT_EQ(text_of("shown"), "across");
  fill("high", "0.5\n");
  AWAIT(seen(0.15, 0.55) == QColor("#666666"));

  // It stays on its line when that moves.
  retype("void main() {", "\nvoid main() {");
  retype("/ 5.0", "/ 10.0");
  AWAIT(seen(0.15, 0.55) == QColor("#333333"));
  press("Esc");
  AWAIT(seen(0.45, 0.55) == QColor("#0066ff"));
  press("Esc");
  EXPECT_TRUE(notes().isEmpty());
}

TEST_F(Studio, ShowsAVariableOfALayer) {
  start("@whirlpool");
  click(find("layers"), QPoint(20, 44));
  AWAIT(editor().page().title() == "@foam" && find("top.threshold") != nullptr);
  click(bench().view, point_in_picture(0.7, 0.35));
  AWAIT(text_of("pixel colour").startsWith('#') && !notes().isEmpty());
  shoot("probe");
  scroll_to_code("r = ");
  click(editor().viewport(), point_in_code("r = "), Qt::ControlModifier);
  AWAIT(text_of("shown") == "r" && std::abs(seen(0.9, 0.5).red() - 204) < 3);
  EXPECT_EQ(seen(0.9, 0.5).saturation(), 0);
  shoot("variable");
}

}  // namespace whorl::studio

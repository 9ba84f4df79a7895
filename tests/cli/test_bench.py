"""`whorl bench`. Its figures are checked for sense, never for size."""

import json
import os

from support import WhorlTest, shader


class Bench(WhorlTest):

    def setUp(self):
        super().setUp()
        self.write("a.frag", shader("vec4(sin(uv.x * u_time))"))

    def test_reports_figures_that_agree(self):
        done = self.whorl("bench", "a.frag", "--size", "64x32", "--frames", 5, "--json")
        report = json.loads(done.stdout)
        self.assertEqual((report["size"], report["frames"]), ([64, 32], 5))
        self.assertAlmostEqual(report["compile_ms"], report["read_ms"] + report["generate_ms"])
        self.assertAlmostEqual(report["pixels_per_second"] * report["frame_ms"] / 1000, 64 * 32)
        self.assertLessEqual(report["fastest_frame_ms"], report["frame_ms"])

    def test_uses_the_cache_only_when_asked(self):
        self.environment["XDG_CACHE_HOME"] = os.path.abspath("cache")
        self.assertIn(b"frames a second", self.whorl("bench", "a.frag", "--frames", 1).stdout)
        self.assertFalse(os.path.exists("cache"))
        self.whorl("bench", "a.frag", "--frames", 1, "--cached")
        self.assertTrue(os.listdir("cache/whorl"))

    def test_dumps_each_stage(self):
        for stage, sign in {"translated": b"call main", "optimised": b"= sin ",
                            "lowered": b"= fma ", "llvm": b"define i32 @draw_row",
                            "assembly": b"draw_row:"}.items():
            with self.subTest(stage):
                self.assertIn(sign, self.whorl("bench", "a.frag", "--dump", stage).stdout)

    def test_refuses_what_it_cannot_do(self):
        self.assertIn("assembly", self.whorl("bench", "a.frag", "--dump", "asm", status=2).stderr)
        self.assertIn("1 to 8", self.whorl("bench", "a.frag", "--interleave", 9, status=1).stderr)

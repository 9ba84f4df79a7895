"""How large files are: the report, --max-bytes, and what the encoders give up for size."""

import os
from pathlib import Path

import numpy as np

from support import WhorlTest, animation, ffmpeg, picture, shader, streams

WAVES = ("vec3(.5 + .5 * sin(50. * length(uv - .3) + vec3(0, 2, 4) * sin(9. * uv.x)"
         " + 7.854 * u_time))")
SCENE = 'size = [192, 160]\nloop = 1.6\n[[layer]]\nshader = "a.frag"\n'


class SizeTest(WhorlTest):
    def setUp(self):
        super().setUp()
        self.write("a.frag", shader(f"vec4({WAVES}, 1)"))
        self.write("a.toml", SCENE)

    def fit(self, name, most, *words):
        said = self.render("a.toml", "--max-bytes", most, *words, "-o", name).stderr
        self.assertTrue(most * .7 < os.path.getsize(name) <= most, os.path.getsize(name))
        return said


class Reports(SizeTest):
    def test_a_file_and_a_sequence(self):
        self.assertEqual(self.render("a.frag", "--size", "100x80", "-o", "a.rgba").sizes,
                         ["'a.rgba', 32 kB"])
        done = self.render("a.frag", "--size", "2x2", "--frames", 3, "-o", "%d.png")
        total = sum(path.stat().st_size for path in Path().glob("*.png"))
        self.assertEqual(done.sizes, [f"'%d.png', 3 files, {total} bytes"])
        self.assertEqual(self.render("a.frag", "--quiet", "-o", "b.rgba").sizes, [])


class MaxBytes(SizeTest):
    def test_an_animation_keeps_its_length(self):
        for name, most in [("a.gif", 150_000), ("a.webp", 100_000)]:
            said = self.fit(name, most)
            frames, delays, _ = animation(name)
            self.assertEqual(sum(delays), 1600)
            self.assertIn(f"{frames.shape[2]}x{frames.shape[1]} at {len(frames) / 1.6:g} ", said)
            self.assertAlmostEqual(frames.shape[2] / frames.shape[1], 1.2, delta=.03)
            self.assertGreaterEqual(min(frames.shape[1:3]), 96)

    def test_what_is_given_is_kept(self):
        self.fit("a.gif", 600_000, "--size", "192x160", "--fps", 30)
        self.assertEqual(animation("a.gif")[0].shape, (48, 160, 192, 4))
        self.assertIn("quality 90", self.fit("a.jpg", 12_000, "--quality", 90))

    def test_video_keeps_every_frame_and_its_sound(self):
        ffmpeg("-f", "lavfi", "-i", "anoisesrc=d=1.6", "noise.wav")
        self.fit("a.mp4", 40_000, "--audio", "noise.wav")
        video, sound = streams("a.mp4")
        self.assertEqual((video["nb_frames"], sound["codec_type"]), ("48", "audio"))

    def test_nothing_is_given_up_if_it_fits(self):
        self.render("a.toml", "--frames", 3, "--max-bytes", "1.5MB", "-o", "a.webp")
        want = self.raw_frames("a.toml", "--frames", 3, size=(192, 160))
        self.assert_close(animation("a.webp")[0], want)

    def test_a_cut_out_stays_one_as_it_shrinks(self):
        self.write("a.frag", shader(f"vec4({WAVES}, step(distance(uv, vec2(.5)), .4))"))
        self.fit("a.gif", 60_000)
        frames = animation("a.gif")[0]
        self.assertLess(frames.shape[1], 160)
        self.assertAlmostEqual(frames[..., 3].mean() / 255, np.pi * .16, delta=.02)

    def test_refusals_leave_the_old_file(self):
        self.write("a.gif", "old")
        self.environment["TMPDIR"] = os.getcwd()
        said = self.render("a.toml", "--max-bytes", "1KiB", "-o", "a.gif", status=1).stderr
        self.assertIn("limit of 1.02 kB", said)
        for words in ["1MB -o %d.png", "1MB -o -", "0 -o a.gif", "lots -o a.gif"]:
            said = self.render("a.toml", "--max-bytes", *words.split(), status=2).stderr
            self.assertIn("--max-bytes", said)
        self.assertEqual((Path("a.gif").read_text(), sorted(os.listdir())),
                         ("old", ["a.frag", "a.gif", "a.toml"]))


class Encoders(SizeTest):
    def test_a_gif_holds_small_changes_and_leaves_no_trail(self):
        stopping = WAVES.replace("7.854 * u_time", "min(u_time, .5)")
        self.write("a.frag", shader(f"vec4({stopping}, 1)"))
        self.render("a.toml", "--quality", 100, "-o", "every.gif")
        self.render("a.toml", "-o", "held.gif")
        self.assertLess(os.path.getsize("held.gif"), os.path.getsize("every.gif"))
        self.assert_close(animation("held.gif")[0][-1], animation("every.gif")[0][-1])

    def test_a_large_webp_keeps_sharp_colour_exact(self):
        # The first frame is smooth, and so worth compressing with loss.
        dots = "vec3(mod(floor(gl_FragCoord.xy), 2.), uv.x)"
        self.write("a.frag", shader(f"vec4(u_frame == 0 ? {WAVES} : {dots}, 1)"))
        done = self.render("a.frag", "--size", "1000x1000", "--frames", 17, "-o", "a.webp")
        self.assertIn("quality 90", done.stderr)
        want = self.raw_frames("a.frag", "--time", 1, size=(1000, 1000))[0]
        self.assertTrue(np.array_equal(animation("a.webp")[0][1], want))

    def test_large_pngs_are_exact_whatever_they_hold(self):
        noise = "vec3(fract(sin(dot(uv, vec2(12.9, 78.2)) * vec3(1, 2, 3)) * 43758.5))"
        for color in [WAVES, noise, f"uv.x < .5 ? vec3(.2) : {WAVES}", "floor(uv.xyx * 9.) / 9."]:
            self.write("a.frag", shader(f"vec4({color}, 1)"))
            self.render("a.frag", "--size", "701x403", "-o", "a.png")
            self.assert_close(picture("a.png"), self.raw_frames("a.frag", size=(701, 403))[0])

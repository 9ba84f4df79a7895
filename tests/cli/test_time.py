"""Layers that start and end, key frames, and the loop that values can break."""

import wave

import numpy as np
from PIL import Image

from support import WhorlTest, ffmpeg, shader

CLOCK = shader("vec4(u_time / 8., float(u_frame) / 255., 1., 1.)")
COUNTER = """uniform sampler2D backbuffer;
void main() { gl_FragColor = vec4(texture2D(backbuffer, vec2(.5)).r + 1. / 255., 0., 0., 1.); }
"""


class Time(WhorlTest):
    def play(self, layers, *words, frames=6, size=(1, 1)):
        self.write("clock.frag", CLOCK)
        self.write("white.frag", shader("vec4(1.)"))
        self.write("level.frag", shader("vec4(level, 0., 0., 1.)", "uniform float level;"))
        scene = self.write("s.toml", "[[layer]]\n" + layers)
        return self.raw_frames(scene, "--fps", 1, "--frames", frames, *words, size=size)

    def test_a_layer_shows_from_its_start_until_before_its_end_on_its_own_clock(self):
        got = self.play('shader = "clock.frag"\nstart = 2\nend = 4')[:, 0, 0]
        self.assert_close(got, [[0] * 4] * 2 + [[0, 0, 255, 255], [32, 1, 255, 255]]
                          + [[0] * 4] * 2)

    def test_times_add_up_through_nested_scenes(self):
        self.write("inner.toml", '[[layer]]\nshader = "clock.frag"\nstart = 1')
        got = self.play('shader = "inner.toml"\nstart = 2\nend = 5')[:, 0, 0]
        self.assert_close(got[:, 3], [0, 0, 0, 255, 255, 0])
        self.assert_close(got[3:5, 0], [0, 32])

    def test_a_filter_that_is_not_showing_leaves_what_is_below(self):
        self.write("invert.frag", shader("vec4(1. - texture2D(image, uv).rgb, 1.)",
                                         "uniform sampler2D image;"))
        got = self.play('shader = "white.frag"\nopacity = 0.999\n[[layer]]\nshader = '
                        '"invert.frag"\n'
                        'textures = {image = "@below"}\nblend = "replace"\nstart = 1\nend = 2',
                        frames=3)
        self.assert_close(got[:, 0, 0, 0], [255, 0, 255])

    def test_feedback_starts_with_its_layer(self):
        self.write("count.frag", COUNTER)
        for start, counts in (2, [0, 0, 1, 2]), (-2, [3, 4, 5, 6]):
            got = self.play(f'shader = "count.frag"\nstart = {start}', frames=4)
            self.assert_close(got[:, 0, 0, 0], counts)

    def test_a_clip_starts_with_its_layer(self):
        frames = np.arange(4, dtype="u1").repeat(4 * 4 * 3) * 60
        ffmpeg("-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "4x4", "-r", 1, "-i", "-",
               "-c:v", "png", "clip.mov", input=frames.tobytes())
        self.assert_close(self.play('image = "clip.mov"\nstart = 2')[2:, 0, 0, 0],
                          [0, 60, 120, 180])

    def test_a_sound_pass_plays_only_in_its_layers_time(self):
        self.write("ramp.glsl", "vec2 mainSound(int n, float t) { return vec2(0.25 + t); }")
        self.write("s.toml", '[[layer]]\nshader = "ramp.glsl"\nstart = 0.25\nend = 0.5')
        self.render("s.toml", "--duration", 1, "-o", "out.wav")
        with wave.open("out.wav") as sound:
            got = np.frombuffer(sound.readframes(44100), "<i2")[::2] / 32767
        self.assert_close(got[[11024, 11025, 22049, 22050]], [0, 0.25, 0.5, 0], 1e-3)

    def test_values_opacity_and_sweeps_follow_the_layers_time(self):
        for keys, channel in [('set = {level = "0: 0; 2: 1"}', 0), ('set = {level = "0..1"}', 0),
                              ('set = {level = 1}\nopacity = "0: 0; 2: 1"', 3)]:
            got = self.play(f'shader = "level.frag"\nstart = 2\nend = 5\n{keys}')
            self.assert_close(got[2:5, 0, 0, channel], [0, 128, 255], 1)

    def test_a_rect_moves_and_grows(self):
        for rect in ('"0: 0, 0, 0, 1; 2: 0.5, 0, 0.5, 1"',
                     '["0: 0; 2: 0.5", 0, "time / 4", 1]', '["0..0.5", 0, "0..0.5", 1]'):
            got = self.play(f'shader = "white.frag"\nrect = {rect}', frames=3, size=(4, 1))
            self.assert_close(got[:, 0, :, 3] // 255, [[0, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 1]])

    def test_key_frames_on_the_command_line(self):
        got = self.play('name = "a"\nshader = "level.frag"', "--set",
                        "a.level=1: 0; 3 ease-in-quad: 1; 5 hold: 0")
        self.assert_close(got[:, 0, 0, 0], [0, 0, 64, 255, 255, 0])

    def test_a_scene_lasts_until_its_last_layer_ends(self):
        self.write("clock.frag", CLOCK)
        self.write("s.toml", 'fps = 2\n[[layer]]\nshader = "clock.frag"\nend = 7')
        self.render("s.toml", "--size", "2x2", "-o", "out.apng")
        with Image.open("out.apng") as got:
            self.assertEqual(got.n_frames, 14)

    def test_the_probe_finds_a_layer_where_it_is_at_that_time(self):
        self.play('shader = "clock.frag"\nstart = 1\nrect = ["time / 2", 0, 0.5, 1]')
        words = ["probe", "s.toml", "--size", "4x1", "--pixel", "3,0", "--time"]
        self.assertIn(b"0.125", self.whorl(*words, 2).stdout)
        self.assertIn("does not show", self.whorl(*words, 0, status=1).stderr)

    def test_mistakes_name_their_line(self):
        for keys, says in [("start = 2\nend = 2", "after `start`"), ('end = "soon"', "a number"),
                           ('\nrect = "0: 0, 0; 1: 1, 1"', "4 numbers")]:
            self.write("s.toml", f'[[layer]]\nshader = "@ripple"\n{keys}')
            errors = self.whorl("check", "s.toml", status=1).stderr
            self.assertIn(says, errors)
            self.assertIn(f"s.toml:{3 + keys.count(chr(10))}", errors)

    def test_an_export_says_when_its_values_break_the_loop(self):
        self.write("a.frag", "// loop = 2.0\n" + shader(
            "vec4(fract(u_time * speed / 2.), level, 0., 1.)",
            "uniform float speed; // = 1\nuniform float level; // = 0\n"))
        for setting, breaks in [("speed=2", False), ("level=0: 0; 1: 1; 2: 0", False),
                                ("speed=1.3", True), ("level=0..1", True),
                                ("level=0: 0; 2: 1", True)]:
            with self.subTest(setting):
                done = self.render("a.frag", "--size", "4x4", "--set", setting, "-o", "out.apng")
                self.assertEqual("break the declared loop" in done.stderr, breaks)
        for setting, breaks in [("level=0..1", False), ("speed=1.3", True)]:
            with self.subTest(setting, output="a sheet"):
                done = self.render("a.frag", "--size=4x4", "--set", setting, "-o", "a_strip4.png")
                self.assertEqual("break the declared loop" in done.stderr, breaks)

    def test_a_name_that_contains_width_is_not_the_resolution(self):
        self.write("level.frag", shader("vec4(level, 0., 0., 1.)", "uniform float level;"))
        self.write("s.toml", '[parameters]\nline_width = 1\n[[layer]]\nshader = "level.frag"\n'
                   'set = {level = "line_width"}')
        self.assertEqual(len(self.render("s.toml", "-o", "-").stdout), 720 * 720 * 4)

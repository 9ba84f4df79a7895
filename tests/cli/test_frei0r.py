"""The frei0r plug-ins, in ffmpeg, in MLT, and in a small host that keeps to the specification."""

import ctypes
import os
import re
import subprocess
import unittest.mock
import xml.etree.ElementTree
from pathlib import Path

import numpy as np

from support import (CACHE, ROOT, WHORL, WhorlTest, ffmpeg, ffmpeg_has_frei0r, is_built_with_conda,
                     needs, shader, streams)

PLUGINS = Path(WHORL).parent / "frei0r-1"
CLOCK = shader("vec4(u_time, float(u_frame) / 255., 4. * u_delta, 1.)", "uniform float u_delta;")
COPY = shader("texture2D(image, uv)", "uniform sampler2D image;")
TRAIL = shader("vec4(mix(texture2D(image, uv), texture2D(backbuffer, uv), 0.75).rgb, 1.)",
               "uniform sampler2D image, backbuffer;")


def clip(size="64x32", rate=30):
    return f"testsrc2=s={size}:r={rate},format=rgba"


@unittest.skipUnless(ffmpeg_has_frei0r(), "this ffmpeg has no frei0r")
class InFfmpeg(WhorlTest):
    def setUp(self):
        super().setUp()
        self.environment["FREI0R_PATH"] = str(PLUGINS)

    def frames(self, graph, count=4, size=(64, 32)):
        data = ffmpeg("-filter_complex", graph, "-frames:v", count, "-fps_mode", "passthrough",
                      "-f", "rawvideo", "-pix_fmt", "rgba", "-", env=self.environment)
        return np.frombuffer(data, "u1").reshape(count, size[1], size[0], 4)

    def filtered_by_whorl(self, *words, rate=30, size=(64, 32)):
        pictures = self.frames(clip("{}x{}".format(*size), rate), size=size)
        return self.raw_frames(*words, "--fps", rate, size=size, input=pictures.tobytes())

    def failure(self, graph):
        done = subprocess.run(["ffmpeg", "-v", "error", "-nostdin", "-filter_complex", graph,
                               "-frames:v", "1", "-f", "null", "-"], env=self.environment,
                              capture_output=True, text=True, timeout=60)
        self.assertGreater(done.returncode, 0)
        return done.stderr

    def test_a_filter_draws_the_command_lines_bytes(self):
        self.assert_close(self.frames(clip() + ",frei0r=whorl:'@shockwave|--time 0.4'"),
                          self.filtered_by_whorl("@shockwave", "--time", 0.4,
                                                 "--texture", "image=-"))

    def test_a_source_draws_the_command_lines_bytes_for_a_scene(self):
        self.assert_close(
            self.frames("frei0r_src=64x32:30:whorl_source:'@whirlpool|--set twist=3'"),
            self.raw_frames("@whirlpool", "--set", "twist=3", "--frames", 4, size=(64, 32)))

    def test_the_gpu_back_end_draws_much_the_same(self):
        graph = clip() + ",frei0r=whorl:'@spotlight|--backend {}'"
        self.assert_close(self.frames(graph.format("gpu")), self.frames(graph.format("cpu")), 2)
        self.environment["__EGL_VENDOR_LIBRARY_FILENAMES"] = "none.json"
        self.assertIn("EGL", self.failure(graph.format("gpu")))

    def test_time_frame_and_step_are_right_at_any_rate(self):
        self.write("clock.frag", CLOCK)
        for rate, options in (24, ""), (60, ""), (10, ""), ("30000/1001", "--fps 30000/1001"):
            with self.subTest(rate):
                got = self.frames(f"frei0r_src=16x2:{rate}:whorl_source:'clock.frag|{options}'", 9,
                                  (16, 2))
                want = self.raw_frames("clock.frag", "--fps", rate, "--frames", 9, size=(16, 2))
                self.assert_close(got[..., :2], want[..., :2])
                self.assert_close(got[1:], want[1:], 1)

    def test_feedback_takes_each_frame_once_from_the_first(self):
        self.write("trail.frag", TRAIL)
        self.assert_close(self.frames(clip(rate=25) + ",frei0r=whorl:trail.frag"),
                          self.filtered_by_whorl("trail.frag", "--texture", "image=-", rate=25))

    def test_values_and_textures_may_have_commas_and_spaces(self):
        self.write("my toys/a b.frag", "uniform vec3 tint; void mainImage(out vec4 c, vec2 xy) {"
                   "vec2 uv = xy / iResolution.xy;"
                   "c = vec4(tint, 1) * texture(iChannel0, uv) * texture(iChannel1, uv); }")
        options = '--set "tint=1, 0.5, 0..0, 1, 1" --texture iChannel0=@checker,nearest'
        got = self.frames(f"{clip()},frei0r=whorl:'my toys/a b.frag|{options} --texture iChannel1=-"
                          " --fps 30 --duration 0.133333333'")
        self.assert_close(got, self.filtered_by_whorl(
            "my toys/a b.frag", "--set", "tint=1, 0.5, 0..0, 1, 1", "--frames", 4,
            "--texture", "iChannel0=@checker,nearest", "--texture", "iChannel1=-"))

    def test_what_does_not_read_the_frame_is_drawn_over_it(self):
        self.write("veil.frag", shader("vec4(1., 0., 0., uv.y)"))
        veil = self.raw_frames("veil.frag", size=(64, 32)).astype(float)
        alpha = veil[..., 3:] / 255
        want = veil[..., :3] * alpha + self.frames(clip())[..., :3] * (1 - alpha)
        got = self.frames(clip() + ",frei0r=whorl:veil.frag")
        self.assert_close(got[..., :3], want, 0.6)
        self.assert_close(got[..., 3], 255)

    def test_a_source_keeps_alpha_unless_there_is_a_background(self):
        self.write("veil.frag", shader("vec4(1., 0., 0., 0.2)"))
        self.write("a.toml", 'background = "blue"\n[[layer]]\nshader = "veil.frag"')
        for parameters, pixel in (("veil.frag", [255, 0, 0, 51]), ("a.toml", [51, 0, 204, 255]),
                                  ("a.toml|--background lime", [51, 204, 0, 255])):
            self.assert_close(self.frames(f"frei0r_src=64x32:30:whorl_source:'{parameters}'"),
                              pixel)

    def test_any_size_gives_the_right_picture(self):
        for size in (54, 32), (80, 36), (7, 5):
            with self.subTest(size):
                text = "{}x{}".format(*size)
                graph = f"testsrc=s={text}:r=30,format=rgba"
                want = self.raw_frames("@spotlight", "--texture", "image=-", size=size,
                                       input=self.frames(graph, size=size).tobytes())
                self.assert_close(self.frames(graph + ",frei0r=whorl:@spotlight", size=size), want)
                self.assert_close(self.frames(f"frei0r_src={text}:30:whorl_source:@ripple",
                                              size=size),
                                  self.raw_frames("@ripple", "--frames", 4, size=size))

    def test_a_time_that_ffmpeg_loses_has_two_cures(self):
        self.write("clock.frag", CLOCK)
        cropped = clip("128x32", 25) + ",crop=64:32"
        want = self.raw_frames("clock.frag", "--fps", 25, "--frames", 4, size=(64, 32))[..., :2]
        for cure in "frei0r=whorl:-,frei0r=whorl:clock.frag", "frei0r=whorl:'clock.frag|--fps 25'":
            self.assert_close(self.frames(f"{cropped},{cure}")[..., :2], want)

    def test_the_readmes_command_keeps_colour(self):
        self.write("copy.frag", COPY)
        command = re.search("`(ffmpeg .*frei0r.*)`", (ROOT / "README.md").read_text())[1]
        ffmpeg("-f", "lavfi", "-i", "color=0x30c050:s=1280x720:d=0.04,format=rgb24", "-vf",
               "scale=out_color_matrix=bt709,format=yuv420p", "-colorspace", "bt709", "in.mp4")
        subprocess.run(["bash", "-ec", re.sub(r"@\w+", "copy.frag", command)], env=self.environment,
                       input="", capture_output=True, text=True, check=True)
        before, after = (np.frombuffer(ffmpeg("-i", name, "-f", "rawvideo", "-"), "u1")
                         for name in ["in.mp4", "out.mp4"])
        self.assert_close(after, before, 2)
        self.assertEqual(streams("out.mp4")[0]["color_space"], "bt709")

    def test_a_failure_names_its_cause_and_fails_ffmpeg(self):
        self.write("bad.frag", "void main() {\n  gl_FragColor = nothing;\n}")
        for parameters, message in (("bad.frag", "bad.frag:2:18: error"), ("", "name an input"),
                                    ("@ripple|--set sped=1", "did you mean 'speed'"),
                                    ("@ripple|speed=1", "speed=1"),
                                    ('@ripple|--set "a', "never closed"),
                                    ("@ripple|--size 80x8", "larger than the frame")):
            with self.subTest(parameters):
                self.assertIn(message, self.failure(f"{clip()},frei0r=whorl:'{parameters}'"))

    def test_the_manuals_commands_run(self):
        ffmpeg("-f", "lavfi", "-i", "testsrc=s=128x54:r=10:d=0.3", "-pix_fmt", "yuv420p", "in.mp4")
        blocks = re.findall(r"^```sh\n(ffmpeg .*?)^```$", (ROOT / "docs/ffmpeg.md").read_text(),
                            re.M | re.S)
        self.assertGreater(len(blocks), 2)
        for block in blocks:
            with self.subTest(block):
                done = subprocess.run(["bash", "-ec", block], env=self.environment, input="",
                                      capture_output=True, text=True, timeout=120)
                self.assertEqual(done.returncode, 0, done.stderr)
                self.assertNotIn("warning: ", done.stderr)


@needs("melt")
@unittest.skipIf(is_built_with_conda(), "melt has loaded the system's older libraries")
class InMlt(WhorlTest):
    def melt(self, *properties, workers=1):
        """Twelve frames of 64x32 at 25 a second, and what was printed."""
        profile = self.write("profile", "width=64\nheight=32\nframe_rate_num=25\nframe_rate_den=1\n"
                             "description=test\nprogressive=1\n"
                             "sample_aspect_num=1\nsample_aspect_den=1\n"
                             "display_aspect_num=2\ndisplay_aspect_den=1\n")
        command = ["melt", "-silent", "-profile", f"./{profile}", "color:gray", "out=11", "-filter",
                   "frei0r.whorl", *properties, "-consumer", "avformat:out.rgba", "f=rawvideo",
                   "an=1", "vcodec=rawvideo", "pix_fmt=rgba", "mlt_image_format=rgba",
                   f"real_time=-{workers}"]
        variables = {"FREI0R_PATH": str(PLUGINS), "QT_QPA_PLATFORM": "offscreen"}
        # On a busy machine melt 7.12 sometimes ends or stalls before its first frame, even with no
        # filter at all.
        for _ in range(5):
            Path("out.rgba").write_bytes(b"")
            try:
                done = subprocess.run(command, env={**self.environment, **variables}, input="",
                                      capture_output=True, text=True, timeout=30, check=True)
            except subprocess.TimeoutExpired:
                self.assertEqual(Path("out.rgba").stat().st_size, 0, "melt stalled after it began")
            if Path("out.rgba").stat().st_size > 0:
                return np.fromfile("out.rgba", "u1").reshape(12, 32, 64, 4), done.stderr
        self.fail("melt wrote no frame")

    def test_slices_and_parallel_frames_draw_the_command_lines_bytes(self):
        self.write("a.frag",
                   shader("vec4(uv.y, float(u_frame) / 255., level, 1.)", "uniform float level;"))
        want = self.raw_frames("a.frag", "--set", "level=0.2", "--fps", 25, "--frames", 12,
                               size=(64, 32))
        for threads, workers in (2, 1), (1, 3):
            with self.subTest(threads=threads, workers=workers):
                got, _ = self.melt("input=a.frag", "options=--set level:0.2", f"threads={threads}",
                                   workers=workers)
                self.assert_close(got, want)

    def test_options_that_were_cut_are_explained(self):
        self.assertIn("colon", self.melt("input=@ripple", "options=--set speed=2")[1])

    def test_kdenlives_descriptor_has_every_parameter(self):
        effect = xml.etree.ElementTree.parse(ROOT / "apps/frei0r/kdenlive.xml").getroot()
        self.assertEqual([one.get("name") for one in effect.iter("parameter")], list("012345"))


class InAnEditor(WhorlTest):
    """Times are in seconds and in any order, any width will do, and parameters change."""

    def setUp(self):
        super().setUp()
        self.enterContext(unittest.mock.patch.dict(os.environ, XDG_CACHE_HOME=CACHE.name))
        self.plugin = ctypes.CDLL(str(PLUGINS / "whorl.so"))
        self.plugin.f0r_construct.restype = ctypes.c_void_p
        self.instance = ctypes.c_void_p(self.plugin.f0r_construct(8, 8))
        self.addCleanup(self.plugin.f0r_destruct, self.instance)

    def set(self, index, value):
        value = (ctypes.c_char_p(value.encode()) if isinstance(value, str)
                 else ctypes.c_double(value))
        self.plugin.f0r_set_param_value(self.instance, ctypes.byref(value), index)

    def pixel(self, seconds):
        """The frame is grey, and is drawn in place."""
        frame = np.full((8, 8, 4), [90, 90, 90, 255], "u1")
        address = ctypes.c_void_p(frame.ctypes.data)
        self.plugin.f0r_update(self.instance, ctypes.c_double(seconds), address, address)
        return list(frame[0, 0])

    def test_it_learns_the_rate_while_the_user_jumps_about(self):
        self.set(0, self.write("clock.frag", CLOCK))
        for seconds in 4, 0.2, 0.8, 0.84:
            self.pixel(seconds)
        self.assertEqual(self.pixel(0.4), [102, 10, 41, 255])

    def test_sliders_move_parameters_over_their_ranges(self):
        uniforms = "\nuniform float r; // = 0.2 [0, 0.8]\nuniform float g; // = 0\n"
        self.set(0, self.write("a.frag", shader("vec4(r, g, 0., 1.)", uniforms)))
        self.set(1, "--slider r --slider g=1..0")
        self.assertEqual(self.pixel(0), [51, 0, 0, 255])
        self.set(2, 0.5)
        self.set(3, 0.2)
        self.assertEqual(self.pixel(0), [102, 204, 0, 255])

    def test_a_fault_shows_until_it_is_put_right(self):
        self.assertEqual(self.pixel(0), [90, 90, 90, 255])
        self.set(0, "@no-such-effect")
        self.assertEqual(self.pixel(0), [255, 0, 255, 255])
        self.set(0, self.write("veil.frag", shader("vec4(1., 1., 1., 0.2)")))
        self.assertEqual(self.pixel(0), [123, 123, 123, 255])
        text = ctypes.c_char_p()
        self.plugin.f0r_get_param_value(self.instance, ctypes.byref(text), 0)
        self.assertEqual(text.value, b"veil.frag")

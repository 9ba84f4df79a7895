"""A clip that passes through a shader keeps its shape, its times and its colours."""

import json
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from support import animation, ffmpeg, picture, shader, streams
from test_media_inputs import CORNERS, FADE, InputTest, greys, save_video, set_matrix


def frame_times(name):
    listing = subprocess.check_output([
        "ffprobe", "-v", "error", "-select_streams", "v", "-of", "csv=p=0", "-show_entries",
        "packet=pts_time", name
    ], text=True)
    return sorted(float(line.strip(",")) for line in listing.split())


def save_animation(name, delays):
    frames = [Image.new("RGB", (16, 16), (30 * i, 0, 0)) for i in range(len(delays))]
    frames[0].save(name, save_all=True, append_images=frames[1:], duration=delays, lossless=True)


def save_planes(name, layout, planes, *words):
    """Two frames of exactly these samples."""
    height, width = planes[0].shape
    data = b"".join(
        plane.astype("<u2" if layout.endswith("le") else "u1").tobytes() for plane in planes)
    ffmpeg("-f", "rawvideo", "-pix_fmt", layout, "-s", f"{width}x{height}", *words, "-i", "-",
           "-c:v", "ffv1", *words, name, input=2 * data)


class ClipTest(InputTest):
    def copy(self, source, output, *words, **options):
        return self.render("copy.frag", "--image", source, *words, "-o", output, **options).stderr


class Shape(ClipTest):
    def test_every_turn_and_mirror(self):
        save_video("in.mp4", [CORNERS] * 2, "-pix_fmt", "yuv420p", "-crf", 0)
        for matrix, want in [((0, 1, -1, 0), np.rot90(CORNERS, -1)),
                             ((-1, 0, 0, -1), np.rot90(CORNERS, 2)),
                             ((-1, 0, 0, 1), CORNERS[:, ::-1]),
                             ((0, 1, 1, 0), CORNERS.swapaxes(0, 1))]:
            with self.subTest(matrix):
                set_matrix("in.mp4", *matrix)
                self.assert_close(self.seen("in.mp4")[4::16, 4::16, :3], want[4::16, 4::16], 3)

    def test_half_a_file_is_refused_by_name(self):
        for name, words in [("in.mp4", ["-movflags", "+faststart"]), ("in.mkv", []), ("in.avi", []),
                            ("in.flv", []), ("in.gif", []), ("in.apng", [])]:
            with self.subTest(name):
                ffmpeg("-f", "lavfi", "-i", "testsrc2=s=64x48:r=10:d=4", "-g", 2, *words, name)
                Path(name).write_bytes(Path(name).read_bytes()[:Path(name).stat().st_size * 2 // 3])
                self.assertIn(f"'{name}' is cut short", self.refusal(name))


class Timing(ClipTest):
    DELAYS = [50, 30, 120, 50, 2000]

    def test_an_animation_keeps_each_pictures_length(self):
        for source, output in [("in.gif", "a.apng"), ("in.webp", "a.gif"), ("in.png", "a.webp")]:
            with self.subTest(source):
                save_animation(source, self.DELAYS)
                self.copy(source, output)
                frames, delays, _ = animation(output)
                self.assert_close(frames[:, 0, 0, 0], 30 * np.arange(5), 4)
                self.assert_close(delays, self.DELAYS, 0.01)

    def test_a_video_keeps_each_pictures_time_and_the_last_ones_length(self):
        save_animation("in.gif", self.DELAYS)
        for output in "a.mp4", "a.webm":
            with self.subTest(output):
                self.copy("in.gif", output)
                self.assert_close(frame_times(output), [0, .05, .08, .2, .25, 2.2], 0.001)
        self.copy("a.mp4", "b.gif")
        self.assertEqual(sum(animation("b.gif")[1]), 2250)

    def test_a_shader_that_moves_goes_on_through_a_pause(self):
        save_animation("in.gif", [100, 100, 400])
        self.write("copy.frag",
                   shader("vec4(texture2D(image, uv).r, u_time, 0, 1)", "uniform sampler2D image;"))
        self.assert_close(self.raw_frames("copy.frag", "--image", "in.gif")[:, 0, 0, :2],
                          np.transpose([[0, 30, 60, 60, 60, 60], 25.5 * np.arange(6)]), 0.6)

    def test_options_cut_and_repeat_an_uneven_clip(self):
        save_animation("in.gif", [100, 200, 400])
        self.copy("in.gif", "a.apng", "--time", .2, "--duration", .7)
        self.assert_close(animation("a.apng")[1], [100, 400, 100, 100], 0.01)
        self.assertEqual(list(self.levels("in.gif", "--frames", 4)), [0, 30, 60, 0])

    def test_a_transition_uses_its_hosts_names(self):
        inputs = [("startImage", "image"), ("endImage", "image"), ("progress", "float")]
        header = json.dumps({"INPUTS": [{"NAME": name, "TYPE": kind} for name, kind in inputs]})
        self.write("fade.fs", f"/*{header}*/ void main() {{ gl_FragColor = mix("
                   "IMG_THIS_PIXEL(startImage), IMG_THIS_PIXEL(endImage), progress); }")
        for name, level in ("a.png", 0), ("b.png", 200):
            Image.new("L", (4, 4), level).save(name)
        words = ["--image", "a.png", "--image", "b.png", "--transition", 1, "--fps", 4]
        self.assert_close(self.raw_frames("fade.fs", *words)[:, 0, 0, 0], [0, 50, 100, 150])
        self.assertIn("not a transition",
                      self.render("copy.frag", *words, "-o", "no.gif", status=1).stderr)

    def test_several_clips_are_joined_in_one_pass(self):
        save_video("a.mp4", greys([0] * 4), "-crf", 0)
        save_video("b.mp4",
                   greys([200] * 3 + [100] * 3)[:, :8], "-crf", 0, "-pix_fmt", "yuv420p10le")
        Image.new("L", (4, 4), 40).save("c.png")
        words = [
            self.write("fade.glsl", FADE), "--image", "a.mp4", "--image", "b.mp4", "--image",
            "c.png", "--image", "a.mp4"
        ]
        self.assert_close(self.raw_frames(*words, "--transition", .2)[:, 0, 0, 0],
                          [0, 0, 0, 100, 200, 100, 100, 70, 40, 20, 0, 0], 2)
        self.assertIn("--transition", self.render(*words, "-o", "no.mp4", status=1).stderr)
        self.assertIn("'b.mp4' plays for",
                      self.render(*words, "--transition", .35, "-o", "no.mp4", status=1).stderr)


class Colour(ClipTest):
    BT709 = ["-colorspace", "bt709", "-color_range", "tv"]

    def test_ten_bits_and_full_chroma_are_kept(self):
        luma = np.tile(np.linspace(200, 800, 256).round(), (16, 1))
        chroma = np.tile([480, 540], (16, 128))
        save_planes("in.mkv", "yuv444p10le", [luma, chroma, chroma], *self.BT709)
        for output in "a.mp4", "a.webm", "a.mov":
            with self.subTest(output):
                self.copy("in.mkv", output, "--quality", 100)
                got = np.frombuffer(
                    ffmpeg("-i", output, "-frames:v", 1, "-f", "rawvideo", "-pix_fmt",
                           "yuv444p10le", "-"), "<u2").reshape(3, 16, 256)
                self.assert_close(got, [luma, chroma, chroma], 3)
                self.assertGreater(len(np.unique(got[0])), 220)
        self.copy("in.mkv", "plain.mp4", "--depth", 8)
        self.assertEqual(streams("plain.mp4")[0]["pix_fmt"], "yuv420p")

    def test_ten_bit_white_is_940(self):
        self.render(self.write("white.frag", shader("vec4(1)")), "--size", "16x16", "--frames", 1,
                    "--depth", 10, "--quality", 100, "-o", "a.mp4")
        self.assert_close(
            np.frombuffer(ffmpeg("-i", "a.mp4", "-f", "rawvideo", "-"), "<u2")[:256], 940)

    def test_webm_keeps_alpha_before_depth(self):
        save_planes("in.mkv", "yuv444p10le", np.full((3, 16, 16), 512), *self.BT709)
        self.write("copy.frag", shader("texture2D(image, uv) * .5", "uniform sampler2D image;"))
        self.copy("in.mkv", "a.webm")
        self.write("copy.frag", shader("texture2D(image, uv)", "uniform sampler2D image;"))
        self.assert_close(self.seen("a.webm")[..., 3], 128, 2)

    def test_hdr_is_tone_mapped(self):
        # By BT.2100, these are black, 26 nits (an 18% grey card), 203 nits and 1,000 nits.
        for transfer, signals in ("smpte2084", [0, .38, .58,
                                                .752]), ("arib-std-b67", [0, .38, .75, 1]):
            with self.subTest(transfer):
                luma = np.tile(64 + 876 * np.repeat(signals, 4), (16, 1)).round()
                save_planes("in.mkv", "yuv444p10le", [luma, *np.full(
                    (2, 16, 16), 512)], "-color_trc", transfer, "-color_primaries", "bt2020",
                            "-colorspace", "bt2020nc")
                self.assert_close(self.seen("in.mkv")[0, ::4, :3].T, [0, 109, 218, 255], 2)

    def test_odd_sizes_and_rare_layouts(self):
        for layout in "yuv420p", "yuv422p", "yuv411p", "yuva444p", "gbrp10le", "yuv420p12le":
            with self.subTest(layout):
                save_video("in.mkv", [CORNERS[:31, :63]] * 2, "-c:v", "ffv1", "-pix_fmt", layout)
                self.assert_close(self.seen("in.mkv")[8::16, 16::32, :3], CORNERS[8::16, 16::32], 4)

    def test_a_deep_grey_still_is_grey(self):
        Path("in.pgm").write_bytes(b"P5\n4 4\n65535\n" + np.full(16, 128 * 257, ">u2").tobytes())
        self.copy("in.pgm", "a.png", "--depth", 8)
        self.assert_close(picture("a.png"), [128, 128, 128, 255])

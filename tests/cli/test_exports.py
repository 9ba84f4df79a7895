"""Each format, decoded by Pillow or ffmpeg and compared with the raw frames."""

import json
import os
import subprocess
import time
import wave
from fractions import Fraction
from pathlib import Path

import numpy as np
from PIL import Image

from support import WHORL, WhorlTest, animation, ffmpeg, picture, shader, streams

SIZE = (64, 48)
SPOT = "distance(uv, vec2(.2 + u_time, .5))"
SMOOTH = shader("vec4(uv, .5 + .5 * sin(6. * u_time), 1)")
SOFT = shader(f"vec4(uv, .5, clamp(2. - 5. * {SPOT}, 0., 1.))")
SPRITE = shader(f"{SPOT} < .2 ? vec4(1, floor(uv.y * 8.) / 8., 0, 1) : vec4(0)")
STILL_BEHIND = shader(f"{SPOT} < .1 ? vec4(1, 0, 0, 1) : vec4(uv, uv.x * uv.y, 1)")
TOY = "void mainImage(out vec4 c, vec2 p) { c = sin(p.xyxy * vec4(.1, .2, 3, 4)); }"
TONE = json.dumps({
    "ver":
    "0.1",
    "info": {
        "id": "tone"
    },
    "renderpass": [{
        "type": "image",
        "inputs": [],
        "outputs": [],
        "code": "void mainImage(out vec4 c, vec2 p) { c = vec4(1); }"
    }, {
        "type":
        "sound",
        "inputs": [],
        "outputs": [],
        "code":
        "vec2 mainSound(int s, float t) { return vec2(.5, .25) * sin(6.2831853 * 441. * t); }"
    }]
})


def visible(frames):
    """Without the colour under zero alpha, which formats may drop."""
    return frames * (frames[..., 3:] > 0)


def over(frames, color):
    alpha = frames[..., 3:] / 255
    return frames[..., :3] * alpha + np.array(color) * (1 - alpha)


def psnr(got, want):
    return 10 * np.log10(255**2 / np.mean((got.astype(float) - want)**2))


class ExportTest(WhorlTest):
    def export(self, source, output, timing="", options="", size=SIZE):
        """Returns the raw frames for the same timing, and keeps the messages."""
        self.write("a.frag", source)
        self.messages = self.render("a.frag", "--size", "{}x{}".format(*size), *timing.split(),
                                    *options.split(), "-o", output).stderr
        return self.raw_frames("a.frag", *timing.split(), size=size)


class Stills(ExportTest):
    def test_png_is_exact_and_has_alpha_if_the_host_does(self):
        for source, mode in [(SOFT, "RGBA"), (SMOOTH, "RGBA"), (TOY, "RGB"), (SPRITE, "RGBA")]:
            for size in [(1, 1), (131, 77)]:
                want = self.export(source, "my%20dot.PNG", size=size)[0]
                self.assert_close(picture("my%20dot.PNG"), want)
            with Image.open("my%20dot.PNG") as image:
                self.assertEqual(image.mode, mode)

    def test_a_huge_png_is_written_in_bands(self):
        source = shader("vec4(mod(gl_FragCoord.xyy - .5, vec3(251, 241, 7)) / 255., 1)")
        want = self.export(source, "a.png", size=(4100, 4100))[0]
        self.assertTrue(np.array_equal(picture("a.png"), want))

    def test_sixteen_bits(self):
        self.export(shader("vec4(.001, .5, 2, .25)"), "a.png", options="--depth 16")
        words = np.frombuffer(ffmpeg("-i", "a.png", "-f", "rawvideo", "-pix_fmt", "rgba64le", "-"),
                              "<u2")
        self.assert_close(words.reshape(-1, 4), [66, 32768, 65535, 16384])

    def test_exr_is_unclamped_and_premultiplied(self):
        for depth in (32, 16):
            self.export(shader("vec4(100, -2, floor(2. * uv.y), .5)"),
                        "a.exr",
                        options=f"--depth {depth}")
            raw = ffmpeg("-i", "a.exr", "-f", "rawvideo", "-")
            # Only newer releases of ffmpeg leave half floats as they are.
            planes = np.frombuffer(raw, f"<f{len(raw) // (4 * 48 * 64)}").reshape(4, 48, 64)
            self.assert_close(planes[:, 0, 0], [-1, .5, 50, .5])
            self.assert_close(planes[:, -1, 0], [-1, 0, 50, .5])

    def test_jpeg_is_over_black(self):
        want = self.export(SOFT, "a.jpg")[0]
        self.assertGreater(psnr(picture("a.jpg")[..., :3], over(want, 0)), 42)

    def test_one_frame_of_webp_is_a_still(self):
        want = self.export(SOFT, "a.webp", "--frames 1")[0]
        self.assert_close(visible(picture("a.webp")), visible(want))
        self.assertNotIn(b"ANIM", Path("a.webp").read_bytes())

    def test_sheet_and_its_json(self):
        self.write("a.frag", "// loop = 0.5\n" + SOFT)
        self.render("a.frag", "--frames", 16, "--sheet", 5, "-o", "walk.png")
        want = self.raw_frames("a.frag", "--fps", 32, "--frames", 16, size=(256, 256))
        sheet, described = picture("walk.png"), json.loads(Path("walk.json").read_text())
        self.assertEqual(sheet.shape, (1024, 1280, 4))
        self.assertEqual((described["meta"]["image"], described["meta"]["size"]), ("walk.png", {
            "w": 1280,
            "h": 1024
        }))
        self.assertEqual(sum(frame["duration"] for frame in described["frames"]), 500)
        for frame, pixels in zip(described["frames"], want, strict=True):
            x, y, w, h = (frame["frame"][key] for key in "xywh")
            self.assert_close(sheet[y:y + h, x:x + w], pixels)
        self.assert_close(sheet[768:, 256:], 0)

    def test_a_sheet_never_replaces_other_json(self):
        self.write("toy.json", TONE)
        self.assertIn("toy.json",
                      self.render("toy.json", "--sheet", 4, "-o", "toy.png", status=1).stderr)
        self.assertEqual((os.listdir(), Path("toy.json").read_text()), (["toy.json"], TONE))

    def test_no_output_replaces_a_texture(self):
        self.render("@checker", "--size", "8x8", "-o", "f1.png")
        before = Path("f1.png").read_bytes()
        for output in (["f1.png"], ["f%d.png", "--frames", 3]):
            refusal = self.render("@spotlight", "--texture", "image=f1.png", "-o", *output,
                                  status=1)
            self.assertIn("'f1.png' is an input", refusal.stderr)
            self.assertEqual(Path("f1.png").read_bytes(), before)

    def test_strip(self):
        self.render(self.write("a.frag", "// loop = 0.6\n" + SOFT), "--size", "8x8", "-o",
                    "a_strip3.png")
        self.assert_close(picture("a_strip3.png"),
                          np.hstack(self.raw_frames("a.frag", "--fps", 5, "--frames", 3)))


class Sampling(WhorlTest):
    def test_background(self):
        self.write("a.frag", shader("vec4(1, 0, 0, .4)"))
        for extra in ([], ["--aa", 2]):
            self.assert_close(self.raw_frames("a.frag", "--background", "blue", *extra),
                              [102, 0, 153, 255])
        self.assert_close(self.raw_frames("a.frag", "--background", "#0000ff80"),
                          [146, 0, 109, 179], 1)

    def test_antialiasing_covers_part_of_a_pixel_with_no_dark_fringe(self):
        self.write("a.frag", shader("gl_FragCoord.x < 1.25 ? vec4(1, .5, 0, 1) : vec4(0)"))
        self.assert_close(
            self.raw_frames("a.frag", "--aa", 4)[0, 0, :3],
            [[255, 128, 0, 255], [255, 128, 0, 64], [0, 0, 0, 0]], 1)

    def test_motion_blur_averages_over_the_frame(self):
        self.write("a.frag", shader("vec4(vec3(step(.7, u_time)), 1)"))
        frames = self.raw_frames("a.frag", "--motion-blur", 4, "--fps", 1, "--frames", 2)
        self.assertEqual(frames[:, 0, 0, 0].tolist(), [64, 255])

    def test_crossfade_starts_where_the_end_leads(self):
        self.write("a.frag", shader("vec4(vec3(u_time * 20. / 255.), 1)"))
        frames = self.raw_frames("a.frag", "--fps", 1, "--frames", 6, "--crossfade", 2)
        self.assertEqual(frames[:, 0, 0, 0].tolist(), [120, 80, 40, 60, 80, 100])

    def test_dither_keeps_the_level_between_two_bytes(self):
        frames = self.raw_frames(self.write("a.frag", shader("vec4(100.25 / 255., 1, 0, 1)")),
                                 "--dither")
        self.assert_close(frames.mean((0, 1, 2)), [100.25, 255, 0, 255])


class Animations(ExportTest):
    def test_lossless_formats(self):
        for name in ["a.apng", "a.webp"]:
            for source in [SOFT, STILL_BEHIND]:
                with self.subTest(name):
                    want = self.export(source, name, "--frames 9")
                    frames, delays, loop = animation(name)
                    self.assert_close(visible(frames), visible(want))
                    self.assertEqual((round(sum(delays)), loop), (300, 0))

    def test_lossy_webp_keeps_alpha(self):
        want = self.export(SOFT, "a.webp", "--frames 4", "--quality 90")
        frames = animation("a.webp")[0]
        self.assert_close(frames[..., 3], want[..., 3])
        self.assertGreater(psnr(over(frames, 0), over(want, 0)), 35)

    def test_a_large_webp_is_lossy_only_where_that_pays(self):
        size = ["--size", "1000x1000", "--frames", 17]
        waves = "vec4(.5 + .5 * sin(40. * length(uv) + vec3(0, 2, 4) * sin(9. * uv.x)), 1)"
        for color, quality, lossy in [(waves, [], True), (waves, ["--quality", 100], False),
                                      ("vec4(floor(uv * 8.) / 8., 0, 1)", [], False)]:
            with self.subTest(color):
                done = self.render(self.write("a.frag", shader(color)), *size, *quality,
                                   "-o", "a.webp")
                got, want = picture("a.webp"), self.raw_frames("a.frag", size=(1000, 1000))[0]
                self.assertEqual(("--quality 100" in done.stderr, (got != want).any()),
                                 (lossy, lossy))
                if lossy:
                    self.assertGreater(psnr(got[..., :3], want[..., :3]), 38)

    def test_gif_colours_and_delays(self):
        want = self.export(SMOOTH, "a.gif", "--frames 30", size=(160, 120))
        frames, delays, loop = animation("a.gif")
        self.assertGreater(psnr(frames[..., :3], want[..., :3]), 25)
        self.assertEqual((sum(delays), set(delays), loop), (1000, {30, 40}, 0))

    def test_gif_is_exact_for_few_colours(self):
        noise = "floor(fract(sin(dot(uv, vec2(12.9, 78.2))) * 43758.5) * {0}.) / {0}."
        for color in [noise.format(2), noise.format(250), "fract(u_time * 7.3)"]:
            want = self.export(shader(f"vec4({color}, 0, 1, 1)"),
                               "a.gif",
                               "--frames 20",
                               size=(200, 150))
            self.assert_close(animation("a.gif")[0], want)

    def test_gif_still_areas_do_not_flicker(self):
        want = self.export(STILL_BEHIND, "a.gif", "--frames 20")
        frames = animation("a.gif")[0]
        behind = (want[0] == want[-1]).all(-1) & (want == want[0]).all(-1)
        self.assert_close((frames == frames[0]).all(-1)[behind], True)

    def test_gif_transparency_leaves_no_trail(self):
        late_hole = shader(
            "u_time > .25 && uv.x < .5 ? vec4(0) : vec4(0, step(u_time, uv.y), 1, 1)")
        for source in [SPRITE, late_hole]:
            want = self.export(source, "a.gif", "--frames 10")
            decoded = ffmpeg("-i", "a.gif", "-fps_mode", "passthrough", "-f", "rawvideo",
                             "-pix_fmt", "rgba", "-")
            self.assert_close(visible(np.frombuffer(decoded, "u1").reshape(want.shape)), want)
            self.assertEqual(self.messages, "")

    def test_gif_flattens_partial_alpha_or_cuts_it_out(self):
        want = self.export(SOFT, "a.gif", "--frames 4")
        self.assertIn("--background", self.messages)
        self.assertGreater(psnr(animation("a.gif")[0][..., :3], over(want, 0)), 35)
        self.export(SOFT, "a.gif", "--frames 4", "--background transparent")
        self.assert_close(animation("a.gif")[0][..., 3], 255 * (want[..., 3] >= 128))

    def test_gif_is_never_faster_than_viewers_play(self):
        self.export(SMOOTH, "a.gif", "--duration 1 --fps 60")
        self.assertEqual(animation("a.gif")[1], [20] * 50)
        self.assertIn("50", self.messages)

    def test_memory_does_not_grow_with_the_frames(self):
        def peak_megabytes(name, frames):
            words = [
                WHORL, "render", "a.frag", "--size", "128x128", "--frames",
                str(frames), "-o", name
            ]
            process = subprocess.Popen(words, env=self.environment)
            # Only the program's own peak counts, not that of the Python that started it.
            peak = 0
            while process.poll() is None:
                for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                    peak = int(line.split()[1]) / 1024 if line.startswith("VmHWM") else peak
                time.sleep(.005)
            self.assertEqual(process.returncode, 0)
            return peak

        self.write("a.frag", shader("vec4(fract(sin(uv.xyx * 9. + uv.yxy * u_time) * 9e3), 1)"))
        for name in ["a.gif", "a.apng"]:
            self.assertLess(peak_megabytes(name, 1500), peak_megabytes(name, 150) + 20)


class Video(ExportTest):
    def decode(self, name, *decoder, size=SIZE):
        data = ffmpeg(*decoder, "-i", f"file:{name}", "-sws_flags", "accurate_rnd+full_chroma_int",
                      "-f", "rawvideo", "-pix_fmt", "rgba", "-")
        return np.frombuffer(data, "u1").reshape(-1, size[1], size[0], 4)

    def test_each_codec_keeps_colour_and_timing(self):
        for name, options, codec, layout in [
            ("a.mp4", "", "h264", "yuv420p"),
            ("a.mp4", "--depth 10", "h264", "yuv420p10le"),
            ("a.mp4", "--codec hevc", "hevc", "yuv420p"),
            ("a.webm", "--codec av1", "av1", "yuv420p"),
            ("a.webm", "", "vp9", "yuv420p"),
            ("a.mov", "", "prores", "yuva444p12le"),
        ]:
            with self.subTest(name + options):
                want = self.export(SMOOTH, name, "--frames 6 --fps 30000/1001", options)
                stream, = streams(name)
                self.assertEqual([
                    stream[key]
                    for key in ("codec_name", "pix_fmt", "color_space", "color_primaries")
                ], [codec, layout, "bt709", "bt709"])
                self.assertEqual(Fraction(stream["r_frame_rate"]), Fraction(30000, 1001))
                self.assertGreater(psnr(self.decode(name), want), 36)

    def test_mp4_is_converted_to_bt709_and_padded(self):
        self.export(shader("vec4(1, 0, 0, 1)"), "a.mp4", "--frames 1", size=(63, 47))
        self.assertIn("64x48", self.messages)
        planes = np.frombuffer(ffmpeg("-i", "a.mp4", "-f", "rawvideo", "-"), "u1")
        for plane, level in zip(np.split(planes, [3072, 3840]), [63, 102, 240]):
            self.assert_close(plane, level, 1)

    def test_alpha(self):
        for name, options, decoder in [("a.webm", "", ["-c:v", "libvpx-vp9"]), ("a.mov", "", []),
                                       ("a.mov", "--codec png", [])]:
            want = self.export(SOFT, name, "--frames 3", options, size=(63, 47))
            frames = self.decode(name, *decoder, size=(63, 47))
            self.assertGreater(psnr(over(frames, 255), over(want, 255) + 1e-9), 36)

    def test_names_are_never_options_or_protocols(self):
        for name in ["-y.mp4", "pipe:1.mp4", "it's $HOME; a b.mp4"]:
            self.render(self.write("a.frag", SMOOTH), "--size", "16x16", "--frames", 2,
                        f"--output={name}")
            self.assertEqual(streams(name)[0]["nb_frames"], "2")

    def test_a_missing_or_failing_ffmpeg_is_explained(self):
        self.environment["PATH"] = os.getcwd()
        words = [self.write("a.frag", SMOOTH), "-o", "a.mp4"]
        self.assertIn("ffmpeg is needed", self.render(*words, status=1).stderr)
        os.chmod(self.write("ffmpeg", "#!/bin/sh\necho Unknown encoder >&2\nexit 1\n"), 0o755)
        self.assertIn("Unknown encoder", self.render(*words, status=1).stderr)
        self.assertFalse(Path("a.mp4").exists())

    def test_the_sound_pass(self):
        self.render(self.write("a.json", TONE), "--duration", .5, "-o", "a.wav")
        with wave.open("a.wav") as sound:
            self.assertEqual(sound.getparams()[:4], (2, 2, 44100, 22050))
            samples = np.frombuffer(sound.readframes(22050), "<i2").reshape(-1, 2) / 32767
        want = np.sin(2 * np.pi * np.arange(22050) / 100)[:, None] * [.5, .25]
        self.assert_close(samples, want, .001)
        self.render("a.json", "--duration", .5, "--size", "16x16", "-o", "a.mov")
        heard = np.frombuffer(ffmpeg("-i", "a.mov", "-f", "f32le", "-"), "<f4").reshape(-1, 2)
        self.assert_close(heard, want, .001)

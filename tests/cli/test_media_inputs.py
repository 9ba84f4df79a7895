"""Pictures, video and sound as textures."""

import struct
import zlib
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from support import WhorlTest, animation, ffmpeg, picture, shader, streams

COPY = shader("texture2D(image, uv)", "uniform sampler2D image;")
FADE = "vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }"
RANDOM = np.random.default_rng(1)
CORNERS = np.array([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [200, 150, 50]]],
                   "u1").repeat(16, 0).repeat(32, 1)


def save_png(name, samples, depth, color_type, chunks=()):
    """Pillow cannot write every kind."""
    bits = (samples[..., None] >> np.arange(depth)[::-1] & 1).reshape(len(samples), -1)
    rows = b"".join(b"\0" + row.tobytes() for row in np.packbits(bits, 1))
    header = struct.pack(">IIBBBBB", samples.shape[1], len(samples), depth, color_type, 0, 0, 0)
    parts = [(b"IHDR", header), *chunks, (b"IDAT", zlib.compress(rows)), (b"IEND", b"")]
    Path(name).write_bytes(b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        for kind, data in parts))


def save_video(name, frames, *words, fps=10):
    frames = np.asarray(frames, "u1")
    ffmpeg("-f",
           "rawvideo",
           "-pix_fmt",
           "rgb24" if frames.shape[3] == 3 else "rgba",
           "-r",
           fps,
           "-s",
           f"{frames.shape[2]}x{frames.shape[1]}",
           "-i",
           "-",
           *words,
           f"file:{name}",
           input=frames.tobytes())


def set_matrix(name, a, b, c, d):
    """Writes an MP4's display matrix, for which each release of ffmpeg has other options."""
    data = bytearray(Path(name).read_bytes())
    at = data.index(b"tkhd") + 44
    data[at:at + 20] = (np.array([a, b, 0, c, d]) * 65536).astype(">i4").tobytes()
    Path(name).write_bytes(data)


def greys(levels):
    return np.broadcast_to(np.array(levels)[:, None, None, None], (len(levels), 16, 16, 3))


def steady_sound(level, seconds):
    return ["-f", "lavfi", "-i", f"aevalsrc={level}:d={seconds}", "-c:a", "pcm_s16le"]


def sound_of(name):
    return np.frombuffer(ffmpeg("-i", name, "-f", "f32le", "-"), "<f4")


class InputTest(WhorlTest):
    def setUp(self):
        super().setUp()
        self.write("copy.frag", COPY)

    def seen(self, name, *words):
        self.render("copy.frag", "--texture", f"image={name},nearest", *words, "-o", "seen.png")
        return picture("seen.png")

    def levels(self, source, *words):
        return self.raw_frames("copy.frag", "--texture", f"image={source}", *words)[:, 0, 0, 0]

    def refusal(self, name):
        return self.render("copy.frag", "--texture", f"image={name}", "-o", "no.png",
                           status=1).stderr


class Pictures(InputTest):
    def test_every_kind_of_png(self):
        for color_type, channels, depths in [(0, [0, 0, 0], [1, 2, 4, 8, 16]),
                                             (2, [0, 1, 2], [8, 16]), (4, [0, 0, 0, 1], [8, 16]),
                                             (6, [0, 1, 2, 3], [8, 16])]:
            for depth in depths:
                with self.subTest(color_type=color_type, depth=depth):
                    samples = RANDOM.integers(0, 2**depth, (3, 5, max(channels) + 1))
                    save_png("in.jpg", samples, depth, color_type)
                    want = np.full((3, 5, 4), 255.)
                    want[..., :len(channels)] = samples[..., channels] * 255 / (2**depth - 1)
                    self.assert_close(self.seen("in.jpg"), want, .51)

    def test_palettes_and_transparent_colours(self):
        for depth in [1, 2, 4, 8]:
            table = RANDOM.integers(0, 256, (2**depth, 4), "u1")
            indices = RANDOM.integers(0, 2**depth, (3, 5))
            save_png("in.png", indices, depth, 3, [(b"PLTE", table[:, :3].tobytes()),
                                                   (b"tRNS", table[:, 3].tobytes())])
            self.assert_close(self.seen("in.png"), table[indices])
        save_png("in.png", np.array([[7, 8]]), 8, 0, [(b"tRNS", b"\0\7")])
        self.assert_close(self.seen("in.png")[0, :, 3], [0, 255])

    def test_sixteen_bits_are_kept(self):
        save_png("in.png", np.array([[100]]), 16, 0)
        self.write("copy.frag", shader("texture2D(image, uv) * 257.", "uniform sampler2D image;"))
        self.assert_close(self.seen("in.png"), [100, 100, 100, 255])

    def test_jpeg_is_upright_in_any_colour_space(self):
        for orientation, mode in zip(range(1, 9), ["RGB", "L", "CMYK"] + ["RGB"] * 5):
            with self.subTest(orientation):
                exif = Image.Exif()
                exif[0x112] = orientation
                Image.fromarray(CORNERS).convert(mode).save("in.jpg",
                                                            exif=exif,
                                                            progressive=orientation == 4)
                with Image.open("in.jpg") as image:
                    self.assert_close(self.seen("in.jpg"),
                                      ImageOps.exif_transpose(image).convert("RGBA"), 2)

    def test_other_stills_come_through_ffmpeg(self):
        for ending in "bmp tga gif webp".split():
            with self.subTest(ending):
                Image.fromarray(CORNERS).save(f"in.{ending}", lossless=True)
                self.assert_close(self.seen(f"in.{ending}")[..., :3], CORNERS)

    def test_exr_is_not_clamped(self):
        self.render(self.write("a.frag", shader("vec4(8, 4, -2, 1)")), "--size", "4x4", "-o",
                    "in.exr")
        self.write("copy.frag", shader("abs(texture2D(image, uv)) / 10.",
                                       "uniform sampler2D image;"))
        self.assert_close(self.seen("in.exr"), [204, 102, 51, 25.5], .5)

    def test_a_file_that_the_input_names_is_never_replaced_by_the_output(self):
        Image.new("RGBA", (2, 2), "red").save("water.png")
        before = Path("water.png").read_bytes()
        self.write("water.toml", '[[layer]]\nimage = "water.png"')
        self.write("water.frag", shader("texture2D(t, uv)", "uniform sampler2D t; // = water.png"))
        for name in ["water.toml", "water.frag"]:
            self.assertIn("replace", self.render(name, "-o", "water.png", status=1).stderr)
        self.assertEqual(Path("water.png").read_bytes(), before)

    def test_a_texture_is_never_replaced_by_the_output(self):
        Image.fromarray(CORNERS).save("no.png")
        self.assertIn("replace", self.refusal("./no.png"))

    def test_bad_files_are_named(self):
        for ending in ["png", "jpg"]:
            Image.fromarray(RANDOM.integers(0, 256, (64, 64, 3), "u1")).save(f"cut.{ending}")
            Path(f"cut.{ending}").write_bytes(Path(f"cut.{ending}").read_bytes()[:2000])
        Image.new("1", (20000, 1)).save("wide.png")
        for name, says in [("cut.png", "damaged"), ("cut.jpg", "damaged"), ("wide.png", "limit"),
                           (self.write("empty.png", ""), "empty"),
                           (self.write("text.png", "hello"), "")]:
            self.assertRegex(self.refusal(name), f"{name}.*{says}")


class Video(InputTest):
    def test_colour(self):
        for matrix, tag, levels, layout in [("bt709", "bt709", "tv", "yuv420p"),
                                            ("bt601", "smpte170m", "tv", "yuv420p"),
                                            ("bt709", "bt709", "pc", "yuv420p"),
                                            ("bt709", "bt709", "tv", "yuv444p10le")]:
            with self.subTest(matrix + levels + layout):
                save_video("in.mp4", [CORNERS] * 2, "-vf",
                           f"scale=out_color_matrix={matrix}:out_range={levels}:flags=accurate_rnd",
                           "-colorspace", tag, "-color_range", levels, "-pix_fmt", layout,
                           "-crf", 0)
                self.assert_close(self.seen("in.mp4")[8::16, 16::32, :3], CORNERS[8::16, 16::32], 2)

    def test_rotation_and_pixel_shape(self):
        save_video("in.mp4", [CORNERS] * 2, "-vf", "setsar=2", "-pix_fmt", "yuv420p", "-crf", 0)
        set_matrix("in.mp4", 0, -1, 1, 0)
        seen = self.seen("in.mp4")
        self.assertEqual(seen.shape, (128, 32, 4))
        self.assert_close(seen[32::64, 8::16, :3], np.rot90(CORNERS[8::16, 16::32]), 3)

    def test_alpha(self):
        save_video("in.webm", np.full((2, 16, 16, 4), 128), "-c:v", "libvpx-vp9", "-lossless", 1,
                   "-pix_fmt", "yuva420p")
        self.assert_close(self.seen("in.webm"), 128, 2)

    def test_a_clip_sets_the_rate_and_length(self):
        levels = range(0, 240, 20)
        for name in ["in.mp4", "in.mkv", "in.ts", "in.h264", "in.apng", "-i %d.avi"]:
            with self.subTest(name):
                save_video(name, greys(levels), fps="30000/1001")
                self.assert_close(self.levels(name), levels, 4)

    def test_start_seek_and_wrap(self):
        save_video("in.mp4", greys(range(0, 250, 2)), "-g", 20, "-crf", 0)
        self.assert_close(self.levels("in.mp4,start=12"), [240, 242, 244, 246, 248], 1)
        self.assert_close(self.levels("in.mp4", "--fps", .2, "--frames", 4), [0, 100, 200, 50], 1)

    def test_a_variable_rate(self):
        save_video("in.mkv", greys([0, 60, 120, 180]), "-vf", "setpts=N*N", "-fps_mode",
                   "passthrough", "-crf", 0)
        self.assert_close(self.levels("in.mkv", "--fps", 10, "--frames", 10),
                          [0] + [60] * 3 + [120] * 5 + [180], 1)

    def test_a_playlist_opens_nothing(self):
        save_video("in.mp4", greys([0, 9]))
        self.assertIn("other file",
                      self.refusal(self.write("list.mp4", "ffconcat version 1.0\nfile in.mp4\n")))

    def test_sound_is_kept_in_time(self):
        save_video("in.mov", greys([99] * 20), *steady_sound("t/4", 2))
        for words, start, seconds in [([], 0, 2), (["--time", .5, "--duration", 1], .5, 1)]:
            self.render("copy.frag", "--texture", "image=in.mov", *words, "-o", "out.mov")
            self.assert_close(sound_of("out.mov"), (start + np.arange(44100 * seconds) / 44100) / 4,
                              .001)
        self.render("copy.frag", "--texture", "image=in.mov", "-o", "out.mp4")
        self.assertEqual([(stream["codec_name"], float(stream["duration"]))
                          for stream in streams("out.mp4")], [("h264", 2), ("aac", 2)])

    def test_transition(self):
        save_video("a.mov", greys([0] * 10), *steady_sound(.25, 1))
        save_video("b.mov", greys([200] * 5 + [100] * 3), *steady_sound(-.25, .8), "-crf", 0)
        words = [
            self.write("fade.glsl", FADE), "--texture", "from=a.mov", "--texture", "to=b.mov",
            "--transition", .4
        ]
        self.assert_close(
            self.raw_frames(*words)[:, 0, 0, 0], [0] * 7 + [50, 100, 150, 200] + [100] * 3, 2)
        self.render(*words, "-o", "out.mov")
        sound = sound_of("out.mov")
        self.assertEqual(len(sound), 61740)
        self.assert_close(sound[[100, 26000, 35280, 44500, 61000]], [.25, .25, 0, -.25, -.25], .005)

    def test_a_transition_between_stills_lasts_for_the_overlap(self):
        for name, level in [("a.png", 0), ("b.png", 200)]:
            Image.new("L", (4, 4), level).save(name)
        frames = self.raw_frames(self.write("fade.glsl", FADE), "--texture", "from=a.png",
                                 "--texture", "to=b.png", "--transition", 1, "--fps", 4)
        self.assert_close(frames[:, 0, 0, 0], [0, 50, 100, 150])


class StandardInput(InputTest):
    def test_frames_pass_through_until_it_ends(self):
        frames = RANDOM.integers(1, 256, (7, 8, 8, 4), "u1")
        words = ["copy.frag", "--texture", "image=-", "--fps", "24000/1001"]
        self.assert_close(self.raw_frames(*words, input=frames.tobytes()), frames)
        self.render(*words, "--size", "8x8", "-o", "a.apng", input=frames.tobytes())
        self.assert_close(animation("a.apng")[0], frames)

    def test_a_wrong_size_is_pointed_out(self):
        done = self.render("copy.frag",
                           "--texture",
                           "image=-",
                           "--size",
                           "8x8",
                           "-o",
                           "a.gif",
                           input=bytes(300),
                           status=1)
        self.assertIn("8x8", done.stderr)

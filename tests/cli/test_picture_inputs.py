"""A shader that copies a still gives the picture that a viewer shows, without ffmpeg."""

import io
import os
from pathlib import Path

import numpy as np
from PIL import Image, ImageCms, ImageOps

from picture_files import display_p3, exr, flat_jpeg, linear_grey, tiff
from support import WhorlTest, animation, ffmpeg, picture, shader

RANDOM = np.random.default_rng(1)
COLORS = np.array([[[200, 60, 50], [110, 180, 90]], [[60, 70, 190], [128, 128, 128]]], "u1")
BLOCKS = COLORS.repeat(16, 0).repeat(32, 1)


def saved(pixels, ending, **options):
    buffer = io.BytesIO()
    image = pixels if isinstance(pixels, Image.Image) else Image.fromarray(pixels)
    image.save(buffer, ending, **{"lossless": True, **options})
    return buffer.getvalue()


class PictureTest(WhorlTest):
    def setUp(self):
        super().setUp()
        self.environment["PATH"] = ""
        self.write("copy.frag", shader("texture2D(image, uv)", "uniform sampler2D image;"))

    def copy(self, content, *words, **options):
        Path("in").write_bytes(content)
        return self.render("copy.frag", "--texture", "image=in,nearest", *words, **options)

    def seen(self, content):
        self.copy(content, "-o", "seen.png")
        return picture("seen.png")

    def floats(self, content):
        """As an EXR stores them, which is premultiplied."""
        self.copy(content, "-o", "seen.exr")
        planes = np.frombuffer(ffmpeg("-i", "seen.exr", "-f", "rawvideo", "-"), "<f4")
        return planes.reshape(4, -1)[[2, 0, 1, 3]].T

    def assert_damaged(self, content):
        self.assertRegex(self.copy(content, "-o", "no.png", status=1).stderr, "'.*in' is.* damaged")


class Jpeg(PictureTest):
    def test_a_cut_anywhere_is_refused(self):
        whole = saved(BLOCKS, "jpeg", progressive=True)
        with_stray_bytes = whole.replace(b"\xff\xdb", b"stray\xff\xdb", 1)
        self.assert_close(self.seen(with_stray_bytes), self.seen(whole))
        for length in [*range(4, len(whole), 23), len(with_stray_bytes) - 2]:
            self.assert_damaged(with_stray_bytes[:length])

    def test_a_hole_in_a_scan_is_refused_and_padding_is_not(self):
        whole = saved(RANDOM.integers(0, 256, (64, 64, 3), "u1"), "jpeg")
        self.assert_damaged(whole[:1000] + whole[1500:])
        self.assert_damaged(whole[:1000] + whole[700:])
        self.assert_close(self.seen(whole[:-2] + bytes(99) + whole[-2:]), self.seen(whole))

    def test_rare_samplings(self):
        for across, down in [(1, 4), (4, 2), (3, 1), (2, 3)]:
            seen = self.seen(flat_jpeg(100, 90, 200, across, down))
            self.assert_close(seen, np.full((8 * down, 8 * across, 4), [201, 62, 33, 255]), 1)


class Tiff(PictureTest):
    def test_deep_samples_in_every_arrangement(self):
        words = RANDOM.integers(0, 65536, (20, 18, 3)).astype("u2")
        for samples, full in [(words, 65535), (words.astype("f4") / 99, 1)]:
            for layout in [{}, {"order": ">"}, {"planar": True}, {"tile": 16, "planar": True}]:
                self.assert_close(self.floats(tiff(samples, 2, **layout))[:, :3],
                                  samples.reshape(-1, 3) / full, 1e-6)

    def test_grey(self):
        samples = np.array([[[100 * 257, 50 * 257]]], "u2")
        self.assert_close(self.seen(tiff(samples[..., :1], 1)), [100, 100, 100, 255])
        self.assert_close(self.seen(tiff(samples[..., :1], 0)), [155, 155, 155, 255])
        self.assert_close(self.seen(tiff(samples, 1, tags={338: [2]})), [100, 100, 100, 50])

    def test_kinds_of_alpha(self):
        samples = np.array([[[50, 20, 0, 102]]], "u1")
        for kind, want in [(0, [50, 20, 0, 255]), (1, [125, 50, 0, 102]), (2, [50, 20, 0, 102])]:
            for stored in [samples, samples.astype("u2") * 257]:
                self.assert_close(self.seen(tiff(stored, 2, tags={338: [kind]})), want)

    def test_modes_and_compressions(self):
        for mode, compression in [("RGB", "jpeg"), ("YCbCr", "jpeg"), ("L", "jpeg"),
                                  ("1", "group4"), ("P", "tiff_lzw"), ("CMYK", "tiff_deflate")]:
            with self.subTest(mode):
                image = Image.fromarray(BLOCKS).convert(mode)
                content = saved(image, "tiff", compression=compression)
                self.assert_close(self.seen(content), image.convert("RGBA"), 4)

    def test_lab(self):
        # sRGB's (200, 60, 50) and (60, 70, 190), with signed a* and b*.
        samples = np.array([[[122, 56, 40], [89, 26, 256 - 65]]], "u1")
        self.assert_close(self.seen(tiff(samples, 8))[0, :, :3], COLORS[:, 0], 4)

    def test_damage_is_refused(self):
        self.assert_damaged(tiff(BLOCKS, 2, tags={257: [64]}))
        content = saved(RANDOM.integers(0, 256, (64, 64, 3), "u1"), "tiff", compression="jpeg")
        self.assert_damaged(content[:900] + b"\xff\xd9" + content[902:])
        self.assert_damaged(content[:900])


class Exr(PictureTest):
    def test_a_copy_keeps_bright_and_premultiplied_values(self):
        stored = [[100000.5, .25, -1, .5]]
        content = exr({name: [[value]] for name, value in zip("RGBA", stored[0])})
        self.assert_close(self.floats(content), stored)
        self.assert_close(self.seen(content), [255, 128, 0, 128], 1)

    def test_halves_stay_finite(self):
        self.render(self.write("a.frag", shader("vec4(1e6, 4, .5, 1)")), "--size", "1x1", "--depth",
                    16, "-o", "a.exr")
        self.assert_close(self.floats(Path("a.exr").read_bytes()), [65504, 4, .5, 1])

    def test_channels_and_windows(self):
        self.assert_close(self.floats(exr({"Y": [[3]]})), [3, 3, 3, 1])
        self.assert_close(self.floats(exr({"Z": [[3]]})), [3, 3, 3, 1])
        passes = {f"View.{name}.{c}": [[value]] for name, value in [("AO", 1), ("Combined", 2)]
                  for c in "RGB"}
        self.assert_close(self.floats(exr(passes)), [2, 2, 2, 1])
        self.assert_close(self.floats(exr({"Y": [[1, 2], [3, 4]]}, (-1, 1), (2, 2))),
                          [[0] * 4, [0] * 4, [2, 2, 2, 1], [0] * 4])

    def test_a_cut_file_is_refused(self):
        self.assert_damaged(exr({"Y": np.ones((8, 8))})[:-9])


class Tags(PictureTest):
    def test_orientation(self):
        for ending in ["png", "webp", "tiff"]:
            for orientation in range(2, 9):
                exif = Image.Exif()
                exif[0x112] = orientation
                tagged = Image.open(io.BytesIO(saved(BLOCKS, "png", exif=exif)))
                want = ImageOps.exif_transpose(tagged)
                self.assert_close(self.seen(saved(BLOCKS, ending, exif=exif))[..., :3], want)
        for deep in [BLOCKS.astype("u2") * 257, BLOCKS]:
            self.assert_close(self.seen(tiff(deep, 2, tags={274: [8]}))[..., :3], np.rot90(BLOCKS))

    def test_display_p3_becomes_srgb(self):
        # The published matrix between the two, which share a transfer curve.
        matrix = [[1.2249, -.2249, 0], [-.0421, 1.0421, 0], [-.0196, -.0786, 1.0983]]
        light = ((COLORS / 255 + .055) / 1.055)**2.4 @ np.transpose(matrix)
        want = 255 * (1.055 * light**(1 / 2.4) - .055)
        for ending in ["png", "webp", "tiff", "jpeg"]:
            options = {"quality": 100} if ending == "jpeg" else {}
            seen = self.seen(saved(BLOCKS, ending, icc_profile=display_p3(), **options))
            self.assert_close(seen[8::16, 16::32, :3], want, 3)

    def test_a_grey_profile_keeps_alpha(self):
        image = Image.new("LA", (2, 2), (55, 77))
        self.assert_close(self.seen(saved(image, "png", icc_profile=linear_grey())),
                          [128, 128, 128, 77], 1)
        deep = Image.fromarray(np.full((2, 2), 55 * 257, "u2"))
        self.assert_close(self.seen(saved(deep, "png", icc_profile=linear_grey())),
                          [128, 128, 128, 255], 1)

    def test_srgb_and_damaged_profiles_change_nothing(self):
        noise = RANDOM.integers(1, 256, (32, 32, 4), "u1")
        srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
        for profile in [srgb, display_p3()[:200], linear_grey()]:
            self.assert_close(self.seen(saved(noise, "png", icc_profile=profile)), noise)


class Webp(PictureTest):
    def test_every_frame_plays_at_its_own_time(self):
        frames = [Image.new("RGBA", (8, 8), (40 * i, 0, 0, 255 - 50 * i)) for i in range(4)]
        delays = [50, 50, 700, 120]
        content = saved(frames[0], "webp", save_all=True, append_images=frames[1:], duration=delays)
        for seconds, shown in [(0, 0), (.05, 1), (.79, 2), (.8, 3), (.93, 0)]:
            self.copy(content, "--time", seconds, "-o", "a.png")
            self.assert_close(picture("a.png"), frames[shown])
        self.assert_damaged(content[:-9])

    def test_whorl_reads_its_own(self):
        moving = shader("distance(uv, vec2(3. * u_time, .5)) < .3 ? vec4(uv, 1, .5) : vec4(0)")
        self.render(self.write("a.frag", moving), "--size", "16x16", "--frames", 7, "--fps", 25,
                    "-o", "a.webp")
        self.copy(Path("a.webp").read_bytes(), "-o", "b.apng")
        frames, delays, _ = animation("a.webp")
        copied, copied_delays, _ = animation("b.apng")
        self.assert_close(copied * (copied[..., 3:] > 0), frames * (frames[..., 3:] > 0))
        self.assert_close(copied_delays, delays)


def svg(body="", size='width="4" height="2"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{body}</svg>'


class Svg(PictureTest):
    HALVES = svg('<rect width="2" height="2" fill="red"/>'
                 '<rect x="2" width="2" height="1" fill="lime" opacity="0.2"/>')

    def setUp(self):
        super().setUp()
        self.environment["PATH"] = os.environ["PATH"]

    def test_it_is_drawn_at_its_own_size_with_straight_alpha_however_it_starts(self):
        for start in "", "\ufeff", "\r\n", f'<?xml version="1.0"?>\r\n<!-- {"x" * 2000} -->\r\n':
            seen = self.seen((start + self.HALVES).encode())
            self.assertEqual(seen.shape, (2, 4, 4))
            self.assert_close(seen[0, 1:3], [(255, 0, 0, 255), (0, 255, 0, 51)])
            self.assertEqual(seen[1, 3, 3], 0)

    def test_it_opens_no_other_file(self):
        Path("white.png").write_bytes(saved(np.full((2, 4, 3), 255, "u1"), "png"))
        for link in "white.png", Path("white.png").resolve().as_uri():
            seen = self.seen(svg(f'<image width="4" height="2" href="{link}"/>').encode())
            self.assertEqual(seen[..., 3].max(), 0)

    def test_refusals_name_the_cause(self):
        def refusal(text):
            return self.copy(text.encode(), "-o", "no.png", status=1).stderr

        self.assertRegex(refusal(self.HALVES[:-9]), "cannot draw the SVG '.*in': .*XML")
        self.assertRegex(refusal(svg(size='width="30000" height="30000"')),
                         "is at least 29952x29952, past the limit")
        self.assertIn("16385x2, past the limit", refusal(svg(size='width="16385" height="2"')))
        self.environment["PATH"] = ""
        self.assertIn("install librsvg2-bin", refusal(self.HALVES))

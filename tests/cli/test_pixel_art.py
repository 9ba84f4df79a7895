"""Scale, palettes and hard alpha, in each kind of output."""

from pathlib import Path

import numpy as np
from PIL import Image

from support import WhorlTest, animation, ffmpeg, picture, shader

GLOW = shader("vec4(uv, .5 + .5 * sin(9. * u_time), 2. - 4. * distance(uv, vec2(.5)))")
RAMP = shader("vec4(vec3(uv.x), 1)")
SMALL = ["--size", "12x8"]


def colors_of(frames):
    return {tuple(color) for color in frames[frames[..., 3] > 0][:, :3].tolist()}


class PixelArt(WhorlTest):
    def setUp(self):
        super().setUp()
        self.write("a.frag", GLOW)
        self.write("ramp.frag", RAMP)

    def test_every_output_has_the_same_pixels(self):
        options = ["a.frag", "--frames", 4, "--fps", 10, "--palette", 5, "--hard-alpha", "--dither"]
        small = self.raw_frames(*options, size=(12, 8))
        self.assertEqual((len(colors_of(small)), set(small[..., 3].flat)), (5, {0, 255}))
        want = small.repeat(3, 1).repeat(3, 2)

        def made(*output):
            self.render(*options, *SMALL, "--scale", 3, "-o", *output)
            return output[0]

        made("%d.png", "--shard", "1/2")
        made("%d.png", "--shard", "2/2", "--depth", 16)
        video = ffmpeg("-i", made("a.mov", "--codec", "png"), "-pix_fmt", "rgba", "-f", "rawvideo",
                       "-")
        for got in [np.array([picture(f"{i}.png") for i in range(4)]),
                    np.array(np.hsplit(picture(made("sheet.png", "--sheet", 4)), 4)),
                    np.fromfile(made("a.rgba"), "u1"), np.frombuffer(video, "u1"),
                    *(animation(made(name))[0] for name in ["a.gif", "a.webp", "a.apng"])]:
            got = got.reshape(want.shape)
            self.assert_close(got * (got[..., 3:] > 0), want * (want[..., 3:] > 0))
        self.render(*options, *SMALL, "--region", "5,3,4,4", "-o", "part.rgba")
        self.assert_close(np.fromfile("part.rgba", "u1").reshape(4, 4, 4, 4), small[:, 3:7, 5:9])

    def test_a_scaled_picture_may_be_huge(self):
        want = self.raw_frames("a.frag", size=(41, 41))[0].repeat(101, 0).repeat(101, 1)
        self.render("a.frag", "--size", "41x41", "--scale", 101, "-o", "a.png")
        self.assertTrue(np.array_equal(picture("a.png"), want))

    def test_the_palette_suits_frames_that_come_late(self):
        self.write("b.frag", shader("u_frame < 9 ? vec4(step(.5, uv.x), 0, 0, 1) : vec4(1)"))
        self.assert_close(self.raw_frames("b.frag", "--frames", 10, "--palette", 3),
                          self.raw_frames("b.frag", "--frames", 10))

    def test_palette_files(self):
        colors = [(10, 0, 20), (120, 130, 125), (255, 250, 240)]
        Path("a.hex").write_bytes(b"\xef\xbb\xbf0a0014\r\n#78827D\xc2\xa0\r\n\r\nfffaf0")
        self.write("a.GPL", "GIMP Palette\nName: 3 greys\nColumns: 0\n#\n 10   0  20\tInk\n"
                   "120 130 125\n255\t250\t240\t1 white\n")
        self.write("b.gpl", "GIMP Palette\nChannels: RGBA\n#\n60 60 60 0 None\n"
                   + "".join("{} {} {} 255\n".format(*color) for color in colors))
        swatches = [(*color, 255) for color in colors] + [(60, 60, 60, 0)]
        Image.fromarray(np.array([swatches], "u1")).save("a.png")
        for name in ["a.hex", "a.GPL", "b.gpl", "a.png"]:
            row = self.raw_frames("ramp.frag", "--palette", name)[0, 0, :, :3]
            self.assert_close(row, np.repeat(colors, [2, 4, 2], 0))

    def test_a_gif_keeps_to_a_full_palette(self):
        self.write("a.hex", "".join(f"{i:02x}{i // 2:02x}00\n" for i in range(256)))
        self.write("b.frag", shader("vec4(uv.x, uv.x / 2., 0, 1)"))
        self.render("b.frag", "--size", "512x2", "--frames", 2, "--palette", "a.hex", "-o", "a.gif")
        self.assertLess(colors_of(animation("a.gif")[0]), {(i, i // 2, 0) for i in range(256)})

    def test_a_smooth_sprite_stays_transparent_in_a_gif(self):
        self.write("b.frag", shader("vec4(1, 0, 0, 13. - 32. * distance(uv, vec2(.5)))"))
        self.render("b.frag", "--size", "32x32", "--frames", 2, "-o", "a.gif")
        want = self.raw_frames("b.frag", "--hard-alpha", size=(32, 32))[0, ..., 3]
        self.assert_close(animation("a.gif")[0][..., 3], want)

    def test_dither_keeps_the_level(self):
        self.write("a.hex", "000000\nffffff\n")
        frame = self.raw_frames("ramp.frag", "--palette", "a.hex", "--dither", size=(256, 8))[0]
        self.assertEqual(set(frame.flat), {0, 255})
        self.assert_close(frame[..., 0].reshape(8, 32, 8).mean((0, 2)), 4 + 8 * np.arange(32), 13)

    def test_hard_alpha_cuts_before_the_background(self):
        self.write("b.frag", shader("vec4(1, 0, 0, uv.x)"))
        self.assert_close(self.raw_frames("b.frag", "--hard-alpha", "--background", "blue")[0, 0],
                          [[0, 0, 255, 255]] * 4 + [[255, 0, 0, 255]] * 4)

    def test_bad_input_is_named_and_nothing_is_lost(self):
        self.write("typo.hex", "ff0000\nred\n")
        self.write("none.gpl", "GIMP Palette\n")
        self.render("a.frag", "--size", "64x64", "-o", "many.png")
        Image.new("RGB", (1, 1)).save("out.png")
        before = Path("out.png").read_bytes()
        for words, status, says in [
                ("--palette typo.hex", 1, "typo.hex:2"), ("--palette none.gpl", 1, "no colours"),
                ("--palette many.png", 1, "limit"), ("--palette gone.hex", 1, "gone.hex"),
                ("--palette out.png", 1, "is an input"), ("--palette 257", 2, "limit"),
                ("--palette 0", 2, "--palette"), ("--scale 0", 2, "scale"),
                ("--scale 2000000000", 1, "limit")]:
            refusal = self.render("a.frag", *words.split(), "-o", "out.png", status=status)
            self.assertIn(says, refusal.stderr)
        self.assertEqual(Path("out.png").read_bytes(), before)

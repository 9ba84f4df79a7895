"""Arrays that go in and come out."""

import io
import pickle
import tracemalloc
from pathlib import Path

import numpy as np
from PIL import Image

from package import COPY, PackageTest, noise, support, whorl


def opaque(colors):
    alpha = np.full((*colors.shape[:2], 1), 255, colors.dtype)
    return np.concatenate([colors, alpha], axis=2)


class ArraysIn(PackageTest):
    def test_any_layout_in_memory_is_read(self):
        whole = noise(12, 16, 4)
        views = {"packed": whole, "cropped": whole[2:7, 3:9], "upside down": whole[::-1],
                 "mirrored": whole[:, ::-1], "thinned": whole[::2, ::3], "bgra": whole[..., ::-1],
                 "transposed": whole.transpose(1, 0, 2), "fortran": np.asfortranarray(whole),
                 "one row": whole[:1], "one column": whole[:, :1],
                 "broadcast": np.broadcast_to(whole[0], whole.shape)}
        for name, view in views.items():
            with self.subTest(name):
                self.assert_same(whorl.render(COPY, image=view), view)

    def test_grey_and_rgb_become_rgba(self):
        rgb, grey = noise(5, 7, 3), noise(5, 7)
        greys = np.dstack([grey] * 3)
        for given, want in ((rgb, opaque(rgb)), (rgb[1:, 2:], opaque(rgb[1:, 2:])),
                            (rgb[..., ::-1], opaque(rgb[..., ::-1])), (grey, opaque(greys)),
                            (rgb[:1, :1], opaque(rgb[:1, :1])), (grey[..., None], opaque(greys)),
                            (np.dstack([grey, rgb[..., 0]]), np.dstack([greys, rgb[..., 0]])),
                            (grey > 99, opaque((greys > 99).astype(np.uint8) * 255))):
            with self.subTest(shape=given.shape, dtype=given.dtype):
                self.assert_same(whorl.render(COPY, image=given), want)

    def test_floats_pass_through_unclamped(self):
        floats = noise(5, 7, 4, dtype=np.float32)
        for given in floats, floats.astype(float), floats.astype(">f4"), floats.tolist():
            self.assert_same(whorl.render(COPY, image=given, dtype=np.float32), floats)

    def test_sixteen_bits_are_read_as_from_a_file(self):
        words = noise(5, 7, dtype=np.uint16)
        Image.fromarray(words).save("deep.png")
        want = whorl.render(COPY, image="deep.png", dtype=float)
        self.assert_close(want[..., 0], words / 65535, 1e-7)
        with Image.open("deep.png") as image:
            for given in words, words.astype(">u2"), image:
                self.assert_same(whorl.render(COPY, image=given, dtype=float), want)

    def test_pillows_images_of_every_mode(self):
        for mode in "RGBA", "RGB", "L", "LA", "P", "1", "CMYK":
            with self.subTest(mode):
                image = Image.fromarray(noise(5, 7, 4)).convert(mode)
                self.assert_same(whorl.render(COPY, image=image), np.array(image.convert("RGBA")))

    def test_an_array_is_sampled_as_its_file_is(self):
        """Hosts differ in mipmaps, wrapping, premultiplying and how they fill hidden colours."""
        pixels = noise(16, 16, 4)
        pixels[4:9, :, 3] = 0
        Image.fromarray(pixels).save("in.png")
        shaders = {
            "toy.frag": "void mainImage(out vec4 c, vec2 p) { c = texture(iChannel0, p / 5.3); }",
            "godot.gdshader": "shader_type canvas_item;\n"
                              "void fragment() { COLOR = texture(TEXTURE, UV * 0.7); }",
            "cube.frag": "uniform samplerCube sky;\nvoid main() {"
                         " gl_FragColor = textureCube(sky, gl_FragCoord.xyz - 4.); }"}
        for name, text in shaders.items():
            with self.subTest(name):
                self.write(name, text)
                words, given = ("--image", "in.png"), {"image": pixels}
                if name == "cube.frag":
                    words, given = ("--texture", "sky=in.png"), {"textures": {"sky": pixels}}
                want = self.command_still(name, "--size", "9x9", *words)
                self.assert_same(whorl.render(name, size=(9, 9), **given), want)
                blank = {"image": 0 * pixels} if "image" in given else {
                    "textures": {"sky": 0 * pixels}}
                self.assert_same(whorl.Renderer(name, size=(9, 9), **blank).render(**given), want)
        want = self.command_still("toy.frag", "--image", "in.png,nearest,mirror")
        for source in pixels, Path("in.png"):
            texture = whorl.Texture(source, "nearest", "mirror")
            self.assert_same(whorl.render("toy.frag", image=texture), want)

    def test_what_is_no_picture_is_refused(self):
        for given, reason in ((np.zeros((4, 4, 5), "u1"), "(4, 4, 5)"), (np.zeros(4), "(4,)"),
                              (np.zeros((0, 4, 4), "u1"), "(0, 4, 4)"), (object(), "a object"),
                              (np.zeros((4, 4), int), "int64"), (np.zeros((2, 4, 4, 4)), "(2, 4"),
                              (whorl.Texture(noise(2, 2), "nearst"), "nearst")):
            with self.subTest(reason):
                self.assertIn(reason, str(self.refusal(whorl.render, COPY, image=given)))
        self.assertEqual(self.refusal(whorl.render, COPY, image=noise(1, 40000)).code, "limit")


class ArraysOut(PackageTest):
    def test_out_is_drawn_into_and_nothing_around_it(self):
        pixels = noise(5, 7, 4)
        renderer = whorl.Renderer(COPY, image=pixels)
        for draw in renderer.render, lambda out: whorl.render(COPY, image=pixels, out=out):
            for rows in slice(1, 6), slice(5, 0, -1):
                canvas, want = np.full((2, 8, 10, 4), 7, np.uint8)
                want[rows, 2:9] = pixels
                self.assertTrue(np.shares_memory(draw(out=canvas[rows, 2:9]), canvas))
                self.assert_same(canvas, want)
            flat = bytearray(pixels.size)
            self.assert_same(draw(out=flat), pixels)
            self.assertEqual(flat, pixels.tobytes())

    def test_a_part_of_the_frame(self):
        pixels = noise(5, 7, 4)
        part = whorl.Renderer(COPY, image=pixels).render(out=np.empty((2, 3, 4), "u1"),
                                                         origin=(4, 1))
        self.assert_same(part, pixels[1:3, 4:7])

    def test_an_unfit_out_is_refused_and_left_alone(self):
        renderer = whorl.Renderer(COPY, image=noise(5, 7, 4))
        for out in (np.zeros((7, 5, 4), "u1"), np.zeros((5, 7, 3), "u1"), np.zeros((5, 7, 4)),
                    np.zeros((5, 14, 4), "u1")[:, ::2], bytes(140), bytearray(139), [0] * 140):
            for error in (self.refusal(renderer.render, out=out),
                          self.refusal(whorl.render, COPY, image=noise(5, 7, 4), out=out)):
                self.assertEqual(error.code, "invalid_option")
            self.assertFalse(np.any(np.array(list(out))))

    def test_python_copies_no_pixels(self):
        for dtype in np.uint8, np.float32:
            pixels = noise(256, 256, 4, dtype=dtype)
            out = np.empty_like(pixels)
            tracemalloc.start()
            whorl.render(COPY, image=pixels, out=out)
            whorl.Renderer(COPY, image=pixels, dtype=dtype).render(image=pixels[::-1], out=out)
            most = tracemalloc.get_traced_memory()[1]
            tracemalloc.stop()
            self.assertLess(most, pixels.nbytes / 2)
            self.assert_same(out, pixels[::-1])

    def test_a_picture_acts_as_an_array_and_shows_as_a_png(self):
        pixels = noise(5, 7, 4)
        picture = whorl.render(COPY, image=pixels)
        self.assertIsInstance(picture.mean(), float)
        self.assertIs(type(picture.max()), np.uint8)
        self.assert_same(pickle.loads(pickle.dumps(picture)), pixels)
        for shown, want in (picture, pixels), (picture[::-1, 1:] // 2, pixels[::-1, 1:] // 2):
            self.assert_same(support.picture(io.BytesIO(shown._repr_png_())), want)
        floats = whorl.render(COPY, image=pixels, dtype=float)
        self.assert_same(support.picture(io.BytesIO(floats._repr_png_())), pixels)
        for not_a_picture in picture[0], picture[:0], picture == 0:
            self.assertIsNone(not_a_picture._repr_png_())

"""Scenes, against the same pictures worked out here."""

import json
from pathlib import Path

import numpy as np
from PIL import Image
from support import WhorlTest, ffmpeg, picture, shader

RED, GREEN, BLUE, CLEAR = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [0, 0, 0, 0]


def layer(*lines, kind="layer", **keys):
    pairs = (f"{key} = {json.dumps(value)}" for key, value in keys.items())
    return "\n".join([f"[[{kind}]]", *pairs, *lines, ""])


def paint(color, **keys):
    return layer(f"set.paint = {json.dumps(color)}", shader="flat.frag", **keys)


class Scenes(WhorlTest):
    def setUp(self):
        super().setUp()
        self.write("flat.frag", shader("paint", "uniform vec4 paint;"))
        self.write("ramp.frag", shader("vec4(uv, 0., 1.)"))
        self.write("invert.frag", shader("vec4(1. - texture2D(image, uv).rgb, 1.)",
                                         "uniform sampler2D image;"))

    def scene(self, text, *words, **options):
        return self.raw_frames(self.write("scene.toml", text), *words, **options)

    def test_blend_modes_follow_the_compositing_formulas(self):
        back, front = np.array([.2, .4, .8, .6]), np.array([.6, .8, .2, .8])
        (cb, ab), (cs, alpha) = (back[:3], back[3]), (front[:3], front[3] * .5)
        union = alpha + ab - alpha * ab

        def mixed(both):
            color = cs * alpha * (1 - ab) + cb * ab * (1 - alpha) + both * alpha * ab
            return [*color / union, union]

        replaced = (ab + front[3]) / 2
        wanted = {"normal": mixed(cs), "multiply": mixed(cs * cb),
                  "screen": mixed(cs + cb - cs * cb), "add": [*(cs * alpha + cb * ab), 1],
                  "replace": [*(cb * ab + cs * front[3]) / 2 / replaced, replaced]}
        for blend, color in wanted.items():
            with self.subTest(blend):
                got = self.scene(paint(list(back)) + paint(list(front), blend=blend, opacity=.5))
                self.assert_close(got, np.array(color) * 255, 1)

    def test_layers_in_floats_are_clamped_as_bytes_are(self):
        text = paint("blue") + paint([3, -1, 0, 2], opacity=.5)
        for words in [], ["--aa", 2]:
            self.assert_close(self.scene(text, *words), [127.5, 0, 127.5, 255], 1)

    def test_a_layer_takes_its_rect_for_the_frame(self):
        self.write("where.frag", shader("vec4(u_resolution / 255., u_mouse.x / 255., 1.)",
                                        "uniform vec2 u_mouse;"))
        got = self.scene(layer(shader="where.frag", rect=[.25, .5, .5, .25]), "--mouse", "5,5")[0]
        want = np.zeros((8, 8, 4))
        want[4:6, 2:6] = 4, 2, 3, 255
        self.assert_close(got, want)

    def test_a_rect_may_hang_over_the_edge(self):
        got = self.scene(layer(shader="ramp.frag", rect=[-1, 0, 2, 2]))[0]
        self.assert_close(got, self.raw_frames("ramp.frag", size=(16, 16))[0, :8, 8:])

    def test_a_scaled_sprite_has_no_dark_fringe(self):
        Image.fromarray(np.array([[CLEAR, [255, 200, 0, 255]]], "u1")).save("sprite.png")
        got = self.scene(layer(image="sprite.png"))[0, 0]
        self.assertGreater(len(set(got[:, 3])), 4)
        self.assert_close(got[got[:, 3] > 0, :3], [255, 200, 0])

    def test_nor_has_a_large_one(self):
        stripes = np.resize(np.array([CLEAR, [255, 200, 0, 255]], "u1"), (2050, 2050, 4))
        Image.fromarray(stripes).save("large.png", compress_level=1)
        self.assert_close(self.scene(layer(image="large.png")), [255, 200, 0, 128], 2)

    def test_an_image_sets_the_size_and_keeps_its_pixels(self):
        pixels = np.random.default_rng(1).integers(1, 256, (5, 7, 4), "u1")
        Image.fromarray(pixels).save("noise.png")
        self.render(self.write("scene.toml", layer(image="noise.png")), "-o", "out.png")
        self.assert_close(picture("out.png"), pixels)

    def test_a_shrunken_clip_is_averaged(self):
        lines = np.full((2, 64, 64, 4), 255, "u1")
        lines[:, :, 1::8, :3] = 0
        ffmpeg("-f", "rawvideo", "-pix_fmt", "rgba", "-s", "64x64", "-i", "-", "-c:v", "png",
               "clip.mov", input=lines.tobytes())
        self.assert_close(self.scene(layer(image="clip.mov"))[..., :3], 255 * 7 / 8, 1)

    def test_fits(self):
        Image.fromarray(np.array([[RED, GREEN, GREEN, BLUE]], "u1")).save("wide.png")
        self.assert_close(self.scene(layer(image="wide.png,nearest", fit="cover")), GREEN)
        got = self.scene(layer(image="wide.png,nearest", fit="contain"))[0]
        self.assert_close(got[:, 0], [CLEAR] * 3 + [RED] * 2 + [CLEAR] * 3)

    def test_a_filter_lines_up_with_what_is_below_its_rect(self):
        self.write("invert.fsh", "varying vec2 v_vTexcoord; uniform sampler2D image; void main() {"
                   "gl_FragColor = vec4(1. - texture2D(image, v_vTexcoord).rgb, 1.); }")
        want = self.raw_frames("ramp.frag")[0].copy()
        want[:4, 4:, :3] = 255 - want[:4, 4:, :3]
        for name in "invert.frag", "invert.fsh":
            with self.subTest(name):
                text = layer(shader="ramp.frag") + layer(
                    'textures.image = "@below"', shader=name, rect=[.5, 0, .5, .5])
                self.assert_close(self.scene(text)[0], want, 1)

    def test_filters_stack(self):
        invert = layer('textures.image = "@below"', shader="invert.frag")
        base = paint("blue") + paint("red", rect=[0, 0, .5, 1])
        self.assert_close(self.scene(base + invert + invert), self.scene(base))

    def test_parameters_reach_into_nested_scenes(self):
        self.write("parts/inner.toml", 'background = "blue"\n[parameters]\nlevel = 0.2\n' + layer(
            'set.paint = "level, 0, 0, 1"', name="dot", shader="../flat.frag", rect=[0, 0, .5, 1]))
        text = "[parameters]\ngain = 1 # [0, 2] how bright\n" + layer(
            'set.level = "0.4 * gain"', name="inner", shader="parts/inner.toml",
            rect=[.5, 0, .5, 1])
        self.assert_close(self.scene(text)[0, 0, ::2], [CLEAR, CLEAR, [102, 0, 0, 255], BLUE])
        self.assertEqual(self.scene(text, "--set", "gain=2")[0, 0, 4, 0], 204)
        self.assertEqual(self.scene(text, "--set", "inner.level=gain")[0, 0, 4, 0], 255)
        self.assert_close(self.scene(text, "--set", "inner.dot.paint=lime")[0, 0, 4], GREEN)
        swept = self.scene(text, "--set", "gain=0..2", "--frames", 3)
        self.assert_close(swept[:, 0, 4, 0], [0, 102, 204])
        self.assertIn("how bright", self.whorl("check", "scene.toml", "--json").stdout.decode())

    def test_a_colour_parameter(self):
        text = '[parameters]\ntint = "#ff0000"\n' + paint("tint")
        for value, want in (None, RED), ("blue", BLUE), ("0,1,0", GREEN), ("000000",
                                                                           [0, 0, 0, 255]):
            self.assert_close(self.scene(text, *["--set", f"tint={value}"] * bool(value)), want)

    def test_buffers_are_floats_with_feedback_and_share_common_code(self):
        self.write("common.glsl", "#define READ(c) texelFetch(c, ivec2(xy), 0)")
        self.write("sum.glsl", "void mainImage(out vec4 c, vec2 xy) { c = READ(iChannel0) - 1.; }")
        self.write("show.glsl",
                   "void mainImage(out vec4 c, vec2 xy) { c = -READ(iChannel0).aaaa / 255.; }")
        text = ('common = "common.glsl"\n'
                + layer('textures.iChannel0 = "@sum"', kind="buffer", name="sum", shader="sum.glsl")
                + layer('textures.iChannel0 = "@sum"', shader="show.glsl"))
        self.assert_close(self.scene(text, "--time", 1, "--frames", 2)[:, 0, 0, 0], [31, 32])

    def test_a_buffer_with_a_blend_builds_up(self):
        text = paint([.2, 0, 0, 1], kind="buffer", name="glow", blend="add") + layer(image="@glow")
        self.assert_close(self.scene(text, "--frames", 3)[:, 0, 0, 0], [51, 102, 153])

    def test_a_shader_in_many_layers_is_compiled_once(self):
        def cache_entries(layers):
            self.environment["XDG_CACHE_HOME"] = str(Path(f"cache{layers}").resolve())
            self.scene("".join(paint([1, 0, i / 9, .5]) for i in range(layers)))
            return sum(path.is_file() for path in Path(f"cache{layers}").rglob("*"))

        self.assertEqual(cache_entries(2), cache_entries(5))

    def test_layers_drawn_in_tiles_have_the_bytes_of_whole_ones(self):
        self.write("a.frag", "uniform float time, k; void main() { vec2 p = gl_FragCoord.xy;"
                   " gl_FragColor = vec4(fract(p / k + time), dFdx(p.x * p.y) / 500., .6); }")
        self.write("still.frag",
                   "void main() { gl_FragColor = vec4(gl_FragCoord.xyx / 700., .3); }")
        head = '[[layer]]\nshader = "a.frag"\n'
        layers = "".join(f"{head}set = {{k = {k}}}\n{keys}\n" for k, keys in [
            (7, ""), (11, 'blend = "replace"\nopacity = 0.5'), (13, "rect = [0.2, 0.1, 0.5, 0.7]"),
            (17, 'blend = "multiply"\nend = 0.05')]) + '[[layer]]\nshader = "still.frag"\n'
        self.write("tiled.toml", layers)
        # Only the last pass blends in tiles, and here that is a copy of what is below.
        self.write("copy.frag", "#version 300 es\nuniform sampler2D t; out vec4 c;"
                   " void main() { c = texelFetch(t, ivec2(gl_FragCoord.xy), 0); }")
        self.write("whole.toml", layers + '[[layer]]\nshader = "copy.frag"\nblend = "replace"\n'
                   'textures = {t = "@below"}')
        for words in [], ["--region", "101,33,500,301"]:
            tiled, whole = (self.render(name, "--size", "701x403", "--frames", 3, *words, "-o", "-")
                            for name in ("tiled.toml", "whole.toml"))
            self.assertTrue(tiled.stdout == whole.stdout)

    def test_a_scene_saved_on_windows(self):
        text = "# café\n" + layer(shader="parts\\ramp.frag")
        self.write("parts/ramp.frag", Path("ramp.frag").read_text())
        for encoding in "utf-8-sig", "latin-1":
            Path("SCENE.TOML").write_text(text, encoding=encoding, newline="\r\n")
            self.assert_close(self.raw_frames("SCENE.TOML"), self.raw_frames("ramp.frag"))

    def test_faults_name_their_line(self):
        self.write("broken.frag", "\nvoid main() { nothing; }")
        flat = layer(shader="flat.frag")
        cases = [
            (flat + "opactiy = 1", "scene.toml:3:1", "did you mean 'opacity'"),
            ("sise = [1, 1]\n" + flat, "scene.toml:1:1", "did you mean 'size'"),
            (flat + "set.pain = 1", "scene.toml:3:5", "did you mean 'layer1.paint'"),
            (flat + "set.paint = 'sped, 0, 0, 1'", "scene.toml:3", "'sped'"),
            (flat + "opacity = 'x +'", "scene.toml:3", "'opacity'"),
            (flat + "blend = 'ad'", "scene.toml:3", "did you mean 'add'"),
            (flat + "rect = [0, 0, 640, 480]", "scene.toml:3", "fractions"),
            (flat + "opacity = 50", "scene.toml:3", "from 0 to 1"),
            (flat + "opacity\u00a0= 1", "scene.toml:3", "no-break space"),
            (flat + "opacity = .5", "scene.toml:3", "as in 0.5"),
            (flat + "opacity = 0,5", "scene.toml:3", "takes a point"),
            (flat + "blend = add", "scene.toml:3", "needs quotes"),
            (flat + "blend = \u201cadd\u201d", "scene.toml:3", "plain ones"),
            (flat + "set = { a = 1,\n b = 2 }", "scene.toml:3", "one line"),
            ('[[layer]]\nimage = "art\\Hero.png"', "scene.toml:2", "with /"),
            (flat + "set = [", "scene.toml:3"),
            ("[layer]\nshader = 'flat.frag'", "scene.toml:1", "[[layer]]"),
            ("size = [4, 4]", "at least one [[layer]]"),
            (layer(name="a"), "scene.toml:1", "`shader` or an `image`"),
            (2 * layer(name="a", shader="flat.frag"), "scene.toml:5", "already"),
            (layer(image="gone.png"), "scene.toml:2", "gone.png"),
            (layer(image="@cluods"), "scene.toml:2", "did you mean '@clouds'"),
            (layer(shader="@ripel"), "scene.toml:2", "did you mean '@ripple'"),
            (layer(image="../outside.png"), "scene.toml:2", "--allow"),
            (layer(shader="broken.frag"), "broken.frag:2", "nothing"),
            (layer(shader="scene.toml"), "scene.toml:2", "itself"),
            ("size = [99999, 9]\n" + flat, "scene.toml:1", "limit", "32768"),
            (200 * flat, "limit", "128"),
            ("a." * 20000 + "a = 1", "limit"),
        ]
        for text, *says in cases:
            with self.subTest(says):
                errors = self.render(self.write("scene.toml", text), "-o", "out.png",
                                     status=1).stderr
                for words in says:
                    self.assertIn(words, errors)

    def test_scenes_that_multiply_are_refused(self):
        self.write("0.toml", paint("red"))
        for depth in range(1, 12):
            self.write(f"{depth}.toml", 8 * layer(shader=f"{depth - 1}.toml"))
        self.assertIn("limit", self.render("11.toml", "-o", "out.png", status=1).stderr)

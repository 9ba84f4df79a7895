"""`--backend gpu`: other files' tests again, and what only a GPU can meet. CI uses Mesa."""

import json
import subprocess
from pathlib import Path

import numpy as np
import test_debugger
import test_exports
import test_passes
import test_scenes
from PIL import Image
from support import WHORL, WhorlTest, is_built_with_conda, picture, shader


class Passes(test_passes.Passes):
    backend = "gpu"


class Scenes(test_scenes.Scenes):
    backend = "gpu"
    # These are about messages and the CPU's cache.
    test_a_shader_in_many_layers_is_compiled_once = None
    test_faults_name_their_line = test_scenes_that_multiply_are_refused = None


class Sampling(test_exports.Sampling):
    backend = "gpu"


class Show(test_debugger.Show):
    backend = "gpu"


def toy(body):
    return f"void mainImage(out vec4 c, vec2 xy) {{\n{body}\n}}\n"


class Gpu(WhorlTest):
    backend = "gpu"

    def refusal(self, text, *words):
        return self.render(self.write("a.frag", text), *words, "-o", "a.png", status=1).stderr

    def device(self):
        words = self.write("plain.frag", toy("")), "--size", "8x8", "--frames", 1, "--json"
        return json.loads(self.whorl("bench", *words, "--backend", "gpu").stdout)["device"]

    def test_the_device_is_named_once_and_only_when_asked_for(self):
        words = "render", "@ripple", "--size", "8x8", "-o", "a.png"
        self.assertEqual(self.whorl(*words).stderr, "")
        self.assertEqual(self.whorl(*words, "--backend", "gpu").stderr.count(self.device()), 1)

    def test_without_egl_or_a_driver_the_cpu_still_renders(self):
        self.write("hidden/libEGL.so.1", "")
        for name, value, says in [("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", "no EGL device"),
                                  ("LD_LIBRARY_PATH", "hidden", "needs EGL")]:
            if name == "LD_LIBRARY_PATH" and is_built_with_conda():
                self.skipTest("conda's EGL is found before any that this names")
            self.environment[name] = value
            self.assertRegex(self.refusal(toy("")), f"{says}.*--backend cpu")
            self.whorl("render", "a.frag", "--size", "8x8", "-o", "a.png")

    def test_a_frame_in_many_pieces_and_a_part_of_it(self):
        self.write("a.frag", toy("c.rgb = vec3(ivec3(xy, dFdx(xy.x * xy.x) + dFdy(xy.y * xy.y))"
                                 " % 251) / 255.;"))
        y, x = np.mgrid[600:-1:-1, :2101]
        want = np.stack([x, y, 2 * (x & ~1) + 2 * (y & ~1) + 4], -1) % 251
        self.assert_close(self.raw_frames("a.frag", size=(2101, 601))[0, ..., :3], want)
        self.render("a.frag", "--size", "2101x601", "--region", "3,1,2060,591", "-o", "a.png")
        self.assert_close(picture("a.png")[..., :3], want[1:592, 3:2063])

    def test_a_frame_may_be_wider_than_any_texture(self):
        self.write("a.frag", toy("c.r = float(int(xy.x) / 128) / 255.;"))
        self.assert_close(self.raw_frames("a.frag", size=(32768, 1))[0, 0, :, 0],
                          np.arange(32768) // 128)

    def test_frames_drawn_side_by_side_keep_their_order(self):
        self.write("a.frag", toy("c.r = float(iFrame) / 255.;"))
        self.assert_close(self.raw_frames("a.frag", "--frames", 200)[:, 0, 0, 0], np.arange(200))

    def test_an_endless_loop_is_named_among_those_around_it_and_within_it(self):
        # A turn of the second is so heavy that it meets Whorl's limit before any driver's.
        for step in "sin(x)", "sin(" * 150 + "x" + ")" * 150:
            errors = self.refusal(toy("float x = xy.x;\n"
                                      "for (int i = 0; i <= iFrame + 2; i++)\n"
                                      "  while (x > -2.) {\n"
                                      f"    for (int j = 0; j <= iFrame; j++) x = {step};\n"
                                      "  }\n"
                                      "c = vec4(x);"), "--size", "8x8")
            self.assertRegex(errors, "a.frag:4:.*endless")
            self.assertIn("limit", errors)

    def test_a_long_loop_is_run_whole_or_reported(self):
        self.write("a.frag", toy("float n = 0.;\n"
                                 "for (int i = 0; i < TURNS + int(xy.x); "
                                 "i++) n = mod(n + 1., 256.);\n"
                                 "c.r = n / 255.;"))
        self.assert_close(self.raw_frames("a.frag", "-DTURNS=60000")[0, 0, :, 0],
                          np.arange(96, 104))
        done = subprocess.run([WHORL, "render", "a.frag", "-DTURNS=70000", "--size", "8x1", "-o",
                               "-", "--backend", "gpu"], capture_output=True, env=self.environment)
        if done.returncode == 0:
            self.assertEqual(list(done.stdout[::4]), list(range(112, 120)))
        else:
            self.assertRegex(done.stderr.decode(), "a.frag:3:.*ended this loop early")

    def test_nesting_that_the_driver_would_ignore_is_refused(self):
        if "llvmpipe" not in self.device():
            self.skipTest("only Mesa's software driver has the limit")
        nest = "".join(f"if (xy.x > {i}.) {{ c.r += sin(c.r + c.g) * cos(c.r);" for i in range(85))
        self.assertRegex(self.refusal(toy("c.g = xy.y;" + nest + "}" * 85)), "nesting.*limit")

    def test_the_timeout_stops_a_heavy_frame(self):
        heavy = toy("c.r = xy.x; for (int i = 0; i < 60000 + iFrame; i++) c.r = sin(c.r + xy.y);")
        self.assertIn("timed out", self.refusal(heavy, "--size", "16384x16384", "--timeout", .5))
        self.assertFalse(Path("a.png").exists())

    def test_opengl_es_serves_where_desktop_opengl_is_too_old(self):
        if "llvmpipe" not in self.device():
            self.skipTest("only Mesa can be made to look old")
        self.environment["MESA_GL_VERSION_OVERRIDE"] = "3.3"
        Image.fromarray(np.array([[0, 200]], "u1")).save("a.png")
        self.write("a.frag", shader("texture2D(image, uv)", "uniform sampler2D image;"))
        self.write("b.frag",
                   toy("for (int i = 0; i <= iFrame; i++) c += texture(iChannel0, vec2(.5));"))
        scene = self.write("a.toml", '[[buffer]]\nname = "a"\nshader = "a.frag"\n'
                           'textures.image = "a.png"\n[[layer]]\nshader = "b.frag"\n'
                           'textures.iChannel0 = "@a"\n')
        code = self.whorl("bench", scene, "--backend", "gpu", "--dump", "lowered").stdout
        self.assertIn(b"#version 310 es", code)
        self.assert_close(self.raw_frames(scene, "--aa", 2)[..., :3], 100, 1)
        self.environment["MESA_EXTENSION_OVERRIDE"] = "-GL_OES_texture_float_linear"
        self.assertIn("filters a texture of floats",
                      self.render(scene, "-o", "b.png", status=1).stderr)

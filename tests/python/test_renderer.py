"""The renderer that is kept."""

import json
import os

import numpy as np
from PIL import Image

from package import COPY, PackageTest, noise, whorl


def counter(test):
    """A Shadertoy whose buffer counts frames in red, and has each pixel's height in green."""
    feedback = [{"id": 257, "channel": 0, "ctype": "buffer"}]
    return test.write("count.json", json.dumps({"Shader": {"ver": "0.1", "info": {}, "renderpass": [
        {"type": "buffer", "name": "Buffer A", "inputs": feedback, "outputs": [{"id": 257}],
         "code": "void mainImage(out vec4 c, vec2 p) {"
                 " c = vec4(texelFetch(iChannel0, ivec2(p), 0).r + 1., p.y, -7, 1); }"},
        {"type": "image", "inputs": feedback, "outputs": [],
         "code": "void mainImage(out vec4 c, vec2 p) {"
                 " c = texelFetch(iChannel0, ivec2(p), 0) / 255.; }"}]}}))


class Kept(PackageTest):
    def test_a_knob_needs_no_file_to_be_found_again(self):
        white, grey = Image.new("RGB", (2, 2), "white"), Image.new("RGB", (2, 2), "grey")
        white.save("a.png")
        white.save("a.gif", save_all=True, append_images=[grey], duration=100)
        dimmed = whorl.Text("#define K 0.5\nuniform sampler2D image;\n"
                            "void main() { gl_FragColor = K * texture2D(image, vec2(0.5)); }")
        renderers = [whorl.Renderer(dimmed, image=name) for name in ("a.png", "a.gif")]
        os.remove("a.png")
        os.mkdir("elsewhere")
        os.chdir("elsewhere")
        for renderer in renderers:
            self.assert_close(renderer.render(values={"K": 1}), 255)

    def test_a_rate_as_text_and_an_origin_as_an_array(self):
        renderer = whorl.Renderer("@ripple", size=(8, 8), fps="30000/1001")
        self.assertEqual(renderer.fps, 30000 / 1001)
        part = renderer.render(out=np.empty((2, 2, 4), np.uint8), origin=np.array([1, 1]))
        self.assert_same(part, renderer.render()[1:3, 1:3])
        for fps in "fast", "1/0", 0:
            self.refusal(whorl.Renderer, "@ripple", fps=fps)

    def test_frames_are_the_commands_and_values_stay(self):
        want = self.raw_frames("@ripple", "--set", "color=gold", "--frames", 3, size=(16, 8))
        with whorl.Renderer("@ripple", size=(16, 8)) as renderer:
            self.assertEqual(renderer.size, (16, 8))
            self.assert_same(renderer.render(2 / 30, values={"color": "gold"}), want[2])
            self.assertEqual(self.refusal(renderer.set, {"color": "1,2"}).code, "invalid_value")
            self.assert_same(renderer.render(), want[0])
        self.assertIn("closed", str(self.refusal(renderer.render)))

    def test_pictures_are_replaced_and_outlast_a_change_to_a_knob(self):
        first, second = noise(2, 4, 4, 4)
        shader = whorl.Text("#define SHIFT 0\n" + COPY.text.replace(".xy)", ".xy) ^ SHIFT"))
        given = first.copy()
        renderer = whorl.Renderer(shader, image=given)
        given[:] = 0
        swapped = np.ix_([1, 0, 3, 2], [1, 0, 3, 2])
        self.assert_same(renderer.render(values={"SHIFT": 1}), first[swapped])
        renderer = whorl.Renderer(shader, image=first)
        self.assert_same(renderer.render(image=second), second)
        self.assert_same(renderer.render(values={"SHIFT": 1}), second[swapped])
        self.assertIn("4x4", str(self.refusal(renderer.set, image=first[:2])))
        self.assertIn("use image", str(self.refusal(whorl.Renderer("@ripple").set, image=first)))

    def test_events(self):
        renderer = whorl.Renderer(whorl.Text(
            "void mainImage(out vec4 c, vec2 p) {"
            " c = vec4(floor(iMouse.x), texelFetch(iChannel0, ivec2(32, 0), 0).r, 1, 1); }"),
            size=(8, 8), dtype=np.float32, textures={"iChannel0": "@keyboard"})
        renderer.send([(1, "press", (5, 2)), "2 down space"])
        self.assertEqual([renderer.render(time)[0, 0, :2].tolist() for time in (0, 1, 2)],
                         [[0, 0], [5, 0], [5, 1]])
        renderer.clear_events()
        renderer.set_mouse((3, 3))
        self.assertEqual(renderer.render(3)[0, 0, :2].tolist(), [3, 0])
        error = self.refusal(renderer.send, "1 press\n2 jump")
        self.assertEqual((error.code, error.line), ("invalid_input", 2))

    def test_buffers(self):
        for backend in "cpu", "gpu":
            with self.subTest(backend):
                renderer = whorl.Renderer(counter(self), size=(2, 3), fps=10, backend=backend)
                self.assertEqual(renderer.buffer_names(), [])
                self.assertEqual(renderer.render(0.4)[0, 0, 0], 5)
                self.assertEqual(renderer.buffer_names(), ["Buffer A"])
                self.assertEqual(renderer.buffer("Buffer A")[:, 1].tolist(),
                                 [[5, height, -7, 1] for height in (2.5, 1.5, 0.5)])
                self.assertEqual(renderer.render(0.5)[0, 0, 0], 6)
                self.assertIn("'Buffer A'", str(self.refusal(renderer.buffer, "BufferA")))

    def test_a_scenes_buffers_have_its_names(self):
        self.write("fill.frag", "void main() { gl_FragColor = vec4(9); }")
        self.write("copy.frag", COPY.text)
        self.write("scene.toml", f'fps = 5\n[[buffer]]\nname = "heat"\nshader = "fill.frag"\n'
                                 f'[[layer]]\nshader = "copy.frag"\ntextures.image = "@heat"\n'
                                 f'[[layer]]\nname = "top"\nshader = "{counter(self)}"\n'
                                 f'opacity = 0.5\n')
        renderer = whorl.Renderer("scene.toml", size=(2, 2))
        renderer.render(1)
        self.assertEqual({name: renderer.buffer(name)[0, 0, 0] for name in renderer.buffer_names()},
                         {"heat": 9, "top.Buffer A": 6})

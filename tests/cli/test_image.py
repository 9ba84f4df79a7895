"""Which sampler takes the picture that is filtered, and the size that follows from it."""

from PIL import Image

from support import WhorlTest, picture, shader

RED = (255, 0, 0, 255)


class FilteredPicture(WhorlTest):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (30, 20), RED).save("in.png")
        Image.new("RGB", (64, 64)).save("square.png")
        Image.new("RGB", (8, 1)).save("row.png")

    def filter(self, *samplers):
        declared = "".join(f"uniform sampler2D {name};" for name in samplers)
        color = " + ".join(f"texture2D({name}, uv)" for name in samplers)
        return self.write("a.frag", shader(color, declared))

    def drawn(self, *words):
        self.render(*words, "-o", "out.png")
        return picture("out.png")

    def assert_is_the_picture(self, *words):
        got = self.drawn(*words)
        self.assertEqual(got.shape[:2], (20, 30))
        self.assertEqual(tuple(got[10, 15]), RED)

    def test_image_reaches_a_sampler_of_any_name(self):
        for samplers in ["tex0"], ["noise"], ["u_noise", "t"], ["mask", "uMainTex"]:
            with self.subTest(samplers):
                self.assert_is_the_picture(self.filter(*samplers), "--image", "in.png")

    def test_image_passes_over_a_sampler_that_was_given_a_texture(self):
        self.assert_is_the_picture(self.filter("a", "b"), "--texture", "a=square.png",
                                   "--image", "in.png")

    def test_image_and_a_named_texture_cannot_share_a_sampler(self):
        done = self.render(self.filter("tex"), "--texture", "tex=square.png", "--image", "in.png",
                           "-o", "out.png", status=1)
        self.assertIn("'tex'", done.stderr)

    def test_a_shader_that_reads_no_picture_ignores_it(self):
        for name in self.write("a.frag", shader("vec4(uv, 0., 1.)")), "@portal":
            self.assert_close(self.drawn(name, "--image", "in.png"), self.drawn(name), 0)

    def test_effects_and_scenes_take_it(self):
        self.assert_is_the_picture("@shockwave", "--image", "in.png")
        self.filter("tex")
        for layers in ['shader = "a.frag"',
                       'image = "square.png"\n[[layer]]\nshader = "a.frag"\n'
                       'textures = {tex = "@below"}']:
            scene = self.write("s.toml", f'size = [8, 8]\n[[layer]]\n{layers}\n')
            self.assert_is_the_picture(scene, "--image", "in.png")

    def test_noise_and_palettes_do_not_decide_the_size(self):
        for other, file in [("noise", "square.png"), ("uLUT", "square.png"), ("a", "square.png"),
                            ("a", "row.png"), ("a", "@clouds")]:
            with self.subTest(other=other, file=file):
                got = self.drawn(self.filter(other, "b"), "--texture", f"{other}={file}",
                                 "--texture", "b=in.png")
                self.assertEqual(got.shape[:2], (20, 30))

"""Shaders as they are found: knobs in const and #define, lost channels, and black pictures."""

import json

from PIL import Image

from support import WhorlTest


def toy(declarations, color):
    return f"{declarations}\nvoid mainImage(out vec4 c, vec2 p) {{ c = vec4({color}); }}\n"


class Knobs(WhorlTest):
    def reds(self, name, *settings, frames=1):
        words = [word for setting in settings for word in ("--set", setting)]
        got = self.raw_frames(name, *words, "--frames", frames, "--fps", 1, size=(1, 1))
        return got[:, 0, 0, 0]

    def test_check_lists_numbers_and_vectors_of_them(self):
        self.write("a.frag", toy("""
#define STEPS 64 // [8, 256] along each ray
#define SHIFT (-.5)
#define TWICE (2. * SHIFT)
#define SQUARE(x) 4.
#if 0
#define UNSEEN 1
#endif
const highp vec3 TINT = vec3(1, .5f, 0), GREY = vec3(.5);
const bool SOFT = true;
const float TABLE[1] = float[](1.);""", "1"))
        [verdict] = json.loads(self.whorl("check", "--json", "a.frag").stdout)
        self.assertEqual(
            [(one["name"], one["type"], one["default"]) for one in verdict["parameters"]],
            [("STEPS", "int", "64"), ("SHIFT", "float", "-0.5"), ("TINT", "vec3", "1, 0.5, 0"),
             ("GREY", "vec3", "0.5, 0.5, 0.5"), ("SOFT", "bool", "true")])
        steps = verdict["parameters"][0]
        self.assertEqual((steps["max"], steps["description"], steps["knob"]),
                         (256, "along each ray", True))
        self.assertIn(b"STEPS", self.whorl("check", "a.frag").stdout)

    def test_a_knob_takes_numbers_sweeps_expressions_and_key_frames(self):
        for declared in ("#define A .25", "const float A = .25;",
                         "const float Z = 1., A = .25, Y = 2.; float t[int(Y + Z)];"):
            self.write("a.frag", toy(declared + "\nconst float B = A * 2.;", "B / 2."))
            for value, reds in [("1", [255] * 3), ("0..1", [0, 128, 255]),
                                ("time / 2", [0, 128, 255]), ("1: 0; 2: 1", [0, 0, 255])]:
                with self.subTest(declared, value=value):
                    self.assert_close(self.reds("a.frag", f"A={value}", frames=3), reds, 1)

    def test_a_vector_takes_a_colour(self):
        for declared in "#define TINT vec3(0)", "const vec3 TINT = vec3(0, 0, 0);":
            self.write("a.frag", toy(declared, "TINT, 1"))
            self.assert_close(self.reds("a.frag", "TINT=#804020"), 128)
            self.assert_close(self.reds("a.frag", "TINT=black..red", frames=2), [0, 255])

    def test_a_constant_that_the_language_needs_takes_only_a_plain_number(self):
        for declared in ("const int N = 2; float t[N];", "#define N 2\nfloat t[N];",
                         "#define N 2\n#if N > 3\nfloat t[5];\n#else\nfloat t[2];\n#endif"):
            self.write("a.frag", toy(declared, "float(t.length()) / 255."))
            self.assert_close(self.reds("a.frag", "N=5"), 5)
            errors = self.render("a.frag", "--set", "N=1..5", "-o", "a.png", status=1).stderr
            self.assertRegex(errors, "a.frag:[12].*'N'.*plain number")

    def test_one_knob_can_uncover_another(self):
        self.write("a.frag", toy("#define MODE 0\n#if MODE\nconst float A = 0.;\n#else\n"
                                 "#define A sin(0.)\n#endif", "A"))
        self.assert_close(self.reds("a.frag", "MODE=1", "A=1"), 255)
        errors = self.render("a.frag", "--set", "MOD=1", "-o", "a.png", status=1).stderr
        self.assertIn("did you mean 'MODE'", errors)

    def test_a_saved_shadertoy_is_set_in_every_tab(self):
        tabs = [{"type": "common", "code": "#define A 0.", "inputs": [], "outputs": []},
                {"type": "buffer", "name": "Buffer A", "code": toy("", "A"), "inputs": [],
                 "outputs": [{"id": 257, "channel": 0}]},
                {"type": "image", "code": toy("", "A + texture(iChannel0, p).r"), "outputs": [],
                 "inputs": [{"id": 257, "ctype": "buffer", "channel": 0}]}]
        self.write("a.json", json.dumps({"renderpass": tabs}))
        self.assert_close(self.reds("a.json", "A=0.2"), 102)
        self.assert_close(self.reds("a.json", "A=0..0.2", frames=2), [0, 102])

    def test_each_layer_has_knobs_of_its_own(self):
        self.write("a.frag", toy("const float A = 0.;", "A"))
        layer = '[[layer]]\nshader = "a.frag"\nblend = "add"\n'
        self.write("s.toml", f'[parameters]\nk = 0.4\n{layer}set = {{A = 0.2}}\n'
                   f'{layer}set = {{A = "k"}}\n{layer}')
        self.assert_close(self.reds("s.toml"), 153)
        self.assert_close(self.reds("s.toml", "k=0", "layer1.A=0.4", "layer3.A=0.4"), 204)

    def test_the_debugger_sees_the_knob_as_it_is_set(self):
        self.write("a.frag", "#define A 0.\nvoid mainImage(out vec4 c, vec2 p) {\n"
                   "float v = A * p.x;\nc = vec4(1); }")
        got = self.raw_frames("a.frag", "--show", "v", "--set", "A=0..2", "--frames", 2,
                              size=(1, 1))
        self.assert_close(got[:, 0, 0, 0], [0, 255])
        probe = self.whorl("probe", "a.frag", "--pixel", "0,0", "--set", "A=7")
        self.assertIn(b"v = 3.5", probe.stdout)


class Hints(WhorlTest):
    def test_stand_ins_fill_the_channels_of_a_pasted_shader(self):
        self.write("a.frag", toy(
            "float noise(vec2 p) { return texture(iChannel0, p / 256.).r; }",
            "noise(p), texture(iChannel1, p / 8.).g, texture(iChannel2, vec3(p, 1)).b, 1"))
        errors = self.render("a.frag", "--stand-ins", "--size", "8x8", "-o", "a.png").stderr
        for channel, kind in enumerate(["noise", "a picture", "a landscape"]):
            self.assertIn(f"iChannel{channel} reads {kind}", errors)
        self.assertNotRegex(errors, "iChannel3|warning")
        got = self.raw_frames("a.frag", "--stand-ins")
        self.assertGreater(got[..., :3].std((0, 1, 2)).min(), 0)
        Image.new("RGB", (2, 2), "lime").save("b.png")
        got = self.raw_frames("a.frag", "--stand-ins", "--texture", "iChannel1=b.png")
        self.assert_close(got[..., 1], 255)

    def test_nans_name_the_debugger_even_in_bytes_and_layers(self):
        self.write("a.frag", toy("", "sqrt(p.x - iTime), 1, 1, 1"))
        self.write("s.toml", '[[layer]]\nimage = "@checker"\n[[layer]]\nshader = "a.frag"\n'
                   "opacity = 0.5")
        for name in "a.frag", "s.toml":
            words = [name, "--size", "9x9", "--fps", 1, "-o", "-", "--frames"]
            self.assertNotIn("NaN", self.render(*words, 1).stderr)
            self.assertRegex(self.render(*words, 3).stderr, "NaN.*at 1 s.*--show @nan")

    def test_a_black_picture_names_the_debugger(self):
        for color, frames, hinted in [("0", 2, True), ("iTime * 9.", 2, False),
                                      ("p.x > 7. && p.y > 7.", 1, False)]:
            errors = self.render(self.write("a.frag", toy("", color)), "--size", "8x8", "--strict",
                                 "--frames", frames, "-o", "-").stderr
            self.assertEqual("whorl probe" in errors, hinted, errors)

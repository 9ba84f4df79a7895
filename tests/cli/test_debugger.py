"""`whorl probe` and `whorl render --show`."""

import json

import numpy as np

from support import ROOT, WhorlTest

SIZE = (8, 8)
WHIRLPOOL = ROOT / "examples/tutorial/whirlpool-4-fade.fsh"

WALK = """\
struct Hit { float depth; ivec2 cell; };
float twice(float x, out float half_x) {
  half_x = x / 2.0;
  return 2.0 * x;
}
void mainImage(out vec4 color, vec2 xy) {
  float sum = 0.0, part;
  for (int i = 0; i < 100; i++) {
    if (float(i) > xy.x) break;
    sum += twice(float(i), part);
  }
  Hit hits[2];
  hits[int(xy.y) % 2] = Hit(sum / 64.0, ivec2(xy));
  float slope = dFdx(xy.x * xy.x);
  color = vec4(0.0, 0.0, 0.0, 1.0);
  color.rg = vec2(sum / 64.0,
                  fract(slope / 16.0));
}
"""


def toy(body, before=""):
    """The body is on line 2."""
    return f"{before} void mainImage(out vec4 color, vec2 xy) {{ color = vec4(1.0);\n{body}\n}}\n"


def values(report, line):
    return {value["name"]: value["numbers"] for one in report["lines"] if one["line"] == line
            for value in one["values"]}


def repeats(report, line):
    return [(repeat["count"], repeat["reported"]) for one in report["lines"] if one["line"] == line
            for repeat in one["repeats"]]


class DebuggerTest(WhorlTest):
    def probe(self, name, pixel, *words, size=SIZE):
        done = self.whorl("probe", name, "--pixel", "{},{}".format(*pixel), "--size",
                          "{}x{}".format(*size), "--json", "--strict", *words)
        return json.loads(done.stdout)

    def show(self, name, what, *words, size=SIZE):
        return self.raw_frames(name, "--show", what, *words, size=size)[0]

    def counter(self):
        """A saved Shadertoy whose buffer counts frames."""
        def tab(kind, name, code, outputs):
            return {"type": kind, "name": name, "code": code, "outputs": outputs,
                    "inputs": [{"id": 257, "ctype": "buffer", "channel": 0}]}
        read = "texelFetch(iChannel0, ivec2(xy), 0).r"
        saved = {"ver": "0.1", "info": {}, "renderpass": [
            tab("image", "Image", toy(f"float seen = {read}; color.r = seen / 255.0;"), []),
            tab("buffer", "Buffer A", toy(f"float before = {read}; color.r = before + 1.0;"),
                [{"id": 257, "channel": 0}])]}
        return self.write("toy.json", json.dumps({"Shader": saved}))

    def scene(self):
        self.write("back.frag", toy("float shade = 0.2; color.rgb = vec3(shade);"))
        self.write("front.frag", toy("float across = xy.x / iResolution.x; color.g = across;"))
        return self.write("scene.toml", '[[layer]]\nname = "back"\nshader = "back.frag"\n'
                          '[[layer]]\nname = "front"\nshader = "front.frag"\n'
                          'rect = [0.5, 0.5, 0.5, 0.5]\nopacity = 0.5\n')


class Probe(DebuggerTest):
    def test_values_follow_calls_loops_structs_and_derivatives(self):
        report = self.probe(self.write("walk.frag", WALK), (3, 2))
        self.assertEqual(values(report, 6), {"xy": [3.5, 5.5]})
        self.assertEqual(repeats(report, 8), [(5, 5)])
        self.assertEqual(values(report, 9), {"condition": [1]})
        self.assertEqual(values(report, 10), {"twice()": [6], "part": [1.5], "sum": [12]})
        self.assertEqual(repeats(report, 2), [(4, 4)])
        self.assertEqual((values(report, 2), values(report, 4)), ({"x": [3]}, {"return": [6]}))
        self.assertEqual(values(report, 13), {"hits[1]": [12 / 64, 3, 5]})
        self.assertEqual(values(report, 14), {"dFdx(12.25)": [6], "slope": [6]})
        self.assertEqual(values(report, 16), {"color": [12 / 64, 6 / 16, 0, 1]})
        self.assertEqual(report["color"], [12 / 64, 6 / 16, 0, 1])
        self.assertEqual(report["findings"], [])

    def test_text_has_the_source_with_names_and_types(self):
        text = self.whorl("probe", self.write("walk.frag", WALK), "--pixel", "3,2", "--size",
                          "8x8").stdout.decode()
        for part in ("10 |     sum += twice(float(i), part);", "float sum = 12  (turn 4)",
                     "5 turns, showing turn 5", "Hit hits[1] = {depth: 0.1875, cell: (3, 5)}",
                     "rendered  48, 96, 0, 255"):
            self.assertIn(part, text)

    def test_any_turn_or_call_on_request(self):
        self.write("walk.frag", WALK)
        report = self.probe("walk.frag", (3, 2), "--turn", "8=3")
        self.assertEqual(repeats(report, 8), [(5, 3)])
        self.assertEqual((values(report, 10)["sum"], values(report, 2)), ([6], {"x": [2]}))
        report = self.probe("walk.frag", (3, 2), "--call", "twice=2")
        self.assertEqual((values(report, 10)["sum"], values(report, 2)), ([2], {"x": [1]}))

    def test_turns_of_nested_loops_and_returns_from_them(self):
        self.write("nest.frag", "float find(float limit) {\n"
                   "for (int i = 0; i < 9; i++) {\n"
                   "int j = 0; do {\n"
                   "float n = float(10 * i + j);\n"
                   "if (n > limit) return n;\n"
                   "} while (++j < 4); } return 0.0; }\n" + toy("color.r = find(20.0 + xy.x);"))
        report = self.probe("nest.frag", (1, 0))
        self.assertEqual((repeats(report, 2), repeats(report, 6)), ([(3, 3)], [(3, 3)]))
        self.assertEqual(values(report, 8)["find()"], [22])
        for turns, n in ((["2=2"], 13), (["6=2"], 1), (["2=2", "6=3"], 12)):
            words = [word for turn in turns for word in ("--turn", turn)]
            self.assertEqual(values(self.probe("nest.frag", (1, 0), *words), 4), {"n": [n]})

    def test_the_colour_is_the_render_s(self):
        size = (33, 19)
        for name in (WHIRLPOOL, "@portal", ROOT / "examples/tutorial/sphere-3-highlights.frag"):
            frame = self.raw_frames(name, "--time", 1.3, size=size)[0]
            for x, y in ((0, 0), (16, 9), (21, 12), (11, 6)):
                with self.subTest(name, x=x, y=y):
                    report = self.probe(name, (x, y), "--time", 1.3, size=size)
                    self.assertEqual(report["rendered"], list(frame[y, x]))
                    color = np.clip(report["color"] or [0] * 4, 0, 1)
                    self.assertEqual(list(np.rint(color * 255)), report["rendered"])

    def test_inputs_textures_and_discard(self):
        report = self.probe(WHIRLPOOL, (0, 0), "--set", "threshold=0.25")
        inputs = {value["name"]: value["numbers"] for value in report["inputs"]}
        self.assertEqual(inputs["threshold"], [0.25])
        self.assertEqual(values(report, 3), {"v_vTexcoord": [1 / 16, 1 / 16]})
        (lookup, texel), (_, noise) = values(report, 13).items()
        self.assertRegex(lookup, r"^texture\(clouds, \(")
        self.assertEqual(texel[:1], noise)
        self.assertEqual(values(report, 14), {"condition": [1], "discard": []})
        self.assertEqual((values(report, 15), report["color"]), ({}, None))

    def test_findings(self):
        cases = [
            ("color.r = pow(-xy.x, 1.5);", ["undefined pow(-0.5, 1.5): the base is negative",
                                            "nan pow(-0.5, 1.5) = NaN"]),
            ("float z = 1.0 / (xy.x - 0.5); color.r = z - z + z;",
             ["infinity 1 / 0 = inf", "nan inf - inf = NaN"]),
            ("float unset; color.r = unset;", ["undefined 'unset' is read before it is set"]),
            ("vec3 v; v.xy = xy; color.rg = v.xy; color.b = v.z;", ["undefined part of 'v'"]),
            ("float v; give(v); color.r = v;", []),
            ("float v; if (xy.x > 1.0 && v < 2.0) color.r = 0.0;", []),
            ("float v; add(v); color.r = v;", ["undefined 'x' is read before it is set"]),
            ("float v, w = modf(xy.x, v); color.r = v;", []),
            ("float a[2] = float[](1.0, 2.0); color.r = a[int(xy.y)];",
             ["undefined a[7]: the index is outside 0 to 1"]),
            ("color.r = float(int(-xy.y) % 2);", ["undefined -7 % 2: an operand is negative"]),
            ("color.r = smoothstep(1.0, 0.0, xy.x);", ["undefined smoothstep(1, 0, 0.5)"]),
            ("if (xy.x < 1.0) color.r = dFdx(xy.x);", ["undefined dFdx(0.5): a neighbouring"]),
            ("color.r = maybe(xy.x);", ["undefined 'maybe' ends without a return"]),
        ]
        helpers = ("void give(out float x) { x = 1.0; } void add(inout float x) { x += 1.0; }"
                   "float maybe(float x) { if (x > 1.0) return x; }")
        for body, wanted in cases:
            with self.subTest(body):
                findings = self.probe(self.write("a.frag", toy(body, helpers)), (0, 0))["findings"]
                texts = [f"{finding['kind']} {finding['message']}" for finding in findings]
                self.assertEqual([text[:len(start)] for text, start in zip(texts, wanted)], wanted)
                self.assertEqual(len(texts), len(wanted), texts)
                for finding in findings:
                    in_helper = "'x'" in finding["message"] or "'maybe'" in finding["message"]
                    self.assertEqual(finding["line"], 1 if in_helper else 2)

    def test_a_buffer_with_feedback(self):
        report = self.probe(self.counter(), (1, 1), "--time", 0.2, "--pass", "Buffer A")
        self.assertEqual((values(report, 2)["before"], report["color"][0]), ([6], 7))
        self.assertEqual((report["rendered"][0], report["passes"]), (7, ["Buffer A", "Image"]))

    def test_a_vertex_shader_at_the_nearest_corner(self):
        self.write("lean.gdshader", "shader_type canvas_item; uniform float lean = 0.25;\n"
                                    "void vertex() { float shift = lean * UV.y + UV.x;\n"
                                    "  VERTEX.x += shift; }")
        self.write("lean.toml", '[[layer]]\nname = "tree"\nshader = "lean.gdshader"\n')
        for pixel, shift in ((1, 1), 0), ((6, 1), 1), ((1, 6), 0.25):
            report = self.probe("lean.gdshader", pixel, "--pass", "vertex")
            self.assertEqual(values(report, 2)["shift"], [shift])
        self.assertEqual(report["color"], [-0.9375, -1, 0, 1])
        self.assertEqual(report["passes"], ["fragment", "vertex"])
        report = self.probe("lean.toml", (6, 6), "--pass", "tree.vertex")
        self.assertEqual(values(report, 2)["shift"], [1.25])

    def test_layers(self):
        frame = self.raw_frames(self.scene())[0]
        report = self.probe("scene.toml", (5, 6))
        self.assertEqual((report["pass"], values(report, 1)["xy"]), ("front", [1.5, 1.5]))
        self.assertEqual(report["rendered"], list(frame[6, 5]))
        self.assertEqual(self.probe("scene.toml", (1, 6))["pass"], "back")
        self.assertEqual(self.probe("scene.toml", (5, 6), "--pass", "back")["pass"], "back")

    def test_refusals(self):
        self.write("walk.frag", WALK)
        for words, message in [
                (["walk.frag", "--pixel", "8,0"], "outside the frame, which is 8x8"),
                (["walk.frag", "--pixel", "0,0", "--turn", "7=1"], "no 'for' or 'while' on line 7"),
                (["walk.frag", "--pixel", "0,0", "--turn", "8=9"], "turn 9 does not come"),
                (["walk.frag", "--pixel", "0,0", "--call", "thrice=1"], "no function 'thrice'"),
                ([self.scene(), "--pixel", "0,0", "--pass", "front"], "outside 'front'"),
                (["scene.toml", "--pixel", "0,0", "--pass", "top"], "back, front")]:
            with self.subTest(words):
                self.assertIn(message,
                              self.whorl("probe", *words, "--size", "8x8", status=1).stderr)
        self.whorl("probe", "walk.frag", status=2)


class Show(DebuggerTest):
    def test_a_value_is_drawn_as_an_edited_shader_would_draw_it(self):
        source = WHIRLPOOL.read_text()
        for what, color in [("r", "vec3(r)"), ("12", "vec3(turn)"), ("p", "p, 0.0"),
                            ("noise", "vec3(noise)"), ("p.y", "vec3(p.y)"), ("r@13", "vec3(r)"),
                            ("v_vTexcoord", "v_vTexcoord, 0.0"), ("threshold", "vec3(threshold)")]:
            with self.subTest(what):
                start = source[:source.index("  if (noise")]
                self.write("edited.fsh", f"{start} gl_FragColor = vec4({color}, 1.0); }}")
                self.assert_close(self.show(WHIRLPOOL, what), self.raw_frames("edited.fsh")[0])

    def test_lines_ranges_and_parts(self):
        self.write("walk.frag", WALK)
        x = np.arange(8)
        for what, wanted in [("sum", x * (x + 1)), ("sum@7", 0 * x), ("sum@14", x * (x + 1)),
                             ("walk.frag:4", 2 * x), ("i", x + 1), ("x", x),
                             ("hits[1].cell.x", x), ("9", 0 * x + 1)]:
            with self.subTest(what):
                row = self.show("walk.frag", what, "--range", "0,255")[0]
                self.assert_close(row, np.stack([wanted] * 3 + [0 * x + 255], 1))
        self.assert_close(self.show("walk.frag", "x", "--range", "-255,255")[0, 1, 0], 128)
        self.assert_close(self.show("walk.frag", "16"), self.raw_frames("walk.frag")[0])

    def test_nothing_after_a_discard_counts_even_for_a_helper(self):
        self.write("a.frag", toy("float v = 0.2; if (xy.x < 1.0) discard; v = dFdx(xy.x);"))
        self.assert_close(self.show("a.frag", "v")[0, :2], [[51, 51, 51, 255], [255] * 4])

    def test_nan_marks_the_bad_pixels(self):
        self.write("a.frag", toy("float v = sqrt(xy.x - 1.0) / (xy.x - 2.5);"))
        self.assert_close(self.show("a.frag", "@nan")[0, :4, :3],
                          [[255, 0, 255], [128] * 3, [0, 255, 255], [128] * 3])

    def test_cost_rises_with_work_and_has_a_scale(self):
        done = self.render(self.write("walk.frag", WALK), "--show", "@cost", "--size", "8x8",
                           "-o", "-")
        self.assertRegex(done.stderr, r"black 0, blue \d+, red \d+, yellow \d+, white [1-9]\d+")
        self.assert_close(np.frombuffer(done.stdout, "u1").reshape(8, 8, 4)[:, 7], 255)
        blue = self.show("walk.frag", "@cost", "--range", "0,1000")[0, :, 2].astype(int)
        self.assertGreater(np.diff(blue).min(), 0)

    def test_a_buffer_s_value_leaves_its_feedback_alone(self):
        for what in ("before", "before@Buffer A:2"):
            frames = self.raw_frames(self.counter(), "--show", what, "--range", "0,255",
                                     "--frames", 3, "--time", 0.1)
            self.assert_close(frames[:, 0, 0], [[n, n, n, 255] for n in (3, 4, 5)])

    def test_an_exr_holds_a_buffer_s_value_unclamped(self):
        self.write("a.frag", "uniform float time; void main() {\n"
                   "  vec3 v = vec3(-2.5, 0.25, 300.) + time;\n  gl_FragColor = vec4(v, 1.); }")
        self.write("b.frag", "uniform sampler2D a; void main() {\n"
                   "  gl_FragColor = texture2D(a, vec2(.5)); }")
        self.write("s.toml", '[[buffer]]\nname = "a"\nshader = "a.frag"\n'
                   '[[layer]]\nshader = "b.frag"\ntextures = {a = "@a"}')
        self.render("s.toml", "--show", "v", "--size", "16x16", "-o", "v.exr")
        self.write("c.frag", "uniform sampler2D a; void main() {\n"
                   "  gl_FragColor = texture2D(a, vec2(.5)) * vec4(-.1, 1., .001, 1.); }")
        self.assert_close(self.raw_frames("c.frag", "--image", "v.exr"), [64, 64, 77, 255], 1)

    def test_a_layer_s_value_lies_in_its_place(self):
        frame = self.show(self.scene(), "across")
        self.assert_close(frame[6, :, 0], [51] * 4 + [32, 96, 159, 223])
        self.assert_close(self.show("scene.toml", "color.r", "--pass", "back"), [51, 51, 51, 255])

    def test_refusals(self):
        self.write("walk.frag", WALK)
        self.write("two.frag", toy("color.r = f(xy.x) + g(xy.y);",
                                   "float f(float t) { return t; } float g(float t) { return t; }"))
        for name, what, message in [
                ("walk.frag", "slop", "'slope'?); the names are: color, half_x, hits, i, part,"),
                ("walk.frag", "5", "no code runs on line 5"), ("walk.frag", "hits", "is a Hit[2]"),
                ("walk.frag", "xy.z", "a vec2 has no '.z'"), ("walk.frag", "sum@3", "no value at"),
                ("walk.frag", "@time", "@cost and @nan"), ("two.frag", "t", "t@1 in f, t@1 in g")]:
            with self.subTest(what):
                self.assertIn(message,
                              self.render(name, "--show", what, "-o", "a.png", status=1).stderr)
        self.render("walk.frag", "--range", "0,2", "-o", "a.png", status=2)
        self.render("walk.frag", "--show", "sum", "--range", "1,1", "-o", "a.png", status=2)

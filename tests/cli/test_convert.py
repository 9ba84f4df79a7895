"""`whorl convert`: the result draws Whorl's picture in LÖVE and Chromium, and is legal."""

import os
import re
import subprocess
import sys
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

from support import ROOT, WhorlTest, needs, picture, shader

sys.path.append(str(ROOT / "scripts"))
from engine_players import FPS, Engine, Frame  # noqa: E402

SIZE = (64, 36)

# Much that one target or another forbids.
AWKWARD = """// Free to use under the MIT licence.
#define TURNS 3.0 // how often it winds
struct Ring { float radius; vec3 tint; };
float total;
float began = iTime;
const float weights[] = float[](0.2, 0.5, 0.3);
mat2 spin(float a) { return mat2(cos(a + vec4(0, 11, 33, 0))); }
float add(float x) { total += x; return total; }
vec2 add(vec2 x) { return x + total; }
void mainImage(out vec4 color, vec2 at) {
  vec2 sample = (at / iResolution.xy - 0.5) * spin(began);
  Ring ring = Ring(0.3, vec3(1, 0.5, 0.2));
  float step, last;
  for (int i = 0, j = 2; i < 3; i++, j--) step += (last = weights[j]) * add(0.1);
  switch (int(at.x) / 8 % 3) {
    case 0: step *= 2.0; break; case 1: step += 0.1; default: step *= TURNS; }
  color.rg += mat3x2(1, 0, 0, 1, 0.5, 0.5) * vec3(add(sample), step) * 0.5;
  color.b = float((int(at.y) >> 2) & 3) * 0.2 + pow(sample.x, 2.0) + 9.0 * dFdy(sample.y);
  if (length(sample) > ring.radius) return;
  color.rgb *= (add(last), ring.tint) * inverse(mat3(1.25));
}
"""

TRAIL = """void mainImage(out vec4 color, vec2 at) {
  color = texture(iChannel0, (at - vec2(1, 0.5)) / iResolution.xy) * 0.95;
  if (distance(at, vec2(10.0 + float(iFrame), 8)) < 5.0) color = vec4(3, 1, iTime, -2);
}"""

VIEW = """void mainImage(out vec4 color, vec2 at) {
  vec4 state = texelFetch(iChannel0, ivec2(at), 0) + texelFetch(iChannel1, ivec2(9, 0), 1);
  color = vec4(state.r / 3.0, -state.a / 2.0, state.b, 1) + 0.5 * texture(iChannel1, at / 40.0);
}"""

SCENE = """[parameters]
shade = 0.8 # [0, 1] how bright it is
[[buffer]]
name = "state"
shader = "trail.frag"
textures.iChannel0 = "@state,linear"
[[layer]]
shader = "view.frag"
textures = { iChannel0 = "@state", iChannel1 = "slope.png,linear,repeat" }
[[layer]]
shader = "patch.frag"
rect = [0.5, 0.25, 0.25, 0.5]
opacity = "0: 0; 1 ease-out: 1"
set.level = "shade * (1 - time / 2)"
"""

# Each frame's pointer and left arrow key stay in a column of their own.
DIARY = """vec4 input_now(vec2 at) {
  vec3 key = vec3(0);
  for (int row = 0; row < 3; row++) key[row] = texelFetch(iChannel1, ivec2(37, row), 0).r;
  return vec4(at.y < 12.0 ? key : (at.y < 24.0 ? iMouse.xyz : iMouse.wzw) / 128.0 + 0.5, 1);
}
void mainImage(out vec4 color, vec2 at) {
  color = int(at.x) / 4 == iFrame ? input_now(at) : texelFetch(iChannel0, ivec2(at), 0);
}"""

DIARY_SCENE = """[[buffer]]
name = "diary"
shader = "diary.frag"
textures = { iChannel0 = "@diary", iChannel1 = "@keyboard" }
[[layer]]
shader = "diary.frag"
textures = { iChannel0 = "@diary", iChannel1 = "@keyboard" }
"""

# Frames 0 to 15, and the same as a script of events.
FRAMES = [*[Frame()] * 2, Frame(9, 5), *[Frame(40, 10, True)] * 2, Frame(50, 30, True, True),
          Frame(50, 30, False, True), *[Frame(20, 20)] * 7, Frame(20, 20, False, True),
          Frame(30, 8, True, True)]
EVENTS = {2: "move 9,5", 3: "press 40,10", 5: "move 50,30\n{} down left", 6: "release",
          7: "move 20,20\n{} up left", 14: "down left", 15: "press 30,8"}

LEVELS = """uniform samplerCube sky; uniform highp sampler3D fog;
void mainImage(out vec4 color, vec2 at) {
  vec2 uv = at / iResolution.xy;
  vec3 ray = vec3(cos(7.0 * uv.x), 8.0 * uv.y - 7.0, sin(7.0 * uv.x));
  if (uv.y < 0.25) color = textureLod(iChannel0, uv * vec2(3, 4), 7.0 * uv.x);
  else if (uv.y < 0.375) color = texelFetch(iChannel0, ivec2(at) % 5, int(at.x) / 10);
  else if (uv.y < 0.5) color = texture(iChannel0, 4.0 * uv, -1.0);
  else if (uv.y < 0.625) color = textureLod(fog, ray * 0.3, mod(at.x, 4.0) * 0.7);
  else color = textureLod(sky, ray, mod(at.x, 5.0));
  color.a = 1.0;
}"""

LEVELS_SCENE = """[[buffer]]
name = "rings"
shader = "rings.frag"
[[layer]]
shader = "levels.frag"
textures.iChannel0 = "@rings,mipmap,repeat"
textures.sky = "sky.png,mipmap"
textures.fog = "sky.png,mipmap,repeat"
"""


class ConvertTest(WhorlTest):
    def setUp(self):
        super().setUp()
        self.write("awkward.frag", AWKWARD)
        self.write("trail.frag", TRAIL)
        self.write("view.frag", VIEW)
        self.write("patch.frag", shader("vec4(uv * level, 1, 1)", "uniform float level;"))
        self.write("scene.toml", SCENE)
        y, x = np.mgrid[:6, :10]
        Image.fromarray(np.dstack([25 * x, 40 * y, 0 * x]).astype("u1")).save("slope.png")

    def convert(self, source, target, *words, **options):
        return self.whorl("convert", source, "--for", target, "-o", "out", *words, **options)


class Engines(ConvertTest):
    sources = ("awkward.frag", "scene.toml", "levels.toml")

    def setUp(self):
        super().setUp()
        self.write("diary.frag", DIARY)
        self.write("diary.toml", DIARY_SCENE)
        self.write("levels.frag", LEVELS)
        self.write("levels.toml", LEVELS_SCENE)
        self.write("rings.frag", shader("0.5 + 0.5 * sin(vec4(5, 20, 90, 1) * length(uv))"))
        self.write("events.txt", "".join(f"{{}} {event}\n".replace("{}", str(frame / FPS))
                                         for frame, event in EVENTS.items()))
        cells = np.random.default_rng(1).integers(0, 256, (24, 4, 3), "u1")
        Image.fromarray(cells.repeat(2, 0).repeat(2, 1)).save("sky.png")

    def assert_plays(self, target, **options):
        sources = [Path(source) for source in (*self.sources, "diary.toml")]
        for source in sources:
            self.whorl("convert", source, "--for", target, "--no-check", "-o", source.stem)
        Engine(target, Path.cwd(), SIZE, FRAMES, **options).play([one.stem for one in sources])
        for source in sources:
            with self.subTest(source.name):
                want = self.raw_frames(source, "--time", (len(FRAMES) - 1) / FPS, "--events",
                                       "events.txt", size=SIZE)[0].astype(int)
                self.assertGreater(want[..., :3].std(), 20)
                self.assertTrue(os.path.getsize(f"{source.stem}.png"), Path("log.txt").read_text())
                got = picture(f"{source.stem}.png")
                self.assertGreater((abs(got - want).max(-1) <= 4).mean(), 0.99)

    @needs("love", "xvfb-run")
    def test_love(self):
        self.assert_plays("love")

    @needs("chromium")
    def test_page(self):
        self.assert_plays("web")
        self.assertEqual(os.listdir("scene"), ["scene.html"])
        self.assertIn('name: "shade", kind: "float", range: [0, 1]',
                      Path("scene/scene.html").read_text())

    @unittest.skipUnless("GODOT" in os.environ, "GODOT names no program that starts Godot 4")
    def test_godot(self):
        self.assert_plays("godot", godot=os.environ["GODOT"])

    @unittest.skipUnless("THREE" in os.environ, "THREE does not name three.js's build folder")
    def test_threejs(self):
        Path("three").symlink_to(os.environ["THREE"])
        self.assert_plays("threejs")

    def test_whorl_reads_each_form_back(self):
        for target in ("godot", "love", "gamemaker", "threejs", "shadertoy", "web"):
            for source in self.sources[:2 if target in ("gamemaker", "shadertoy") else None]:
                with self.subTest(target=target, source=source):
                    stock = ["--texture", "layer1.iChannel1=@checker,linear"]
                    words = stock * (target == "shadertoy" and source == "scene.toml")
                    done = self.whorl("convert", source, "--for", target, "-o", target, "--strict",
                                      "--size", "64x36", *words)
                    self.assertGreater(float(re.search(r"([\d.]+)% of pixels", done.stderr)[1]), 99)

    def validate(self, text, *flags):
        done = subprocess.run(["glslangValidator", "--stdin", "-S", "frag", *flags], input=text,
                              capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_gamemaker_and_unity_are_valid(self):
        for source in self.sources[:2]:
            self.convert(source, "gamemaker", "--no-check")
        for source in self.sources:
            self.convert(source, "unity")
        shaders = [*Path("out").glob("*.fsh"), *Path("out").glob("*.shader")]
        self.assertEqual(len(shaders), 12)
        for path in shaders:
            if path.suffix == ".fsh":
                self.validate("#version 100\n" + path.read_text())
            else:
                code = re.search(r'cginc"(.*)ENDCG', path.read_text(), re.S)[1]
                self.validate("struct v2f_img { float2 uv : TEXCOORD0; };" + code,
                              "-D", "-V", "-e", "frag", "--auto-map-bindings", "-o", "out.spv")

    def test_gamemaker_reads_no_padding(self):
        page = np.full((8, 8, 3), (255, 0, 255), "u1")
        page[:6, :5] = (0, 200, 0)
        Image.fromarray(page).save("page.png")
        Image.fromarray(page[:6, :5]).save("sprite.png")
        self.write("wide.frag", shader("texture2D(art, 3.0 * uv - 1.0)", "uniform sampler2D art;"))
        for wrap in ("clamp", "repeat"):
            self.whorl("convert", "wide.frag", "--for", "gamemaker", "-o", wrap, "--no-check",
                       "--texture", f"art=sprite.png,linear,{wrap}")
            got = self.raw_frames(f"{wrap}/shd_wide.fsh", "--texture", "art=page.png,linear",
                                  "--set", "artArea=0,0,5/8,6/8", "--set", "artResolution=5,6",
                                  size=SIZE)
            self.assert_close(got, (0, 200, 0, 255), 1)


class Code(ConvertTest):
    def test_the_authors_words_survive_without_what_godot_forbids(self):
        self.convert("awkward.frag", "godot", "--no-check")
        code = Path("out/awkward.gdshader").read_text()
        self.assertTrue(code.startswith("// Free to use under the MIT licence.\n"))
        for kept in ("#define TURNS 3.0 // how often it winds", "mat2 spin(float a)", "struct Ring",
                     "float add(float x, inout float total)"):
            self.assertIn(kept, code)
        self.assertNotRegex(code, r"(?m)^float \w+( =|;)|mat3x2")
        self.assertNotIn("return", code[code.index("void fragment()"):])

    def test_tuned_values_are_the_defaults(self):
        self.write("tuned.frag", shader("vec4(ink * gain, 1)",
                                        "\nuniform float gain; // = 1 [0, 4]\n"
                                        "uniform vec3 ink; // = #ff0000\n"))
        self.convert("tuned.frag", "godot", "--set", "gain=2.5", "--no-check")
        code = Path("out/tuned.gdshader").read_text()
        self.assertIn("uniform float gain : hint_range(0.0, 4.0) = 2.5;", code)
        self.assertIn("uniform vec3 ink : source_color = vec3(1.0, 0.0, 0.0);", code)

    def test_a_comment_cannot_leave_its_place(self):
        self.write("sly.frag", "// </script> ]==] vec4 position(\n" + shader("vec4(uv, 0, 1)"))
        for target in ("web", "love"):
            self.convert("sly.frag", target, "--no-check")
        self.assertEqual(Path("out/sly.html").read_text().count("</script>"), 2)
        self.assertEqual(Path("out/sly.lua").read_text().count("]==]"), 1)
        self.assertNotIn("vec4 position(", Path("out/sly.lua").read_text())

    def test_refusals_name_the_line_and_write_nothing(self):
        self.write("bits.frag",
                   "void mainImage(out vec4 c, vec2 p) {\n  c = vec4(uvec2(p), 0, 1);\n}")
        self.assertRegex(self.convert("bits.frag", "gamemaker", status=1).stderr,
                         "bits.frag:2:.*'uint'")
        self.assertRegex(self.convert("scene.toml", "shadertoy", status=1).stderr,
                         "view.frag:2:.*'layer1.iChannel1'")
        self.assertFalse(Path("out").exists())

    def test_nothing_is_overwritten(self):
        self.write("out/awkward.tscn", "mine")
        self.assertIn("already there", self.convert("awkward.frag", "godot", status=1).stderr)
        self.assertEqual(os.listdir("out"), ["awkward.tscn"])
        self.assertEqual(Path("out/awkward.tscn").read_text(), "mine")

"""`whorl convert`: the result draws Whorl's picture in LÖVE and Chromium, and is legal."""

import base64
import io
import os
import re
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from support import WhorlTest, picture, shader

SIZE = (64, 36)
SECONDS = 0.5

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
  vec4 state = texelFetch(iChannel0, ivec2(at), 0);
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

LOVE_DRIVER = """function love.errorhandler(message) print(message) os.exit(1) end
function love.run()
  for _, name in ipairs({ "awkward", "scene" }) do
    local canvas = love.graphics.newCanvas(%d, %d)
    love.graphics.setCanvas(canvas)
    require("out." .. name).draw(0, 0, canvas:getWidth(), canvas:getHeight(), %f)
    love.graphics.setCanvas()
    local file = io.open(name .. "-love.png", "wb")
    file:write(canvas:newImageData():encode("png"):getString())
    file:close()
  end
  os.exit(0)
end"""

# Stands after the page's own script, and puts its picture where --dump-dom shows it.
PAGE_PROBE = """<script type="module">
const show = () => { document.title = document.querySelector('canvas').toDataURL(); };
setInterval(show, 100);
</script>"""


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

    def assert_draws(self, got, source):
        want = self.raw_frames(source, "--time", SECONDS, size=SIZE)[0].astype(int)
        self.assertGreater(want[..., :3].std(), 20)
        self.assertGreater((abs(got - want).max(-1) <= 4).mean(), 0.99)


class Engines(ConvertTest):
    sources = ("awkward.frag", "scene.toml")

    def test_love(self):
        for source in self.sources:
            self.convert(source, "love", "--no-check")
        self.write("main.lua", LOVE_DRIVER % (*SIZE, SECONDS))
        self.write("conf.lua", "function love.conf(t) t.modules.audio = false end")
        subprocess.run(["xvfb-run", "-a", "love", "."], check=True, timeout=300)
        for source in self.sources:
            self.assert_draws(picture(f"{Path(source).stem}-love.png"), source)

    def test_page(self):
        self.convert("scene.toml", "web", "--no-check")
        self.assertEqual(os.listdir("out"), ["scene.html"])
        page = Path(self.write("page.html", Path("out/scene.html").read_text() + PAGE_PROBE))
        flags = ["--headless", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
                 "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", "--user-data-dir=profile",
                 "--virtual-time-budget=20000", "--dump-dom"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        address = f"{page.resolve().as_uri()}#time={SECONDS}&size={SIZE[0]}x{SIZE[1]}"
        dom = subprocess.run(["chromium", *flags, address], capture_output=True, text=True,
                             check=True, timeout=300).stdout
        self.assertRegex(dom, r'<label title="\[0, 1\] how bright it is">shade</label>.*"range"')
        png = base64.b64decode(re.search(r"<title>data:image/png;base64,(.*?)<", dom)[1])
        self.assert_draws(picture(io.BytesIO(png)), "scene.toml")

    def test_whorl_reads_each_form_back(self):
        for target in ("godot", "love", "gamemaker", "threejs", "shadertoy", "web"):
            for source in self.sources:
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
        for source in self.sources:
            self.convert(source, "gamemaker", "--no-check")
            self.convert(source, "unity")
        shaders = [*Path("out").glob("*.fsh"), *Path("out").glob("*.shader")]
        self.assertEqual(len(shaders), 10)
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
                         "view.frag:3:.*'layer1.iChannel1'")
        self.assertFalse(Path("out").exists())

    def test_nothing_is_overwritten(self):
        self.write("out/awkward.tscn", "mine")
        self.assertIn("already there", self.convert("awkward.frag", "godot", status=1).stderr)
        self.assertEqual(os.listdir("out"), ["awkward.tscn"])
        self.assertEqual(Path("out/awkward.tscn").read_text(), "mine")

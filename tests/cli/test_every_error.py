"""`check` reports each error of an input, and none that only follows from another."""

import json

from support import WhorlTest

MAIN = "void main() { gl_FragColor = vec4(1); }"

# Each line that ends in "// error" has one, and no other line has any.
SHADERS = {
    "names and types": """
        float twice(float x) { return x * two; }  // error
        void main() {
          vec3 a = missing;  // error
          vec2 b = missing.xy + a.xy;
          float c = vec2(1);  // error
          vec3 d = mix(nothing(a), a, 0.5);  // error
          const int size = unknown;  // error
          float list[size];
          a.w = c;  // error
          gl_FragColor = vec4(d, b.x);
        }""",
    "syntax": """
        float one() { return 1.0 +; }  // error
        float broken(float a, , float b) { return a; }  // error
        void main() {
          float a = one()  // error
          flaot b = broken(1.0, 2.0);  // error
          float c = a * b;
          if (a > ) c = 1.0; else c = 2.0;  // error
          for (int i = 0; i < ; i++) {  // error
            c += float(i);
            break;
          }
          if (a > 0.0) c = * 2.0;  // error
          else c = 3.0;
          gl_FragColor = vec4(c) + late;  // error
        }""",
    "brackets and stray characters": """
        void mainImage(out vec4 color, vec2 xy) {
          float a = sin(iTime;  // error
          float b = cos(iTime));  // error
          float c = a @ b;  // error
          for (int i = 0; i < 3; i++) c += 1.0;
          color = vec4(a, b, c, d);  // error
        }""",
    "directives": """
        #defien SIZE 2.0  // error
        #ifdfe OTHER  // error
        #endif
        #error not ready  // error
        void main() { gl_FragColor = vec4(SIZE) + nothing; }  // error""",
    "macros": """
        #define SUM(a, b) ((a) + (b))
        void main() {
          float a = early;  // error
          float b = SUM(a);  // error
          float c = SUM(a, b, 1.0);  // error
          gl_FragColor = vec4(a, b, c, late);  // error
        }""",
    "Godot's declarations": """
        shader_type canvas_item;
        render_mode blend_ad;  // error
        uniform float a : hint_rang(0, 1);  // error
        uniform float b : ;  // error
        uniform float c = 1.0  // error
        uniform vec4 d : source_colour;  // error
        uniform ;  // error
        void fragment() { COLOR = d * a * b * c * late; }  // error""",
    "includes": """
        #include "first.glsl"  // error
        #if 1 +  // error
        #endif
        #include "second.glsl"  // error
        void main() { gl_FragColor = from_first(); }""",
}


class EveryError(WhorlTest):
    def diagnostics(self, *words, **options):
        done = self.whorl("check", *words, "--json", status=1, **options)
        return json.loads(done.stdout)[0]["diagnostics"]

    def places(self, *words, **options):
        return [(one["file"], one["line"]) for one in self.diagnostics(*words, **options)]

    def test_one_shader(self):
        for name, text in SHADERS.items():
            with self.subTest(name):
                found = self.diagnostics(self.write("a.frag", text))
                marked = [number for number, line in enumerate(text.split("\n"), 1)
                          if line.endswith("// error")]
                self.assertEqual([one["line"] for one in found], marked, found)

    def test_two_names_in_one_statement(self):
        self.write("a.frag", "void main() { gl_FragColor = vec4(LEVEL, other, 0, 1); }")
        level, other = self.diagnostics("a.frag")
        self.assertIn("-D LEVEL=VALUE", level["hint"])
        self.assertIn("'other' is not declared", other["message"])

    def test_the_tabs_of_a_shadertoy(self):
        image = "void mainImage(out vec4 color, vec2 xy) {\ncolor = %s;\n}"
        self.write("a.json", json.dumps({"renderpass": [
            {"type": "common", "code": "float f() { return a; }"},
            {"type": "buffer", "code": image % "vec4(1", "outputs": [{"id": 257}]},
            {"type": "image", "code": image % "b"}]}))
        self.assertCountEqual(self.places("a.json"), [
            ("a.json (Common)", 1), ("a.json (Buffer A)", 2), ("a.json (Image)", 2)])

    def test_the_layers_of_a_scene_and_their_includes(self):
        self.write("shared.glsl", "float f() { return a; }")
        self.write("a.frag", '#include "shared.glsl"\nfloat g() { return b; }\n' + MAIN)
        self.write("b.frag", "void main() {")
        self.write("c.frag", '#include "shared.glsl"\nvoid main() { c; }')
        self.write("scene.toml", "".join(f'[[layer]]\nshader = "{name}.frag"\n' for name in "abc"))
        self.assertEqual(self.places("scene.toml"),
                         [("shared.glsl", 1), ("a.frag", 2), ("b.frag", 1), ("c.frag", 2)])

    def test_a_scenes_own_faults(self):
        for text in ('sise = 1 # error\nfsp = 2 # error\n[[layer]]\nshadr = "a.frag" # error\n'
                     'blend = "ad" # error\n[[layer]]\nimage = "a.png"\nvisible = 3 # error',
                     '[[layer]]\nshader = "a.frag" # error\n[[layer]]\nshader = "@none" # error\n'
                     '[[layer]]\nimage = "a.png" # error\n[[layer]]\nshader = "b.frag" # error'):
            self.assertEqual(self.places(self.write("s.toml", text)),
                             [("s.toml", number) for number, line in enumerate(text.split("\n"), 1)
                              if line.endswith("# error")])

    def test_a_semicolon_that_comes_too_soon_is_not_asked_for(self):
        for space in " ", "\n":
            self.write("a.frag", f"void main() {{ float z = 1. +{space}; }}")
            self.assertEqual([one["message"] for one in self.diagnostics("a.frag")],
                             ["unexpected ';'"])

    def test_the_list_has_a_limit(self):
        functions = "".join(f"float f{i}() {{ return a{i}; }}\n" for i in range(900))
        self.write("a.frag", functions + MAIN)
        *errors, note = self.diagnostics("a.frag")
        self.assertEqual([one["line"] for one in errors], list(range(1, 101)))
        self.assertEqual((note["severity"], note["code"]), ("note", "limit"))

    def test_standard_input(self):
        self.assertIn(b"-: ok", self.whorl("check", "-", input=MAIN.encode()).stdout)
        self.assertEqual(self.places("-", input=b"\nvoid main() { a; }"), [("<stdin>", 2)])

    def test_standard_input_stands_for_a_file(self):
        self.write("game/near.glsl", "float near() { return 1.0; }")
        self.write("game/a.frag", MAIN)
        text = b'#include "near.glsl"\nvoid main() { near(); far(); }'
        for name in ("game/a.frag", "game/unsaved.frag"):
            self.assertEqual(self.places("-", "--stdin-name", name, input=text), [(name, 2)])

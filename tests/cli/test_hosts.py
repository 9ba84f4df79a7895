"""What each host gives a shader, seen in the picture."""

import json
import os
import struct
import unittest
import wave
from pathlib import Path

import numpy as np
from PIL import Image

from support import WhorlTest

RED, GREEN, BLUE = [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]
CENTRES = (np.arange(8) + 0.5) / 8
X, DOWN = np.meshgrid(CENTRES, CENTRES)
UP = 1 - DOWN


def main_image(color, before=""):
    return f"{before}\nvoid mainImage(out vec4 c, vec2 xy) {{ c = {color}; }}\n"


def main(color, before=""):
    return f"{before}\nvoid main() {{ gl_FragColor = {color}; }}\n"


class HostTest(WhorlTest):
    def setUp(self):
        super().setUp()
        Image.fromarray(np.array([[RED], [BLUE]], "u1")).save("red-over-blue.png")

    def draw(self, source, *words, name="a.frag", **options):
        """The last frame."""
        return self.raw_frames(self.write(name, source), *words, **options)[-1]

    def refusal(self, source, *words, name="a.frag"):
        return self.render(self.write(name, source), "--size", "8x8", *words, "-o", "-",
                           status=1).stderr

    def assert_channels(self, frame, *channels):
        """The first channels, from 0 to 1."""
        for index, want in enumerate(channels):
            self.assert_close(frame[..., index], np.asarray(want) * 255, 1)


class Language(HostTest):
    def test_locals_are_zero_on_each_turn_of_a_loop(self):
        self.assert_close(self.draw("""
            struct Pair { float a, b; };
            void mainImage(out vec4 c, vec2 xy) {
              for (int i = 0; i < 4; i++) {
                float x, list[2]; Pair pair;
                c += vec4(x += .125, list[i & 1] += .125, pair.b += .125, 0);
              }
              for (int i; i < 2; i++) for (int j; j < 2; j++) c.r += .125;
            }"""), [255, 128, 128, 255], 1)

    def test_own_overloads_stand_beside_built_ins(self):
        source = main("vec4(max(vec2(.25, .5)), round(2.), float(7 % 6), 1)", """
            float max(vec2 v) { return max(v.x, v.y); }
            float round(float x) { return x / 8.; }""")
        self.assert_channels(self.draw(source), 0.5, 0.25, 1)

    def test_every_way_to_name_the_output(self):
        for source in ["void main() { gl_FragData[0] = vec4(0, 1, 0, 1); }",
                       "#version 330\nout vec3 c; void main() { c = vec3(0, 1, 0); }",
                       "#version 300 es\nlayout(location = 1) out vec4 a; "
                       "layout(location = 0) out vec4 b;"
                       "void main() { a = vec4(1); b = vec4(0, 1, 0, 1); }",
                       "void main() { pc_fragColor = vec4(0, 1, 0, 0); gl_FragColor.a = 1.; }"]:
            with self.subTest(source):
                self.assert_close(self.draw(source), GREEN)

    def test_frag_coord_declared_again(self):
        for layout, x, y in [("", X, UP), ("layout(origin_upper_left)", X, DOWN),
                             ("layout(origin_upper_left, pixel_center_integer)", X - 1 / 16,
                              DOWN - 1 / 16)]:
            source = main("vec4(gl_FragCoord.xy / 8., 0, 1)",
                          f"#version 330\n{layout} in vec4 gl_FragCoord;")
            self.assert_channels(self.draw(source), x, y)

    def test_a_refusal_without_a_line_names_the_file(self):
        self.write("big.frag", main("vec4(list[int(gl_FragCoord.x)])", "float list[100000];"))
        self.write("scene.toml", '[[layer]]\nshader = "big.frag"')
        for name in ["big.frag", "scene.toml"]:
            self.assertRegex(self.whorl("check", name, status=1).stderr,
                             "^big.frag.*limit of 65536")
        self.write("tabs.json", '{"Shader": {"renderpass": []}}')
        self.assertRegex(self.whorl("check", "tabs.json", status=1).stderr, "^tabs.json")

    def test_includes_and_defines(self):
        self.write("lib/a.glsl", '#pragma once\n#include "b.glsl"\nfloat a() { return b(); }')
        self.write("lib/b.glsl", "float b() { return LEVEL; }")
        source = main("vec4(a(), ON, 0, 1)", '#include <a.glsl>\n#include "lib\\a.glsl"')
        self.assert_channels(self.draw(source, "-I", "lib", "-D", "LEVEL=.5", "-D", "ON"), 0.5, 1)
        self.assertIn("b.glsl:1:20: error: 'LEVEL'", self.refusal(source, "-I", "lib"))
        self.assertIn("-I", self.refusal(source))

    def test_the_users_definition_outlasts_the_files(self):
        source = main("vec4(LEVEL)", "#define LEVEL .25\n#undef LEVEL\n#define LEVEL 1.")
        self.assert_channels(self.draw(source, "-D", "LEVEL=.5"), 0.5)

    def test_usual_uniforms_in_blocks(self):
        source = main("vec4(gl_FragCoord.xy / resolution, clock.time * level, 1)",
                      """#version 300 es
            layout(std140) uniform Frame { vec2 resolution; float level; // = 0.5
            };
            uniform Clock { float time; } clock;""")
        self.assert_channels(self.draw(source, "--time", 1, "--strict"), X, UP, 0.5)

    def test_depth_range(self):
        source = main_image("vec4(gl_DepthRange.near, gl_DepthRange.far, gl_DepthRange.diff "
                            "/ 2., 1)")
        self.assert_channels(self.draw(source), 0, 1, 0.5)

    def test_files_outside_the_allowed_folders_are_refused(self):
        self.write("outside/level.glsl", "const float level = 1.;")
        os.mkdir("inside")
        os.chdir("inside")
        os.symlink("../outside/level.glsl", "link.glsl")
        for name in ["../outside/level.glsl", "link.glsl", "absent/../link.glsl",
                     Path("../outside/level.glsl").resolve()]:
            with self.subTest(name):
                source = main("vec4(level)", f'#include "{name}"')
                self.assertIn("--allow", self.refusal(source))
                self.assert_close(self.draw(source, "--allow", "../outside"), 255)
        for source in [main("vec4(1)", "uniform sampler2D s; // = ../red-over-blue.png"),
                       main("vec4(1)",
                            '/*{"IMPORTED": {"s": {"PATH": "../red-over-blue.png"}}}*/')]:
            self.assertIn("--allow", self.refusal(source))

    def test_other_kinds_of_file_get_one_sentence(self):
        for kind, source in {
                "HLSL": "float4 main(float2 uv : TEXCOORD0) : SV_Target { return 1; }",
                "vertex": "attribute vec4 p; void main() { gl_Position = p; }",
                "web page": "<html><script>void main() {}</script></html>",
                "3D material": main("vec4(vNormal, 1)", "varying vec3 vNormal;"),
                "three.js scene": "#include <lights_pars_begin>\nvoid main() {}"}.items():
            with self.subTest(kind):
                message = self.refusal(source)
                self.assertIn(kind, message)
                self.assertEqual(message.count("error:"), 1)


class Parameters(HostTest):
    SOURCE = main("vec4(a, b.y, float(c) * d, tint.r) * texture2D(image, vec2(.5, .9)).r", """
        // loop = 0.5
        // size = 4x2
        uniform float a; // = 0.25f [0, 10] how much
        uniform vec2 b /* = vec2(0.5) */;
        uniform bool c; // = true; // a second comment
        uniform float d; // = 3.0 / 4.0
        uniform vec3 tint; // = #ff8000
        uniform sampler2D image; // = red-over-blue.png,nearest""")

    def test_defaults_come_from_comments(self):
        self.assert_channels(self.draw(self.SOURCE, "--strict"), 0.25, 0.5, 0.75, 1)

    def test_pasted_spaces_change_nothing(self):
        for space in ["\u00a0", "\u202f", "\u200b "]:
            pasted = self.SOURCE.replace(" ", space).replace("0.25f", "0.5 \u2212 0.25")
            self.assert_channels(self.draw(pasted, "--strict"), 0.25, 0.5, 0.75, 1)

    def test_auto_makes_mipmaps_only_for_a_picture_larger_than_the_frame(self):
        source = main("textureLod(image, vec2(.5, .75), 1.)",
                      "uniform sampler2D image; // = @picture,auto")
        words = ["--texture", "image=red-over-blue.png"]
        self.assert_close(self.draw(source, *words), RED)
        self.assert_close(self.draw(source, *words, size=(1, 1)), [128, 0, 128, 255], 1)
        self.assert_close(self.draw(source, "--texture", "image=red-over-blue.png,mipmap"),
                          [128, 0, 128, 255], 1)

    def test_they_are_listed(self):
        listed = self.whorl("check", "--json", self.write("a.frag", self.SOURCE)).stdout.decode()
        self.assertRegex(listed, r'(?s)"a".*"0.25".*10.*"how much".*"b"')

    def test_a_default_picture_may_have_spaces_in_its_name(self):
        os.rename("red-over-blue.png", "red over blue.png")
        source = main("texture2D(t, vec2(.5, .55))",
                      "uniform sampler2D t; // = red over blue.png,nearest a flag")
        self.assert_close(self.draw(source), RED)

    def test_values_as_people_type_them(self):
        for value in ["(1, 0.2, 0)", "rgb(255, 51, 0)", "RGBA(100% 20% 0 / 0.5)", "0xFF3300"]:
            with self.subTest(value):
                source = main("vec4(c, 1)", "uniform vec3 c;")
                self.assert_channels(self.draw(source, "--set", f"c={value}"), 1, 0.2, 0)
                self.assert_channels(self.draw(source.replace("c;", f"c; // = {value} a tint")), 1,
                                     0.2, 0)

    def test_a_period_that_is_not_a_number_gets_a_warning(self):
        for period in ["2,5", "2*pi"]:
            self.write("a.frag", main("vec4(1)", f"// Loop = {period}"))
            self.assertRegex(self.whorl("check", "a.frag").stderr, "a.frag:1.*period is ignored")

    def test_size_and_loop_are_declared(self):
        self.render(self.write("a.frag", self.SOURCE), "-o", "%02d.png", "--loop", "0.1")
        with Image.open("00.png") as image:
            self.assertEqual(image.size, (4, 2))
        self.render(self.write("b.frag",
                               main("vec4(t)", "// loop = 0.5\nuniform float t; // = time")),
                    "--size", "4x4", "-o", "b.apng")
        with Image.open("b.apng") as image:
            self.assertEqual(image.n_frames, 15)


class WebGl(HostTest):
    def test_usual_names(self):
        for time, size in [("u_time", "u_resolution"), ("uTime", "uResolution"),
                           ("time", "resolution")]:
            source = main(f"vec4(gl_FragCoord.xy / {size}, {time}, 1)",
                          f"uniform float {time}; uniform vec2 {size};")
            self.assert_channels(self.draw(source, "--time", "0.5", "--strict"), X, UP, 0.5)
        self.assert_channels(self.draw(main("vec4(gl_FragCoord.xy / iResolution.xy, 0, 1)")), X, UP)

    def test_usual_varyings(self):
        for name in ["vUv", "v_texcoord", "vTextureCoord"]:
            self.assert_channels(self.draw(main(f"vec4({name}, 0, 1)", f"varying vec2 {name};")), X,
                                 UP)
        source = main("vec4(surfacePosition / vec2(2, 1) + .5, 0, 1)",
                      "varying vec2 surfacePosition;")
        self.assert_channels(self.draw(source, size=(16, 8)), (np.arange(16) + 0.5) / 16, UP[:, :1])

    def test_the_pointer_has_the_units_that_the_shader_expects(self):
        for name, use in [("u_mouse", "u_mouse / 8."), ("mouse", "mouse"), ("uMouse", "uMouse"),
                          ("uMouse", "uMouse / uResolution")]:
            source = main(f"vec4({use}, 0, 1)", f"uniform vec2 {name}, uResolution;")
            self.assert_channels(self.draw(source, "--mouse", "2,2"), 0.25, 0.75)
        self.assert_channels(self.draw(main("vec4(mouse, 0, 1)", "uniform vec2 mouse;")), 0.5, 0.5)

    def test_three_js_chunks(self):
        frame = self.draw("""
            #include <common>
            #include <packing>
            varying vec2 vUv;
            void main() {
              vec4 stored = floor(packDepthToRGBA(vUv.x * .77) * 255. + .5) / 255.;
              float z = perspectiveDepthToViewZ(viewZToPerspectiveDepth(-3., 1., 9.), 1., 9.);
              gl_FragColor = vec4(abs(unpackRGBAToDepth(stored) - vUv.x * .77) < 1e-6,
                                  saturate(pow2(z / 6.)), 0, PI / PI2);
              #include <tonemapping_fragment>
              #include <colorspace_fragment>
            }""")
        self.assert_channels(frame, 1, 1.055 * 0.25 ** (1 / 2.4) - 0.055, 0, 0.5)

    def test_back_buffer(self):
        source = main("texture2D(backbuffer, vec2(.5)) + vec4(.2, 0, 0, 1)",
                      "uniform sampler2D backbuffer;")
        self.assert_channels(self.draw(source, "--frames", 3), 0.6)

    def test_buffers_by_macro(self):
        source = """
            uniform sampler2D u_buffer0; // 0.25
            uniform sampler2D u_doubleBuffer0;
            uniform vec2 u_resolution;
            void main() {
              vec4 small = texture2D(u_buffer0, vec2(.5)), sum = texture2D(u_doubleBuffer0,
                vec2(.5));
            #if defined(BUFFER_0)
              gl_FragColor = vec4(u_resolution.x);
            #elif defined(DOUBLE_BUFFER_0)
              gl_FragColor = sum + small;
            #else
              gl_FragColor = vec4(small.r / 8., sum.r / 8., 0, 1);
            #endif
            }"""
        self.assert_channels(self.draw(source, "--frames", 3), 0.25, 0.75)

    def test_postprocessing_pass(self):
        source = """uniform sampler2D u_scene;
            void main() {
            #ifdef POSTPROCESSING
              gl_FragColor = texture2D(u_scene, vec2(.5)).bgra;
            #else
              gl_FragColor = vec4(1, 0, 0, 1);
            #endif
            }"""
        self.assert_close(self.draw(source), BLUE)


class VertexShaders(HostTest):
    FRAGMENT = main("vec4(place, level * scale, 1)",
                    "varying vec2 place; varying float level; uniform float scale; // = 0.5")

    def test_varyings_are_interpolated_and_the_rest_is_empty(self):
        self.write("a.vert", """
            uniform float scale; varying vec2 place; varying float level;
            void main() {
              place = uv; level = uv.x * uv.y;
              gl_Position = projectionMatrix * modelViewMatrix * vec4(position.x * scale,
                position.yz, 1);
            }""")
        frame = self.draw(self.FRAGMENT)
        across = X[:, 2:6] * 2 - 0.5
        self.assert_channels(frame[:, 2:6], across, UP[:, 2:6],
                             np.maximum(across + UP[:, 2:6] - 1, 0) / 2)
        self.assert_close(frame[:, [0, 1, 6, 7]], 0)

    def test_perspective(self):
        self.write("a.vs", """
            attribute vec2 a_position; varying vec2 place; varying float level;
            void main() { place = a_position * .5 + .5;
              gl_Position = vec4(a_position, 0, 1) * (1. + place.x); }""")
        self.assert_channels(self.draw(self.FRAGMENT), X / (2 - X))

    def test_positions_have_the_units_that_the_shader_expects(self):
        for name, unit in [("aPosition", "aPosition"), ("a_position", "a_position / u_resolution")]:
            self.write("a.vert", f"""
                attribute vec2 {name}; uniform vec2 u_resolution; varying vec2 place;
                varying float level;
                void main() {{ place = {unit}; gl_Position = vec4(place * 2. - 1., 0, 1); }}""")
            self.assert_channels(self.draw(self.FRAGMENT), X, UP)

    def test_a_two_elsewhere_leaves_positions_alone(self):
        self.write("a.vert", """
            attribute vec2 aPosition; varying vec2 place; varying float level;
            void main() { place = aPosition / 2. + .5; level = aPosition.x * 2. - 1.;
              gl_Position = vec4(aPosition, 0, 1); }""")
        self.assert_channels(self.draw(self.FRAGMENT), X, UP)

    def test_corners_that_the_shader_lists(self):
        left = X < 0.5
        for corners, covered in [("0,0, .5,0, .5,1, 0,0, .5,1, 0,1", left),
                                 ("0,0, .5,0, 0,1, .5,1", left), ("0,0, .5,0, .5,1, 0,1", left),
                                 ("0,0, 2,0, 0,2", X > 0), ("0,0, .95,0, 0,.95", X + UP < 0.95)]:
            with self.subTest(corners):
                self.write("a.vert", f"""#version 330
                    float list[] = float[]({corners}); out vec2 place; out float level;
                    void main() {{
                      int at = min(2 * gl_VertexID, list.length() - 2);
                      place = vec2(list[at], list[at + 1]); gl_Position = vec4(place * 2 - 1, 0, 1);
                    }}""")
                self.assert_channels(self.draw(self.FRAGMENT), X * covered, UP * covered, 0,
                                     covered)

    def test_blocks_matrices_integers_and_textures_on_each_back_end(self):
        block = "Data { mat2 turn; flat ivec2 big; vec4 seen[2]; }"
        self.write("a.vert", f"""#version 330
            in vec2 position; uniform sampler2D picture; out {block} sent;
            void main() {{
              gl_Position = vec4(position, 0, 1);
              sent.turn[1] = position * .5 + .5; sent.big.y = -2000000001;
              sent.seen[1] = texture(picture, vec2(.9));
            }}""")
        source = main("vec4(got.turn[1], got.big.y == -2000000001, got.seen[1].r)",
                      f"#version 330\nin {block} got;")
        for backend in ["cpu", "gpu"]:
            with self.subTest(backend):
                frame = self.draw(source, "--texture", "picture=red-over-blue.png,mipmap,clamp",
                                  "--backend", backend)
                self.assert_channels(frame, X, UP, 1, 1)

    def test_the_probe_sees_the_varyings(self):
        self.write("a.vert", "varying vec2 place; varying float level;\n"
                   "void main() { place = uv; level = 1.; gl_Position = vec4(position, 1); }")
        self.assert_channels(self.draw(self.FRAGMENT, "--show", "place"), X, UP)
        probed = self.whorl("probe", "a.frag", "--size", "8x8", "--pixel", "1,1").stdout.decode()
        self.assertRegex(probed, "0.1875, 0.8125, 0.5")

    def test_an_endless_loop_is_at_the_vertex_files_line(self):
        self.write("a.vert", "void main() {\n  while (position.x < 2.) gl_Position.x = "
                   "sin(gl_Position.x + uv.x);\n}")
        self.assertIn("a.vert:2", self.refusal(self.FRAGMENT))

    def test_errors_name_the_vertex_file(self):
        self.write("a.vert", "void main() {\n  gl_Position = slip;\n}")
        self.assertIn("a.vert:2:17: error: 'slip'", self.refusal(self.FRAGMENT))


class GameMaker(HostTest):
    SOURCE = main("v_vColour * vec4(v_vTexcoord, gl_FragCoord.y / 8., texture2D(gm_BaseTexture, "
                  "v_vTexcoord).r)",
                  "varying vec2 v_vTexcoord; varying vec4 v_vColour;")

    def check_coordinates(self):
        frame = self.draw(self.SOURCE, "--texture", "gm_BaseTexture=red-over-blue.png,nearest",
                          name="a.fsh")
        self.assert_channels(frame, X, DOWN, DOWN, DOWN < 0.5)

    def test_a_surface_is_measured_in_pixels(self):
        source = main("v_vColour * vec4(surfaceSize / 16., 0, 1)",
                      "varying vec4 v_vColour; uniform vec2 surfaceSize;")
        self.assert_channels(self.draw(source, size=(8, 4)), 0.5, 0.25)

    def test_a_filter_layers_uniforms(self):
        source = main("vec4(gm_pTime, gm_pSurfaceTexelSize.x * g_NoiseDimensions.y, "
                      "g_NoiseTexelSize.y, 1)",
                      "uniform float gm_pTime; uniform sampler2D g_Noise;"
                      "uniform vec2 gm_pSurfaceTexelSize, g_NoiseDimensions, g_NoiseTexelSize;")
        frame = self.draw(source, "--time", 0.75, "--texture", "g_Noise=red-over-blue.png")
        self.assert_channels(frame, 0.75, 0.25, 0.5)

    def test_y_points_down(self):
        self.check_coordinates()

    def test_its_vertex_shader_changes_nothing(self):
        self.write("a.vsh", """
            attribute vec3 in_Position; attribute vec4 in_Colour; attribute vec2 in_TextureCoord;
            varying vec2 v_vTexcoord; varying vec4 v_vColour;
            void main() {
              v_vColour = in_Colour; v_vTexcoord = in_TextureCoord;
              gl_Position = gm_Matrices[MATRIX_WORLD_VIEW_PROJECTION] * vec4(in_Position, 1.0);
            }""")
        self.check_coordinates()

    def test_time_is_milliseconds_where_it_is_scaled_down(self):
        for use in ["u_time / 4000.", "0.00025 * u_time", "(u_time * 2.) / SLOW", "u_time / 4.",
                    "floor(u_time) / 2000. * 500."]:
            source = main(f"vec4({use})",
                          "varying vec2 v_vTexcoord; uniform float u_time; const float SLOW = 8e3;")
            self.assert_channels(self.draw(source, "--time", 1), 0.25)


def tab(kind, code, inputs=(), output=None):
    return {"type": kind, "code": code, "outputs": [{"id": output}] if output else [],
            "inputs": [{"channel": i, **one} for i, one in enumerate(inputs)]}


def channel(kind, identifier=0, src="", vflip="false"):
    return {"ctype": kind, "id": identifier, "src": src,
            "sampler": {"filter": "nearest", "wrap": "repeat", "vflip": vflip}}


def saved(*tabs):
    return json.dumps({"Shader": {"renderpass": tabs}})


class Shadertoy(HostTest):
    def play(self, tabs, *words):
        return self.draw(saved(*tabs), *words, name="a.json")

    def test_uniforms(self):
        source = main_image("vec4(iTime / 4., float(iFrame) / 40., iTimeDelta * iFrameRate * "
                            "iResolution.z, 0)")
        self.assert_channels(self.draw(source, "--time", 2, "--fps", 5), 0.5, 0.25, 1, 1)
        source = main_image("vec4(iMouse.xy / 8., iDate.y / 8. * sign(iMouse.z), 1)")
        self.assert_channels(self.draw(source, "--mouse", "2,2", "--date", "2020-05-01"), 0.25,
                             0.75, 0.5)

    def test_channel_structs(self):
        source = main_image("vec4(texture(iCh1.sampler, vec2(.5, .75)).r * iCh1.size.y / 4., "
                            "float(iCh1.loaded - iCh0.loaded), iCh1.time, 1)")
        self.assert_channels(self.draw(source, "--texture", "iChannel1=red-over-blue.png"), 0.5, 1,
                             0)

    def test_macros_round_the_entry_point(self):
        self.assert_close(self.draw("#define mainImage(c, xy) c = vec4(0, 1, 0, 1)"), GREEN)
        wrapped = ("void inner(out vec4 c, vec2 xy);\n"
                   "void mainImage(out vec4 c, vec2 xy) { inner(c, xy); c = c.grba; "
                   "}\n#define mainImage inner")
        self.assert_close(self.draw(main_image("vec4(1, 0, 0, 1)", wrapped)), GREEN)

    def test_buffers_run_in_the_order_of_the_file_in_both_spellings(self):
        read = "texelFetch(iChannel{}, ivec2(0), 0)".format
        api = saved(
            tab("image", main_image(f"vec4({read(0)}.a, {read(1)}.a, 0, 0) / 8."),
                [channel("buffer", 257), channel("buffer", 258)]),
            tab("buffer", main_image(f"{read(0)} + STEP"), [channel("buffer", 257)], 258),
            tab("buffer", main_image(f"{read(0)} + STEP"), [channel("buffer", 258)], 257),
            tab("common", "const float STEP = 1.;"))
        export = json.dumps([json.loads(api)["Shader"]]).replace("ctype", "type")
        export = "\ufeff" + export.replace("257", '"4dXGR8"').replace("258", '"XsXGR8"')
        for text in [api, export]:
            self.assert_channels(self.draw(text, "--frames", 2, name="a.JSON"), 4 / 8, 3 / 8)

    def test_a_cube_pass_is_read_in_the_direction_that_it_was_drawn(self):
        ray = "normalize(vec3(sin(xy * 2.), cos(xy.x + xy.y)))"
        frame = self.play([
            tab("image", main_image(f"vec4(distance(texture(iChannel0, {ray}).xyz, {ray}) < .01)"),
                [channel("cubemap", 41)]),
            tab("cubemap", "void mainCubemap(out vec4 c, vec2 xy, vec3 from, vec3 to) { c.xyz = "
                "from + to; }")])
        self.assert_close(frame, 255)

    def test_sound(self):
        sound = "vec2 mainSound(int n, float time) { return vec2(time, float(n & 1) * -.5); }"
        self.write("a.json", saved(tab("image", main_image("vec4(1)")), tab("sound", sound)))
        self.render("a.json", "--duration", 1, "-o", "a.wav")
        with wave.open("a.wav") as file:
            samples = np.frombuffer(file.readframes(44100), "<i2").reshape(-1, 2) / 32767
        index = np.arange(44100)
        self.assert_close(samples, np.stack([index / 44100, index % 2 * -0.5], 1), 1e-3)

    def test_a_sound_needs_only_the_time(self):
        def with_sound(code):
            return saved(tab("image", main_image("vec4(1)")), tab("sound", code))

        for parameters in "in float t", "int, float t":
            self.write("a.json", with_sound(f"vec2 mainSound({parameters}) {{ return vec2(t); }}"))
            self.render("a.json", "--duration", 1, "-o", "a.wav")
            with wave.open("a.wav") as file:
                samples = np.frombuffer(file.readframes(44100), "<i2")[::2] / 32767
            self.assert_close(samples, np.arange(44100) / 44100, 1e-3)
        self.assertRegex(self.refusal(with_sound("vec2 mainSound() { return vec2(0); }"),
                                      name="a.json"), r"\(Sound\):1:6: error: .*mainSound")

    def test_errors_name_the_tab(self):
        text = saved(tab("image", main_image("vec4(1)")), tab("common", "\nfloat x = slip;"))
        self.assertIn("a.json (Common):2:11: error: 'slip'", self.refusal(text, name="a.json"))
        self.assertIn("a.json:2:3: error: this is not valid JSON",
                      self.refusal("{\n  ?", name="a.json"))
        self.assertIn("limit", self.refusal("[" * 100, name="a.json"))

    def test_stock_media(self):
        tabs = [tab("image", main_image("texture(iChannel0, vec2(.5, .9))"),
                    [channel("texture", 1, "/media/a/abc.png", vflip="true")])]
        message = self.refusal(saved(*tabs), name="a.json")
        for part in ["abc.png", "--media", "--stand-ins"]:
            self.assertIn(part, message)
        os.renames("red-over-blue.png", "media/abc.png")
        self.assert_close(self.play(tabs, "--media", "media"), RED)

    def test_volume_and_cube_files(self):
        Path("v.bin").write_bytes(struct.pack("<4IBBH", 0, 1, 1, 2, 1, 0, 0) + bytes([0, 255]))
        for face, suffix in enumerate(["", "_1", "_2", "_3", "_4", "_5"]):
            Image.new("RGB", (2, 2), (51 * face, 0, 0)).save(f"c{suffix}.png")
        color = "vec4(texture(iChannel0, vec3(.75)).r, texture(iChannel1, vec3(0, -1, 0)).r, 0, 1)"
        inputs = [channel("volume", src="/media/a/v.bin"), channel("cubemap", src="/media/a/c.png")]
        self.assert_channels(self.play([tab("image", main_image(color), inputs)], "--media", "."),
                             1, 3 / 5)

    def test_stand_in_noise_has_the_real_layout(self):
        at = "texelFetch(iChannel0, ivec2(xy) + ivec2({}), 0)".format
        color = (f"vec4({at(0)}.rb == {at('37, 17')}.ga, iChannelResolution[0].x == 256., "
                 f"{at(0)}.r, 1)")
        frame = self.play([tab("image", main_image(color),
                               [channel("texture", 30, "/media/a/f735bee5.png")])],
                          "--stand-ins")
        self.assert_channels(frame, 1, 1)
        self.assertGreater(frame[..., 2].std(), 50)


class Isf(HostTest):
    def test_inputs_and_built_ins(self):
        source = main("vec4(wide * float(on), tint.g * spot.y, float(mode) / 4., "
                      "isf_FragNormCoord.y)", """/*{
            "DESCRIPTION": "two
                lines", "INPUTS": [
              {"NAME": "wide", "TYPE": "float", "MIN": 0, "MAX": 0.5},
              {"NAME": "on", "TYPE": "bool", "DEFAULT": 1},
              {"NAME": "mode", "TYPE": "long", "VALUES": [3, 4], "LABELS": ["a", "b"]},
              {"NAME": "spot", "TYPE": "point2D", "DEFAULT": [0, 2]},
              {"NAME": "tint", "TYPE": "color", "DEFAULT": [0, 0.25, 0, 1]},
            ],}*/""")
        self.assert_channels(self.draw(source, "--strict"), 0.25, 0.5, 0.75, UP)

    def test_passes(self):
        source = """/*{"INPUTS": [{"NAME": "shrink", "TYPE": "float", "DEFAULT": 4}], "PASSES": [
              {"TARGET": "sum", "PERSISTENT": true, "FLOAT": true, "WIDTH": "$WIDTH / $shrink"},
              {"TARGET": "once"}, {}]}*/
            void main() {
              if (PASSINDEX == 0) gl_FragColor = IMG_THIS_PIXEL(sum) + RENDERSIZE.x;
              if (PASSINDEX == 1) gl_FragColor = IMG_THIS_PIXEL(once) + .2;
              if (PASSINDEX == 2) gl_FragColor = vec4(IMG_PIXEL(sum, vec2(1)).r / 8.,
                IMG_SIZE(sum).x / 8.,
                                                      IMG_THIS_NORM_PIXEL(once).r, FRAMEINDEX == 2);
            }"""
        self.assert_channels(self.draw(source, "--frames", 3), 0.75, 0.25, 0.2, 1)

    def test_imported_image_and_vertex_shader(self):
        self.write("a.vs", "varying vec2 at[2];\n"
                   "void main() { vv_vertShaderInit(); at[1] = 1. - vv_FragNormCoord; }")
        source = main("IMG_NORM_PIXEL(picture, at[1], -100.)",
                      '/*{"IMPORTED": {"picture": {"PATH": "red-over-blue.png"}}}*/ varying '
                      'vec2 at[2];')
        self.assert_close(self.draw(source, name="a.fs")[[0, 7], 3], [BLUE, RED])


class Transitions(HostTest):
    def test_progress_runs_and_pictures_cover_the_frame(self):
        Image.fromarray(np.array([[RED, GREEN, GREEN, RED]], "u1")).save("wide.png")
        self.write("a.glsl", "vec4 transition(vec2 uv) { return vec4(progress, getToColor(uv).g, "
                   "ratio / 4., 1); }")
        frames = self.raw_frames("a.glsl", "--texture", "to=wide.png,nearest", "--frames", 3,
                                 size=(8, 4))
        self.assert_channels(frames, np.array([0, 0.5, 1])[:, None, None], 1, 0.5)

    def test_the_older_form_with_its_own_main(self):
        self.write("a.glsl",
                   main("vec4(progress)", "uniform sampler2D from, to; uniform float progress;"))
        self.assert_channels(self.raw_frames("a.glsl", "--frames", 3),
                             np.array([0, 0.5, 1])[:, None, None])


if __name__ == "__main__":
    unittest.main()

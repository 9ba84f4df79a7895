"""The hosts that are little more than a table, and the tools that add to a shader's text."""

import json
import os
import struct
import unittest
import wave
import zlib
from pathlib import Path

import numpy as np
from PIL import Image

import test_hosts
from test_hosts import BLUE, DOWN, GREEN, RED, UP, X, main, main_image

PICTURE = ("--image", "red-over-blue.png,nearest")
GREY_AS_LIGHT = ((128 / 255 + 0.055) / 1.055) ** 2.4


class SmallHostTest(test_hosts.HostTest):
    def setUp(self):
        super().setUp()
        Image.new("RGB", (1, 1), (128, 128, 128)).save("grey.png")

    def host(self, name, *words):
        found = json.loads(self.whorl("check", "--json", name, *words).stdout)
        found = found[0] if isinstance(found, list) else found
        return found["host"], found["host_variant"]

    def assert_upright(self, frame):
        self.assert_close(frame[[0, 7], 3], [RED, BLUE])

    def save_tone(self, left, right):
        """Two seconds of a sine that lies in bin 64 of 2,048 samples, at these amplitudes."""
        tone = np.sin(np.arange(88200) * 2 * np.pi / 32)
        with wave.open("tone.wav", "wb") as file:
            file.setparams((2, 2, 44100, 0, "NONE", ""))
            file.writeframes((np.outer(tone, [left, right]) * 32767).astype("<i2").tobytes())


class Registry(SmallHostTest):
    def test_a_family_keeps_its_name_and_picks_among_its_members(self):
        self.write("a.frag", main("vec4(vUv, 0, 1)", "varying vec2 vUv;"))
        self.assertEqual(self.host("a.frag"), ("webgl", "threejs"))
        self.assertEqual(self.host("a.frag", "--host", "webgl"), ("webgl", "threejs"))
        self.assertEqual(self.host("a.frag", "--host", "gamemaker"), ("gamemaker", "gamemaker"))

    def test_a_shaders_own_names_do_not_choose_a_host(self):
        for source, host in [
                (main_image("vec4(iFocus)", "float iFocus = 1.;"), "shadertoy"),
                (main("vec4(luminance(r))", "float r, t; float luminance(float o) { return o; }"),
                 "webgl"),
                (main("vec4(surfacePosition, uInputSize)",
                      "varying vec2 vUv; vec2 surfacePosition, uInputSize;"), "threejs"),
                (main("mix(from, to, progress)", "uniform vec4 from, to; uniform float progress;"),
                 "webgl"),
                (main("vec4(spectrum)", "float spectrum; uniform sampler2D prevFrame;"), "webgl"),
                ("void mainImage(out vec4 c, vec2 p, float k) { c.r = k; }\n"
                 "void mainImage(out vec4 c, vec2 p) { mainImage(c, p, 1.); }", "shadertoy")]:
            with self.subTest(source):
                self.assertEqual(self.host(self.write("a.frag", source))[1], host)

    def test_a_missing_macro_points_to_the_option(self):
        self.assertIn("STEPS=VALUE", self.refusal(main("vec4(STEPS)")))
        self.assertNotIn("=VALUE", self.refusal(main("vec4(steps)")))

    def test_a_script_is_not_taken_for_the_shader_in_it(self):
        self.assertIn("JavaScript",
                      self.refusal("const shader = `void mainImage(out vec4 c, vec2 xy) {}`;"))

    def test_the_debugger_scenes_and_the_gpu_work_in_each_host(self):
        line = "\nfloat level = gl_FragCoord.x / 8.;\n"
        self.write("scene.toml", '[[layer]]\nshader = "a.glsl"')
        for source in [
                " " + line + "o.r = level + 0. * FC.x;",
                "void mainImage(const in vec4 c, const in vec2 uv, out vec4 o) {" + line
                + "o = sRGBToLinear(vec4(level, 0, 0, 1)); }",
                "void mainImage(out vec4 o, vec2 p) {" + line + "o = vec4(level, 0, 0, iFocus); }",
                "uniform vec2 v2Resolution; out vec4 o; void main() {" + line + "o.r = level; }",
                "uniform vec4 uInputSize; void main() {" + line
                + "finalColor = vec4(level, 0, 0, 1); }", "void main() {" + line
                + "gl_FragColor.r = level; }\r\n#iUniform vec2 unused\r\n"]:
            with self.subTest(source):
                self.assert_channels(self.draw(source, "--backend", "gpu", name="a.glsl"), X, 0, 0,
                                     1)
                self.assert_channels(self.raw_frames("scene.toml")[0], X, 0, 0, 1)
                self.assert_channels(self.raw_frames("a.glsl", "--show", "level")[0], X, X, X)
                probed = self.whorl("probe", "a.glsl", "--size", "8x8",
                                    "--pixel", "1,1").stdout.decode()
                self.assertRegex(probed, r" 2 \|.*level.*\n.*level = 0.1875")
                self.assertNotIn("whorl_", probed)


class P5(SmallHostTest):
    FRAGMENT = "varying vec2 vTexCoord; uniform sampler2D tex0;"
    HEAD = "attribute vec3 aPosition; attribute vec2 aTexCoord; varying vec2 vTexCoord;"

    def test_a_filter_counts_from_the_top_and_is_clamped(self):
        self.assert_upright(self.draw(main("texture2D(tex0, vTexCoord * 3. - 1.)", self.FRAGMENT),
                                      *PICTURE))

    def test_a_sketch_turns_its_picture_over(self):
        source = main("texture2D(tex0, vec2(.5, 1. - vTexCoord.y))", self.FRAGMENT)
        self.write("shared.vert", self.HEAD + """
            void main() { vTexCoord = aTexCoord; vec4 p = vec4(aPosition, 1); p.xy = p.xy * 2. - 1.;
              gl_Position = p; }""")
        self.assert_upright(self.draw(source, *PICTURE))
        os.rename("shared.vert", "a.vert")
        self.assert_upright(self.draw(source, *PICTURE))

    def test_its_matrices_fill_the_frame(self):
        self.write("a.vert", self.HEAD + """uniform mat4 uProjectionMatrix, uModelViewMatrix;
            void main() { vTexCoord = aTexCoord;
              gl_Position = uProjectionMatrix * uModelViewMatrix * vec4(aPosition, 1); }""")
        self.assert_channels(self.draw(main("vec4(vTexCoord, 0, 1)", self.FRAGMENT)), X, DOWN, 0, 1)


class Pixi(SmallHostTest):
    HEAD = "in vec2 vTextureCoord; uniform sampler2D uTexture; uniform vec4 uInputSize;"

    def test_coordinates_and_sizes(self):
        self.assert_upright(self.draw(main("texture(uTexture, vTextureCoord)", self.HEAD),
                                      *PICTURE))
        source = main("vec4(vTextureCoord, uInputSize.z * uInputSize.y / 2., 1)", self.HEAD)
        self.assert_channels(self.draw(source), X, DOWN, 0.5)
        self.write("a.vert", """
            in vec2 aPosition; out vec2 vTextureCoord; uniform vec4 uOutputFrame, uOutputTexture;
            void main() {
              vTextureCoord = aPosition;
              vec2 clip = aPosition * uOutputFrame.zw / uOutputTexture.xy * 2. - 1.;
              gl_Position = vec4(clip.x, clip.y * uOutputTexture.z, 0, 1);
            }""")
        self.assert_channels(self.draw(source), X, DOWN, 0.5)

    def test_the_vertex_shaders_of_older_versions(self):
        source = main("vec4(vTextureCoord, 0, 1)",
                      "varying vec2 vTextureCoord; uniform sampler2D uSampler;")
        for more, corner, place in [("uniform vec4 outputFrame;",
                                     "aVertexPosition * outputFrame.zw", "aVertexPosition"),
                                    ("attribute vec2 aTextureCoord;", "aVertexPosition",
                                     "aTextureCoord")]:
            self.write("a.vert", f"""
                attribute vec2 aVertexPosition; uniform mat3 projectionMatrix;
                varying vec2 vTextureCoord; {more}
                void main() {{
                  vTextureCoord = {place};
                  gl_Position = vec4((projectionMatrix * vec3({corner}, 1)).xy, 0, 1);
                }}""")
            self.assert_channels(self.draw(source), X, DOWN, 0, 1)

    def test_colour_is_premultiplied_within_the_filter(self):
        Image.new("RGBA", (1, 1), (255, 100, 0, 102)).save("faint.png")
        source = main("texture(uTexture, vTextureCoord)", self.HEAD)
        self.assert_close(self.draw(source, "--image", "faint.png"), [255, 100, 0, 102], 1)
        source = main("vec4(texture(uTexture, vTextureCoord).rgb, 1)", self.HEAD)
        self.assert_close(self.draw(source, "--image", "faint.png"), [102, 40, 0, 255], 1)

    def test_placeholders(self):
        self.write("part.frag", "float part() { return .5; }")
        source = main("vec4(LEVEL * part(), uInputSize.z, 0, 1)", self.HEAD
                      + "\n${PART}\nconst float LEVEL = ${LEVEL};")
        self.assertRegex(self.refusal(source), "a.frag:3.*LEVEL=VALUE")
        self.assert_channels(self.draw(source, "-D", "LEVEL=.5"), 0.25, 0.125)


class Three(SmallHostTest):
    def test_unrolled_loops(self):
        source = """
            uniform sampler2D layers[2];
            void main() {
              #pragma unroll_loop_start
              for (int i = 0; i < 2; i++) {
                #if UNROLLED_LOOP_INDEX == 1
                gl_FragColor += texture2D(layers[i], vec2(.5, .9)) * float(UNROLLED_LOOP_INDEX);
                #endif
              }
              #pragma unroll_loop_end
            }"""
        self.assert_close(self.draw(source, "--texture", "layers[1]=red-over-blue.png,nearest"),
                          RED)
        self.assertIn("limit", self.refusal(source.replace("i < 2", "i < 2000000000")))

    def test_a_shader_that_encodes_its_result_reads_linear_light(self):
        source = ("uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(.5));"
                  "\n%s\n}")
        encoded = source % "#include <colorspace_fragment>"
        self.assert_close(self.draw(encoded, "--image", "grey.png")[..., 0], 128)
        self.assert_close(self.draw(encoded, "--image", "grey.png,nosrgb")[..., 0], 188)
        self.assert_channels(self.draw(source % "", "--image", "grey.png,srgb"), GREY_AS_LIGHT)

    def test_tone_mapping_keeps_grey_grey(self):
        for name, level in [("Linear", .5), ("Reinhard", 1 / 3), ("Cineon", .5028),
                            ("ACESFilmic", .5584), ("AgX", .4251), ("Neutral", .46)]:
            with self.subTest(name):
                source = main(f"vec4({name}ToneMapping(vec3(.5)), 1)",
                              "#include <tonemapping_pars_fragment>")
                self.assert_channels(self.draw(source), level, level, level)

    def test_an_effect_of_the_postprocessing_library(self):
        source = """
            float rand(vec2 p) { return .5; }
            void mainUv(inout vec2 uv) { uv.y = 1. - uv.y; }
            void mainImage(const in vec4 before, const in vec2 uv, const in float depth,
              out vec4 after) {
              after = vec4(HSLToRGB(RGBToHSL(before.bgr)), saturate(2. * rand(uv)) - depth);
            }"""
        self.assert_upright(self.draw(source, *PICTURE))
        self.write("a.vert",
                   "varying float level; void mainSupport(const in vec2 uv) { level = aspect; }")
        source = ("varying float level; "
                  "void mainImage(const in vec4 c, const in vec2 uv, out vec4 o) {"
                  f" o = vec4(c.r, abs(c.g - {GREY_AS_LIGHT}) < .001, level, 1); }}")
        self.assert_close(self.draw(source, "--image", "grey.png"), [128, 255, 255, 255])


class Twigl(SmallHostTest):
    def test_every_mode(self):
        body = "%s=vec4(gl_FragCoord.xy/r,t,0);"
        geek = "precision highp float;uniform vec2 r;uniform float t;"
        classic = ("uniform vec2 resolution;uniform float time;out vec4 outColor;"
                   "void main(){vec2 r=resolution;float t=time;")
        for source in [classic + body % "outColor" + "}",
                       geek + "void main(){" + body % "gl_FragColor" + "}",
                       geek + "out vec4 o;void main(){" + body % "o" + "}",
                       "void main(){" + body % "gl_FragColor" + "}",
                       "void main(){" + body % "o0" + "o1=-o0;}",
                       "vec4 o;" + body % "o" + "gl_FragColor=o;",
                       "vec2 b=FC.xy/r;o.rgb=vec3(b,t);"]:
            with self.subTest(source):
                self.assert_channels(self.draw(source, "--time", 0.5, "--strict"), X, UP, 0.5, 1)

    def test_both_outputs_feed_back_in_floats(self):
        self.assert_channels(self.draw("o=texture(b,FC.xy/r);o.a-=1.;o.r=o.a/-4.;o.g=f/4.;",
                                       "--frames", 3),
                             0.75, 0.75, 0, 1)
        source = "o0=texture(b1,FC.xy/r)+.1;o1=texture(b0,FC.xy/r)+.2;"
        self.assert_channels(self.draw(source, "--frames", 3), 0.4, 0.4, 0.4, 1)

    def test_functions(self):
        source = ("o.rgb=hsv(1./3.,.5,1.)*vec3((rotate2D(PI/2.)*"
                  "vec2(1,0)).y,(rotate3D(PI2/4.,vec3(0,0,2))*vec3(1,0,0)).y,1);")
        self.assert_channels(self.draw(source), 0.5, 1, 0.5)
        # The values of the published simplex noise at this point.
        source = ("vec4 p=vec4(1.3,-2.1,7.7,.4);"
                  "o.rgb=.5+.5*vec3(snoise2D(p.xy),snoise3D(p.xyz),snoise4D(p));")
        self.assert_close(self.draw(source), [75, 30, 107, 255], 1)

    def test_an_error_has_its_column(self):
        self.assertIn("a.frag:1:11: error: 'slip'", self.refusal("o.r=FC.x+ slip;"))


class Ghostty(SmallHostTest):
    SOURCE = main_image("vec4(iCurrentCursor.xy / iResolution.xy, iPreviousCursor.x / "
                        "iResolution.x + iTimeCursorChange, 1)")

    def test_the_cursor_follows_the_pointer(self):
        self.assert_channels(self.draw(self.SOURCE, "--time", 1), 0, 0, 0)
        self.write("moves.txt", "0 move 20,0\n0.25 move 40,12\n")
        frame = self.draw(self.SOURCE, "--events", "moves.txt", "--time", 1, size=(80, 48))
        self.assert_channels(frame, 0.5, 0.75, 0.5)

    def test_stand_ins_give_a_terminal_and_a_cursor_that_moves(self):
        first, later = (self.draw(self.SOURCE, "--stand-ins", "--time", time)[0, 0, :2]
                        for time in (0, 1))
        self.assertTrue((first != later).all())
        source = main_image("texture(iChannel0, xy / iResolution.xy) * iCurrentCursorColor")
        frame = self.draw(source, "--stand-ins", size=(320, 180))
        self.assert_close(frame[-1, -1], [40, 44, 52, 255])
        self.assertGreater(frame[..., 1].max(), 200)
        self.assert_upright(self.draw(source, "--stand-ins", *PICTURE))

    def test_palette_and_premultiplied_alpha(self):
        self.assert_close(self.draw(main_image("vec4(iPalette[46], iFrame) / 2")), [0, 255, 0, 128],
                          1)


class LiveCoding(SmallHostTest):
    HEAD = """#version 420 core
        uniform float fGlobalTime; uniform vec2 v2Resolution; in vec2 out_texcoord;
        out vec4 out_color;
        uniform sampler1D texFFT, texFFTSmoothed, texFFTIntegrated;
        uniform sampler2D texTex1, texPreviousFrame;
        layout(r32ui) uniform coherent uimage2D[3] computeTex;
        float level(sampler1D bins) { return texelFetch(bins, 64, 0).r; }
        void main() { out_color = %s; }"""

    def test_bonzomatic(self):
        source = self.HEAD % ("vec4(out_texcoord.y, texture(texTex1, out_texcoord).r, "
                              "texture(texPreviousFrame, vec2(.5)).b + .2, 0)")
        self.assert_channels(self.draw(source, "--image", "grey.png", "--frames", 2), UP,
                             GREY_AS_LIGHT, 0.4, 1)
        self.assertRegex(self.refusal(self.HEAD % "vec4(imageLoad(computeTex[0], ivec2(0)))"),
                         "a.frag:8.*storage image")

    def test_bonzomatics_spectra(self):
        self.save_tone(0.25, 0.25)
        source = self.HEAD % ("vec4(texture(texFFT, 64.5 / textureSize(texFFT, 0)).r, "
                              "level(texFFTSmoothed), level(texFFTIntegrated) / 60, 1)")
        self.assert_close(self.draw(source, "--time", 1, "--frames", 1, "--audio", "tone.wav"),
                          [128, 128, 128, 255], 8)

    def test_isf_has_a_row_for_each_channel(self):
        self.save_tone(0.5, 0)
        source = main("vec4(IMG_PIXEL(loud, vec2(.5)).r, IMG_PIXEL(loud, vec2(.5, 1.5)).r, "
                      "IMG_SIZE(loud).y / 4., 1)",
                      '/*{"INPUTS": [{"NAME": "loud", "TYPE": "audio", "MAX": 1}]}*/')
        self.assert_channels(self.draw(source, "--time", 1, "--texture", "loud=tone.wav"),
                             0.5 / 2 ** 0.5, 0, 0.5)

    def test_kodelife(self):
        source = """#version 150
            uniform vec3 spectrum; uniform sampler2D prevFrame; out vec4 shown;
            in VertexData { vec4 v_position; vec3 v_normal; vec2 v_texcoord; } inData;
            void main() { shown = vec4(inData.v_texcoord, texture(prevFrame,
              vec2(.5)).b + .2 + spectrum.x, 0); }"""
        self.assert_channels(self.draw(source, "--frames", 2, "--strict"), X, UP, 0.4, 1)

    def test_a_kodelife_project_is_named_as_one(self):
        Path("a.klproj").write_bytes(zlib.compress(b"<klxml/>"))
        self.assertIn("KodeLife project", self.whorl("check", "a.klproj", status=1).stderr)

    def test_levels_follow_the_soundtrack(self):
        self.save_tone(0.5, 0.5)
        for source in ["o.r=s;", main("vec4(spectrum.y)",
                                      "uniform vec3 spectrum; uniform sampler2D prevFrame;")]:
            self.assertGreater(self.draw(source, "--time", 1, "--frames", 1,
                                         "--audio", "tone.wav")[0, 0, 0], 50)


class Previewer(SmallHostTest):
    def test_channels_and_uniforms(self):
        source = main_image("texture(iChannel7, xy / 8. + 1.).rgbb * vec4(tint, 0) * level", """
            #iChannel7 "file://red-over-blue.png"
            #iChannel7::MagFilter "Nearest"
            #iUniform float level = 2.0 in { 0.0, 5.0 } step 0.2 // how bright
            #iUniform color3 tint = color3(0.5)""")
        self.assert_upright(self.draw(source, "--strict"))
        self.assertRegex(self.whorl("check", "a.frag").stdout.decode(), "level.*2.0.*0.*5")
        self.assertIn("a.frag:6", self.refusal(source.replace("level;", "slip;")))

    def test_other_shaders_are_buffers(self):
        self.write("sub/count.glsl", '#iChannel0 "self"\n'
                   + main("texture(iChannel0, vec2(.5)) + 1."))
        source = main_image("texture(iChannel0, vec2(.5)) / 4.",
                            '#iChannel0 "file://sub/count.glsl"')
        self.assert_channels(self.draw(source, "--frames", 3), 0.75, 0.75, 0.75, 1)

    def test_keyboard_and_float_tables(self):
        header = struct.pack("<4s36I", b"DDS ", 124, 0, 1, 1, *[0] * 16, 0x30315844, *[0] * 10, 2,
                             3, 0, 1, 0)
        Path("table.dds").write_bytes(header + struct.pack("<4f", -0.5, 0, 0, 1))
        self.write("keys.txt", "0 down A\n")
        source = main_image("vec4(-texture(iChannel0, xy).r, isKeyDown(Key_A), "
                            "isKeyDown(Key_B), 1)",
                            '#iKeyboard\n#iChannel0 "file://table.dds"')
        self.assert_channels(self.draw(source, "--events", "keys.txt"), 0.5, 1, 0)

    def test_addresses_and_files_outside_are_not_opened(self):
        source = main_image("texture(iChannel0, xy)", '#iChannel0 "%s"')
        self.assertRegex(self.refusal(source % "https://example.invalid/a.png"),
                         "a.frag:1.*no network")
        self.assertIn("--allow", self.refusal(source % "file://../../grey.png",
                                              name="one/two/a.frag"))


class Glslify(SmallHostTest):
    def test_modules_keep_their_names_apart(self):
        self.write("node_modules/tone/index.glsl", """
            #pragma glslify: helper = require(./half)
            float tone() { return helper(LEVEL); }
            #pragma glslify: export(tone)""")
        self.write("node_modules/tone/half.glsl",
                   "float tone(float x) { return x / 2.; }\n#pragma glslify: export(tone)")
        self.write("src/plain.glsl", "const float full = 1.;")
        source = main("vec4(low(), high(), tone(), full)", """
            #pragma glslify: import('./plain.glsl')
            #pragma glslify: low = require('tone', LEVEL = .5)
            #pragma glslify: high = require("tone", LEVEL = full)
            float tone() { return .75; }""")
        self.assert_channels(self.draw(source, name="src/a.frag"), 0.25, 0.5, 0.75, 1)

    def test_faults_are_at_the_users_lines(self):
        self.write("part.glsl", "\nvec4 part() { return slip; }\n#pragma glslify: export(part)")
        source = main("part()", "#pragma glslify: part = require(%s)")
        self.assertIn("part.glsl:2:22", self.refusal(source % "./part"))
        self.assertRegex(self.refusal(source % "absent"), "a.frag:1.*node_modules")
        self.assertIn("--allow", self.refusal(source % "../../part", name="one/two/a.frag"))
        self.assertIn("limit", self.refusal(source % "./a.frag"))
        self.assert_close(self.draw(source % "./part", "-D", "slip=vec4(0,1,0,1)"), GREEN)


if __name__ == "__main__":
    unittest.main()

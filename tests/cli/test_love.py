"""LÖVE's shaders, in files of their own and in Lua."""

import numpy as np
from PIL import Image

from support import WhorlTest

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4
SHIFT = "vec4 position(mat4 m, vec4 at) { at.y += 1.0; VaryingColor.r = 0.0; return m * at; }"


def effect(color, declarations=""):
    return (f"{declarations}\nvec4 effect(vec4 color, Image texture, vec2 uv, vec2 pixel) {{\n"
            f"return {color}; }}\n")


class Love(WhorlTest):
    def setUp(self):
        super().setUp()
        Image.fromarray(np.array([[RED, GREEN], [BLUE, WHITE]], "u1")).save("sprite.png")

    def draw(self, text, *words, name="a.glsl"):
        return self.raw_frames(self.write(name, text), *words, size=(2, 2))[0]

    def refusal(self, text, *words, name="a.lua"):
        return self.whorl("check", self.write(name, text), *words, status=1).stderr

    def test_the_image_is_the_second_argument(self):
        code = effect("color * Texel(texture, uv)", "extern Image other;")
        self.assert_close(self.draw(code, "--image", "sprite.png"), [[RED, GREEN], [BLUE, WHITE]])
        self.assert_close(self.draw(code, "--strict"), WHITE)

    def test_coordinates_are_those_of_a_canvas(self):
        got = self.draw(effect("vec4(pixel.y / love_ScreenSize.y, gl_FragCoord.y / 2, uv.y, 1)"))
        self.assert_close(got[:, 0, :3], [[64] * 3, [191] * 3])

    def test_uniforms_have_the_time_and_their_initialisers(self):
        code = effect("vec4(time, level, gammaToLinearPrecise(0.5), 1)",
                      "extern number time; extern number level = 1;")
        self.assert_close(self.draw(code, "--time", 0.2), (51, 255, 55, 255))

    def test_effect_may_write_canvases_itself(self):
        code = """#pragma language glsl3
            uniform Image MainTex;
            void effect() {
              love_Canvases[0] = texture(MainTex, VaryingTexCoord.yx) * VaryingColor;
              love_Canvases[1] = vec4(0.0);
            }"""
        self.assert_close(self.draw(code, "--image", "sprite.png"), [[RED, BLUE], [GREEN, WHITE]])

    def test_version_12_has_its_own_entry_points(self):
        code = """#ifdef VERTEX
            layout(location = 0) in vec4 VertexPosition;
            out float height;
            void vertexmain() {
              height = VertexPosition.y; love_Position = ClipSpaceFromLocal * VertexPosition; }
            #else
            in float height; out vec4 color;
            void pixelmain() { color = vec4(height / 2.0, 0, 0, 1); }
            #endif"""
        self.assert_close(self.draw(code)[:, 0, 0], [64, 191], 1)

    def test_position_moves_corners_in_pixels(self):
        pixel = effect("color")
        self.write("pair.vert", SHIFT)
        for name, text in {"alone.glsl": SHIFT, "pair.frag": pixel,
                           "both.glsl": f"#ifdef VERTEX\n{SHIFT}\n#else\n{pixel}#endif",
                           "a.lua": f"love.graphics.newShader([[{pixel}]], '{SHIFT}')"}.items():
            with self.subTest(name):
                self.assert_close(self.draw(text, name=name)[:, 0], [[0] * 4, (0, 255, 255, 255)])

    def test_a_function_called_effect_in_another_host_is_only_a_function(self):
        code = """vec4 effect(sampler2D s) { return vec4(0, 1, 0, 1); }
            uniform sampler2D s; void main() { gl_FragColor = effect(s); }"""
        self.assert_close(self.draw(code), GREEN)

    def test_lua_gives_strings_and_constants(self):
        lua = f"""-- local old = [[{effect("vec4(0)").replace(chr(10), " ")}]]
            local head = "extern vec2 tint;\\nextern number blue;\\n"
            local plain = love.graphics.newShader([==[{effect("vec4(1, 0, 0, 1)")}]==])
            shaders["tinted"] = love.graphics.newShader(head .. [[{effect("vec4(tint, blue, 1)")}]])
            shaders.tinted:send("blue", 1 - level)
            shaders.tinted:send("tint", {{-1, 1.0}})
            local defaults = {{ other = {{1, 2}}, blue = 0.2 }}"""
        self.assert_close(self.draw(lua, name="a.lua"), RED)
        self.assert_close(self.draw(lua, "-D", "SHADER=tinted", name="a.lua"), (0, 255, 51, 255))
        self.assertIn("'plain'", self.refusal(lua, "-D", "SHADER=plan"))

    def test_faults_are_at_the_lua_files_lines(self):
        lua = f"--[[ one\ntwo ]]\nlocal code = [[{effect('colour')}]]".replace("\n", "\r\n")
        self.assertRegex(self.refusal(lua), r"a.lua:5:8: error: 'colour'")
        built = "code = {[[vec4 effect(vec4 c, Image t, vec2 u, vec2 p) {]]}"
        self.assertIn("does not run Lua", self.refusal(built))
        self.assertIn("limit", self.refusal("a = 'x'\n" + "a = a .. a\n" * 60))

    def test_stand_ins_place_a_balatro_card(self):
        code = effect("vec4(uv * image_details / texture_details.ba, shine.g + dissolve, 1)",
                      "extern vec4 texture_details; extern vec2 image_details, shine;"
                      "extern number dissolve;")
        got = self.draw(code, "--image", "sprite.png", "--stand-ins", "--time", 1, "--strict",
                        name="shine.fs")
        self.assert_close(got[0], [(64, 64, 255, 255), (191, 64, 255, 255)])

    def test_saturating_by_hand_turns_nan_into_zero_as_drivers_do(self):
        code = effect("vec4(max(min(uv.x * z / z, 1.0), 0.0), max(0.0, min(1.0, z / z)), "
                      "max(min(uv.x + 2.0, 1.0), 0.0), 1)", "extern number z = 0;")
        self.assert_close(self.draw(code), BLUE)

    def test_a_case_may_fall_through_to_the_default_and_beyond(self):
        code = """vec4 effect(vec4 c, Image t, vec2 uv, vec2 p) {
            c.rgb = vec3(0);
            switch (int(p.x) + 2 * int(p.y)) {
              case 0: c.r = 1; default: c.g = 1; case 3: c.b = 1; break; case 2: c.r = 1; }
            return c; }"""
        self.assert_close(self.draw(code), [[WHITE, (0, 255, 255, 255)], [RED, BLUE]])

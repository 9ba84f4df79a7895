"""Godot's shaders, materials and scenes. The tables of levels were read from Godot 4.6."""

import json
from pathlib import Path

import numpy as np
from PIL import Image

from support import WhorlTest

TYPE = "shader_type canvas_item;\n"
SCREEN = "uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap;\n"
FILL = "anchor_right=1 anchor_bottom=1"
RED, GREEN, BLUE, CLEAR = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)

CELLS = ("noise_type=2 fractal_type=0 cellular_return_type={} cellular_distance_function={} "
         "cellular_jitter=0.9")
WARP = ("domain_warp_enabled=true domain_warp_type={} domain_warp_fractal_type={} "
        "domain_warp_fractal_octaves=3")
# The noise's properties, the texture's, and the green levels at PROBES.
NOISES = [
    ("noise_type=0 seed=-100 offset=Vector3(-20,3.5,0)", "", [38, 192, 95]),
    ("noise_type=1 seed=-23 offset=Vector3(-20,3.5,0)", "", [161, 147, 171]),
    ("noise_type=2 seed=54 offset=Vector3(-20,3.5,0)", "", [161, 109, 158]),
    ("noise_type=3 seed=131 offset=Vector3(-20,3.5,0)", "", [86, 92, 192]),
    ("noise_type=4 seed=208 offset=Vector3(-20,3.5,0)", "", [225, 44, 70]),
    ("noise_type=5 seed=285 offset=Vector3(-20,3.5,0)", "", [109, 94, 107]),
    ("fractal_type=0 fractal_weighted_strength=0.6", "", [227, 246, 122]),
    ("fractal_type=1 fractal_weighted_strength=0.6", "", [161, 198, 98]),
    ("fractal_type=2 fractal_weighted_strength=0.6", "", [54, 34, 199]),
    ("fractal_type=3 fractal_weighted_strength=0.6", "", [133, 59, 41]),
    ("", "seamless=true", [174, 155, 79]),
    ("", "seamless=true seamless_blend_skirt=0.4 invert=true normalize=false", [91, 137, 151]),
    (CELLS.format(0, 0), "", [130, 115, 131]),
    (CELLS.format(1, 1), "", [209, 0, 12]),
    (CELLS.format(2, 2), "", [212, 152, 11]),
    (CELLS.format(3, 3), "", [233, 65, 10]),
    (CELLS.format(4, 0), "", [31, 188, 0]),
    (CELLS.format(5, 1), "", [209, 0, 0]),
    (CELLS.format(6, 2), "", [241, 15, 243]),
    (WARP.format(0, 1), "", [153, 232, 127]),
    (WARP.format(1, 2), "", [216, 192, 157]),
    (WARP.format(2, 0), "", [117, 91, 110]),
    ("", "as_normal_map=true", [155, 58, 103]),
]
PROBES = ([7, 27, 40], [5, 35, 50])


def fragment(statements, declarations=""):
    return f"{TYPE}{declarations}\nvoid fragment() {{ {statements} }}\n"


def resource(kind, name, properties=""):
    """`properties` are separated by spaces."""
    return f'[sub_resource type="{kind}" id="{name}"]\n' + "\n".join(properties.split()) + "\n"


def material(name, code, properties=""):
    return (resource("Shader", name + "_code") + f'code = "{code}"\n'
            + resource("ShaderMaterial", name, f'shader=SubResource("{name}_code") {properties}'))


def node(name, kind, properties="", parent="."):
    where = f' parent="{parent}"' if parent else ""
    return f'[node name="{name}" type="{kind}"{where}]\n' + "\n".join(properties.split()) + "\n"


def scene(*sections):
    return "[gd_scene format=3]\n" + "".join(sections)


def tres(code, properties="", resources=""):
    return ('[gd_resource type="ShaderMaterial" format=3]\n' + resources
            + material("m", code, properties).replace(
                '[sub_resource type="ShaderMaterial" id="m"]', "[resource]"))


class GodotTest(WhorlTest):
    def setUp(self):
        super().setUp()
        Image.fromarray(np.array([[RED, GREEN], [BLUE, CLEAR]], "u1")).save("sprite.png")

    def draw(self, text, *words, name="a.gdshader", size=(2, 2)):
        return self.raw_frames(self.write(name, text), *words, size=size)[0]

    def refusal(self, text, *words, name="a.gdshader"):
        return self.render(self.write(name, text), *words, "-o", "a.png", status=1).stderr


class Language(GodotTest):
    def test_the_image_is_the_texture_with_its_top_row_first(self):
        got = self.draw(fragment("COLOR.b = UV.y;"), "--image", "sprite.png")
        self.assert_close(got[0], [(255, 0, 64, 255), (0, 255, 64, 255)])
        self.assert_close(got[1, :, 2:], [(191, 255), (191, 0)])

    def test_y_points_down(self):
        got = self.draw(fragment("COLOR.rgb = vec3(FRAGCOORD.y / 2.0, SCREEN_UV.y, dFdy(UV.y));"))
        self.assert_close(got[:, 0, :3], [(64, 64, 128), (191, 191, 128)], 1)

    def test_hints_and_defaults_are_parameters(self):
        self.write("a.gdshader", fragment("COLOR = ink * width * float(mode);", """
            const float WIDE = 2.5;
            group_uniforms line.look;
            /** How
             * wide. */
            uniform float width : hint_range(-1, 8, 0.5) = WIDE;
            instance uniform vec4 ink : source_color;
            uniform int mode : hint_enum("Soft edge", "Hard:3", "Next") = 3;"""))
        report = json.loads(self.whorl("check", "a.gdshader", "--json").stdout)
        width, ink, mode = (report[0] if isinstance(report, list) else report)["parameters"][:3]
        self.assertEqual([width[key] for key in ("default", "min", "max", "description")],
                         ["2.5", -1, 8, "How wide."])
        self.assertEqual(ink["default"], "0, 0, 0, 1")
        self.assertEqual([tuple(one.values()) for one in mode["choices"]],
                         [("Soft edge", 0), ("Hard", 3), ("Next", 4)])

    def test_what_is_unset_has_godots_value_and_no_warning(self):
        got = self.draw(fragment(
            "COLOR.rgb = vec3(m[1].y + x, texture(black, UV).r, texture(white[1], UV).r);",
            "uniform mat2 m; uniform float x; uniform sampler2D white[2];"
            "uniform sampler2D black : hint_default_black;"), "--strict")
        self.assert_close(got, (255, 0, 255, 255))

    def test_words_that_glsl_reserves_are_names(self):
        code = fragment("float input = main(A[1]); COLOR.rgb = vec3(input, precision, 0);", """
            uniform float precision = 0.0; const float A[] = {0.0, 1.0};
            float main(float half) { return pow(half, 2); }""")
        self.assert_close(self.draw(code, "--set", "precision_=1"), (255, 255, 0, 255))

    def test_each_case_is_a_scope(self):
        code = fragment("""vec4 gl_FragColor = vec4(0, 0, 0, 1);
            switch (int(UV.x * 2.0)) {
                case 0: float k = 1.0; gl_FragColor.r = k;
                case 5:
                default: float k = 1.0; switch (1) { case 1: gl_FragColor.g = k; } }
            COLOR = gl_FragColor;""")
        self.assert_close(self.draw(code), [(255, 255, 0, 255), GREEN])

    def test_includes_come_from_the_project_and_only_once(self):
        self.write("game/project.godot", 'config_version=5\n[shader_globals]\n'
                   'wind={\n"type": "float",\n"value": 1.0\n}\n')
        self.write("game/lib/half.gdshaderinc", "#define LEVEL 0.5\nfloat f() { return LEVEL; }")
        self.write("secret.gdshaderinc", "")
        code = fragment("COLOR.rgb = vec3(f(), wind, 0.0);", """
            #include "res://lib/half.gdshaderinc"
            #include "../lib/half.gdshaderinc"
            #if LEVEL > 0.25 and CURRENT_RENDERER == RENDERER_FORWARD_PLUS
            global uniform float wind;
            #endif""")
        self.write("game/fx/a.gdshader", code)
        self.write("game/fx/b.gdshader", TYPE + '#include "res://../secret.gdshaderinc"')
        got = self.raw_frames("a.gdshader", cwd="game/fx")
        self.assert_close(got, (128, 255, 0, 255), 1)
        self.assertIn("outside the folders",
                      self.whorl("check", "b.gdshader", cwd="game/fx", status=1).stderr)

    def test_vertex_moves_corners_in_the_sprites_pixels(self):
        got = self.draw(TYPE + """varying float k;
            float edge(float x) { return fwidth(x); }
            void vertex() { k = VERTEX.y; VERTEX.x += 1.0; }
            void fragment() { COLOR = vec4(k / 2.0, UV.x, 0.0, 1.0); }""",
                        "--image", "sprite.png", size=(4, 2))
        self.assert_close(got[:, :2], 0)
        self.assert_close(got[:, 2], [(64, 32, 0, 255), (191, 32, 0, 255)], 1)

    def test_blend_modes_meet_the_background(self):
        for mode, level in {"mix": 102, "add": 178, "sub": 128, "mul": 31, "premul_alpha": 128,
                            "disabled": 51}.items():
            with self.subTest(mode):
                code = fragment("COLOR = vec4(vec3(0.2), 0.5);", f"render_mode blend_{mode};")
                self.assert_close(self.draw(code, "--background", "#999"), [level] * 3 + [255], 1)

    def test_godot_3_keeps_its_own_rules(self):
        old = fragment("COLOR.b = SCREEN_UV.y;", "uniform vec4 c : hint_color;")
        self.assert_close(self.draw(old, "--image", "sprite.png")[0], (255, 255, 191, 255))
        self.assert_close(self.draw(fragment("COLOR.a = 1.0;"), "--image", "sprite.png",
                                    "--host", "godot3"), 255)
        mirror = fragment("COLOR = texture(SCREEN_TEXTURE, vec2(UV.x, 0.75));")
        self.assert_close(self.draw(mirror, "--image", "sprite.png"), [RED, GREEN])

    def test_faults_are_at_the_users_lines(self):
        for text, name, message in [
                (fragment("COLOR.r = TIMES;"), "a.gdshader", "a.gdshader:3:29: .*'TIME'"),
                (TYPE + "uniform float a : hint_rang(0, 1);", "a.gdshader", ":2:19: .*hint_range"),
                (TYPE + "uniform float a\nvoid fragment() {}", "a.gdshader", ":2:15: .*';'"),
                (tres(fragment("COLOR.r = TIMES;")), "a.tres", "a.tres:6:29: "),
                ("[gd_resource]\n[resource]\nshader = Color(1,", "a.tres", "a.tres:3:10: "),
                ("shader_type spatial;\n#include \"none\"", "a.gdshader", "3D .*canvas_item"),
                (scene(node("A", "Node2D", parent="")), "a.tscn", "no 2D node")]:
            with self.subTest(message):
                self.assertRegex(self.refusal(text, name=name), message)


class Screen(GodotTest):
    def test_the_image_is_the_screen_and_shows_through(self):
        code = fragment("if (UV.y > 0.5) discard; COLOR *= texture(screen, SCREEN_UV).gbra;",
                        SCREEN)
        self.assert_close(self.draw(code, "--image", "sprite.png"), [[BLUE, RED], [BLUE, CLEAR]])

    def test_the_layers_below_may_be_the_screen(self):
        self.write("below.gdshader", fragment("COLOR.rgb = vec3(UV.y < 0.5, 0, 0);"))
        self.write("a.gdshader", fragment("COLOR = texture(screen, SCREEN_UV).gbra;", SCREEN))
        layers = ('[[layer]]\nshader = "below.gdshader"\n'
                  '[[layer]]\nshader = "a.gdshader"\ntextures = { screen = "@below" }')
        self.assert_close(self.draw(layers, name="a.toml")[:, 0], [BLUE, (0, 0, 0, 255)])

    def test_mipmaps_are_blurred_also_through_a_function(self):
        edge = np.zeros((64, 64, 3), "u1")
        edge[:, 32:] = 255
        Image.fromarray(edge).save("edge.png")
        code = fragment("COLOR = blurred(5.0, screen, SCREEN_UV);", SCREEN + """
            vec4 blurred(float lod, sampler2D from, vec2 uv) {
                return textureLod(from, uv, lod); }""")
        got = self.draw(code, "--image", "edge.png", size=(64, 64))
        # The last level is half the size, and a quarter of each texel's blur crosses the edge.
        self.assert_close(got[32, 28:36, 0], [0, 16, 48, 96, 159, 207, 239, 255], 1)


class Materials(GodotTest):
    def texture(self, resources):
        code = fragment("COLOR = texture(t, UV);", "uniform sampler2D t;")
        return self.draw(tres(code, 'shader_parameter/t=SubResource("t")', resources),
                         "--background", "black", name="a.tres", size=(64, 48))[PROBES]

    def test_values_fit_their_uniforms_and_yield_to_the_user(self):
        code = fragment(
            "COLOR.rgb = UV.y < 0.5 ? (UV.x < 0.5 ? c : b[1]) : (UV.x < 0.5 ? list[1] : vec3(k));",
            "uniform vec3 c : source_color; uniform mat3 b; uniform vec3 list[2];"
            "uniform float k = 0.0;")
        text = tres(code, "shader_parameter/c=Color(1,0,0,0.5) shader_parameter/k=1.0 "
                    "shader_parameter/b=Basis(0,0,0,1,1,0,0,0,0) shader_parameter/gone=1 "
                    "shader_parameter/list=PackedColorArray(1,1,1,1,0,0,1,1,1,1,1,1)")
        saved_on_windows = "\ufeff" + text.replace("\n", "\r\n")
        self.assert_close(self.draw(saved_on_windows, name="a.tres"),
                          [[RED, GREEN], [BLUE, [255] * 4]])
        self.assert_close(self.draw(text, "--set", "k=0", name="a.tres")[1, 1], (0, 0, 0, 255))

    def test_noise_is_godots(self):
        for noise, texture, levels in NOISES:
            with self.subTest(noise=noise, texture=texture):
                texture += ' width=64 height=48 noise=SubResource("n")'
                got = self.texture(resource("FastNoiseLite", "n", "frequency=0.06 " + noise)
                                   + resource("NoiseTexture2D", "t", texture))
                self.assert_close(got[:, 1], levels, 2)

    def test_gradients_and_curves_are_godots(self):
        stops = ("offsets=PackedFloat32Array(0.1,0.9,0.4) "
                 "colors=PackedColorArray(1,0,0,1,0,0.2,1,0.5,0.2,1,0.3,1) ")
        ends = " fill_from=Vector2(0.4,0.5) fill_to=Vector2(0.7,0.6)"
        for gradient, kind, texture, levels in [
                ("", "1D", "", [0, 163, 59]),
                ("interpolation_mode=1", "1D", "", [0, 255, 255]),
                ("interpolation_mode=2 interpolation_color_space=2", "1D", "", [0, 195, 65]),
                ("", "2D", "fill=1 repeat=1" + ends, [193, 167, 108]),
                ("", "2D", "fill=2 repeat=2" + ends, [43, 183, 98])]:
            with self.subTest(gradient=gradient, texture=texture):
                got = self.texture(resource("Gradient", "g", stops + gradient) + resource(
                    "GradientTexture" + kind, "t", 'gradient=SubResource("g") ' + texture))
                self.assert_close(got[:, 1], levels, 2)
        points = "Vector2(0.1,0.2),0,3,0,0,Vector2(0.5,0.9),-1,0.5,0,0,Vector2(1,0),-2.5,0,0,0"
        got = self.texture(resource("Curve", "c", f"_data=[{points}]")
                           + resource("CurveTexture", "t", 'curve=SubResource("c")'))
        self.assert_close(got[:, 1], [51, 231, 141], 2)

    def test_an_imported_picture_bleeds_its_colours(self):
        text = tres(fragment("COLOR.rgb = texture(t, UV).rgb;", "uniform sampler2D t;"),
                    'shader_parameter/t=ExtResource("1")',
                    '[ext_resource type="Texture2D" path="res://sprite.png" id="1"]\n')
        self.assert_close(self.draw(text, name="a.tres")[1], [BLUE, GREEN])
        self.write("sprite.png.import", "[params]\nprocess/fix_alpha_border=false\n")
        self.assert_close(self.draw(text, name="a.tres")[1, 1], (0, 0, 0, 255))
        Path("sprite.png").unlink()
        self.assertIn("cannot find 'res://sprite.png'", self.refusal(text, name="a.tres"))

    def test_an_svg_has_the_scale_that_it_was_imported_with(self):
        self.write("icon.svg", '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="10">'
                               '<rect width="20" height="10" fill="#00f"/></svg>')
        text = tres(fragment("COLOR = vec4(vec2(textureSize(t, 0)) / 255., texture(t, UV).ba);",
                             "uniform sampler2D t;"),
                    'shader_parameter/t=ExtResource("1")',
                    '[ext_resource type="Texture2D" path="res://icon.svg" id="1"]\n')
        self.assert_close(self.draw(text, name="a.tres")[0, 0], (20, 10, 255, 255))
        self.write("icon.svg.import", "[params]\nsvg/scale=2.5\n")
        self.assert_close(self.draw(text, name="a.tres")[0, 0], (50, 25, 255, 255))

    def test_limits(self):
        code = fragment("COLOR = texture(t, UV);", "uniform sampler2D t;")
        for noise, texture in [("fractal_octaves=1000", ""), ("", "width=1e9")]:
            text = tres(code, 'shader_parameter/t=SubResource("t")',
                        resource("FastNoiseLite", "n", noise)
                        + resource("NoiseTexture2D", "t", 'noise=SubResource("n") ' + texture))
            self.assertIn("limit", self.refusal(text, name="a.tres"))
        self.assertIn("limit", self.refusal("a=" + "[" * 1000, name="a.tres"))
        itself = scene('[ext_resource path="a.tscn" id="1"]\n',
                       '[node name="A" instance=ExtResource("1")]')
        self.assertIn("limit", self.refusal(itself, name="a.tscn"))


class Scenes(GodotTest):
    SPRITE = '[ext_resource type="Texture2D" path="sprite.png" id="1"]\n'

    def test_a_lone_node_fills_the_frame_with_its_own_cell(self):
        code = fragment("COLOR.b = k;", "instance uniform float k;")
        text = scene(self.SPRITE, material("m", code),
                     node("A", "Sprite2D", 'material=SubResource("m") texture=ExtResource("1") '
                          "position=Vector2(500,9) hframes=2 vframes=2 frame=1 texture_filter=1 "
                          "modulate=Color(1,0.5,1,1) instance_shader_parameters/k=1.0", ""))
        self.assert_close(self.draw(text, name="a.tscn"), (0, 128, 255, 255), 1)

    def test_nodes_are_laid_out_in_order_and_named(self):
        tint = fragment("COLOR.rgb = c;", "uniform vec3 c = vec3(1, 0, 0);")
        invert = fragment("COLOR.rgb = 1.0 - texture(screen, SCREEN_UV).rgb;", SCREEN)
        text = scene(
            material("tint", tint), material("invert", invert), node("R", "Control", FILL, ""),
            node("Top", "ColorRect", 'material=SubResource("invert") z_index=1 anchor_right=1 '
                 "offset_bottom=1"),
            node("Back", "ColorRect", "color=Color(0,0,1,1) " + FILL),
            node("Right", "ColorRect", 'material=SubResource("tint") anchor_left=0.5 ' + FILL),
            node("Hidden", "ColorRect", 'material=SubResource("tint") visible=false ' + FILL))
        self.assert_close(self.draw(text, "--set", "Right.c=0,1,0", name="a.tscn"),
                          [[(255, 255, 0, 255), (255, 0, 255, 255)], [BLUE, GREEN]])
        self.assert_close(self.draw(text, "-D", "NODE=Hidden", name="a.tscn"), RED)
        self.assertIn("'Right'", self.refusal(text, "-D", "NODE=Rigt", name="a.tscn"))

    def laid_out(self, *nodes, resources="", size=(4, 2)):
        return self.draw(scene(self.SPRITE, resources, material("m", TYPE),
                               node("R", "ColorRect", 'material=SubResource("m") ' + FILL, ""),
                               *nodes), name="a.tscn", size=size)

    def test_a_node_that_sorts_by_height_draws_the_lowest_last(self):
        def dot(name, y, color, parent):
            return (node(name, "Node2D", f"position=Vector2(0,{y})", parent)
                    + node("Dot", "ColorRect", f"color=Color({color},1) offset_top=-99 "
                           "offset_bottom=99 offset_right=9", f"{parent}/{name}"))

        for sorts, top in ("true", RED), ("false", BLUE):
            got = self.laid_out(node("Y", "Node2D", "y_sort_enabled=true"),
                                node("Z", "Node2D", f"y_sort_enabled={sorts}", "Y"),
                                dot("Low", 9, "1,0,0", "Y/Z"), dot("Middle", 5, "0,0,1", "Y"))
            self.assert_close(got, top)

    def test_a_control_grows_and_turns_about_its_middle(self):
        got = self.laid_out(node("A", "ColorRect", "color=Color(1,0,0,1) anchor_left=0.5 "
                                 "anchor_right=0.5 grow_horizontal=2 scale=Vector2(0.5,1) "
                                 "custom_minimum_size=Vector2(4,2) "
                                 "pivot_offset_ratio=Vector2(1,0)"))
        self.assert_close(got[0, :, 1], [255, 255, 0, 0])

    def test_a_texture_rect_grows_as_its_mode_says(self):
        white = (255,) * 4
        for mode, row in (0, [white, RED, GREEN, white]), (3, [RED, RED, GREEN, GREEN]):
            got = self.laid_out(node("A", "TextureRect", 'texture=ExtResource("1") offset_left=2 '
                                     "offset_right=2 offset_bottom=4 grow_horizontal=2 "
                                     f"texture_filter=1 expand_mode={mode}"))
            self.assert_close(got[0], row)

    def test_an_atlas_keeps_its_margin(self):
        atlas = resource("AtlasTexture", "t", 'atlas=ExtResource("1") region=Rect2(0,0,1,1) '
                         "margin=Rect2(2,0,3,0)")
        for flip, row in ("false", [255, 255, 0, 255]), ("true", [255, 0, 255, 255]):
            got = self.laid_out(node("A", "Sprite2D", f'texture=SubResource("t") flip_h={flip} '
                                     "position=Vector2(2,0.5)"), resources=atlas)
            self.assert_close(got[0, :, 1], row)

    def test_a_canvas_texture_gives_its_normal_map_and_its_filter(self):
        text = scene(
            self.SPRITE,
            resource("CanvasTexture", "t", 'normal_texture=ExtResource("1") texture_filter=1'),
            material("m", fragment("COLOR = texture(NORMAL_TEXTURE, UV);")),
            node("A", "Sprite2D", 'material=SubResource("m") texture=SubResource("t")', ""))
        self.assert_close(self.draw(text, name="a.tscn", size=(4, 4))[1], [RED, RED, GREEN, GREEN])

    def test_cameras_and_clipping_are_named_as_left_out(self):
        self.laid_out(node("C", "Camera2D"), node("A", "ColorRect", "clip_contents=true"),
                      node("B", "ColorRect", parent="A"))
        self.assertIn("leaves out: Camera2D, clipping", self.whorl("check", "a.tscn").stderr)

    def test_a_viewport_is_a_buffer_that_can_feed_back(self):
        count = fragment("COLOR = vec4(texture(screen, SCREEN_UV).r + 1.0, UV.y, 0, 1);", SCREEN)
        show = fragment("COLOR.rgb = texture(t, UV).rgb / vec3(5, 1, 1);", "uniform sampler2D t;")
        text = scene(
            resource("ViewportTexture", "v", 'viewport_path=NodePath("V")'),
            material("count", count), material("show", show, 'shader_parameter/t=SubResource("v")'),
            node("R", "ColorRect", 'material=SubResource("show") ' + FILL, ""),
            node("V", "SubViewport",
                 "size=Vector2i(2,2) use_hdr_2d=true render_target_clear_mode=1"),
            node("A", "ColorRect", 'material=SubResource("count") ' + FILL, "V"))
        got = self.raw_frames(self.write("a.tscn", text), "--frames", 3, size=(2, 2))
        self.assert_close(got[:, 0, 0, 0], [51, 102, 153])
        self.assert_close(got[0, :, 0, 1], [64, 191])


class Godot3(GodotTest):
    """Scenes in Godot 3's format. Each rule was seen in Godot 3.6."""
    SPRITE = '[ext_resource path="sprite.png" type="Texture" id="1"]\n'
    BACK = node("R", "ColorRect", "color=Color(0,0,0,1) " + FILL, "")

    def draw_scene(self, *sections, size=(2, 2)):
        return self.draw(scene(*sections).replace("format=3", "format=2"), name="a.tscn", size=size)

    def viewport(self, statements, properties="", shown="COLOR = texture(TEXTURE, UV);"):
        """The left column of a rectangle that shows a viewport's texture."""
        return self.draw_scene(
            resource("ViewportTexture", "v", 'viewport_path=NodePath("V")'),
            material("draw", fragment(statements)), material("show", fragment(shown)),
            node("R", "TextureRect", 'texture=SubResource("v") material=SubResource("show") '
                 "expand=true " + FILL, ""),
            node("V", "Viewport", "size=Vector2(2,2) " + properties),
            node("A", "ColorRect", 'material=SubResource("draw") ' + FILL, "V"), size=(2, 4))[:, 0]

    def test_a_viewport_starts_at_the_bottom_unless_it_is_flipped_and_is_not_filtered(self):
        code = "COLOR = vec4(UV.y, SCREEN_UV.y, 0.5 + dFdy(UV.y), 1.0);"
        self.assert_close(self.viewport(code)[:, :3], [(191, 64, 0)] * 2 + [(64, 191, 0)] * 2, 1)
        self.assert_close(self.viewport(code, "render_target_v_flip=true")[:, :3],
                          [(64, 64, 255)] * 2 + [(191, 191, 255)] * 2, 1)

    def test_a_container_turns_its_viewport_over(self):
        for flip, column in ("false", [64, 191]), ("true", [191, 64]):
            got = self.draw_scene(
                material("m", fragment("COLOR = vec4(UV.y, 0.0, 0.0, 1.0);")),
                node("R", "ViewportContainer", "stretch=true " + FILL, ""),
                node("V", "Viewport", f"render_target_v_flip={flip}"),
                node("A", "ColorRect", 'material=SubResource("m") ' + FILL, "V"))
            self.assert_close(got[:, 0, 0], column, 1)

    def test_a_viewport_has_floats_unless_it_is_for_2d(self):
        for properties, level in ("", 204), ("usage=0", 51), ("hdr=false", 51):
            got = self.viewport("COLOR = vec4(4.0, 0.0, 0.0, 1.0);", properties,
                                "COLOR = vec4(texture(TEXTURE, UV).rgb / 5.0, 1.0);")
            self.assert_close(got[:, 0], level, 1)

    def test_floats_in_the_code_keep_six_digits_and_those_of_uniforms_all(self):
        code = fragment("COLOR = vec4(K - 43758.0, u - 43758.0, 0.0, 1.0);",
                        "const float K = 43758.5453; uniform float u = 43758.5453;")
        self.assert_close(self.draw(code, name="a.shader")[0, 0, :2], (128, 139), 1)
        self.assert_close(self.draw(code)[0, 0, :2], (139, 139), 1)

    def test_blending_is_disabled_only_over_nothing(self):
        code = fragment("COLOR = vec4(vec3(0.2), 0.5);", "render_mode blend_disabled;")
        self.assert_close(self.draw(code, "--background", "#999", name="a.shader"),
                          (102, 102, 102, 255), 1)

    def test_what_is_unset_and_the_projection(self):
        code = fragment("COLOR = vec4(m[0].x + texture(t, UV).b, top, 0.0, 1.0);", """
            uniform mat4 m; uniform sampler2D t : hint_aniso; varying float top;
            void vertex() { top = PROJECTION_MATRIX[3].y; }""")
        self.assert_close(self.draw(code), GREEN)

    def test_the_screens_mipmaps_are_gaussian_down_to_one_pixel(self):
        edge = np.zeros((64, 64, 3), "u1")
        edge[:, 32:] = 255
        Image.fromarray(edge).save("edge.png")
        for lod, row in ("1.0", [7, 26, 59, 102, 153, 196, 229, 248]), ("9.0", 128):
            code = fragment(f"COLOR = textureLod(SCREEN_TEXTURE, SCREEN_UV, {lod});")
            got = self.draw(code, "--image", "edge.png", size=(64, 64))
            self.assert_close(got[32, 28:36, 0], row, 1)

    def test_a_textures_flags_say_how_it_is_read_and_a_curve_is_red(self):
        image = ('[sub_resource type="Image" id="i"]\ndata = {"data": PoolByteArray(0, 255), '
                 '"format": "Lum8", "width": 2, "height": 1}\n')
        code = fragment("COLOR = vec4(textureLod(t, vec2(1.375, 0.5), 0.0).rg, 0.0, 1.0);",
                        "uniform sampler2D t;")
        curve = resource("Curve", "c", "_data=[Vector2(0,1),0,0,0,0,Vector2(1,1),0,0,0,0]")
        cases = [(resource("ImageTexture", "t", 'image=SubResource("i") ' + flags), level)
                 for flags, level in [("", 64), ("flags=4", 255), ("flags=2", 0),
                                      ("flags=36", 191)]]
        cases.append((curve + resource("CurveTexture", "t", 'curve=SubResource("c")'), (255, 0)))
        for texture, levels in cases:
            got = self.draw_scene(image, texture,
                                  material("m", code, 'shader_param/t=SubResource("t")'),
                                  node("R", "ColorRect", 'material=SubResource("m")', ""))
            self.assert_close(got[0, 0, :2], levels, 1)

    def test_a_control_turns_by_degrees_and_keeps_its_pictures_size(self):
        got = self.draw_scene(
            self.SPRITE, material("m", TYPE), self.BACK,
            node("A", "TextureRect", 'material=SubResource("m") texture=ExtResource("1") '
                 "margin_right=9 margin_bottom=9 rect_rotation=180 rect_pivot_offset=Vector2(1,1)"))
        self.assert_close(got, [[(0, 0, 0, 255), BLUE], [GREEN, RED]])


class Debugging(GodotTest):
    def test_probe_and_show_reach_a_blended_shader(self):
        code = fragment("float level = UV.y;\nCOLOR.rgb = texture(screen, SCREEN_UV).rgb * level;",
                        SCREEN)
        self.assert_close(self.draw(code, "--image", "sprite.png", "--show", "level")[:, 0, 0],
                          [64, 191], 1)
        text = self.whorl("probe", "a.gdshader", "--image", "sprite.png", "--pixel", "0,1").stdout
        self.assertIn("float level = 0.75", text.decode())

"""The built-in effects: their formulas, worked out here, and what every effect promises."""

import json
import os
import re

import numpy as np
from PIL import Image

from support import WhorlTest, picture

TAU = 2 * np.pi
FILTERS = {"eddy", "shockwave", "spotlight", "water"}
CUT_OUTS = {"foam", "glass-ball", "portal", "radar", "ripple", "ripples", "sphere", "spinner",
            "sprite-stack", "waterline"}
SPRITE_FILTERS = {"dissolve", "glow", "normal-map", "outline", "palette-swap", "pixelate"}
EFFECTS = FILTERS | CUT_OUTS | SPRITE_FILTERS | {"blank", "whirlpool"}
STILL = SPRITE_FILTERS - {"dissolve", "glow"}
TILING = {"billows", "bricks", "clouds", "sea"}
# These keep a sprite's hard edges on purpose.
CRISP = SPRITE_FILTERS | {"sprite-stack"}


def smoothstep(low, high, x):
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


def from_middle(width, height):
    """Each pixel's centre, with y up, as the frame's rows are stored."""
    y, x = np.mgrid[:height, :width] + 0.5
    return x - width / 2, height / 2 - y


def tiled(texels, u, v):
    """Bilinear and repeating, with v = 0 at the bottom row."""
    height, width = texels.shape
    x, y = u * width - 0.5, (1 - v) * height - 0.5
    left, top = np.floor(x).astype(int), np.floor(y).astype(int)
    return sum(texels[row % height, column % width] * (1 - abs(x - column)) * (1 - abs(y - row))
               for row in (top, top + 1) for column in (left, left + 1))


def seen(frames):
    """Colour weighted by alpha, so that what is invisible does not count."""
    frames = frames.astype(float)
    frames[..., :3] *= frames[..., 3:] / 255
    return frames


class EffectTest(WhorlTest):
    def frame(self, name, *words, size=(96, 64), time=0, **values):
        settings = [word for pair in values.items() for word in ("--set", "{}={}".format(*pair))]
        return self.raw_frames(f"@{name}", "--strict", "--time", time, *settings, *words,
                               size=size)[0]


class Formulas(EffectTest):
    def test_ripple(self):
        x, y = from_middle(200, 200)
        d = np.hypot(x, y) / 200
        rings = smoothstep(0.4, 0.6, 0.5 + 0.5 * np.sin(20 * d - 4 * 0.7))
        values = {"frequency": 20, "speed": 4 * 1.5 / TAU, "softness": 0.1, "radius": 10}
        got = self.frame("ripple", size=(200, 200), time=0.7, glow=0, **values)
        self.assert_close(seen(got)[..., :3], 255 * rings[..., None] * [0.2, 0.7, 1], 1.1)

        glow = 1 - smoothstep(0, 0.15, d)
        got = self.frame("ripple", size=(200, 200), time=0.7, **values)
        self.assert_close(got[..., 3], 255 * (rings + glow - rings * glow), 1)

    def test_foam(self):
        self.render("@clouds", "-o", "clouds.png")
        clouds = picture("clouds.png")[..., 0] / 255
        x, y = from_middle(600, 600)
        r, turn = np.hypot(x, y) / 300, (np.arctan2(y, x) + np.pi) / TAU
        for direction in (-1, 1):
            noise = tiled(clouds, 1.5 * r + 1.3 / 4, 1.5 * r - direction * turn)
            swirl = (noise < 0.5) * (1 - r * r)
            want = np.where(swirl < 0.1, 0, np.maximum((1 - swirl) * 0.6, 0.05))
            got = self.frame("foam", "--texture", "clouds=@clouds", size=(600, 600), time=1.3,
                             direction=direction, taper=0, threshold=0.5, opacity=0.6)
            # The formula's edges are hard, and the effect's are smoothed.
            clear = (abs(noise - 0.5) > 0.035) & (abs(1 - r * r - 0.1) > 0.01)
            self.assertGreater((clear & (want > 0)).mean(), 0.2)
            self.assert_close(got[clear, 3], 255 * want[clear], 1)
            self.assert_close(got[clear & (want > 0), :3], 255)

    def test_spotlight(self):
        image = np.random.default_rng(1).integers(0, 256, (60, 100, 3), "u1")
        Image.fromarray(image).save("in.png")
        x, y = from_middle(100, 60)
        for words, (cx, cy) in [((), (np.sin(1.1) * 0.5, 0)), (("--mouse", "20,15"), (-0.5, 0.25))]:
            light = 1 - smoothstep(0, 0.1, np.hypot(x / 60 - cx, y / 60 - cy) - 0.36) + 0.1
            got = self.frame("spotlight", "--texture", "image=in.png", *words, size=(100, 60),
                             time=1.1)
            self.assert_close(got[..., :3], np.minimum(image * light[..., None], 255), 1)

    def test_sphere(self):
        radius = 0.9 * 40
        x, y = (side / radius for side in from_middle(120, 80))
        z = np.sqrt(abs(1 - x * x - y * y))
        edge = np.clip((radius - radius * np.hypot(x, y)) / 2, 0, 1)
        circling = 5 * np.array([np.cos(TAU * 0.625), np.sin(TAU * 0.625)])
        for words, (dx, dy) in [((), circling), (("--mouse", "110,5"), (50 / radius, 35 / radius))]:
            shade = np.clip(((dx * x + dy * y + 3 * z) / (1 + abs(dx) + abs(dy)) + 1) / 2, 0, 1)
            got = self.frame("sphere", *words, size=(120, 80), time=1)
            self.assert_close(got[..., 3], 255 * edge, 1)
            self.assert_close(got[edge > 0, :3], 255 * shade[edge > 0, None], 1)

    def test_whirlpool_is_foam_three_times_over_water(self):
        dry = self.frame("whirlpool", water=0, darkness=0, time=1)
        lower = {"darkness": 0, "time": 1}
        layers = [self.frame("foam", radius=0.5, speed=3, opacity=4, threshold=0.45, **lower),
                  self.frame("foam", radius=0.8, speed=2, opacity=3, threshold=0.43, **lower),
                  self.frame("foam", opacity=2.6, threshold=0.45, time=1)]
        clear = np.prod([1 - layer[..., 3] / 255 for layer in layers], 0)
        self.assert_close(dry[..., 3], 255 - 255 * clear, 1.5)
        self.assert_close(self.frame("whirlpool")[..., 3], 255)
        self.assert_close(self.frame("whirlpool", speed=2, time=0.5),
                          self.frame("whirlpool", time=1))

    def test_the_whirlpools_centre_is_a_clean_deep_blue(self):
        middle = self.frame("whirlpool", size=(128, 128), time=0.4)[58:70, 58:70].astype(int)
        self.assertLess(middle[..., 0].max(), 10)
        self.assertGreater((middle[..., 2] - middle[..., 1]).min(), 40)

    def test_the_whirlpools_gif_is_under_4_mb(self):
        self.render("@whirlpool", "-o", "whirlpool.gif")
        self.assertLess(os.path.getsize("whirlpool.gif"), 4e6)

    def test_a_direction_of_zero_is_clockwise(self):
        for name in ("eddy", "foam", "whirlpool"):
            with self.subTest(name):
                self.assert_close(self.frame(name, direction=0), self.frame(name, direction=1))

    def test_water_moves_with_no_drops(self):
        first, later = (self.frame("water", drops=0, time=time).astype(int) for time in (0, 0.5))
        self.assertGreater((abs(first - later).max(2) > 8).mean(), 0.4)

    def test_glass_magnifies_what_is_behind_it(self):
        x, _ = from_middle(96, 96)
        Image.fromarray((128 + 2 * x).astype("u1")).save("ramp.png")
        for refraction, rise in (1, 20), (1.5, 11):
            got = self.frame("glass-ball", "--texture", "image=ramp.png", size=(96, 96), gloss=0,
                             color="white", refraction=refraction).astype(int)
            self.assert_close(got[44, 53, 0] - got[44, 43, 0], rise, 1.5)

    def test_spinner_rings_turn_against_each_other(self):
        x, y = from_middle(96, 64)
        rings = [abs(np.hypot(x, y) / (0.9 * 32) - size) < 0.05 for size in (0.915, 0.595)]
        first, later = (self.frame("spinner", track=0, time=time)[..., 3] for time in (0, 0.15))
        for ring, turned in zip(rings, (-0.1, 0.1)):
            was, now = ((light * (x + 1j * y))[ring].sum() for light in (first, later))
            self.assertAlmostEqual(np.angle(now / was) / TAU, turned, delta=0.04)

    def test_sprite_stack_has_only_its_slices_colours_and_their_shades(self):
        def colors(pixels):
            self.assertEqual(set(pixels[..., 3].flat), {0, 255})
            return set(map(tuple, pixels[pixels[..., 3] > 0]))

        self.render("@tugboat", "-o", "strip.png")
        own = colors(picture("strip.png"))
        self.assertLessEqual(colors(self.frame("sprite-stack", size=(48, 48), shade=0)), own)
        self.assertLessEqual(len(colors(self.frame("sprite-stack", size=(48, 48)))), 2 * len(own))

    def test_sprite_stack_raises_each_slice(self):
        strip = np.zeros((8, 16, 4), "u1")
        strip[:, :8] = 255, 0, 0, 255
        strip[2:6, 10:14] = 0, 255, 0, 255
        Image.fromarray(strip).save("strip.png")
        got = self.frame("sprite-stack", "--texture", "strip=strip.png", size=(160, 160), tilt=1,
                         heading=0, lift=1.5, scale=0.5)
        red, green = (np.argwhere(got[..., channel] > 127) for channel in (0, 1))
        self.assert_close([np.ptp(red[:, 1]), np.ptp(green[:, 1])], [79, 39], 1)
        middles = [(rows.min() + rows.max()) / 2 for rows in (red[:, 0], green[:, 0])]
        self.assert_close(middles[0] - middles[1], 15, 1)

    def test_waterline_follows_any_outline(self):
        sprite = np.zeros((64, 64, 4), "u1")
        sprite[24:40, 8:56] = 255, 0, 0, 255
        Image.fromarray(sprite).save("log.png")
        got = self.frame("waterline", "--texture", "sprite=log.png", size=(128, 128), scale=0.5)
        x, y = from_middle(128, 128)
        away = np.hypot(np.maximum(abs(x) - 24, 0), np.maximum(abs(y) - 8, 0))
        self.assert_close(got[away == 0], [255, 0, 0, 255])
        self.assert_close(got[(away > 0) & (away < 0.8)], 255, 12)
        self.assert_close(got[away > 0.15 * 128, 3], 0)


class SpriteFilters(EffectTest):
    def setUp(self):
        super().setUp()
        self.sprite = np.zeros((16, 20, 4), "u1")
        self.sprite[5:11, 6:12] = np.random.default_rng(1).integers(0, 256, (6, 6, 4), "u1")
        self.sprite[5:11, 6:12, 3] = 255
        self.solid = self.sprite[..., 3] > 0

    def filtered(self, name, size=(20, 16), **values):
        Image.fromarray(self.sprite).save("sprite.png")
        return self.frame(name, "--texture", "image=sprite.png", size=size, **values)

    def test_outline(self):
        y, x = np.mgrid[:16, :20]
        gaps = np.maximum(abs(x - 8.5) - 2.5, 0), np.maximum(abs(y - 7.5) - 2.5, 0)
        for values, line in [({}, gaps[0] + gaps[1] == 1),
                             ({"thickness": 3}, np.hypot(*gaps) < 3.4),
                             ({"thickness": 2, "corners": 1}, np.maximum(*gaps) <= 2)]:
            with self.subTest(**values):
                want = self.sprite.copy()
                want[line & ~self.solid] = 0, 0, 255, 255
                self.assert_close(seen(self.filtered("outline", color="blue", **values)), want)

    def test_a_margin_makes_room_around_a_sprite_that_fills_its_picture(self):
        self.sprite[:] = 255, 0, 0, 255
        got = self.filtered("outline", size=(22, 18), margin=1, corners=1, color="blue")
        want = np.full((18, 22, 4), (0, 0, 255, 255))
        want[1:-1, 1:-1] = self.sprite
        self.assert_close(got, want)

    def test_glow_fades_with_distance_and_leaves_the_sprite_alone(self):
        got = self.filtered("glow", radius=0.25)
        self.assert_close(got[self.solid], self.sprite[self.solid])
        outward = got[8, 12:, 3].astype(int)
        self.assertGreater(outward[0], 150)
        self.assertTrue((np.diff(outward[:5]) < 0).all(), outward)
        self.assert_close(outward[6:], 0)

    def test_dissolve_goes_from_whole_to_nothing_and_never_grows_back(self):
        self.assert_close(seen(self.filtered("dissolve", amount=0)), self.sprite)
        Image.fromarray(self.sprite).save("sprite.png")
        alpha = self.raw_frames("@dissolve", "--texture", "image=sprite.png", "--frames", 20,
                                "--set", "amount=0..1", size=(20, 16))[..., 3].astype(int)
        self.assertLessEqual(np.diff(alpha, axis=0).max(), 0)
        self.assertGreater(len(set(alpha.sum((1, 2)))), 4)
        self.assert_close(alpha[-1], 0)

    def test_palette_swap_changes_exact_colours_once(self):
        self.sprite[5, 6:9, :3] = [10, 20, 30], [200, 100, 50], [11, 20, 30]
        swap = {"from1": "#0a141e", "to1": "#c86432", "from2": "#c86432", "to2": "#0a141e"}
        want = self.sprite.copy()
        want[5, 6:8] = self.sprite[5, [7, 6]]
        self.assert_close(seen(self.filtered("palette-swap", **swap)), want)
        want[5, 8, :3] = 201, 100, 50
        self.assert_close(seen(self.filtered("palette-swap", tolerance=0.01, **swap)), want)

    def test_pixelate_averages_each_block(self):
        for side in (1, 2, 4):
            means = seen(self.sprite).reshape(16 // side, side, 20 // side, side, 4).mean((1, 3))
            self.assert_close(seen(self.filtered("pixelate", block=side)),
                              means.repeat(side, 0).repeat(side, 1), 1)

    def test_normal_map_of_a_slope(self):
        x, y = from_middle(20, 16)
        self.sprite[..., :3], self.sprite[..., 3] = (127 + 8 * x + 2 * y)[..., None], 255
        for green in (1, -1):
            normal = np.array([-8 / 255 * 16, -green * 2 / 255 * 16, 1])
            want = 127.5 + 127.5 * normal / np.linalg.norm(normal)
            got = self.filtered("normal-map", depth=1, green=green)
            self.assert_close(got[1:-1, 1:-1, :3], want, 1)
        # Tiled, the slope ends in a cliff that faces right.
        self.assertGreater(self.filtered("normal-map", depth=1, tile=1)[8, -1, 0], 240)


class Promises(EffectTest):
    def described(self, kind):
        everything = json.loads(self.whorl("effects", "--json").stdout)
        return {one["name"]: one for one in everything if one["kind"] == kind}

    def test_each_moves_and_loops_without_a_jump(self):
        effects = self.described("effect")
        self.assertEqual(set(effects), EFFECTS)
        self.assertEqual({name for name in effects if not effects[name]["loop"]}, STILL)
        for name in sorted(EFFECTS - STILL):
            effect = effects[name]
            with self.subTest(name):
                frames = seen(self.raw_frames(f"@{name}", "--strict", "--fps", 48 / effect["loop"],
                                              "--frames", 50, size=(96, 64)))
                steps = abs(np.diff(frames, axis=0)).mean((1, 2, 3))
                self.assertGreater(np.median(steps), 0.02)
                self.assertLess(steps.max(), 4 * np.median(steps))
                self.assertLess(abs(frames[48:] - frames[:2]).mean(), 0.01)

    def test_colour_under_zero_alpha_never_shows(self):
        # `clouds` is noise, which is read as numbers and has no alpha.
        samplers = [(name, parameter["name"]) for name, effect in self.described("effect").items()
                    for parameter in effect["parameters"]
                    if parameter["type"] == "sampler2D" and "clouds" not in parameter["name"]]
        self.assertGreaterEqual(len(samplers), 14)
        # The smaller picture is magnified, and the larger one is read through mipmaps.
        for side in (24, 240):
            for shade in (0, 255):
                sprite = np.full((12, 12, 4), (shade, shade, shade, 0), "u1")
                sprite[3:9, 3:9] = 200, 40, 40, 255
                sprite[5, 5], sprite[2, 4] = (shade, shade, shade, 0), (40, 200, 40, 100)
                larger = np.roll(sprite.repeat(side // 12, 0).repeat(side // 12, 1), 1, (0, 1))
                Image.fromarray(larger).save(f"{shade}.png")
            for name, sampler in samplers:
                with self.subTest(name, side=side):
                    black, white = (self.frame(name, "--texture", f"{sampler}={file}", time=0.3)
                                    for file in ("0.png", "255.png"))
                    self.assertGreater(black[..., 3].max(), 0)
                    self.assert_close(seen(black), seen(white), 1)

    def test_colours_are_offered_as_colours(self):
        """The studio and the engines know a colour by its name or by the form of its default."""
        for name, effect in self.described("effect").items():
            for parameter in effect["parameters"]:
                if parameter["type"] in ("vec3", "vec4") and "color" not in parameter["name"]:
                    self.assertRegex(parameter["default"], "^#", name)

    def test_shapes_keep_their_proportions_and_stay_inside_the_frame(self):
        for name in sorted(CUT_OUTS | {"whirlpool"}):
            with self.subTest(name):
                values = {"water": 0} if name == "whirlpool" else {}
                square, wide, tall = (seen(self.frame(name, size=size, time=0.4, **values))
                                      for size in [(64, 64), (96, 64), (64, 96)])
                # The glass shows a picture that covers the frame, so only its outline is the same.
                part = slice(3 if name == "glass-ball" else 0, 4)
                self.assert_close(wide[:, 16:80, part], square[..., part], 2)
                self.assert_close(tall[16:80, :, part], square[..., part], 2)
                self.assert_close([wide[:, :16, 3], wide[:, 80:, 3]], 0, 2)
                self.assertGreater(square[..., 3].max(), 150)

    def test_filters_keep_a_picture_in_proportion(self):
        x, y = from_middle(96, 96)
        Image.fromarray(np.clip(128 + 2 * x - y, 0, 255).astype("u1")).save("slope.png")
        for name, still in [("eddy", {"twist": 0}), ("shockwave", {"strength": 0}),
                            ("spotlight", {"radius": 9, "ambient": 0}),
                            ("water", {"strength": 0, "caustics": 0, "color": "transparent"})]:
            with self.subTest(name):
                got = self.frame(name, "--texture", "image=slope.png", **still)
                self.assert_close(got, picture("slope.png")[16:80], 1)

    def test_edges_are_smooth(self):
        for name in sorted(EFFECTS - CRISP):
            with self.subTest(name):
                one, many = (seen(self.frame(name, "--aa", samples, size=(160, 160), time=0.4))
                             for samples in (1, 3))
                self.assertLess((abs(one - many).max(2) > 64).mean(), 0.002)

    def test_each_parameter_is_described_and_does_something(self):
        for name, effect in self.described("effect").items():
            usual = self.frame(name, time=0.4)
            for parameter in effect["parameters"]:
                # `tile` changes only the outermost texels, and has a test of its own.
                if re.search(r"\.|^tile$", parameter["name"]) or parameter["type"] == "sampler2D":
                    continue
                with self.subTest(name, parameter=parameter["name"]):
                    self.assertTrue(parameter["description"])
                    other = f"{parameter['type']}(0.3)"
                    if parameter["type"] == "float":
                        low, high = parameter["min"], parameter["max"]
                        default = float(parameter["default"])
                        self.assertTrue(low <= default <= high)
                        share = 0.05 if default - low > high - default else 0.6
                        other = low + (high - low) * share
                    changed = self.frame(name, "--set", f"{parameter['name']}={other}", time=0.4)
                    self.assertGreater(abs(seen(changed) - seen(usual)).max(), 8)

    def test_textures(self):
        textures = self.described("texture")
        self.assertLessEqual({"checker", "clouds", "noise", "picture", "sea"}, set(textures))
        for name, texture in textures.items():
            with self.subTest(name):
                self.render(f"@{name}", "--strict", "-o", "out.png")
                texels = picture("out.png").astype(float)
                self.assertEqual([*texels.shape[1::-1]], texture["size"])
                self.assertGreater(texels.std((0, 1)).max(), 5)
                for rows in (texels, texels.swapaxes(0, 1)) if name in TILING else ():
                    self.assertLessEqual(abs(rows[0] - rows[-1]).max(),
                                         abs(np.diff(rows, axis=0)).max())


class Listing(WhorlTest):
    def test_list_and_description(self):
        listed = self.whorl("effects").stdout.decode()
        for name in EFFECTS:
            self.assertRegex(listed, rf"\n  {name} +[A-Z].*\.\n")
        self.assertRegex(self.whorl("effects", "@ripple").stdout.decode(),
                         r"loops in 1.5 s(.|\n)*frequency += 50.0 \[5, 150\] +how tightly")
        one = json.loads(self.whorl("effects", "whirlpool", "--json").stdout)
        self.assertEqual((one["loop"], one["size"], one["parameters"][0]["name"]),
                         (2, [512, 512], "radius"))

    def test_a_slip_gets_a_suggestion(self):
        for command in ("effects", "new"):
            self.assertIn("did you mean 'portal'", self.whorl(command, "portl", status=1).stderr)
        self.assertIn("'@whirlpool'", self.render("whirlpool", "-o", "a.png", status=1).stderr)

"""Pass graphs through time: feedback, cubes, clips, the keyboard and sound."""

import json
import wave

import numpy as np
from PIL import Image
from support import WhorlTest, ffmpeg, picture, shader

A, B, CUBE = 257, 258, 41


def channel(index, id, ctype="buffer", filter="nearest"):
    return {"channel": index, "id": id, "ctype": ctype, "src": "",
            "sampler": {"filter": filter, "wrap": "clamp", "vflip": "true"}}


def tab(body, *inputs, output=None):
    """`a` and `b` are this pixel in channels 0 and 1."""
    code = ("#define a texelFetch(iChannel0, ivec2(xy), 0)\n"
            "#define b texelFetch(iChannel1, ivec2(xy), 0)\n"
            f"void mainImage(out vec4 c, vec2 xy) {{ {body} }}")
    return {"type": "buffer" if output else "image", "code": code, "inputs": inputs,
            "outputs": [{"id": output}] if output else []}


class Passes(WhorlTest):
    def toy(self, *tabs):
        return self.write("toy.json", json.dumps({"renderpass": tabs}))

    def test_a_pass_sees_earlier_buffers_now_and_later_ones_a_frame_ago(self):
        toy = self.toy(tab("c = vec4(a.r, b.r, b.g, 0) / 255.;", channel(0, A), channel(1, B)),
                       tab("c = vec4(iFrame + 1, a.r, 0, 0);", channel(0, A), output=B),
                       tab("c = vec4(a.r * 10.);", channel(0, B), output=A))
        want = [[10, 1, 0, 255], [20, 2, 10, 255], [30, 3, 20, 255]]
        self.assert_close(self.raw_frames(toy, "--frames", 3)[:, 0, 0], want)
        self.assert_close(self.raw_frames(toy, "--time", 2 / 30), want[2])

    def test_a_discarded_pixel_keeps_its_value_from_two_frames_before(self):
        toy = self.toy(tab("c = a / 255.;", channel(0, A)),
                       tab("if (iFrame > 1) discard; c = vec4(iFrame + 1);", output=A))
        self.assert_close(self.raw_frames(toy, "--frames", 5)[:, 0, 0, 0], [1, 2, 1, 2, 1])

    def test_feedback_steps_once_a_frame_whatever_the_samples(self):
        toy = self.toy(tab("c = a / 255.;", channel(0, A)),
                       tab("c = a + 9.;", channel(0, A), output=A))
        got = self.raw_frames(toy, "--frames", 3, "--aa", 2, "--motion-blur", 3)
        self.assert_close(got[:, 0, 0, 0], [9, 18, 27])

    def test_a_shard_with_feedback_and_a_sweep_has_the_whole_render_s_bytes(self):
        toy = self.toy(tab("c = a / 255.;", channel(0, A)),
                       tab("c = a + iSampleRate + 20. * iTime;", channel(0, A), output=A))
        words = toy, "--set", "iSampleRate=0..30", "--time", .24, "--fps", 10, "--frames", 4
        self.assert_close(self.raw_frames(*words, "--shard", "2/2"), self.raw_frames(*words)[2:])

    def test_a_buffer_is_drawn_again_when_anything_that_it_reads_changes(self):
        toy = self.toy(tab("c = a / 255.;", channel(0, B)), tab("c = vec4(iFrame / 2);", output=A),
                       tab("c = a + 1.;", channel(0, A), output=B))
        self.assert_close(self.raw_frames(toy, "--frames", 4)[:, 0, 0, 0], [1, 1, 2, 2])

    def test_a_buffer_has_mipmaps_on_request(self):
        toy = self.toy(tab("c = textureLod(iChannel0, vec2(.1), 3.);",
                           channel(0, A, filter="mipmap")),
                       tab("c = vec4(xy.x < 2.);", output=A))
        self.assert_close(self.raw_frames(toy)[..., 0], 64, 1)

    def test_a_cube_pass_gives_back_the_direction_that_it_is_asked_for(self):
        cube = {"type": "cubemap", "inputs": [], "outputs": [{"id": CUBE}], "code":
                "void mainCubemap(out vec4 c, vec2 xy, vec3 o, vec3 ray) { c.rgb = ray; }"}
        look = ("vec3 d = normalize(vec3(xy - 4., xy.x < 4. ? 1.7 : -2.1));"
                "c = vec4(distance(texture(iChannel0, d).rgb, d) < .01);")
        self.assert_close(self.raw_frames(self.toy(tab(look, channel(0, CUBE, "cubemap")), cube)),
                          255)

    def test_a_strip_of_squares_is_a_cube_or_a_volume(self):
        strip = np.full((2, 12, 4), 255, "u1")
        strip[..., 0] = np.arange(12) // 2 * 10
        Image.fromarray(strip).save("strip.png")
        self.write("a.frag", "#version 300 es\nprecision highp float; out vec4 c;"
                   "uniform samplerCube sky; uniform highp sampler3D fog; void main() {"
                   "c = vec4(texture(sky, vec3(0, -1, 0)).r, texelFetch(fog, ivec3(0, 0, 5), 0).r, "
                   "0, 1); }")
        got = self.raw_frames("a.frag", "--texture", "sky=strip.png", "--texture", "fog=strip.png")
        self.assert_close(got, [30, 50, 0, 255])

    def test_buffer_sizes_follow_their_expressions_and_a_blur_is_not_feedback(self):
        header = {"ISFVSN": "2",
                  "INPUTS": [{"NAME": "shrink", "TYPE": "float", "DEFAULT": 2, "MIN": 1, "MAX": 8}],
                  "PASSES": [{"TARGET": "small", "WIDTH": "floor($WIDTH / $shrink)",
                              "HEIGHT": "3"}, {}]}
        self.write("a.fs", f"/*{json.dumps(header)}*/ void main() {{ gl_FragColor = PASSINDEX == 0 "
                   "? vec4(RENDERSIZE / 255., 0., 1.) : IMG_THIS_NORM_PIXEL(small); }")
        self.assert_close(self.raw_frames("a.fs", "--time", 1e6), [4, 3, 0, 255])
        got = self.raw_frames("a.fs", "--set", "shrink=1..4", "--frames", 2)
        self.assert_close(got[:, 0, 0, 0], [8, 2])

    def test_a_texture_replaces_stock_media_but_not_a_buffer(self):
        Image.new("RGB", (2, 2), (50, 0, 0)).save("a.png")
        toy = self.toy(tab("c = a * 2.;", channel(0, A)),
                       tab("c = texture(iChannel0, xy);", channel(0, 1, "texture"), output=A))
        self.assertIn("--stand-ins", self.render(toy, "-o", "out.png", status=1).stderr)
        for name in "iChannel0", "BufferA.iChannel0":
            self.assert_close(self.raw_frames(toy, "--texture", f"{name}=a.png")[..., 0], 100)

    def test_scripted_keys_pointer_and_date(self):
        toy = self.toy(tab("c.r = texelFetch(iChannel0, ivec2(32, 0), 0).r; c.g = iMouse.x / 255.;"
                           "c.z = (iDate.y + iDate.z) / 255.;", channel(0, 33, "keyboard")))
        self.write("events.txt", "1 down space\n1 press 2,2\n2 up space\n3 glide 6,2\n")
        got = self.raw_frames(toy, "--events", "events.txt", "--date", "2024-03-09", "--fps", 1,
                              "--frames", 4)
        self.assert_close(got[:, 0, 0, :3], [[0, 0, 11], [255, 2, 11], [0, 4, 11], [0, 6, 11]])

    def test_a_video_starts_where_it_is_told_and_loops_unless_it_is_told_not_to(self):
        frames = np.full((4, 2, 2, 4), 255, "u1")
        frames[..., 0] = np.arange(4)[:, None, None] * 10
        ffmpeg("-f", "rawvideo", "-pix_fmt", "rgba", "-s", "2x2", "-r", 10, "-i", "-",
               "-c:v", "png", "clip.mov", input=frames.tobytes())
        self.write("a.frag", shader("texture2D(clip, uv)", "uniform sampler2D clip;"))
        for options, want in (("", [0, 1, 2, 3, 0, 1]), (",start=0.2,once", [2, 3, 3, 3, 3, 3]),
                              (",start=-0.2", [0, 0, 0, 1, 2, 3])):
            got = self.raw_frames("a.frag", "--texture", f"clip=clip.mov{options}", "--frames", 6)
            self.assert_close(got[:, 0, 0, 0], np.array(want) * 10)

    def test_frames_come_from_standard_input_until_it_ends(self):
        frames = np.random.default_rng(1).integers(1, 256, (3, 8, 8, 4), "u1")
        self.write("a.frag", shader("texture2D(image, uv)", "uniform sampler2D image;"))
        got = self.raw_frames("a.frag", "--texture", "image=-", input=frames.tobytes())
        self.assertEqual(got.tolist(), frames.tolist())

    def test_a_tone_shows_in_the_sound_texture(self):
        ffmpeg("-f", "lavfi", "-i", f"sine={100 * 44100 / 2048}:d=2", "tone.wav")
        self.write("a.frag", "void mainImage(out vec4 c, vec2 xy) {"
                   "c = texelFetch(iChannel0, ivec2(xy.x, 0), 0); }")
        got = self.raw_frames("a.frag", "--texture", "iChannel0=tone.wav", "--time", 1,
                              "--frames", 1, size=(512, 1))
        self.assertEqual(got[0, 0, :, 0].argmax(), 100)

    def test_the_sound_pass_is_continuous_across_its_blocks(self):
        self.write("a.frag", "vec2 mainSound(int n, float t) { return vec2(float(n % 1000) / "
                   "1000., -t / 8.); }")
        self.render("a.frag", "--duration", 7, "-o", "out.wav")
        with wave.open("out.wav") as sound:
            got = np.frombuffer(sound.readframes(10 ** 6), "<i2").reshape(-1, 2) / 32767
        n = np.arange(7 * 44100)
        self.assert_close(got, np.stack([n % 1000 / 1000, -n / 44100 / 8], 1), 1e-4)

    def test_the_default_size(self):
        Image.new("RGB", (30, 20)).save("a.png")
        sampled = shader("texture2D(NAME, uv)", "uniform sampler2D NAME;")
        for text, words, size in [
                (shader("vec4(uv, 0., 1.)"), [], (720, 720)),
                (shader("vec4(u_resolution, 0., 1.)"), [], (720, 1280)),
                (sampled.replace("NAME", "image"), ["--texture", "image=a.png"], (20, 30)),
                (sampled.replace("NAME", "grain"), ["--texture", "grain=a.png"], (720, 720))]:
            self.render(self.write("a.frag", text), *words, "-o", "out.png")
            self.assertEqual(picture("out.png").shape[:2], size)

    def test_buffers_past_a_limit_are_refused(self):
        toy = self.toy(tab("c = a;", channel(0, A)), tab("c = a + 1.;", channel(0, A), output=A))
        for size, says in ("40000x1", "32768"), ("16000x16000", "4.3 GB"):
            errors = self.render(toy, "--size", size, "-o", "out.png", status=1).stderr
            self.assertIn("limit", errors)
            self.assertIn(says, errors)

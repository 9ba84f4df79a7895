"""What keeps a server safe: the limits on memory and the cache, child processes, and pipes."""

import json
import os
import select
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

from support import WHORL, WhorlTest, picture, shader

COPY = shader("texture2D(image, uv)", "uniform sampler2D image;")


def isf(side, count=1):
    """It draws float buffers of its own size, whatever the picture's."""
    names = [f"b{i}" for i in range(count)]
    passes = [{"TARGET": name, "FLOAT": True, "WIDTH": side, "HEIGHT": side} for name in names]
    reads = " + ".join(f"IMG_THIS_NORM_PIXEL({name})" for name in names)
    return (f"/*{json.dumps({'PASSES': passes + [{}]})}*/\n"
            f"void main() {{ gl_FragColor = vec4(0.5) + {reads}; }}")


class Memory(WhorlTest):
    def assert_refused(self, *words, says):
        message = self.render(*words, status=1).stderr
        for part in ("limit", "--max-memory", says):
            self.assertIn(part, message)
        self.assertEqual(list(Path().glob("out*")), [])

    def test_by_default_buffers_are_in_proportion_to_the_picture(self):
        self.write("a.fs", isf(7000))
        self.assert_refused("a.fs", "--size", "64x64", "-o", "out.png", says="buffers")

    def test_a_limit_refuses_only_what_is_past_it(self):
        self.write("a.fs", isf(1000, count=3))
        words = ["a.fs", "--size", "64x64", "-o", "out.png", "--max-memory"]
        self.assert_refused(*words, "40MB", says="40 MB")
        self.render(*words, "200MB")

    def test_whatever_takes_the_memory(self):
        self.write("copy.frag", COPY)
        self.write("macros.frag", "#define A0 1.+1.+\n" + "".join(
            f"#define A{i + 1} A{i} A{i}\n" for i in range(18)) + shader("vec4(A18 1.)"))
        self.write("table.frag", shader("vec4(uv, 0, 1)", "const mat4 m0 = mat4(1);" + "".join(
            f"struct S{i} {{ {f'S{i - 1}' if i > 1 else 'mat4'} a, b; }};"
            f"const S{i} m{i} = S{i}(m{i - 1}, m{i - 1});\n" for i in range(1, 19))))
        Image.new("L", (4000, 4000)).save("large.png")
        Image.new("L", (2200, 2200)).save("medium.png")
        for words, says in [
                ("copy.frag --image large.png --size 8x8 -o out.png", "picture of 4000x4000"),
                ("copy.frag --image medium.png,mipmap --size 8x8 -o out.png", "texture"),
                ("@ripple --size 4000x4000 -o out.rgba", "picture"),
                ("@ripple --size 1500x1500 --aa 2 -o out.jpg", "picture"),
                ("@ripple --size 1500x1500 --frames 1 -o out.webp", "WebP"),
                ("@ripple --size 512x512 --sheet 8 --frames 64 -o out.png", "4096x4096"),
                ("@ripple --size 1280x720 --frames 60 -o out.mp4", "44 MB"),
                ("table.frag -o out.png", "compiling this shader"),
                ("macros.frag -o out.png", "macros")]:
            with self.subTest(words):
                self.assert_refused(*words.split(), "--max-memory", "44MB", says=says)

    def test_expressions_and_events_count(self):
        self.write("a.frag", shader("vec4(a[u_frame])", "uniform float a[5000];"))
        words = ["a.frag", "--size", "8x8", "-o", "out.png", "--max-memory", "30MB"]
        self.assert_refused(*words, "--set", "a=" + ",".join(["time*2"] * 5000), says="expression")
        for clicks in (200_000, 1_500_000):
            self.write("events.txt", "1 click\n" * clicks)
            self.assert_refused(*words, "--events", "events.txt", says="event")
        self.write("events.txt", "1 click\n" * 1000)
        self.render(*words, "--events", "events.txt")

    def test_a_large_png_is_drawn_in_bands_to_fit(self):
        self.write("a.frag", shader("vec4(0, 1, 0, 1)"))
        self.render("a.frag", "--size", "4096x4096", "--max-memory", "60MB", "-o", "a.png")
        self.assert_close(picture("a.png")[::97, ::97], [0, 255, 0, 255])

    def test_the_files_of_a_folder_need_not_fit_together(self):
        os.mkdir("in")
        for name in "abc":
            Image.new("L", (2000, 2000)).save(f"in/{name}.png")
        self.render(self.write("copy.frag", COPY), "--image", "in,linear", "--size", "8x8",
                    "--max-memory", "40MB", "-o", "out/{name}.png")
        self.assertEqual(len(os.listdir("out")), 3)


class Cache(WhorlTest):
    def test_its_size_can_be_set(self):
        self.environment["XDG_CACHE_HOME"] = os.path.abspath("cache")
        self.whorl("check", "@ripple", "--cache-size", 0)
        self.assertFalse(os.path.exists("cache"))
        names = [self.write(f"{i}.frag", shader(f"vec4(uv * {i}.5, 0, 1)")) for i in range(8)]
        self.whorl("check", *names, "--cache-size", "8kB")
        self.assertIn(sum(path.stat().st_size for path in Path("cache/whorl").iterdir()),
                      range(1, 8001))


class Children(WhorlTest):
    def test_a_child_ends_when_whorl_is_killed(self):
        # It reads and writes nothing, so no closed pipe can end it. It holds `alive` open.
        os.mkfifo("alive")
        os.chmod(self.write("bin/ffmpeg", "#!/bin/sh\nexec sleep 100 3> alive\n"), 0o755)
        self.environment["PATH"] = f"{os.path.abspath('bin')}:{os.environ['PATH']}"
        with subprocess.Popen([WHORL, "render", "@ripple", "--size", "8x8", "-o", "a.mp4"],
                              env=self.environment) as whorl:
            alive = self.enterContext(open("alive"))
            self.assertEqual(select.select([alive], [], [], 0)[0], [])
            whorl.kill()
        self.assertEqual(select.select([alive], [], [], 60)[0], [alive])


class Pipes(WhorlTest):
    def test_floats_go_in_and_out_unchanged(self):
        frames = np.random.default_rng(1).normal(0, 50, (2, 3, 4, 4)).astype("<f4")
        frames[..., 3] = 1
        done = self.render(self.write("copy.frag", COPY), "--image", "-,float,nearest", "--size",
                           "4x3", "--depth", 32, "-o", "-", input=frames.tobytes())
        self.assert_close(np.frombuffer(done.stdout, "<f4").reshape(frames.shape), frames)

    def test_bytes_are_not_taken_for_floats(self):
        done = self.render(self.write("copy.frag", COPY), "--image=-,float", "--size", "4x3",
                           "-o", "-", input=bytes(48), status=1)
        self.assertIn("in floats", done.stderr)


class Inputs(WhorlTest):
    def test_a_texture_that_another_replaced_is_not_overwritten(self):
        for name in "ab":
            Image.new("L", (2, 2)).save(f"{name}.png")
        done = self.render(self.write("copy.frag", COPY), "--texture", "image=a.png", "--texture",
                           "image=b.png", "-o", "a.png", status=1)
        self.assertIn("is an input", done.stderr)

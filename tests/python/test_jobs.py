"""Each job gives what the command does."""

import base64
import datetime
import json
import math
import os
import re
import threading
import time
from pathlib import Path

import numpy as np
from PIL import Image

from package import COPY, PackageTest, noise, support, whorl

FADE = "vec4 transition(vec2 uv) { return mix(getFromColor(uv), getToColor(uv), progress); }"


def files_in(folder):
    return {path.relative_to(folder): path.read_bytes()
            for path in Path(folder).rglob("*") if path.is_file()}


class Drawing(PackageTest):
    def test_stills(self):
        self.write("scene.toml", 'background = "navy"\nfps = 12\n[[layer]]\nshader = "@ripple"\n')
        for source, words, keywords in (
                ("@ripple", "--time 1.5 --set speed=2", {"time": 1.5, "values": {"speed": 2}}),
                (Path("scene.toml"), "--time 0.3", {"time": 0.3}),
                ("@ripple", "--time 1 --set color=red..blue", {
                    "time": np.float32(1), "values": {"color": "red..blue"}}),
                ("@ripple", "--aa 2 --scale 2 --palette 4 --background teal --hard-alpha", {
                    "aa": 2, "scale": 2, "palette": 4, "background": "teal", "hard_alpha": True}),
                ("@ripple", "--region 3,4,8,9 --threads 1", {
                    "region": (3, 4, 8, 9), "threads": 1, "hard_alpha": False, "fps": None})):
            with self.subTest(words):
                self.assert_same(whorl.render(source, size=(24, 16), **keywords),
                                 self.command_still(source, "--size", "24x16", *words.split()))

    def test_values_of_every_kind(self):
        shader = whorl.Program(whorl.Text(
            "uniform vec2 pair; uniform bool on; uniform int count; uniform mat2 turn;\n"
            "#define KNOB 3\nvoid main() {"
            " gl_FragColor = vec4(pair.y, on ? count : KNOB, turn[1][0], SCALE); }"),
            defines={"SCALE": 0.5})
        for values, want in (
                ({"pair": (1, 2.5), "on": True, "count": 16777216, "turn": [[1, 2], [3, 4]]},
                 [2.5, 16777216, 3, 0.5]),
                ({"pair": (0, "time * 2"), "on": np.False_, "count": np.int64(1),
                  "turn": np.eye(2), "KNOB": 100}, [4, 100, 0, 0.5])):
            got = whorl.render(shader, size=(1, 1), time=2, dtype="float32", values=values)
            self.assertEqual(got.ravel().tolist(), want)

    def test_includes_dates_and_events(self):
        self.write("lib/one.glsl", "const float one = 1.0;")
        self.write("script.txt", "0.5 press 3,1\n")
        shader = whorl.Text('#include "one.glsl"\nvoid mainImage(out vec4 c, vec2 p) {'
                            " c = vec4(iMouse.x, iDate.x, iDate.w, one); }")
        for events in ("script.txt", Path("script.txt"), "0.5 press 3,1", ["0.5 press 3,1"],
                       [(0.5, "press", (3, 1))]):
            got = whorl.render(shader, size=(4, 4), time=1, dtype=float, events=events,
                               include=Path("lib"), date=datetime.datetime(2024, 2, 29, 0, 1))
            self.assert_close(got[0, 0], [3, 2024, 61, 1], 0.5)

    def test_frames(self):
        for size in (8, 6), (512, 300):
            want = self.raw_frames("@ripple", "--frames", 3, "--fps", 5, size=size)
            self.assert_same(whorl.frames("@ripple", size=size, frames=3, fps=5), want)
            out = np.zeros_like(want)
            whorl.frames("@ripple", size=size, frames=3, fps=5, out=out)
            self.assert_same(out, want)
        self.assertEqual(len(whorl.frames("@ripple", size=(2, 2), fps=10)),
                         10 * whorl.Program("@ripple").loop)

    def test_a_transition_joins_arrays(self):
        first, second = noise(2, 4, 4, 3)
        Image.fromarray(first).save("a.png")
        Image.fromarray(second).save("b.png")
        self.write("fade.glsl", FADE)
        want = self.raw_frames("fade.glsl", "--image", "a.png", "--image", "b.png", "--transition",
                               0.2, size=(4, 4))
        self.assert_same(whorl.frames("fade.glsl", images=[first, second], transition=0.2), want)


class Files(PackageTest):
    def test_exports(self):
        for name, words, keywords in (
                ("a.gif", "--frames 3 --no-dither", {"frames": 3, "dither": False}),
                ("a.webp", "--loop 2 --fps 3/2 --quality 50", {
                    "loop": 2, "fps": "3/2", "quality": 50}),
                ("a.png", "--sheet 2 --frames 4 --padding 1 --trim", {
                    "sheet": 2, "frames": 4, "padding": 1, "trim": True}),
                ("%02d.exr", "--frames 4 --shard 2/2 --depth 16", {
                    "frames": 4, "shard": (2, 2), "depth": 16})):
            with self.subTest(name):
                ours, theirs = (Path(side + Path(name).suffix[1:]) for side in ("py", "sh"))
                ours.mkdir()
                theirs.mkdir()
                self.render("@ripple", "--size", "16x16", "-o", theirs / name, *words.split())
                whorl.export("@ripple", ours / name, size=(16, 16), **keywords)
                self.assertTrue(files_in(ours))
                self.assertEqual(files_in(ours), files_in(theirs))

    def test_an_array_is_exported_and_never_taken_for_an_earlier_one(self):
        for pixels in noise(2, 4, 4, 4):
            written = whorl.export(COPY, "a.png", image=pixels, skip_existing=True)
            self.assert_same(support.picture(Path(written)), pixels)

    def test_an_input_is_not_overwritten(self):
        Image.fromarray(noise(4, 4, 4)).save("in.png")
        self.assertEqual(self.refusal(whorl.export, COPY, "in.png", image="in.png").code,
                         "would_overwrite")

    def test_progress_comes_on_the_callers_thread_and_may_stop_the_job(self):
        heard = []
        whorl.export("@ripple", "a.gif", size=(8, 8), frames=3,
                     on_progress=lambda *steps: heard.append((*steps, threading.get_ident())))
        self.assertEqual(heard, [(step, 3, threading.get_ident()) for step in (1, 2, 3)])
        with self.assertRaises(ZeroDivisionError):
            whorl.export("@ripple", "b.apng", size=(64, 64), frames=10**8,
                         on_progress=lambda *steps: 1 / 0)
        self.assertFalse(Path("b.apng").exists())

    def test_an_export_that_raises_leaves_the_old_file(self):
        unset = whorl.Text("uniform float unset; void main() { gl_FragColor = vec4(unset); }")
        for source, error, keywords in (
                ("@ripple", ZeroDivisionError, {"on_progress": lambda done, n: 1 / (n - done)}),
                ("@ripple", whorl.Error, {"on_progress": lambda *_: time.sleep(0.5), "timeout": 1}),
                (unset, whorl.ShaderWarning, {})):
            self.write("a.gif", "old")
            with self.assertRaises(error):
                whorl.export(source, "a.gif", size=(4, 4), frames=4, **keywords)
            self.assertEqual(Path("a.gif").read_bytes(), b"old")

    def test_progress_may_fork(self):
        self.run_python("""
            import os, whorl
            whorl.export("@ripple", "a.gif", size=(4, 4), frames=3,
                         on_progress=lambda *steps: os.fork() or os._exit(0))""")

    def test_an_array_has_no_name_to_give_the_output(self):
        self.refusal(whorl.export, COPY, "{name}.png", image=noise(4, 4, 4))
        self.assertEqual(os.listdir(), [])

    def test_a_folder_whose_name_is_not_utf8(self):
        done = whorl.convert("@ripple", "love", b"./caf\xe9/")
        for path in (*done.files, done.instructions, whorl.copy_effect("ripple", b"th\xe9")):
            self.assertTrue(path.is_file(), path)

    def test_a_strict_program_makes_its_jobs_strict(self):
        unset = whorl.Text("uniform float unset; void main() { gl_FragColor = vec4(unset); }")
        program = whorl.Program(unset, strict=True)
        self.refusal(whorl.render, program, size=(4, 4))
        self.refusal(lambda: whorl.Renderer(program, size=(4, 4)).render())
        with self.assertWarns(whorl.ShaderWarning):
            whorl.render(program, size=(4, 4), strict=False)

    def test_a_program_does_not_follow_its_files_or_the_working_folder(self):
        for folder, green in (".", 1), ("sub", 0):
            self.write(f"{folder}/lib/green.glsl", f"float green() {{ return {green}.; }}")
            self.write(f"{folder}/k.frag", '#include "green.glsl"\n#define K 0.0\n'
                       f"void main() {{ gl_FragColor = vec4(K, green(), {green}, 1); }}")
            self.write(f"{folder}/s.toml", '[[layer]]\nname = "top"\nshader = "k.frag"')
        programs = {knob: whorl.Program(source, include=["lib"])
                    for knob, source in (("K", "k.frag"), ("top.K", "s.toml"))}
        os.remove("k.frag")
        self.write("green.glsl", "it is nearer, but was not there")
        os.chdir("sub")
        for knob, program in programs.items():
            self.assert_close(whorl.render(program, size=(2, 2), values={knob: 1}), 255)

    def test_a_notebook_plays_an_animation(self):
        made = whorl.animate("@ripple", "gif", size=(8, 8), frames=3)
        written = whorl.export("@ripple", "a.gif", size=(8, 8), frames=3)
        for result in made, written:
            shown = re.fullmatch('<img src="data:image/gif;base64,(.*)">', result._repr_html_())
            self.assertEqual(base64.b64decode(shown[1]), Path("a.gif").read_bytes())
        video = whorl.animate("@ripple", "mp4", size=(16, 16), frames=2)
        self.assertRegex(video._repr_html_(), '^<video src="data:video/mp4;base64,')
        video.save("a.mp4")
        self.assertEqual(support.streams("a.mp4")[0]["nb_frames"], "2")

    def test_convert(self):
        self.whorl("convert", "@ripple", "--for", "love", "--set", "speed=2.0", "--name", "wave",
                   "-o", "theirs")
        done = whorl.convert("@ripple", "love", Path("ours"), values={"speed": 2}, name="wave")
        self.assertEqual(files_in("ours"), files_in("theirs"))
        self.assertIn(done.instructions, done.files)
        self.assertGreater(done.agreement, 0.97)
        pixels = noise(4, 4, 4)
        done = whorl.convert(COPY, "godot", "game", image=pixels, check=False)
        self.assertIsNone(done.agreement)
        [picture] = [path for path in done.files if path.suffix == ".png"]
        self.assertRegex(picture.name, r"^\w+\.png$")
        self.assert_same(support.picture(picture), pixels)
        self.assertIn("godot", str(self.refusal(whorl.convert, COPY, "unreal", "game")))

    def test_compare(self):
        first = whorl.export("@ripple", "a.apng", size=(8, 8), frames=3)
        second = whorl.export("@ripple", "b.apng", size=(8, 8), frames=3,
                              values={"color": "0: white; 0.05 hold: red"})
        self.assertTrue(whorl.compare(first, first))
        self.assertTrue(whorl.compare(first, second, tolerance=255))
        found = whorl.compare(first, second, junit="report.xml")
        self.assertFalse(found)
        [theirs] = json.loads(self.whorl("compare", "a.apng", "b.apng", "--json",
                                         status=1).stdout)["differences"]
        self.assertEqual(str(found), f"b.apng: {theirs['message']}")
        self.assertEqual(found.differences[0].frames,
                         tuple(one["frame"] for one in theirs["frames"]))
        self.assertIn("<failure", Path("report.xml").read_text())

    def test_limits_on_memory_and_the_cache(self):
        error = self.refusal(whorl.frames, "@ripple", size=(512, 512), frames=999,
                             max_memory="300MB")
        self.assertEqual((error.code, error.hints[0].keyword), ("limit", "max_memory"))
        self.assertEqual(self.refusal(whorl.frames, "@ripple", size=(16384, 16384),
                                      frames=10**9).code, "limit")
        for folder, size in ("kept", None), ("none", 0):
            whorl.render(COPY, image=noise(1, 1), cache_folder=folder, cache_size=size)
        self.assertEqual([bool(files_in(folder)) for folder in ("kept", "none")], [True, False])

    def test_effects(self):
        listed = json.loads(self.whorl("effects", "ripple", "--json").stdout)
        [effect] = [one for one in whorl.effects() if one.name == "ripple"]
        self.assertEqual((effect.kind, effect.description), ("effect", listed["description"]))
        self.assertEqual(whorl.copy_effect("ripple", "mine").read_text(), effect.source)
        program = whorl.Program("@ripple")
        self.assertEqual(program.loop, listed["loop"])
        self.assertEqual([(one.name, one.default, one.max)
                          for one in program.parameters.values() if not one.knob],
                         [(one["name"], one["default"], one["max"])
                          for one in listed["parameters"]])


class Probing(PackageTest):
    def test_values_and_findings(self):
        self.write("a.frag", "void mainImage(out vec4 c, vec2 p) {\n float sum = 0.;\n"
                             " for (int i = 0; i < 4; ++i) {\n  sum += p.x;\n }\n"
                             " float bad = sqrt(-sum);\n c = vec4(1, 0, 0, 1);\n}")
        found = whorl.probe("a.frag", (2, 1), size=(4, 4), turns={3: 2})
        printed = self.whorl("probe", "a.frag", "--pixel", "2,1", "--size", "4x4", "--turn", "3=2")
        self.assertEqual(str(found), printed.stdout.decode())
        self.assertEqual(found["sum"], (5,))
        self.assertTrue(math.isnan(found["bad"][0]))
        self.assertIn(("nan", 6), [(one.kind, one.line) for one in found.findings])
        self.assertEqual(found.rendered, (255, 0, 0, 255))
        shown = whorl.render("a.frag", size=(4, 4), show="sum", range=(0, 20))
        self.assert_same(shown, self.command_still("a.frag", "--size", "4x4", "--show", "sum",
                                                   "--range", "0,20"))

    def test_it_reads_arrays(self):
        pixels = noise(4, 4, 4)
        self.assertEqual(whorl.probe(COPY, (3, 1), image=pixels).rendered, tuple(pixels[1, 3]))

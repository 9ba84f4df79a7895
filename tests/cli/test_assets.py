"""Sprite sheets out; sheets, strips, numbered frames and folders in; and --watch."""

import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image
from support import WHORL, WhorlTest, animation, picture, shader

MIRROR = shader("texture2D(image, vec2(1. - uv.x, uv.y))", "uniform sampler2D image;")
# A dot that moves right, from 2,3 to 5,3.
DOT = shader("vec4(uv, 1, floor(uv * 8.) == vec2(2 + u_frame, 4))")


def noise(*shape):
    pixels = np.random.default_rng(shape).integers(0, 256, (*shape, 4), "u1")
    pixels[..., 3] = 255
    return pixels


def save(name, pixels):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(name)
    return name


def read_sheet(name):
    """The JSON, and the whole frames that an engine makes of it."""
    sheet = json.loads(Path(name).read_text())
    pixels = picture(Path(name).parent / sheet["meta"]["image"])
    frames = []
    entries = sheet["frames"]
    for entry in entries.values() if isinstance(entries, dict) else entries:
        x, y, w, h = (entry["frame"][key] for key in "xywh")
        left, top = (entry["spriteSourceSize"][key] for key in "xy")
        frames.append(np.zeros((entry["sourceSize"]["h"], entry["sourceSize"]["w"], 4), "u1"))
        frames[-1][top:top + h, left:left + w] = pixels[y:y + h, x:x + w]
    return sheet, np.array(frames)


def rectangle(*numbers):
    return dict(zip("xywh", numbers))


class SheetsOut(WhorlTest):
    def test_padding_repeats_each_cells_edge(self):
        words = self.write("a.frag", shader("vec4(uv, u_time, 1)")), "--frames", 3
        frames = self.raw_frames(*words, size=(5, 4))
        self.render(*words, "--size", "5x4", "--sheet", 2, "--padding", 2, "-o", "s.png")
        padded = [np.pad(frame, ((2, 2), (2, 2), (0, 0)), "edge") for frame in frames]
        self.assert_close(picture("s.png"), np.vstack(
            [np.hstack(padded[:2]), np.hstack([padded[2], 0 * padded[2]])]))
        self.assert_close(read_sheet("s.json")[1], frames)

    def test_trimming_keeps_every_frame_in_its_place(self):
        words = self.write("a.frag", DOT), "--frames", 4
        frames = self.raw_frames(*words)
        self.render(*words, "--size", "8x8", "--sheet", 2, "--trim", "--padding", 1, "-o", "s.png")
        self.assertEqual(picture("s.png").shape, (2 * 3, 2 * 6, 4))
        got = read_sheet("s.json")[1]
        self.assert_close(got * (got[..., 3:] > 0), frames * (frames[..., 3:] > 0))
        self.assertIn("region = Rect2(7, 4, 4, 1)\nmargin = Rect2(2, 3, 4, 7)",
                      Path("s.tres").read_text())

    def test_padding_and_trimming_need_a_sheet(self):
        self.assertIn("--sheet", self.render("@ripple", "--trim", "-o", "a.gif", status=2).stderr)
        self.assertIn("--sheet",
                      self.render("@ripple", "--padding", 1, "-o", "a.png", status=1).stderr)

    def test_a_default_sheet_is_one_smooth_loop_whose_frames_phaser_finds(self):
        self.write("a.frag", "// loop = 2\n" + shader("vec4(u_time / 2.)"))
        self.render("a.frag", "--size", "4x4", "--sheet", 8, "-o", "s.png")
        frames = read_sheet("s.json")[0]["frames"]
        self.assertEqual([frame["filename"] for frame in frames], [str(i) for i in range(60)])
        self.assertEqual(sum(frame["duration"] for frame in frames), 2000)

    def test_a_long_loop_gets_as_many_frames_as_a_texture_holds(self):
        self.write("a.frag", "// loop = 100\n" + shader("vec4(1)"))
        said = self.render("a.frag", "--size", "1x1000", "--sheet", 2, "-o", "s.png").stderr
        self.assertIn("32 frames", said)
        frames = read_sheet("s.json")[0]["frames"]
        self.assertEqual(sum(frame["duration"] for frame in frames), 100000)


class AnimationsIn(WhorlTest):
    def setUp(self):
        super().setUp()
        self.write("a.frag", MIRROR)
        self.frames = noise(4, 6, 8)
        self.mirrored = self.frames[:, :, ::-1]

    def write_sheet(self, name="hero"):
        """As Aseprite writes one by default: a hash, with the path on the artist's machine."""
        save(f"{name}.png", np.vstack([np.hstack(self.frames[:2]), np.hstack(self.frames[2:])]))
        entries = {f"hero {i}.aseprite": {"frame": rectangle(i % 2 * 8, i // 2 * 6, 8, 6),
                                          "duration": delay}
                   for i, delay in enumerate([100, 50, 400, 100])}
        meta = {"app": "https://www.aseprite.org/", "image": f"C:\\art\\{Path(name).name}.png",
                "frameTags": [{"name": 'a "run"', "from": 1, "to": 3, "direction": "pingpong"}],
                "slices": [{"name": "a", "keys": [{"frame": 0, "bounds": rectangle(1, 2, 3, 4)}]}]}
        sheet = {"frames": entries, "meta": meta}
        self.write(f"{name}.json", "\ufeff" + json.dumps(sheet))
        return sheet

    def test_a_sheet_keeps_its_names_timing_and_tags(self):
        before = self.write_sheet()
        for words in (), ("--sheet", 3, "--padding", 1):
            self.render("a.frag", "--image", "hero.json", *words, "-o", "out.png")
            after, frames = read_sheet("out.json")
            self.assert_close(frames, self.mirrored)
            self.assertEqual(*([(name, one["duration"]) for name, one in sheet["frames"].items()]
                               for sheet in (before, after)))
            for key in "frameTags", "slices":
                self.assertEqual(after["meta"][key], before["meta"][key])
        played = Path("out.tres").read_text().split('&"default"')[1]
        self.assertEqual(re.findall(r'"frame_(\d)"', played), list("1232"))
        self.assertIn('&"a \\"run\\""', played)

    def test_a_sheet_plays_with_its_own_timing(self):
        self.write_sheet()
        self.render("a.frag", "--image", "hero.json", "-o", "out.apng")
        frames, delays, _ = animation("out.apng")
        self.assert_close(frames, self.mirrored)
        self.assert_close(delays, [100, 50, 400, 100], 1)

    def test_a_larger_sheet_has_larger_slices(self):
        self.write_sheet()
        self.render("a.frag", "--image", "hero.json", "--size", "16x12", "-o", "out.png")
        key, = read_sheet("out.json")[0]["meta"]["slices"][0]["keys"]
        self.assertEqual(key["bounds"], rectangle(2, 4, 6, 8))

    def test_a_padded_sheet_keeps_its_layout(self):
        save("in_strip4.png", np.hstack(self.frames))
        self.render("a.frag", "--image", "in_strip4.png", "--sheet", 3, "--padding", 2,
                    "-o", "a.png")
        self.render("a.frag", "--image", "a.json", "-o", "b.png")
        self.render("a.frag", "--image", "b.json", "-o", "c.png")
        self.assert_close(picture("c.png"), picture("a.png"))

    def test_trimmed_and_rotated_cells_are_made_whole(self):
        part = self.frames[0, 1:4, 2:7]
        save("atlas.png", np.rot90(part, -1))
        self.write("atlas.json", json.dumps({"meta": {"image": "atlas.png"}, "frames": [{
            "frame": rectangle(0, 0, 5, 3), "rotated": True, "trimmed": True,
            "spriteSourceSize": rectangle(2, 1, 5, 3), "sourceSize": {"w": 8, "h": 6}}]}))
        self.render("a.frag", "--image", "atlas.json", "-o", "out.png")
        self.assert_close(read_sheet("out.json")[1][0, :, ::-1],
                          np.pad(part, ((1, 2), (2, 1), (0, 0))))

    def test_a_strip_is_filtered_cell_by_cell_but_is_one_picture_as_a_texture(self):
        strip = np.hstack(self.frames)
        save("in_strip4.png", strip)
        for output in "out_strip4.png", "out.png":
            self.render("a.frag", "--image", "in_strip4.png", "-o", output)
            self.assert_close(picture(output), np.hstack(self.mirrored))
        self.render("a.frag", "--texture", "image=in_strip4.png", "-o", "whole.png")
        self.assert_close(picture("whole.png"), strip[:, ::-1])

    def test_numbered_frames_play_one_each_at_any_rate(self):
        for i, frame in enumerate(self.frames):
            save(f"in/{i + 8}.png", frame)
        for rate in 7, 60:
            self.assert_close(self.raw_frames("a.frag", "--image", "in/%d.png", "--fps", rate,
                                              size=(8, 6)), self.mirrored)
        os.remove("in/10.png")
        self.assertIn("in/10.png", self.render("a.frag", "--image", "in/%d.png", "-o", "a.gif",
                                               status=1).stderr)

    def test_a_faulty_animation_is_refused_by_name(self):
        save("hero.png", noise(8, 8))
        cell = {"frame": rectangle(0, 0, 8, 8)}
        for text in ("{", "[]", "[" * 100000, '{"frames": []}', '{"frames": [1]}',
                     json.dumps({"frames": [{"frame": rectangle(4, 0, 8, 8)}]}),
                     json.dumps({"frames": [{"frame": rectangle(0, 0, -1, 8)}]}),
                     json.dumps({"frames": [cell, {"frame": rectangle(0, 0, 4, 4)}]}),
                     json.dumps({"frames": [cell], "meta": {"frameTags": [{"from": 0, "to": 1}]}})):
            with self.subTest(text[:80]):
                self.write("hero.json", text)
                done = self.render("a.frag", "--image", "hero.json", "-o", "out.png", status=1)
                self.assertRegex(done.stderr, "^hero.json: error")
        said = self.render("a.frag", "--image", save("a_strip3.png", noise(8, 8)), "-o", "out.png",
                           status=1).stderr
        self.assertIn("a_strip3.png", said)
        self.assertFalse(list(Path().glob("out.*")))

    def test_a_folder_goes_on_past_a_bad_file(self):
        sprites = {name: noise(5 + i, 3 + i)
                   for i, name in enumerate(["a b", "50%d", "{name}", "z"])}
        for name, pixels in sprites.items():
            save(f"in/{name}.png", pixels)
        self.write_sheet("in/hero")
        save("in/run_strip4.png", np.hstack(self.frames))
        Path("in/cut.png").write_bytes(Path("in/z.png").read_bytes()[:50])
        save("in/z.tga", noise(2, 2))
        self.write_sheet("in/torn")
        os.truncate("in/torn.json", 100)
        for name in "notes.txt", "z.png.import", "level.json", "._z.png":
            self.write(f"in/{name}", "{}")
        said = self.render("a.frag", "--image", "in", "-o", "out/{name}.png", status=1).stderr
        self.assertEqual(re.findall("^(.*): error", said, re.M),
                         ["in/cut.png", "in/torn.json", "in/z.tga"])
        for name, pixels in sprites.items():
            self.assert_close(picture(f"out/{name}.png"), pixels[:, ::-1])
        self.assert_close(read_sheet("out/hero.json")[1], self.mirrored)
        self.assert_close(picture("out/run_strip4.png"), np.hstack(self.mirrored))
        self.assertEqual(len(os.listdir("out")), 4 + 3 + 1)

    def test_a_folders_common_fault_is_said_once_and_its_files_are_kept(self):
        for name in "abc":
            save(f"in/{name}.png", noise(4, 4))
        words = "a.frag", "--image", "in"
        said = self.render(*words, "--set", "nothing=1", "-o", "out/{name}.png", status=1).stderr
        self.assertEqual(said.count("error"), 1)
        self.assertIn("{name}", self.render(*words, "-o", "out.png", status=1).stderr)
        self.assertIn("would replace", self.render(*words, "-o", "in/{name}.png", status=1).stderr)
        self.assert_close(picture("in/a.png"), noise(4, 4))


class Watching(WhorlTest):
    def await_color(self, color):
        deadline = time.monotonic() + 60
        while not (Path("out.png").exists() and list(picture("out.png")[0, 0]) == color):
            self.assertLess(time.monotonic(), deadline, f"it never became {color}")
            time.sleep(0.02)

    def test_each_save_of_any_file_renders_again(self):
        Image.new("RGB", (2, 2), "white").save("art.png")
        self.write("a.frag", '#include "tint.glsl"\n'
                   + shader("texture2D(image, uv) * TINT", "uniform sampler2D image;"))
        process = self.enterContext(subprocess.Popen(
            [WHORL, "render", "a.frag", "--image", "art.png", "--watch", "-o", "out.png"],
            stderr=subprocess.PIPE, text=True, env=self.environment))
        self.addCleanup(process.kill)
        self.assertIn("error", process.stderr.readline())
        self.write("tint.glsl", "#define TINT vec4(1, 1, 0, 1)\n")
        self.await_color([255, 255, 0, 255])
        os.replace(self.write("new", "#define TINT vec4(0, 1, 1, 1)\n"), "tint.glsl")
        self.await_color([0, 255, 255, 255])
        Image.new("RGB", (2, 2), "blue").save("art.png")
        self.await_color([0, 0, 255, 255])
        process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(60), -signal.SIGINT)

"""Whorl replaces none of the user's work, keeps no stale frame, and reads only where it may."""

import json
import os
import shutil
from pathlib import Path

from PIL import Image
from support import WhorlTest, picture, shader

SAMPLING = shader("texture2D(image, uv) * level + u_time / 8.",
                  "uniform sampler2D image; uniform float level; // = 0.5\n")


def contents(folder="."):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*")
            if path.is_file() and ".whorl" not in path.parts}


class LostWork(WhorlTest):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (8, 8), "red").save("art.png")
        Image.new("RGBA", (8, 8), "blue").save("other.png")
        self.write("a.frag", shader("texture2D(map, uv)", "uniform sampler2D map; // = art.png\n"))

    def assert_refused(self, *words):
        before = contents()
        self.assertIn("would replace", self.render(*words, status=1).stderr)
        self.assertEqual(contents(), before)

    def test_a_picture_that_is_named_but_not_drawn_is_kept(self):
        shown = '\n[[layer]]\nshader = "@ripple"\n'
        for unseen in ('[[layer]]\nimage = "art.png"\nvisible = false',
                       '[[layer]]\nshader = "a.frag"\nvisible = false',
                       '[[buffer]]\nname = "unread"\nshader = "a.frag"'):
            with self.subTest(unseen):
                self.assert_refused(self.write("s.toml", unseen + shown), "-o", "art.png")
        self.assert_refused("a.frag", "--texture", "map=other.png", "-o", "art.png")
        self.assert_refused(self.write("b.frag", shader("vec4(1)")), "--image", "art.png",
                            "-o", "art.png")

    def test_text_is_kept_whatever_its_ending(self):
        self.assert_refused(self.write("code.png", shader("vec4(1)")), "-o", "code.png")
        self.write("b.frag", '#include "code.png"\n')
        self.assert_refused("b.frag", "-o", "code.png")
        self.assert_refused("a.frag", "--events", self.write("e.gif", "0 press\n"), "-o", "e.gif")

    def test_an_input_is_known_by_any_name(self):
        os.symlink("art.png", "link.png")
        os.mkdir("sub")
        for name in ("link.png", "sub/../art.png", Path("art.png").resolve()):
            self.assert_refused("a.frag", "--texture", "map=other.png", "-o", name)

    def test_no_frame_is_written_if_a_later_one_is_an_input(self):
        shutil.copy("art.png", "3.png")
        self.assert_refused("a.frag", "--image", "3.png", "--frames", 5, "-o", "%d.png")
        self.assert_refused("a.frag", "--image", "%d.png", "--frames", 5, "-o", "./%d.png")

    def test_a_sheet_replaces_only_the_files_that_whorl_wrote(self):
        words = "a.frag", "--frames", 2, "--sheet", 2, "-o", "hero.png"
        for text in ('{"frames": [], "meta": {"app": "https://www.aseprite.org/"}}',
                     '{"frames": {}, "meta": {}}', "[1]", "notes"):
            self.write("hero.json", text)
            self.assert_refused(*words)
        os.remove("hero.json")
        for _ in range(2):
            self.assertNotIn("warning", self.render(*words).stderr)
        self.assert_refused("a.frag", "--image", "hero.json", "-o", "hero.png")
        self.assert_refused("a.frag", "--image", "hero.json", "--sheet", 2, "-o", "hero.webp")
        self.write("hero.tres", "[gd_resource]\n")
        self.assertIn("hero.tres", self.render(*words).stderr)
        self.assertEqual(Path("hero.tres").read_text(), "[gd_resource]\n")

    def test_a_percent_sign_in_a_word_is_no_number(self):
        for name in ("100%dark.png", "5%5down.png", "50%dé.png", "100%dark.gif"):
            self.render("a.frag", "--frames", 1, "-o", name)
            self.assertTrue(Path(name).exists(), name)
        self.render("a.frag", "--frames", 2, "-o", "100%dark/%d_a.png")
        self.assertEqual(sorted(contents("100%dark")), ["0_a.png", "1_a.png"])


class Resuming(WhorlTest):
    def setUp(self):
        super().setUp()
        Image.new("RGBA", (8, 8), "red").save("art.png")
        self.write("common.glsl", "// Nothing yet.\n")
        self.write("a.frag", '#include "common.glsl"\n' + SAMPLING)
        self.words = "a.frag", "--texture", "image=art.png", "--frames", 4
        self.render(*self.words, "-o", "f/%d.png")

    def assert_resumes(self, kept, *words, total=4):
        said = self.render(*self.words, *words, "--skip-existing", "-o", "f/%d.png").stderr
        self.assertIn(f"kept {kept} of {total} frames", said)
        shutil.rmtree("want", ignore_errors=True)
        self.render(*self.words, *words, "-o", "want/%d.png")
        self.assertLessEqual(contents("want").items(), contents("f").items())

    def test_its_own_frames_are_not_written_again(self):
        before = os.stat("f/1.png")
        self.assert_resumes(4, "--threads", 1)
        self.assert_resumes(4, "--frames", 6, total=6)
        self.assert_resumes(2, "--frames", 6, "--shard", "2/3", total=2)
        self.assertEqual(os.stat("f/1.png").st_ino, before.st_ino)

    def test_frames_of_other_options_are_drawn_again(self):
        for change in (("--size", "6x6"), ("--set", "level=0.25"), ("--fps", 10), ("--aa", 2),
                       ("--depth", 16), ("-D", "X"), ("--region", "0,0,4,4"), ("--mouse", "1,1"),
                       ("--texture", "image=art.png,srgb"), ("--background", "red"),
                       ("--show", "uv"), ("--scale", 2), ("--palette", 2), ("--hard-alpha",)):
            with self.subTest(change):
                self.render(*self.words, "-o", "f/%d.png")
                self.assert_resumes(0, *change)

    def test_frames_of_other_files_are_drawn_again(self):
        Image.new("RGBA", (8, 8), "blue").save("art.png")
        self.assert_resumes(0)
        self.write("common.glsl", "#define texture2D(a, b) vec4(1)\n")
        self.assert_resumes(0)

    def test_a_longer_sweep_has_other_frames(self):
        self.render(*self.words, "--set", "level=0..1", "-o", "f/%d.png")
        self.assert_resumes(1, "--set", "level=0..1", "--frames", 6, total=6)

    def test_empty_cut_and_misplaced_frames_are_drawn_again(self):
        Path("f/0.png").write_bytes(b"")
        os.truncate("f/1.png", 40)
        shutil.copy2("f/3.png", "f/2.png")
        self.assert_resumes(1)

    def test_a_single_still_is_kept_only_if_it_is_the_same(self):
        words = "a.frag", "--image", "art.png", "--skip-existing", "-o", "one.png"
        self.render(*words)
        self.assertIn("kept 1 of 1", self.render(*words).stderr)
        self.assertIn("kept 0 of 1", self.render(*words, "--size", "3x3").stderr)
        self.assertEqual(picture("one.png").shape, (3, 3, 4))

    def test_a_longer_renders_tail_is_named_and_stays(self):
        said = self.render(*self.words, "--frames", 2, "-o", "f/%d.png").stderr
        self.assertRegex(said, "warning: 2 frames, 'f/2.png' to 'f/3.png'")
        self.assertEqual(len(contents("f")), 4)
        said = self.render(*self.words, "--shard", "1/2", "-o", "f/%d.png").stderr
        self.assertNotIn("warning", said)


class Neighbours(WhorlTest):
    def test_the_current_folder_is_read_only_if_it_is_allowed(self):
        self.write("app.env", "const float mock_secret = 1.;\n")
        Image.new("RGBA", (8, 8), "red").save("private.png")
        self.write("me/include.frag", '#include "../app.env"\n' + shader("vec4(1)"))
        self.write("me/sample.frag",
                   shader("texture2D(image, uv)", "uniform sampler2D image; // = ../private.png\n"))
        self.write("me/copy.frag", shader("texture2D(image, uv)", "uniform sampler2D image;"))
        self.write("me/sheet.json", json.dumps({
            "frames": [{"frame": {"x": 0, "y": 0, "w": 8, "h": 8}}],
            "meta": {"image": "../private.png"}}))
        for words in (["me/include.frag"], ["me/sample.frag"],
                      ["me/copy.frag", "--image", "me/sheet.json"]):
            with self.subTest(words):
                said = self.render(*words, "-o", "out.png", status=1).stderr
                self.assertIn("--allow", said)
                self.assertNotIn("mock_secret", said)
                self.render(*words, "--allow", ".", "-o", "out.png")

    def test_a_diagnostic_in_json_has_a_code_and_a_hint(self):
        self.write("me/a.frag", '#include "../app.env"\n')
        found, = json.loads(self.whorl("check", "me/a.frag", "--json", status=1).stdout)
        error = found["diagnostics"][0]
        self.assertEqual(error["code"], "not_allowed")
        self.assertRegex(error["hint"], "^use --allow DIR")

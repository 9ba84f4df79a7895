"""`whorl new`: each form draws its effect's picture, and nothing is ever overwritten."""

import json
import os
import re
import shlex
from pathlib import Path

from support import WhorlTest
from test_effects import EFFECTS, seen

SIZE = (320, 180)
# One with no texture, one that clamps a sprite, one that repeats a texture, and a scene.
SAMPLE = ["radar", "outline", "portal", "whirlpool"]


class Forms(WhorlTest):
    def draw(self, *words):
        return seen(self.raw_frames(*words, "--strict", "--time", 0.7, size=SIZE)[0])

    def copies(self, *words, names=EFFECTS):
        """Each effect's name, within its copy's folder, and the input that the command suggests."""
        top = os.getcwd()
        for name in sorted(names):
            os.mkdir(f"{top}/{name}")
            os.chdir(f"{top}/{name}")
            advice = self.whorl("new", name, ".", *words).stderr
            yield name, shlex.split(advice.splitlines()[-1])[2]

    def assert_same(self, got, want, mean=0.02):
        self.assertLess(abs(got - want).mean(), mean)
        self.assertLess((abs(got - want) > 400 * mean).mean(), 0.001)

    def test_plain(self):
        for name, copy in self.copies():
            with self.subTest(name):
                self.assert_close(self.draw(copy), self.draw(f"@{name}"))
                for path in [*Path().glob("*.frag"), *Path().glob("*.toml")]:
                    self.assertNotIn("@", path.read_text())

    def test_threejs(self):
        for name, copy in self.copies("--for", "threejs", names=SAMPLE):
            with self.subTest(name):
                self.assert_same(self.draw(copy), self.draw(f"@{name}"), mean=0.1)
                self.assertIn(f"./{name}.js", Path(f"{name}.html").read_text())

    def test_gamemaker(self):
        for name, copy in self.copies("--for", "gamemaker", names=SAMPLE):
            with self.subTest(name):
                self.assert_same(self.draw(copy), self.draw(f"@{name}"), mean=0.1)
                script = Path(f"draw_{name.replace('-', '_')}.gml").read_text()
                shaders = sorted(Path().glob("shd*.fsh"))
                self.assertEqual(sorted(re.findall(r"shader: (\w+)", script)),
                                 sorted(one.stem for one in shaders))
                checked = json.loads(self.whorl("check", "--json", *shaders).stdout)
                self.assertEqual({one["host"] for one in checked}, {"gamemaker"})

    def test_shadertoy(self):
        for name, copy in self.copies("--for", "shadertoy", names=SAMPLE):
            with self.subTest(name):
                got, want = (self.raw_frames(one, "--strict", "--time", 0.7,
                                             "--background", "black", size=SIZE).astype(float)
                             for one in (copy, f"@{name}"))
                self.assert_same(got, want, mean=0.3)
                for tab in Path().glob("*.glsl"):
                    self.assertNotRegex(tab.read_text(), r"\b(uniform|gl_\w+|texture2D)\b")


class Files(WhorlTest):
    def test_default_folders(self):
        self.assertEqual(self.whorl("new", "blank").stdout, b"blank/blank.frag\n")
        self.assertEqual(self.whorl("new", "@sphere", "--for", "ShaderToy").stdout,
                         b"sphere-shadertoy/sphere-image.glsl\nsphere-shadertoy/sphere.toml\n")
        self.assertEqual(self.whorl("new", "checker").stdout, b"checker/checker.frag\n")

    def test_effects_share_a_folder_and_a_texture(self):
        for name in ("portal", "foam", "foam"):
            advice = self.whorl("new", name, "it's a $(game)/art").stderr
        self.assertEqual(sorted(os.listdir("it's a $(game)/art")),
                         ["billows.png", "clouds.png", "foam.frag", "portal.frag"])
        self.assertEqual(shlex.split(advice.splitlines()[-1])[2], "it's a $(game)/art/foam.frag")

    def test_nothing_is_written_if_anything_is_in_the_way(self):
        self.write("edited/whirlpool.toml", "mine")
        os.makedirs("folder/whirlpool.toml")
        os.mkdir("link")
        os.symlink("../elsewhere", "link/whirlpool.toml")
        for folder in ("edited", "folder", "link"):
            message = self.whorl("new", "whirlpool", folder, status=1).stderr
            self.assertIn(f"'{folder}/whirlpool.toml' is already there", message)
            self.assertEqual(os.listdir(folder), ["whirlpool.toml"])
        self.assertEqual(Path("edited/whirlpool.toml").read_text(), "mine")
        self.assertFalse(Path("elsewhere").exists())

    def test_refusals(self):
        self.write("file", "")
        self.assertIn("cannot make the folder", self.whorl("new", "blank", "file", status=1).stderr)
        self.assertIn("gamemaker", self.whorl("new", "blank", "--for", "unreal", status=2).stderr)
        self.assertIn("texture", self.whorl("new", "sea", "--for", "threejs", status=1).stderr)
        self.assertEqual(os.listdir(), ["file"])

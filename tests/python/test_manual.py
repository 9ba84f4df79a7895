"""Runs the Python that the manual shows."""

import contextlib
import importlib.util
import io
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from PIL import Image

from package import TOP, PackageTest, support


def blocks(page, language):
    text = (TOP / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.M | re.S)


class Manual(PackageTest):
    def test_the_page_on_python(self):
        examples, names = blocks("python.md", "python"), {}
        self.assertGreater(len(examples), 8)
        for example in examples:
            with self.subTest(example), contextlib.redirect_stdout(io.StringIO()):
                exec(example, names)


class PictureTests(PackageTest):
    """Each way passes on the shaders as they are, and fails once one has been changed."""

    def setUp(self):
        super().setUp()
        shutil.copytree(TOP / "examples/engines", "examples/engines")
        hero = Image.new("RGBA", (32, 32))
        hero.paste("red", (8, 8, 24, 24))
        hero.save("hero.png")
        os.mkdir("bin")
        os.symlink(support.WHORL, "bin/whorl")
        self.draw, self.accept, self.compare, self.update, self.pytest = blocks("picture-tests.md",
                                                                                "sh")

    def shell(self, commands, status=0):
        path = f"{Path('bin').resolve()}:{os.environ['PATH']}"
        done = subprocess.run(["bash", "-ec", commands.replace("python3", sys.executable)],
                              env={**os.environ, "PATH": path}, capture_output=True, text=True)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def change_the_outline(self):
        shader = Path("examples/engines/outline.gdshader")
        shader.write_text(shader.read_text().replace("ink.a * nearby", "0.5 * nearby"))

    def assert_names_only_the_outline(self, printed):
        self.assertRegex(printed, r"outline\.png: \d+ of 1024 pixels differ")
        self.assertNotIn("sway.apng:", printed)
        self.assertIn("<failure", Path("report.xml").read_text())
        self.assertEqual(os.listdir("differences"), ["outline.png"])

    def test_with_the_command(self):
        self.shell(self.draw + self.accept + self.draw + self.compare)
        self.change_the_outline()
        self.assert_names_only_the_outline(self.shell(self.draw + self.compare, status=1))
        self.shell(self.accept + self.compare)

    @unittest.skipUnless(importlib.util.find_spec("pytest"), "it needs pytest")
    def test_with_pytest(self):
        self.write("test_shaders.py", "\n\n".join(blocks("picture-tests.md", "python")))
        self.assertIn("3 passed", self.shell(self.update))
        self.change_the_outline()
        printed = self.shell(self.pytest, status=1)
        self.assertIn("2 failed, 1 passed", printed)
        self.assert_names_only_the_outline(printed)

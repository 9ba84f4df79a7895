"""Runs every Whorl command that the README and the manual show, and follows their links.

A command is a `sh` block that starts Whorl, or code within a line that starts with `whorl` and has
an argument. One with a placeholder in capitals is a synopsis. A page's commands run in order, in a
folder that has `examples/` and the files of `add_inputs`. A scene that a command names is the
page's TOML block before it.
"""

import json
import os
import re
import shutil
import subprocess
from itertools import takewhile
from pathlib import Path

from PIL import Image

from support import ROOT, WHORL, WhorlTest, ffmpeg

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
CODE = re.compile(r"^```(\w*)\n(.*?)^```$|`([^`]+)`", re.M | re.S)
STARTS_WHORL = re.compile(r"(^|\| *) *(whorl|build/whorl|scripts/run) ", re.M)
PLACEHOLDER = re.compile(r"[ \[][A-Z]+(?=[ \]]|$)|\.\.\.")


def commands(page):
    """Each command, with the TOML block before it."""
    scene = None
    for language, block, span in CODE.findall(page.read_text()):
        if language == "toml":
            scene = block
        elif language == "sh" and STARTS_WHORL.search(block):
            yield block, scene
        elif re.match(r"whorl \S+ \S", span) and not PLACEHOLDER.search(span):
            yield span.replace("\n", " "), scene


def run_until_watching(command, environment):
    """Returns what the command says before it starts to wait for a save."""
    with subprocess.Popen(["bash", "-c", "exec " + command], env=environment,
                          stderr=subprocess.PIPE, text=True) as process:
        said = "".join(takewhile(lambda line: "watching" not in line, process.stderr))
        process.terminate()
    return said


class Docs(WhorlTest):
    def add_inputs(self):
        """The files that the pages speak of as the reader's own."""
        shutil.copytree(ROOT / "examples", "examples")
        ffmpeg("-f", "lavfi", "-i", "testsrc=s=96x54:r=10:d=1.5", "-f", "lavfi", "-i", "sine=d=1.5",
               "-pix_fmt", "yuv420p", "in.mp4")
        ffmpeg("-f", "lavfi", "-i", "sine=d=0.2", "song.wav")
        for name in ("a.mp4", "b.mp4"):
            shutil.copy("in.mp4", name)
        Image.new("RGBA", (32, 32), "red").save("hero.png")
        Image.new("RGBA", (64, 16), "red").save("slices.png")
        os.mkdir("sprites")
        for name in ("hero.png", "slices.png"):
            shutil.copy(name, "sprites")
        os.mkdir("shots")
        for name in ("height.png", "run_strip4.png", "walk.png", "shots/001.png", "shots/002.png"):
            shutil.copy("slices.png", name)
        self.write("walk.json", json.dumps({"meta": {"image": "walk.png"}, "frames": [
            {"frame": {"x": x, "y": 0, "w": 32, "h": 16}, "duration": 100} for x in (0, 32)]}))
        self.write("colors.hex", "0f380f\n306230\n8bac0f\n9bbc0f\n")
        self.write("found.frag", "#define ZOOM 2.0\n"
                   "void mainImage(out vec4 color, vec2 xy) { color = sin(xy.xyxy / ZOOM); }")
        self.write("pasted.frag",
                   "void mainImage(out vec4 color, vec2 xy) { color = texture(iChannel0, xy); }")
        self.write("fade.glsl", "vec4 transition(vec2 uv) {"
                   " return mix(getFromColor(uv), getToColor(uv), progress); }")
        code = "void mainImage(out vec4 color, vec2 xy) { color = vec4(0.5); }"
        self.write("shader.frag", code)
        self.write("saved.json", json.dumps({"Shader": {"ver": "0.1", "info": {}, "renderpass": [
            {"type": "image", "code": code, "inputs": [], "outputs": []}]}}))
        for name in ("build/whorl", "scripts/run"):
            os.chmod(self.write(name, '#!/bin/sh\nexec "$WHORL" "$@"\n'), 0o755)

    def run_command(self, command, scene):
        for name in re.findall(r"(?<!\S)[\w-]+\.toml", command):
            if scene and not Path(name).exists():
                self.write(name, scene)
        if compared := re.match(r"whorl compare (expected.png) (\S+)", command):
            shutil.copy(compared[2], compared[1])
        environment = {**self.environment, "WHORL": WHORL,
                       "PATH": f"{Path('build').resolve()}:{os.environ['PATH']}"}
        if " --watch " in command:
            said = run_until_watching(command, environment)
        else:
            done = subprocess.run(["bash", "-eo", "pipefail", "-c", command], env=environment,
                                  input="", capture_output=True, text=True, errors="replace",
                                  timeout=120)
            self.assertEqual(done.returncode, 0, done.stderr)
            said = done.stderr
        self.assertNotRegex(said, "(^|: )warning: ")
        for output in re.findall(r" -o ([\w./-]+\.\w+)", command):
            self.assertGreater(Path(output).stat().st_size, 0)

    def test_commands_run(self):
        top = Path.cwd()
        os.mkdir("inputs")
        os.chdir("inputs")
        self.add_inputs()
        count = 0
        for page in PAGES:
            os.chdir(shutil.copytree(top / "inputs", top / page.name))
            for command, scene in commands(page):
                count += 1
                with self.subTest(page.name, command=command):
                    self.run_command(command, scene)
        self.assertGreater(count, 40)

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)",
                                           CODE.sub("", page.read_text())):
                with self.subTest(page.name, link=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        headings = re.findall("^#+ (.*)", target.read_text().lower(), re.M)
                        self.assertIn(anchor, [re.sub(r"[^\w -]", "", heading).replace(" ", "-")
                                               for heading in headings])

    def test_the_readme_lists_every_page(self):
        for page in sorted((ROOT / "docs").glob("*.md")):
            self.assertIn(f"](docs/{page.name}) |", (ROOT / "README.md").read_text())

    def test_the_gallery_and_the_tutorial_leave_nothing_out(self):
        gallery = (ROOT / "docs/effects.md").read_text()
        for effect in json.loads(self.whorl("effects", "--json").stdout):
            self.assertIn(f"`@{effect['name']}`", gallery)
        for step in (ROOT / "examples/tutorial").iterdir():
            self.assertIn(f"examples/tutorial/{step.name}", (ROOT / "docs/tutorial.md").read_text())
        self.assertLess(sum(path.stat().st_size for path in (ROOT / "docs/pictures").iterdir()),
                        3e6)
